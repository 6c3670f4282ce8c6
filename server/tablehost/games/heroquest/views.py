"""What the pages are sent. The passes lie open on the table, so everyone sees all of them."""

from collections import defaultdict

from tablehost.games.heroquest.changes import Undo, last_step
from tablehost.games.heroquest.data import CLASSES, GEAR, GROUPS, HEALING
from tablehost.games.heroquest.gear import Use, use_label
from tablehost.games.heroquest.heroes import Claim, Revive, Shapeshift
from tablehost.games.heroquest.model import SLOTS, Hero, Kill, kills_of
from tablehost.games.heroquest.rolls import TITLES, Roll
from tablehost.kit import Command, Json, Single, State, Value, Viewer, offers
from tablehost.kit.common.roster import member_name

DAYS_SHOWN = 5


class Catalog(Value, frozen=True):
    """Stores nothing. Being part of the view, the classes and gear are at hand offline."""


CATALOG = Single("catalog", Catalog, rewinds=False)


def show_catalog(state: State, viewer: Viewer, catalog: Catalog) -> Json:
    return {"classes": list(CLASSES.values()), "gear": GEAR, "groups": GROUPS}


def show_hero(state: State, viewer: Viewer, hero: Hero) -> Json:
    kills, step = kills_of(state, hero.id), last_step(state, hero.id)
    candidates: list[tuple[str, Command]] = [
        ("Diesen Helden spielen", Claim(hero.id)),
        ("Zurückverwandeln" if hero.shifted else "Gestalt wandeln", Shapeshift(hero.id)),
        ("Wiederbeleben", Revive(hero.id, hero.body or 1)),
        (f"Rückgängig: {step.label if step else ''}", Undo(hero.id)),
        *((TITLES[kind], Roll(hero.id, kind)) for kind in ("attack", "defense", "movement")),
    ]
    return {
        "id": hero.id,
        "name": hero.name,
        "class": hero.hero_class,
        "start": hero.start,
        "seq": hero.seq,
        "owner": hero.owner,
        "player": member_name(state, hero.owner),
        "attack_dice": hero.total("attack"),
        "defense_dice": hero.total("defense"),
        "intelligence": hero.total("intelligence"),
        "bonuses": {stat: hero.bonus(stat) for stat in ("attack", "defense", "intelligence")},
        "body": hero.body,
        "dead": hero.dead,
        "reviving": hero.reviving,
        "shifted": hero.shifted,
        "active": hero.active,
        **{slot: [_show_item(state, viewer, hero, id) for id in hero.slot(slot)] for slot in SLOTS},
        "total_kills": len(kills),
        "match_days": _match_days(kills),
        "offers": offers(state, viewer, *candidates),
    }


def _show_item(state: State, viewer: Viewer, hero: Hero, id: str) -> Json:
    gear = GEAR.get(id)
    if gear is None:
        return {"id": id, "unknown": True}
    shown: Json = {"id": id, "offers": offers(state, viewer, (use_label(hero, gear), Use(hero.id, id)))}
    if gear.potion:
        shown |= {"quantity": hero.quantity(id), "heals": gear.kind in HEALING}
    if gear.charges:
        shown["charges_left"] = hero.charges_left(id)
    if not gear.allows(hero.hero_class):
        shown["barred"] = True
    return shown


def _match_days(kills: tuple[Kill, ...]) -> list[Json]:
    """The newest days, each with its newest kill first."""
    days: dict[str, list[Json]] = defaultdict(list)
    for kill in reversed(kills):
        days[kill.day].append({"id": kill.id, "timestamp": kill.saved.get("timestamp")})
    return [{"day": day, "kills": days[day]} for day in sorted(days, reverse=True)[:DAYS_SHOWN]]
