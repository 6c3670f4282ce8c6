"""What each viewer sees of a creature."""

from tablehost.kit.command import offers
from tablehost.kit.creatures.commands import Claim
from tablehost.kit.creatures.model import Condition, ConditionInfo, Creature
from tablehost.kit.creatures.sight import sight_of
from tablehost.kit.pictures import picture_url
from tablehost.kit.state import State
from tablehost.kit.viewer import Viewer
from tablehost_protocol import Json


def show_creature(state: State, viewer: Viewer, creature: Creature) -> Json | None:
    sight = sight_of(state, creature.id)
    if not sight.seen_by(viewer):
        return None
    implied = [id for id in creature.implied_conditions() if not creature.has(id)]
    shown: Json = {
        "id": creature.id,
        "name": creature.name,
        "kind": creature.kind,
        "seq": creature.seq,
        "health": creature.health,
        "conditions": [*implied, *(held.id for held in creature.conditions)],
        "badges": [
            *({**badge(creature, Condition(id, id)), "implied": True} for id in implied),
            *(badge(creature, held) for held in creature.conditions),
        ],
        "owner": creature.owner,
        "size": creature.size,
        "offers": [],
    }
    if creature.portrait or creature.token:
        shown |= {"portrait": picture_url(creature.portrait), "token": picture_url(creature.token)}
    if creature.initiative is not None:
        shown["initiative"] = creature.initiative
    if numbers := sight.numbers_for(viewer):
        shown |= {"hp": creature.hp, "max_hp": creature.max_hp, "temp_hp": creature.temp_hp}
    if viewer.is_gm:
        shown |= {"hidden": creature.hidden, "unseen": not sight.public, "scene": creature.scene}
    elif creature.kind == "hero":
        shown["offers"] = offers(state, viewer, ("Play this hero", Claim(creature.id)))
    details = creature.details(state, viewer, numbers)
    return {**shown, **details, "offers": [*shown["offers"], *details.get("offers", ())]}


def badge(creature: Creature | type[Creature], condition: Condition) -> Json:
    info = creature.catalog.get(condition.id) or ConditionInfo(condition.name)
    return {
        "id": condition.id,
        "name": info.name,
        "text": info.text,
        "good": info.good,
        "rounds": condition.rounds,
    }
