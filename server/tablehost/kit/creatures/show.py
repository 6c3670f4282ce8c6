"""What each viewer sees of a creature."""

from typing import NotRequired, TypedDict, cast

from tablehost.kit.common.roster import member_name
from tablehost.kit.content.pictures import picture_url
from tablehost.kit.creatures.commands import Claim
from tablehost.kit.creatures.eyes import last_seen
from tablehost.kit.creatures.model import Condition, ConditionInfo, Creature, Kind
from tablehost.kit.creatures.visibility import sight_of
from tablehost.kit.creatures.vitals import with_vitals
from tablehost.kit.engine.command import Offer, offers
from tablehost.kit.engine.state import State
from tablehost.kit.engine.viewer import Viewer


class BadgeView(TypedDict):
    id: str
    name: str
    text: str
    good: bool
    rounds: int | None
    implied: NotRequired[bool]


class CreatureView(TypedDict):
    """A game adds fields of its own. Hit points are there for those who may see the numbers."""

    id: str
    name: str
    kind: Kind
    seq: int
    health: str
    conditions: list[str]
    badges: list[BadgeView]
    owner: str | None
    size: int
    offers: list[Offer]
    portrait: NotRequired[str | None]
    token: NotRequired[str | None]
    silhouette: NotRequired[str]
    initiative: NotRequired[int]
    hp: NotRequired[int]
    max_hp: NotRequired[int]
    temp_hp: NotRequired[int]
    hidden: NotRequired[bool]
    unseen: NotRequired[bool]
    scene: NotRequired[str | None]
    known_as: NotRequired[str]
    """For a GM: the players' name for it, where that is another."""


def show_creature(state: State, viewer: Viewer, creature: Creature) -> CreatureView | None:
    sight = sight_of(state, creature.id)
    if not sight.seen_by(viewer):
        return None
    if not (sight.party or viewer.is_gm) and (then := last_seen(state, creature.id)):
        creature = with_vitals(creature, then.vitals)
    shown: CreatureView = {
        "id": creature.id,
        "name": sight.name_for(viewer),
        "kind": creature.kind,
        "seq": creature.seq,
        "health": creature.health,
        "conditions": [],
        "badges": [],
        "owner": creature.owner,
        "size": creature.size,
        "offers": [],
    }
    for id in creature.implied_conditions():
        if not creature.has(id):
            shown["conditions"].append(id)
            shown["badges"].append(badge(creature, Condition(id, id)) | {"implied": True})
    for held in creature.conditions:
        shown["conditions"].append(held.id)
        shown["badges"].append(badge(creature, held))
    if creature.portrait or creature.token:
        shown |= {"portrait": picture_url(creature.portrait), "token": picture_url(creature.token)}
    elif creature.kind != "hero":
        shown["silhouette"] = creature.silhouette(state)
    if creature.initiative is not None:
        shown["initiative"] = creature.initiative
    if numbers := sight.numbers_for(viewer):
        shown |= {"hp": creature.hp, "max_hp": creature.max_hp, "temp_hp": creature.temp_hp}
    if viewer.is_gm:
        shown |= {"hidden": creature.hidden, "unseen": not sight.public, "scene": creature.scene}
        if creature.gm_name:
            shown["known_as"] = creature.name
    elif creature.kind == "hero" and not (member_name(state, creature.owner) or creature.dead):
        shown["offers"] = offers(state, viewer, ("Play this hero", Claim(creature.id)))
    if not (details := creature.details(state, viewer, numbers)):
        return shown
    return cast(CreatureView, {**shown, **details, "offers": [*shown["offers"], *details.get("offers", ())]})


def badge(creature: Creature | type[Creature], condition: Condition) -> BadgeView:
    info = creature.catalog.get(condition.id) or ConditionInfo(condition.name)
    return {
        "id": condition.id,
        "name": info.name,
        "text": info.text,
        "good": info.good,
        "rounds": condition.rounds,
    }
