"""Rolling for a place in the turn order."""

from tablehost.kit.combat import turns
from tablehost.kit.common.cards import Card
from tablehost.kit.creatures.checks import Advantage, post_roll
from tablehost.kit.creatures.commands import AboutCreature
from tablehost.kit.creatures.model import CREATURES, Creature
from tablehost.kit.creatures.visibility import sight_of
from tablehost.kit.engine.act import Act
from tablehost.kit.engine.rolls import Roll
from tablehost.kit.engine.state import State
from tablehost.kit.engine.viewer import Viewer
from tablehost_protocol import Json, Rejected, Words, msg


def post_initiative(act: Act, creature: str, roll: Roll, formula: str = "", text: Words = "") -> Card:
    """The card, for whoever sees the creature."""
    audience = sight_of(act, creature).audience
    return post_roll(
        act,
        creature,
        msg("Initiative"),
        roll,
        kind="initiative",
        audience=audience,
        formula=formula,
        text=text,
    )


class RollInitiative(AboutCreature, frozen=True):
    """A player rolls once, and a GM may always roll again. It is a plain d20 unless a game says otherwise."""

    command = "initiative.roll"
    advantage: Advantage = 0

    def formula(self, state: State, creature: Creature) -> str:
        return "1d20"

    def is_final(self, state: State) -> bool:
        """Whether the creature's player has had their roll."""
        return state.need(CREATURES, self.creature, "creature").initiative is not None

    def roll(self, act: Act) -> tuple[Card, list[str]]:
        """Roll, and store the result. Returns the card, and every creature that the result is for."""
        formula = self.formula(act, act.need(CREATURES, self.creature, "creature"))
        roll = act.dice.roll(formula, advantage=self.advantage)
        act.edit(CREATURES, self.creature, initiative=roll.total)
        return post_initiative(act, self.creature, roll, formula), [self.creature]

    def check(self, state: State, who: Viewer) -> None:
        super().check(state, who)
        if not who.is_gm and self.is_final(state):
            name = sight_of(state, self.creature).name
            raise Rejected(
                "already_rolled", msg("{name} has rolled initiative. The GM can change it.", name=name)
            )

    def run(self, act: Act) -> Json:
        card, creatures = self.roll(act)
        act.log(msg("{title} {total}", title=card.heading, total=card.total or 0))
        turns.place_again(act, *creatures)
        return {"card": card.id}
