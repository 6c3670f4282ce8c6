"""Rolling up a PC."""

from typing import Annotated, Literal, TypedDict

from msgspec import Meta, field

from tablehost.games.shadowdark.arrivals import bring
from tablehost.games.shadowdark.careers.levels import first_level
from tablehost.games.shadowdark.characters import choosing, deriving, shelf, starter
from tablehost.games.shadowdark.characters.choosing import any_of
from tablehost.games.shadowdark.characters.content import (
    Ancestry,
    Calling,
    Carried,
    Character,
    Choice,
    Item,
    Level,
)
from tablehost.games.shadowdark.characters.packing import packed, with_armor_on
from tablehost.games.shadowdark.combatant import Combatant, party_of
from tablehost.games.shadowdark.sheet import STATS, Sheet, Stat, Word, modifier_of
from tablehost.kit import Act, Collection, Command, Entity, Json, Query, Rejected, State, Viewer, msg, replace
from tablehost.kit.common.cards import Card, post, worded
from tablehost.kit.content.importing import name_apart
from tablehost.kit.content.library import content, find_entry
from tablehost.kit.creatures.commands import owner_for
from tablehost.kit.engine.rolls import Die

Alignment = Literal["Lawful", "Neutral", "Chaotic"]
Score = Annotated[int, Meta(ge=3, le=18)]
GOOD_SCORE = 14
_ALIGNMENTS: tuple[Alignment, ...] = ("Lawful", "Lawful", "Lawful", "Neutral", "Neutral", "Chaotic")
_POCKETS = ("Torch", "Dagger", "Pole", "Shortbow", "Rope, 60'", "Oil, Flask", "Crowbar", "Iron Spikes")
_POCKETS += ("Flint and Steel", "Grappling Hook", "Club", "Rations")  # type: ignore[assignment]
_ESSENTIALS = ("Torch", "Torch", "Rations", "Flint and Steel", "Backpack")
_WEAPONS = ("Longsword", "Shortsword", "Mace", "Spear", "Dagger", "Staff", "Club")
_BOWS = ("Longbow", "Shortbow", "Crossbow")


class Rolled(Entity, frozen=True):
    """A member's scores, which wait for the PC that they are making."""

    dice: tuple[Die, ...]

    @property
    def scores(self) -> dict[Stat, int]:
        return {
            stat: sum(die.face for die in self.dice[3 * at : 3 * at + 3]) for at, stat in enumerate(STATS)
        }


ROLLED = Collection("rolled_scores", Rolled)


class RolledView(TypedDict):
    scores: dict[Stat, int]
    faces: list[int]
    may_reroll: bool


def show_rolled(state: State, viewer: Viewer, rolled: Rolled) -> RolledView | None:
    if not viewer.is_(rolled.id):
        return None
    poor = max(rolled.scores.values()) < GOOD_SCORE
    return RolledView(
        scores=rolled.scores, faces=[die.face for die in rolled.dice], may_reroll=poor or viewer.is_gm
    )


def _roll_scores(act: Act) -> Rolled:
    return Rolled(act.who.id, tuple(act.dice.die(6, term=at // 3) for at in range(3 * len(STATS))))


class RollScores(Command, frozen=True):
    """3d6 for each score in order, for the sender's next `hero.create`. Again only if none is 14 or more."""

    command = "hero.roll_scores"

    def run(self, act: Act) -> Json:
        old = act.get(ROLLED, act.who.id)
        if old and not act.who.is_gm and max(old.scores.values()) >= GOOD_SCORE:
            raise Rejected("already_rolled", "These scores stand: one of them is 14 or more.")
        rolled = act.put(ROLLED, _roll_scores(act))
        text = " · ".join(f"{stat.upper()} {score}" for stat, score in rolled.scores.items())
        card = Card(kind="scores", text=text, entered=any(die.entered for die in rolled.dice))
        act.log("Scores were rolled")
        post(act, worded(act, replace(card, dice=rolled.dice), title=msg("Scores for a new PC")))
        return {"scores": rolled.scores}


class Create(Command, frozen=True):
    """`ancestry` and `class` are library entries. What is left out is rolled. Only a GM sets `scores`."""

    command = "hero.create"
    name: Word = ""
    ancestry: str | None = None
    calling: str | None = field(name="class", default=None)
    level: Literal[0, 1] = 1
    alignment: Alignment | None = None
    background: Word = ""
    scores: dict[Stat, Score] | None = None
    owner: str | None = None
    choose: bool = False
    """Leave talents, spells and languages to `hero.choose`."""
    shop: bool = True
    """Spend the starting gold on gear that suits the class."""

    def run(self, act: Act) -> Json:
        if self.scores is not None:
            act.who.require_gm()
        waiting = act.get(ROLLED, act.who.id)
        rolled = waiting or (Rolled("", ()) if self.scores else _roll_scores(act))
        act.drop(ROLLED, act.who.id)
        made = self._born(
            act, (rolled.scores if rolled.dice else dict.fromkeys(STATS, 10)) | (self.scores or {})
        )
        if self.level:
            made, gold, dice = first_level(act, made, self._class(act, made), ())
            pack, copper = _shopping(act, made, 100 * gold) if self.shop else ((), 100 * gold)
        else:
            pack, copper, dice = _pockets(act), 0, ()
        made = choosing.settled(act, made, pack, at_random=not self.choose)
        coins = {"gp": copper // 100, "sp": copper // 10 % 10, "cp": copper % 10}
        blank = Sheet(role="pc", allegiance="ally", movement="near", coins=coins)  # type: ignore[arg-type]
        hp, sheet = deriving.max_hp(made, pack), deriving.sheet_of(made, pack, blank)
        new = Combatant(
            name=self._name(act, made), kind="hero", hp=hp, max_hp=hp, sheet=sheet, made=made, pack=pack
        )
        new = bring(act, replace(new, owner=owner_for(act, self.owner)))
        _introduce(act, new, (*(() if waiting else rolled.dice), *dice))
        return {"creature": new.id}

    def _born(self, act: Act, scores: dict[Stat, int]) -> Character:
        entry = find_entry(act, self.ancestry or any_of(act, shelf.listed(act, "ancestry")).id, "ancestry")
        ancestry, backgrounds = (
            content(act, entry, Ancestry),
            [one.name for one in shelf.listed(act, "background")],
        )
        made = Character(
            scores,
            ancestry,
            (Level(max(modifier_of(scores["con"]), 1)),),
            languages=("Common",),
            alignment=self.alignment or any_of(act, _ALIGNMENTS),
            background=self.background.strip() or any_of(act, backgrounds or starter.BACKGROUNDS),
        )
        for talent in ancestry.talents:
            made = choosing.with_talent(made, talent)
        made = choosing.asking(made, *[Choice("talent", ancestry.one_of)] * bool(ancestry.one_of))
        return choosing.with_tongues(made, ancestry.tongues)

    def _class(self, act: Act, made: Character) -> Calling:
        """Left to chance, it is one of the four that suits the best score."""
        if self.calling:
            return content(act, find_entry(act, self.calling, "class"), Calling)
        suited: dict[Stat, str] = {"str": "Fighter", "dex": "Thief", "int": "Wizard", "wis": "Priest"}
        calling = shelf.named(act, Calling, suited[max(suited, key=lambda stat: made.scores[stat])])
        assert calling
        return calling

    def _name(self, act: Act, made: Character) -> str:
        if self.name.strip():
            return self.name
        taken = [pc.name for pc in party_of(act)]
        names = made.ancestry.names or starter.ANCESTRIES[-1].names
        return name_apart(act, any_of(act, [name for name in names if name not in taken] or names), taken)


def _pockets(act: Act) -> tuple[Carried, ...]:
    pack: tuple[Carried, ...] = ()
    for name in [any_of(act, _POCKETS) for _ in range(act.dice.die(4).face)]:
        for item in filter(
            None, (shelf.named(act, Item, one) for one in (name, *["Arrows"] * (name == "Shortbow")))
        ):
            pack = packed(pack, item, 5 if item.name == "Arrows" else item.per_slot)
    return with_armor_on(pack)


def _shopping(act: Act, made: Character, copper: int) -> tuple[tuple[Carried, ...], int]:
    """Light and food first, then the weapon that suits the scores, armor, and for the nimble a bow."""
    pack: tuple[Carried, ...] = ()
    tools = {"Priest": ("Holy Symbol",), "Thief": ("Thieves' Tools",)}.get(
        made.calling.name if made.calling else "", ()
    )
    strength, dexterity = modifier_of(made.scores["str"]), modifier_of(made.scores["dex"])

    def merit(weapon: Item) -> int:
        stat = max(strength, dexterity) if "finesse" in weapon.properties else strength
        return 2 * stat + (weapon.die or weapon.two_handed_die)

    def buy(*names: str) -> None:
        """The best of them that they can afford, use and carry, with its ammunition."""
        nonlocal pack, copper
        items = filter(None, (shelf.named(act, Item, name) for name in names))
        for item in sorted(items, key=merit, reverse=True):
            more, price = pack, 0
            for one in filter(None, (item, shelf.named(act, Item, item.ammunition))):
                more, price = packed(more, one, one.per_slot), price + one.copper
            fits = sum(map(deriving.slots_of, more)) <= max(made.scores["str"], 10)
            if fits and price <= copper and deriving.may_use(made, item):
                pack, copper = more, copper - price
                return

    for name in (*_ESSENTIALS, *tools):
        buy(name)
    buy(*_WEAPONS)
    buy("Leather Armor")
    if dexterity > max(strength, 0):
        buy(*_BOWS)
    for name in ("Shield", "Rope, 60'", "Iron Spikes"):
        buy(name)
    return with_armor_on(pack), copper


def _introduce(act: Act, new: Combatant, dice: tuple[Die, ...]) -> None:
    sheet = new.sheet
    scores = " · ".join(f"{stat.upper()} {score}" for stat, score in sheet.scores.items())
    who = " ".join(filter(None, (sheet.ancestry, sheet.calling)))
    title = msg("{name}, {who}, joins the party", name=new.name, who=who)
    act.log(title)
    text = msg("{scores} · {hp} HP", scores=scores, hp=new.max_hp)
    post(act, worded(act, Card(kind="scores", dice=dice), title=title, text=text))


class Catalogue(Query, frozen=True):
    """What the guide offers."""

    query = "hero.catalogue"

    def answer(self, act: Act) -> Json:
        return {kind: [entry.shown() for entry in shelf.listed(act, kind)] for kind in ("ancestry", "class")}


class EntryText(Query, frozen=True):
    """What the library says of gear, a spell, an ancestry or a class."""

    query = "entry.text"
    entry: str

    def answer(self, act: Act) -> Json:
        entry = find_entry(act, self.entry, *shelf.TYPES, "background", "deity")
        return {"text": content(act, entry, dict).get("text", "")}
