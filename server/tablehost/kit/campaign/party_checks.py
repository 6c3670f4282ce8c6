"""One check for the whole party: each player rolls on their own page, onto one card."""

from typing import Annotated

from msgspec import Meta

from tablehost.kit.campaign.belongings import living_heroes
from tablehost.kit.common.cards import CARDS, WINDOW, Card, find_card, post, worded
from tablehost.kit.creatures.checks import Advantage, verdict
from tablehost.kit.creatures.commands import AboutCreatures, Ids
from tablehost.kit.creatures.effects import Adjust, EffectCard
from tablehost.kit.creatures.model import CREATURES
from tablehost.kit.creatures.visibility import SIGHTS, sees, sight_of
from tablehost.kit.engine.act import Act
from tablehost.kit.engine.command import Command, Name, offers
from tablehost.kit.engine.module import Module
from tablehost.kit.engine.rolls import Die
from tablehost.kit.engine.state import State, Value, replace
from tablehost.kit.engine.viewer import Viewer
from tablehost_protocol import Json, Message, Rejected, msg


class Result(Value, frozen=True):
    total: int
    dice: tuple[Die, ...]


class PartyCheck(Card, frozen=True, kw_only=True, tag="party_check"):
    test: str
    dc: int | None
    """The GM's secret."""
    creatures: tuple[str, ...]
    results: dict[str, Result] = {}  # noqa: RUF012
    hurts: tuple[str, ...] = ()
    """The cards of the damage that it led to."""

    def details(self, state: State, viewer: Viewer) -> Json:
        rows = [self._row(state, viewer, id) for id in self.creatures if sees(state, viewer, id)]
        if not viewer.is_gm:
            return {"rolls": rows}
        cards = (state.get(CARDS, id) for id in self.hurts)
        hurt = {
            t.creature for card in cards if isinstance(card, EffectCard) for t in card.targets if t.applied
        }
        rows = [row | {"hurt": True} if row["creature"] in hurt else row for row in rows]
        waiting = tuple(row["creature"] for row in rows if "total" not in row)
        for_all = offers(state, viewer, ("Roll for the rest", Answer(waiting, self.id))) if waiting else []
        return {"rolls": rows, "dc": self.dc, "offers": for_all}

    def _row(self, state: State, viewer: Viewer, id: str) -> Json:
        row: Json = {"creature": id, "name": sight_of(state, id).name_for(viewer)}
        if result := self.results.get(id):
            dice = [die.shown() for die in result.dice]
            return row | {"total": result.total, "dice": dice, "outcome": verdict(result.total, self.dc)}
        return row | {"offers": offers(state, viewer, ("Roll", Answer((id,), self.id)))}


class Ask(Command, frozen=True):
    """`test` is a skill, a stat or a save, as the game writes it. Without `creatures`, every living hero."""

    command = "check.ask"
    gm_only = True
    test: Name
    dc: Annotated[int, Meta(ge=0, le=1000)] | None = None
    creatures: Ids | None = None

    def run(self, act: Act) -> Json:
        test = act.game.schema[CREATURES.name].kind.test_called(act.name(self.test))
        if test is None:
            raise Rejected("bad_request", msg("This game has no roll called “{name}”.", name=self.test[:40]))
        heroes = [one.id for one in living_heroes(act)]
        asked = tuple(dict.fromkeys(sight_of(act, id).id for id in self.creatures or heroes))
        if not asked:
            raise Rejected("no_targets", "There is no hero here to roll.")
        card = PartyCheck(kind="party_check", test=test, dc=self.dc, creatures=asked)
        act.log(msg("The party was asked to roll {test}", test=Message(test)))
        return {"card": post(act, worded(act, card, title=Message(test))).id}


class Answer(AboutCreatures, frozen=True):
    command = "check.answer"
    card: str
    advantage: Advantage = 0

    def check(self, state: State, who: Viewer) -> None:
        card = find_card(state, who, self.card, PartyCheck)
        super().check(state, who)
        for id in self.creatures:
            name = sight_of(state, id).name
            if id not in card.creatures:
                raise Rejected("not_targeted", msg("{name} was not asked to roll.", name=name))
            if id in card.results:
                raise Rejected("already_answered", msg("{name} has already rolled.", name=name))

    def advantage_of(self, state: State, creature: str) -> int:
        return self.advantage

    def run(self, act: Act) -> None:
        card = find_card(act, act.who, self.card, PartyCheck)
        results, entered = dict(card.results), card.entered
        for creature in self.each(act):
            roll = creature.roll_test(act, card.test, self.advantage_of(act, creature.id))
            results[creature.id] = Result(roll.total, roll.dice)
            entered |= act.need(SIGHTS, creature.id, "creature").public and any(d.entered for d in roll.dice)
            act.log(
                msg("{name}: {title} · {result}", name=creature.name, title=card.heading, result=roll.total)
            )
        act.put(CARDS, replace(card, results=results, entered=entered))


class Hurt(AboutCreatures, frozen=True):
    """A trap's damage. The check marks them as hurt for as long as it is not undone."""

    command = "check.hurt"
    gm_only = True
    card: str
    amount: Annotated[int, Meta(ge=1, le=1_000_000)]

    def run(self, act: Act) -> Json:
        card = find_card(act, act.who, self.card, PartyCheck)
        done = Adjust(self.creatures, -self.amount).run(act)
        if act.get(CARDS, card.id):  # The new card may have pushed it out.
            act.put(CARDS, replace(card, hurts=(*card.hurts[1 - WINDOW :], done["card"])))
        return done


MODULE = Module("party checks", commands=(Ask, Answer, Hurt), cards=(PartyCheck,))
