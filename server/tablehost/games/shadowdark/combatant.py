"""A combatant at the table: dying, initiative, and what a turn brings."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Literal, Self
from uuid import NAMESPACE_OID, uuid5

from msgspec import Meta

from tablehost.games.shadowdark.characters.content import Carried, Character
from tablehost.games.shadowdark.characters.effects import Tally
from tablehost.games.shadowdark.settings import SETTINGS
from tablehost.games.shadowdark.sheet import MAX_GEAR, STAT_NAMES, Count, Sheet, Text
from tablehost.kit import Act, Collection, Entity, Index, State, Words, msg, replace
from tablehost.kit.combat.initiative import post_initiative
from tablehost.kit.common.cards import Card
from tablehost.kit.creatures.checks import d20, post_roll
from tablehost.kit.creatures.model import ConditionInfo, Creature
from tablehost.kit.creatures.silhouettes import silhouette_for
from tablehost.kit.creatures.visibility import audience_of
from tablehost.kit.engine.rolls import Roll
from tablehost.kit.sight.keeping import is_public

CONDITIONS = {
    "blinded": "Cannot see. Tasks that need sight are at disadvantage.",
    "charmed": "Treats the charmer as a trusted friend.",
    "deafened": "Cannot hear.",
    "frightened": "Shrinks from the source of the fear.",
    "grabbed": "Held in place until it breaks free.",
    "invisible": "Cannot be seen without special senses.",
    "paralyzed": "Cannot move or act.",
    "petrified": "Turned to stone.",
    "poisoned": "Suffers whatever the poison does.",
    "prone": "On the ground.",
    "restrained": "Bound or stuck, and cannot move.",
    "sleeping": "Asleep until hurt or shaken awake.",
    "stunned": "Loses its actions.",
    "unconscious": "Out cold.",
    "fleeing": "Its morale broke.",
    "dying": "Rises on a 20 at the start of each turn, and dies when the timer runs out.",
    "stable": "At 0 HP, unconscious but no longer dying.",
    "dead": "Its turns are skipped.",
}


class Combatant(Creature, frozen=True, kw_only=True):
    """At 0 HP a PC has one of the marks `timer`, `stable` and `dead`."""

    catalog: ClassVar = {
        id: ConditionInfo(id.title(), text, id in ("invisible", "stable")) for id, text in CONDITIONS.items()
    }

    rolled_marks: ClassVar = ("timer",)

    sheet: Sheet = Sheet()
    uuid: str = ""
    """Its id in files."""
    place: int = 0
    """Counts up as combatants are added, and so breaks ties."""
    lost: tuple[str, ...] = ()
    """The names of spells that are gone until a rest."""
    luck: Annotated[int, Meta(ge=0, le=1)] = 0
    last_roll: str = ""
    rolled_for: bool = False
    """Starting the fight rolled its initiative, which its player may replace once."""
    morale: Literal["due", "checked"] | None = None
    fallen: dict[str, Count] = {}  # noqa: RUF012
    """For morale, the dead of its side that have been cleared away, by their kind."""
    notes: Text = ""
    """For its player and the GM."""
    imported: Sheet | None = None
    """A PC's sheet as the last file had it, to tell what has changed at the table."""
    made: Character | None = None
    """The choices that, with `pack`, its sheet is derived from. Without them the sheet is typed in."""
    pack: Annotated[tuple[Carried, ...], Meta(max_length=MAX_GEAR)] = ()
    barred: tuple[str, ...] = ()
    """The names of spells that wait for penance, and of broken wands."""
    focus: str = ""
    """The name of the spell that it keeps up."""
    focus_due: bool = False

    @property
    def in_party(self) -> bool:
        """A rival adventurer is a PC on the enemy's side, and keeps an enemy's secrets."""
        return self.owner is not None or (self.kind == "hero" and self.sheet.allegiance != "enemy")

    @property
    def adventures(self) -> bool:
        """Whether it is one of the party's PCs."""
        return self.kind == "hero" and self.in_party

    @property
    def dead(self) -> bool:
        return self.hp <= 0 and (self.kind != "hero" or "dead" in self.marks)

    @property
    def dying(self) -> bool:
        return self.hp <= 0 and self.kind == "hero" and not self.marks.keys() & {"dead", "stable"}

    @property
    def takes_turns(self) -> bool:
        return not self.dead

    def implied_conditions(self) -> list[str]:
        return [] if self.hp > 0 else ["dead" if self.dead else "dying" if self.dying else "stable"]

    def hurt(self, act: Act, amount: int, *, crit: bool = False) -> Self:
        after = super().hurt(act, amount)
        if amount and self.focus:
            after = replace(after, focus=self.focus * (after.hp > 0), focus_due=after.hp > 0)
        return after.marked(stable=0).timed(act) if amount else after

    def timed(self, act: Act) -> Self:
        """With a death timer, if it is dying and has none yet."""
        if not self.dying or "timer" in self.marks:
            return self
        return self.marked(timer=max(1, act.dice.die(4).face + self.sheet.modifier("con")))

    def healed(self, amount: int) -> Self:
        return self if self.dead and self.kind == "hero" else super().healed(amount)

    def settled(self) -> Self:
        settled = super().settled()
        return replace(settled, marks={}) if settled.hp > 0 and settled.marks else settled

    def rank(self, state: State) -> tuple[int, ...]:
        return (-(self.initiative or 0), self.kind != "hero", self.place)

    def removed(self, act: Act) -> None:
        if self.adventures and self.hp <= 0:
            act.put(GRAVES, Grave(self.uuid, self.name))
        elif self.adventures and act.get(GRAVES, self.uuid) is not None:
            act.drop(GRAVES, self.uuid)

    def left_combat(self, act: Act) -> None:
        if self.fallen or self.morale == "due":
            act.edit(COMBATANTS, self.id, fallen={}, morale="checked" if self.morale == "checked" else None)

    def entered_combat(self, act: Act) -> None:
        if self.fallen:
            act.edit(COMBATANTS, self.id, fallen={})
        if self.initiative is not None:
            return
        shared = next(
            (mate.initiative for mate in self.initiative_mates(act) if mate.initiative is not None), None
        )
        if shared is None:
            roll = self.roll_initiative(act)
            shared = roll.total
            if self.adventures:
                post_initiative(act, self.id, roll)
        act.edit(COMBATANTS, self.id, initiative=shared, rolled_for=True)

    def initiative_mates(self, state: State) -> list["Combatant"]:
        """Those who share its roll. Secret monsters roll apart, or the others' place would betray them."""
        if self.in_party or not state.one(SETTINGS).group_initiative:
            return [self]
        public = is_public(state, self)
        others = (c for c in state.find(BY_PARTY, False) if not (c.dead or c.id == self.id))
        mates = (c for c in others if c.scene == self.scene and is_public(state, c) == public)
        return [self, *sorted(mates, key=lambda mate: mate.place)]

    def roll_initiative(self, act: Act, advantage: int = 0) -> Roll:
        best = max(mate.sheet.modifier("dex") for mate in self.initiative_mates(act))
        return act.dice.roll(f"1d20{best:+}", advantage=self.sheet.edge("initiative", advantage))

    def silhouette(self, state: State) -> str:
        return silhouette_for(self.name, self.sheet.description)

    @classmethod
    def test_called(cls, words: str) -> str | None:
        name = words.lower().split()[0]
        return next(
            (f"{stat.upper()} check" for stat, full in STAT_NAMES.items() if name in (stat, full)), None
        )

    def roll_test(self, act: Act, test: str, advantage: int) -> Roll:
        stat = next(stat for stat in STAT_NAMES if test.startswith(stat.upper()))
        bonus = self.sheet.modifier(stat) + self.sheet.check_bonus
        return act.dice.roll(d20(bonus), advantage=self.sheet.edge(stat, advantage))

    def turn_began(self, act: Act) -> None:
        if self.focus:
            act.edit(COMBATANTS, self.id, focus_due=True)
        if not self.dying:
            return
        roll, left = act.dice.roll("1d20"), self.timed(act).marks["timer"] - 1
        if roll.total >= (Tally(self.made, self.pack).of("death.rise", start=20) if self.made else 20):
            after, outcome, text = self.healed(1), "success", msg("Rises with 1 HP!")
        elif left:
            after, outcome, text = self.marked(timer=left), "failure", msg("The timer runs down.")
        else:
            after, outcome, text = (
                self.marked(timer=0, dead=1),
                "failure",
                msg("{name} has died.", name=self.name),
            )
        if act.put(COMBATANTS, after).dead:
            act.log(text, instead=True)
        self.announce(act, "death", msg("Death roll"), roll, outcome, text)

    def announce(
        self, act: Act, kind: str, title: Words, roll: Roll, outcome: str | None = None, text: Words = ""
    ) -> Card:
        audience = audience_of(act, self.id)
        return post_roll(act, self.id, title, roll, kind=kind, audience=audience, outcome=outcome, text=text)


COMBATANTS = Collection("creatures", Combatant, keeps=("owner", "notes"))
BY_PARTY = Index(COMBATANTS, "in_party")


class Grave(Entity, frozen=True):
    """A PC who was removed at 0 HP, by their id in files. Older files still hold them."""

    name: str


GRAVES = Collection("graves", Grave)


def is_buried(state: State, saved: Combatant) -> bool:
    known = (grave.id == saved.uuid or grave.name == saved.name for grave in state.all(GRAVES))
    return saved.adventures and any(known)


def at_table(state: State, saved: Sequence[Combatant]) -> dict[str, Combatant]:
    """Those of `saved` who are in the party, by their saved ids. Other programs know a PC only by name."""
    party, uuids = party_of(state), {one.uuid for one in saved}
    found = {one.uuid: one for one in party if one.uuid in uuids}
    by_name = {one.name.casefold(): one for one in party if one.adventures and one.uuid not in uuids}
    for one in saved:
        if one.adventures and one.uuid not in found and one.name.casefold() in by_name:
            found[one.uuid] = by_name.pop(one.name.casefold())
    return found


def combatant(state: State, id: str) -> Combatant:
    return state.need(COMBATANTS, id, "creature")


def in_order(state: State) -> list[Combatant]:
    return sorted(state.all(COMBATANTS), key=lambda one: one.place)


def party_of(state: State) -> list[Combatant]:
    return sorted(state.find(BY_PARTY, True), key=lambda one: one.place)


def uuid_for(text: str) -> str:
    return str(uuid5(NAMESPACE_OID, text)).upper()


def keep_death_timers(act: Act) -> None:
    """A PC whose HP were set to 0 by hand is dying too."""
    for _, _, written in act.changed(COMBATANTS):
        if written and written.dying:
            act.put(COMBATANTS, written.timed(act))
