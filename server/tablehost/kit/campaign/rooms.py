"""Pages pinned to the map, and the monsters of a pinned page's room."""

from collections.abc import Iterator
from typing import Annotated, TypedDict

from msgspec import Meta

from tablehost.kit.campaign import markup
from tablehost.kit.campaign.nearest_pin import ROOM_STEPS, nearest_pins
from tablehost.kit.campaign.notes import NOTES
from tablehost.kit.campaign.reading import live_tree
from tablehost.kit.combat.commands import Add, Start
from tablehost.kit.combat.facing import foes_in_view
from tablehost.kit.combat.order import in_combat, is_fighting
from tablehost.kit.content.library import find_entry
from tablehost.kit.creatures.model import CREATURES, CREATURES_BY_PARTY, TOKENS_BY_SCENE, Creature, by_arrival
from tablehost.kit.creatures.tokens import steps_from_party
from tablehost.kit.engine.act import Act
from tablehost.kit.engine.command import Command, Name, Query
from tablehost.kit.engine.module import Module, when_written
from tablehost.kit.engine.state import Collection, Entity, Index, State, replace
from tablehost.kit.engine.viewer import Viewer
from tablehost.kit.map.cells import Square
from tablehost.kit.map.geometry import Cell
from tablehost.kit.map.model import SCENES, STAGE, clamp, find_scene
from tablehost.kit.map.scenes import ShowScene
from tablehost.kit.map.walls import has_walls
from tablehost_protocol import Json, Rejected, msg

MAX_PLACES = 20
ARRIVAL_STEPS = 3


class Pin(Entity, frozen=True):
    """Its id is its page's."""

    scene: str
    at: tuple[int, int]
    number: int
    also: tuple[tuple[int, int], ...] = ()
    """More places that open the same page."""

    @property
    def places(self) -> tuple[tuple[int, int], ...]:
        return self.at, *self.also


class Stock(Entity, frozen=True):
    """What a page, whose id it has, has put on the map."""

    entries: tuple[str, ...] = ()
    creatures: tuple[str, ...] = ()


PINS = Collection("pins", Pin, rewinds=False)
STOCKS = Collection("room_stocks", Stock)
PINS_BY_SCENE = Index(PINS, "scene")


def pin_of(state: State, note: str) -> Pin | None:
    """A pin outlasts its scene, since a rewind may bring that back."""
    pin = state.get(PINS, note)
    return pin if pin and state.get(SCENES, pin.scene) else None


class PlacePin(Command, frozen=True):
    """Moves the page's pin, or with `also` adds a place. Without `number`: that in the title, or the next."""

    command = "pin.place"
    gm_only = True
    note: str
    scene: str
    at: Cell
    number: Annotated[int, Meta(ge=0, le=9999)] | None = None
    also: bool = False

    def run(self, act: Act) -> Json:
        note, scene = act.need(NOTES, self.note, "note"), find_scene(act, act.who, self.scene)
        old, digits = act.get(PINS, note.id), note.title.replace(".", " ").replace(":", " ").split()[0]
        highest = max((pin.number for pin in act.find(PINS_BY_SCENE, scene.id)), default=0)
        titled = int(digits) if digits.isdecimal() and len(digits) < 5 else None
        choices = (self.number, titled, old.number if old and old.scene == scene.id else None, highest + 1)
        number = next(one for one in choices if one is not None)
        pin = Pin(note.id, scene.id, clamp(scene, self.at, 1), number)
        if self.also and old and old.scene == scene.id:
            pin = replace(old, also=(*old.also[1 - MAX_PLACES :], pin.at))
        act.put(PINS, pin)
        return {"number": pin.number}


class RemovePin(Command, frozen=True):
    command = "pin.remove"
    gm_only = True
    note: str

    def run(self, act: Act) -> None:
        act.drop(PINS, act.need(PINS, self.note, "pin").id)


def spawn(act: Act, entry: str, count: int, **where: object) -> list[str]:
    """By the game's own command."""
    made = act.game.parse("creature.spawn", {"entry": entry, "count": count, **where}).command.run(act)
    return list(made["creatures"])


def _near_the_party(state: State) -> Square | None:
    """Without walls, their own side of the map is in plain view."""
    return steps_from_party(state, ARRIVAL_STEPS) if has_walls(state, state.one(STAGE).scene or "") else None


class PlaceMonsters(Command, frozen=True):
    """At the page's pin, or without one on the shown scene, near the party. `count` may be dice."""

    command = "room.place"
    gm_only = True
    note: str
    entry: str
    count: Name = "1"
    hidden: bool = False

    def run(self, act: Act) -> Json:
        entry = find_entry(act, self.entry, "monster")
        pin = pin_of(act, act.need(NOTES, self.note, "note").id)
        where = {"scene": pin.scene, "at": pin.at} if pin else {"at": _near_the_party(act)}
        made = spawn(act, entry.id, max(act.dice.roll(self.count).total, 1), hidden=self.hidden, **where)
        stock = act.get(STOCKS, self.note) or Stock(self.note)
        act.put(STOCKS, Stock(stock.id, (*stock.entries, entry.id), (*stock.creatures, *made)))
        return {"creatures": made}


def monsters_of(act: Act, note: str) -> list[Creature]:
    """Living or dead: those that the page placed, and those of no page that stand nearest to its pin."""
    stock, pin = act.get(STOCKS, note), pin_of(act, note)
    ids = list(stock.creatures if stock else ())
    if pin:
        pins = act.find(PINS_BY_SCENE, pin.scene)
        claimed = {id for other in pins if (own := act.get(STOCKS, other.id)) for id in own.creatures}
        tokens = [
            token
            for token in act.find(TOKENS_BY_SCENE, pin.scene)
            if token.creature not in claimed
            and any(max(abs(token.at[0] - x), abs(token.at[1] - y)) <= ROOM_STEPS for x, y in pin.places)
        ]
        scene, places = act.need(SCENES, pin.scene, "scene"), [at for other in pins for at in other.places]
        nearest = nearest_pins(act, scene, places, (token.at for token in tokens))
        ids += (token.creature for token in tokens if nearest.get(token.at) in pin.places)
    found = (act.get(CREATURES, id) for id in ids)
    return sorted((one for one in found if one and not one.in_party), key=by_arrival)


def unplaced(act: Act, note: str) -> Iterator[PlaceMonsters]:
    stock = act.get(STOCKS, note) or Stock(note)
    done, there = set(stock.entries), {one.stem or one.name for one in monsters_of(act, note)}
    for node in markup.nodes_in(live_tree(act, act.need(NOTES, note, "note")), but_not_in="dice_table"):
        named = node.get("data", {})
        if named.get("kind") == "monster" and named["entry"] not in done and named["name"] not in there:
            done.add(named["entry"])
            yield PlaceMonsters(note, named["entry"], named["count"])


class StartFight(Command, frozen=True):
    """Shows the room's scene, places each monster that its page names and is not there, and starts."""

    command = "room.fight"
    gm_only = True
    note: str

    def run(self, act: Act) -> Json:
        act.log(msg("A fight began in {room}", room=act.need(NOTES, self.note, "note").title))
        pin = pin_of(act, self.note)
        if pin and act.one(STAGE).scene != pin.scene:
            ShowScene(pin.scene).run(act)
        for placing in list(unplaced(act, self.note)):
            placing.run(act)
        foes = [one.id for one in monsters_of(act, self.note) if not one.dead]
        if not foes:
            raise Rejected("no_targets", "Nobody is left to fight in this room.")
        for id in foes:
            act.edit(CREATURES, id, hidden=False)
        if (scene := act.get(SCENES, act.one(STAGE).scene or "")) and scene.sight and not in_combat(act):
            # They would join if they came into view a moment later.
            foes += [one.id for one in foes_in_view(act) if one.scene and one.id not in foes]
        party = [one.id for one in sorted(act.find(CREATURES_BY_PARTY, True), key=by_arrival) if not one.dead]
        (Add(tuple(foes)) if in_combat(act) else Start((*party, *foes))).run(act)
        return {"creatures": foes}


class FightWaits(Query, frozen=True):
    """Whether `room.fight` would bring anyone new into a fight."""

    query = "room.waiting"
    note: str

    def answer(self, act: Act) -> Json:
        act.who.require_gm()
        idle = any(not (one.dead or is_fighting(act, one.id)) for one in monsters_of(act, self.note))
        return {"waiting": idle or next(unplaced(act, self.note), None) is not None}


@when_written(NOTES)
def _forget_deleted_pages(act: Act) -> None:
    for id, _, now in act.changed(NOTES):
        if now is None:
            act.drop(PINS, id)
            act.drop(STOCKS, id)


class PinView(TypedDict):
    id: str
    scene: str
    at: tuple[int, int]
    number: int
    also: tuple[tuple[int, int], ...]


def show_pin(state: State, viewer: Viewer, pin: Pin) -> PinView | None:
    return (
        PinView(id=pin.id, scene=pin.scene, at=pin.at, number=pin.number, also=pin.also)
        if viewer.is_gm
        else None
    )


MODULE = Module(
    "rooms",
    collections=(PINS.shown_by(show_pin), STOCKS.unshown()),
    commands=(PlacePin, RemovePin, PlaceMonsters, StartFight),
    queries=(FightWaits,),
    after=(_forget_deleted_pages,),
)
