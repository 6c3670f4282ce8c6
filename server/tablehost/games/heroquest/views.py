"""What the pages are sent. The passes lie open on the table, so everyone sees all of them."""

from collections import defaultdict
from typing import Any, NotRequired, TypedDict

from tablehost.games.heroquest.changes import Undo, last_step
from tablehost.games.heroquest.data import (
    CLASS_TITLES,
    CLASSES,
    GEAR,
    GROUP_WORDS,
    GROUPS,
    HEALING,
    Gear,
    HeroClass,
)
from tablehost.games.heroquest.gear import Use, use_label
from tablehost.games.heroquest.heroes import Claim, Revive, Shapeshift
from tablehost.games.heroquest.model import HEROES, SLOTS, STATS, Hero, Kill, Stat, kills_of
from tablehost.games.heroquest.rolls import TITLES, Roll
from tablehost.games.heroquest.wording import LANGUAGE
from tablehost.kit import (
    Command,
    Message,
    Module,
    Offer,
    Single,
    State,
    Value,
    Viewer,
    Words,
    msg,
    offers,
)
from tablehost.kit.common.roster import member_name

DAYS_SHOWN = 5


class Catalog(Value, frozen=True):
    """Stores nothing. Being part of the view, the classes and gear are at hand offline."""


CATALOG = Single("catalog", Catalog, rewinds=False)


class CatalogView(TypedDict):
    classes: list[HeroClass]
    gear: dict[str, Gear]
    groups: tuple[str, ...]
    words: dict[str, tuple[Message, ...]]


class ItemView(TypedDict):
    id: str
    unknown: NotRequired[bool]
    offers: NotRequired[list[Offer]]
    quantity: NotRequired[int]
    heals: NotRequired[bool]
    charges_left: NotRequired[int]
    barred: NotRequired[bool]


class KillView(TypedDict):
    id: str
    timestamp: Any
    """In milliseconds, or whatever an imported file had."""


class MatchDayView(TypedDict):
    day: str
    kills: list[KillView]


_WithClass = TypedDict("_WithClass", {"class": str})


class HeroView(_WithClass):
    id: str
    name: str
    words: dict[str, Message]
    """`class_title`: the class as a reader knows it."""
    start: HeroClass
    seq: int
    owner: str | None
    player: str | None
    attack_dice: int
    defense_dice: int
    intelligence: int
    bonuses: dict[Stat, int]
    body: int
    dead: bool
    reviving: bool
    shifted: bool
    active: tuple[str, ...]
    weapons: list[ItemView]
    armor: list[ItemView]
    items: list[ItemView]
    game: int
    total_kills: int
    match_days: list[MatchDayView]
    offers: list[Offer]


def show_catalog(state: State, viewer: Viewer, catalog: Catalog) -> CatalogView:
    return {
        "classes": list(CLASSES.values()),
        "gear": GEAR,
        "groups": GROUPS,
        "words": {"groups": GROUP_WORDS},
    }


def show_hero(state: State, viewer: Viewer, hero: Hero) -> HeroView:
    kills, step = kills_of(state, hero.id), last_step(state, hero.id)
    candidates: list[tuple[Words, Command]] = [
        ("Play this hero", Claim(hero.id)),
        ("Change back" if hero.shifted else "Shapeshift", Shapeshift(hero.id)),
        ("Revive", Revive(hero.id, hero.body or 1)),
        (msg("Undo: {change}", change=step.what if step else ""), Undo(hero.id)),
        *((TITLES[kind], Roll(hero.id, kind)) for kind in ("attack", "defense", "movement")),
    ]
    weapons, armor, items = ([_show_item(state, viewer, hero, id) for id in hero.slot(s)] for s in SLOTS)
    return {
        "id": hero.id,
        "name": hero.name,
        "class": hero.hero_class,
        "words": {"class_title": CLASS_TITLES[hero.hero_class]},
        "start": hero.start,
        "seq": hero.seq,
        "owner": hero.owner,
        "player": member_name(state, hero.owner),
        "attack_dice": hero.total("attack"),
        "defense_dice": hero.total("defense"),
        "intelligence": hero.total("intelligence"),
        "bonuses": {stat: hero.bonus(stat) for stat in STATS},
        "body": hero.body,
        "dead": hero.dead,
        "reviving": hero.reviving,
        "shifted": hero.shifted,
        "active": hero.active,
        "weapons": weapons,
        "armor": armor,
        "items": items,
        "game": hero.game,
        "total_kills": len(kills),
        "match_days": _match_days(kills),
        "offers": offers(state, viewer, *candidates, language=LANGUAGE),
    }


def _show_item(state: State, viewer: Viewer, hero: Hero, id: str) -> ItemView:
    gear = GEAR.get(id)
    if gear is None:
        return {"id": id, "unknown": True}
    shown: ItemView = {
        "id": id,
        "offers": offers(state, viewer, (use_label(hero, gear), Use(hero.id, id)), language=LANGUAGE),
    }
    if gear.potion:
        shown["quantity"], shown["heals"] = hero.quantity(id), gear.kind in HEALING
    if gear.charges:
        shown["charges_left"] = hero.charges_left(id)
    if not gear.allows(hero.hero_class):
        shown["barred"] = True
    return shown


def _match_days(kills: tuple[Kill, ...]) -> list[MatchDayView]:
    """The newest days, each with its newest kill first."""
    days: dict[str, list[KillView]] = defaultdict(list)
    for kill in reversed(kills):
        days[kill.day].append({"id": kill.id, "timestamp": kill.saved.get("timestamp")})
    return [{"day": day, "kills": days[day]} for day in sorted(days, reverse=True)[:DAYS_SHOWN]]


MODULE = Module("passes", collections=(HEROES.shown_by(show_hero), CATALOG.shown_by(show_catalog)))
