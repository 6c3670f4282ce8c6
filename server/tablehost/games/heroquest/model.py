"""A hero, what follows from their sheet, and their kills."""

from typing import Literal

from tablehost.games.heroquest.data import CLASS_TITLES, GEAR, PLAYS_AS, Gear, HeroClass, Slot
from tablehost.kit import (
    Act,
    Collection,
    Entity,
    Index,
    Json,
    Rejected,
    State,
    derived,
    msg,
    replace,
)

MAX_DICE = 6
MAX_POINTS = 99
MAX_QUANTITY = 99
MAX_HEROES = 50
MAX_KILLS = 10_000
SLOTS: tuple[Slot, ...] = ("weapons", "armor", "items")
Stat = Literal["attack", "defense", "intelligence"]
STATS: tuple[Stat, ...] = ("attack", "defense", "intelligence")


class Hero(Entity, frozen=True, kw_only=True):
    """Dice and Intelligenz are without bonuses. The lists may hold unknown ids from a file."""

    name: str
    hero_class: str
    seq: int
    owner: str | None = None
    attack: int
    defense: int
    body: int
    intelligence: int
    weapons: tuple[str, ...] = ()
    armor: tuple[str, ...] = ()
    items: tuple[str, ...] = ()
    used: tuple[str, ...] = ()
    quantities: dict[str, int] = {}  # noqa: RUF012
    charges_used: dict[str, int] = {}  # noqa: RUF012
    active: tuple[str, ...] = ()
    """Potions that were drunk and wait for their roll."""
    shifted: bool = False
    reviving: bool = False
    """Drank a potion at death's door, and has yet to choose the Körperkraft to go on with."""
    lowered: dict[Stat, int] = {}  # noqa: RUF012
    """Taken off a shown number where the base could not follow: at the cap, and below its least."""
    foreign: Json = {}  # noqa: RUF012
    """Keys of the imported file that only the export needs."""
    game: int = 0
    """How often someone other than its player has ended its game."""

    @property
    def start(self) -> HeroClass:
        return PLAYS_AS[self.hero_class]

    @property
    def dead(self) -> bool:
        return self.body == 0

    def slot(self, slot: Slot) -> tuple[str, ...]:
        """A file may count a potion without listing it; the hero has it all the same."""
        listed: tuple[str, ...] = getattr(self, slot)
        counted = [id for id, count in self.quantities.items() if count and id in GEAR and GEAR[id].potion]
        return tuple(dict.fromkeys((*listed, *counted))) if slot == "items" else listed

    def holds(self, item: str) -> bool:
        return any(item in self.slot(slot) for slot in SLOTS)

    def quantity(self, item: str) -> int:
        return self.quantities.get(item, 1) if self.holds(item) else 0

    def charges_left(self, item: str) -> int:
        if GEAR[item].kind == "once":
            return int(item not in self.used)
        return max(0, GEAR[item].charges - self.charges_used.get(item, 0))

    def gear(self) -> list[Gear]:
        return [GEAR[id] for slot in SLOTS for id in self.slot(slot) if id in GEAR]

    def barred(self) -> list[Gear]:
        """What the class may not wear. Only a file brings that in."""
        return [gear for gear in self.gear() if not gear.allows(self.hero_class)]

    def bonus(self, stat: Stat) -> int:
        kinds = {
            "attack": ("weapon", "attack-potion"),
            "defense": ("armor", "defense-potion"),
            "intelligence": ("passive",),
        }[stat]
        working = [*(gear for gear in self.gear() if not gear.potion), *(GEAR[id] for id in self.active)]
        shape = self.shifted and stat != "intelligence"
        return shape + sum(gear.bonus for gear in working if gear.kind in kinds)

    def total(self, stat: Stat) -> int:
        return max(bounds(stat)[0], self._capped(stat) - self.lowered.get(stat, 0))

    def _capped(self, stat: Stat) -> int:
        low, high = bounds(stat)
        base: int = getattr(self, stat)
        return max(low, min(base + self.bonus(stat), high))

    def showing(self, stat: Stat, total: int) -> "Hero":
        """With that number on the pass, in such a way that a step down and a step up change nothing."""
        (low, high), base, bonus = bounds(stat), getattr(self, stat), self.bonus(stat)
        if total > self._capped(stat):
            base = total - bonus
        elif stat not in self.lowered and base + bonus <= high:
            base = max(total - bonus, min(base, low))
        hero = replace(self, **{stat: base})
        lowered = {**self.lowered, stat: hero._capped(stat) - total}
        return replace(hero, lowered={name: amount for name, amount in lowered.items() if amount})

    def with_body(self, body: int) -> "Hero":
        """Healing stops at the starting value, and any wound ends the Druide's shape."""
        body = max(0, min(body, max(self.body, self.start.body)))
        return replace(self, body=body, shifted=self.shifted and body >= self.body, reviving=False)

    def refreshed(self) -> "Hero":
        """As at the start of a game, with the same belongings."""
        start = self.start
        return replace(
            self,
            attack=start.attack,
            defense=start.defense,
            body=start.body,
            intelligence=start.intelligence,
            used=tuple(id for id in self.used if id not in GEAR),
            charges_used={id: spent for id, spent in self.charges_used.items() if id not in GEAR},
            active=(),
            lowered={},
            shifted=False,
            reviving=False,
        )


class Kill(Entity, frozen=True):
    hero: str
    order: int
    saved: Json
    """`id`, `matchDay` and `timestamp` as the file has them, with whatever else it says."""

    @property
    def day(self) -> str:
        return str(self.saved.get("matchDay") or "").strip()


HEROES = Collection("heroes", Hero, keeps=("owner",))
KILLS = Collection("kills", Kill)
KILLS_BY_HERO = Index(KILLS, "hero")


def bounds(stat: Stat) -> tuple[int, int]:
    return (0, MAX_POINTS) if stat == "intelligence" else (1, MAX_DICE)


def class_named(name: str) -> str:
    found = next((known for known in PLAYS_AS if known.lower() == name.strip().lower()), None)
    if found is None:
        raise Rejected(
            "bad_request",
            msg(
                "There is no class “{name}”. Choose from: {classes}.",
                name=name[:40],
                classes=tuple(CLASS_TITLES[known] for known in PLAYS_AS),
            ),
        )
    return found


def new_hero(act: Act, name: str, hero_class: str) -> Hero:
    """Not yet on the table. It belongs to whoever acts."""
    if act.count(HEROES) >= MAX_HEROES:
        raise Rejected("limit", msg("A table has room for {limit} heroes at most.", limit=MAX_HEROES))
    return blank_hero(act, name, hero_class)


def blank_hero(act: Act, name: str, hero_class: str) -> Hero:
    blank = Hero(
        id=act.new_id("h"),
        name=act.name(name),
        hero_class=class_named(hero_class),
        seq=act.seq,
        owner=act.who.id,
        attack=0,
        defense=0,
        body=0,
        intelligence=0,
    )
    return blank.refreshed()


@derived
def kills_of(state: State, hero: str) -> tuple[Kill, ...]:
    return tuple(sorted(state.find(KILLS_BY_HERO, hero), key=lambda kill: kill.order))
