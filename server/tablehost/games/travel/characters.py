"""Each GM and player has one character."""

from tablehost.games.travel.seed import GUEST, GUEST_ID, GUEST_TEMPLATE, title_of
from tablehost.games.travel.world import PLACES, ROADS, WORLD, new_uuid, road_id
from tablehost.kit import (
    Act,
    Collection,
    Entity,
    Index,
    Message,
    Rejected,
    State,
    Value,
    Viewer,
    msg,
)
from tablehost.kit.common.cards import announce
from tablehost.kit.common.rewind import is_rewinding
from tablehost.kit.common.roster import INFO, MEMBERS
from tablehost.kit.common.timers import cancel_timer


class Journey(Value, frozen=True):
    """Its end is the timer with the character's id."""

    target: str
    seconds: int


class Character(Entity, frozen=True):
    owner: str
    name: str
    location: str
    level: int = 1
    experience: int = 0
    hp: int = 100
    max_hp: int = 100
    attack: int = 6
    portrait: str | None = None
    journey: Journey | None = None
    unreported: bool = False
    """It has arrived, and `GET /api/travel/current` has not said so yet."""
    news: Message | None = None
    """Why it is not where its player left it. Its player may be away, so it stays until the next journey."""


CHARACTERS = Collection("characters", Character)
CHARACTERS_BY_OWNER = Index(CHARACTERS, "owner")


def character_of(state: State, who: Viewer) -> Character:
    found = next(iter(state.find(CHARACTERS_BY_OWNER, who.id)), None)
    if found is None or not who.plays:
        raise Rejected("not_allowed", "Spectators have no character. Ask the GM for a seat.")
    return found


def keep_characters(act: Act) -> None:
    """Characters follow the roster, also through a rewind, and never stand or head where no place is."""
    if not any((act.changed(MEMBERS), act.changed(PLACES), act.changed(ROADS), is_rewinding(act))):
        return
    start, owned = act.one(WORLD).start, {one.owner: one for one in act.all(CHARACTERS)}
    for member in act.all(MEMBERS):
        if one := owned.pop(member.id, None):
            act.edit(CHARACTERS, one.id, name=member.name)
        elif member.role != "spectator":
            is_guest = act.one(INFO).template == GUEST_TEMPLATE and member.name == GUEST
            id = GUEST_ID if is_guest and act.get(CHARACTERS, GUEST_ID) is None else new_uuid(act)
            act.put(CHARACTERS, Character(id, member.id, member.name, start))
    for one in owned.values():
        act.drop(CHARACTERS, one.id)
        cancel_timer(act, one.id)
    for one in act.all(CHARACTERS):
        if act.get(PLACES, one.location) is None:
            words = msg(
                "“{place}” is gone. {name} is back at the starting place.",
                place=_former_name(act, one.location),
                name=one.name,
            )
            put_down(act, one, start, words)
        elif one.journey and act.get(PLACES, one.journey.target) is None:
            words = msg(
                "“{place}” is gone. {name}'s journey is called off.",
                place=_former_name(act, one.journey.target),
                name=one.name,
            )
            put_down(act, one, one.location, words)
        elif one.journey and _lost_its_road(act, one, one.journey):
            _tell(act, one, msg("The road is gone, but {name} travels on to its end.", name=one.name))


def _former_name(act: Act, id: str) -> str | Message:
    place = act.before.get(PLACES, id)
    return title_of(place) if place else ""


def _lost_its_road(act: Act, character: Character, journey: Journey) -> bool:
    id = road_id(character.location, journey.target)
    return act.before.get(ROADS, id) is not None and act.get(ROADS, id) is None


def put_down(act: Act, character: Character, location: str, why: Message) -> None:
    """Ends its journey, if it is on one."""
    act.edit(CHARACTERS, character.id, location=location, journey=None, unreported=False)
    cancel_timer(act, character.id)
    _tell(act, character, why)


def _tell(act: Act, character: Character, news: Message) -> None:
    if not is_rewinding(act):
        act.edit(CHARACTERS, character.id, news=news)
        announce(act, news)
