"""Ability checks, initiative, stabilizing, luck and rest."""

from tablehost.games.shadowdark.actions import Advantage
from tablehost.games.shadowdark.combatant import COMBATANTS, Combatant, combatant, in_order
from tablehost.games.shadowdark.rolls import ChangeTargets, RollCard, SpendLuck, d20, roll
from tablehost.games.shadowdark.sheet import Bonus, Stat
from tablehost.kit import Act, Command, Json, Rejected, State, Viewer, replace
from tablehost.kit.combat import turns
from tablehost.kit.combat.order import in_combat
from tablehost.kit.common.cards import Card, announce, post, secret_to
from tablehost.kit.creatures.commands import AboutCreature
from tablehost.kit.creatures.visibility import require_control, require_seen, sight_of

STABILIZE_DC = 15


def check_card(act: Act, roller: Combatant, stat: Stat, dc: int | None, *, secret: bool = False) -> RollCard:
    """A monster's check is secret, as its modifiers are."""
    return RollCard(
        kind="check",
        title=f"{stat.upper()} check",
        creature=roller.id,
        creature_name=roller.name,
        audience=secret_to(act) if secret or not roller.in_party else sight_of(act, roller.id).audience,
        test=d20(roller.sheet.modifier(stat)),
        against=dc,
    )


class RollCheck(AboutCreature, frozen=True):
    command = "check.roll"
    stat: Stat
    dc: Bonus | None = None
    advantage: Advantage = 0
    secret: bool = False

    def run(self, act: Act) -> Json:
        card = check_card(act, combatant(act, self.creature), self.stat, self.dc, secret=self.secret)
        return {"card": roll(act, replace(card, advantage=self.advantage))}


class Stabilize(AboutCreature, frozen=True):
    """`creature` tends to the dying `target`."""

    command = "death.stabilize"
    target: str
    advantage: Advantage = 0

    def check(self, state: State, who: Viewer) -> None:
        super().check(state, who)
        name = require_seen(state, who, self.target).name
        if not combatant(state, self.target).dying:
            raise Rejected("not_dying", f"{name} is not dying.")
        if (helper := combatant(state, self.creature)).hp <= 0:
            raise Rejected("not_allowed", f"{helper.name} is down, and can help nobody.")

    def run(self, act: Act) -> Json:
        patient = sight_of(act, self.target)
        card = check_card(act, combatant(act, self.creature), "int", STABILIZE_DC, secret=not patient.public)
        card = replace(
            card,
            kind="stabilize",
            title=f"Stabilize {patient.name}",
            patient=patient.id,
            advantage=self.advantage,
        )
        return {"card": roll(act, card)}


class RollInitiative(AboutCreature, frozen=True):
    """Before a fight, or once in place of the roll that starting it made. A GM may always roll again."""

    command = "initiative.roll"
    advantage: Advantage = 0

    def check(self, state: State, who: Viewer) -> None:
        super().check(state, who)
        roller = combatant(state, self.creature)
        if not who.is_gm and roller.initiative is not None and not roller.rolled_for:
            raise Rejected("already_rolled", f"{roller.name} has rolled initiative. The GM can change it.")

    def run(self, act: Act) -> Json:
        roller = combatant(act, self.creature)
        rolled = roller.roll_initiative(act, max(-1, min(self.advantage, 1)))
        mates = roller.initiative_mates(act)
        for mate in mates:
            act.edit(COMBATANTS, mate.id, initiative=rolled.total, rolled_for=False)
        act.log(f"{roller.name}: initiative {rolled.total}")
        turns.place_again(act, *(mate.id for mate in mates))
        return {"card": roller.announce(act, "initiative", "Initiative", rolled).id}


class GiveLuck(AboutCreature, frozen=True):
    command = "luck.give"
    to: str

    def check(self, state: State, who: Viewer) -> None:
        super().check(state, who)
        giver, taker = combatant(state, self.creature), combatant(state, require_seen(state, who, self.to).id)
        if not giver.luck:
            raise Rejected("no_luck", f"{giver.name} has no luck token to give.")
        if taker.kind != "hero" or taker.luck:
            raise Rejected(
                "not_allowed", f"{taker.name} cannot take it: only a PC holds luck, and one token at most."
            )

    def run(self, act: Act) -> None:
        giver, taker = act.edit(COMBATANTS, self.creature, luck=0), act.edit(COMBATANTS, self.to, luck=1)
        audience = sight_of(act, giver.id).audience or sight_of(act, taker.id).audience
        announce(act, f"{giver.name} gave {taker.name} a luck token.", audience)


class Rest(Command, frozen=True):
    """Without `creature`, a GM rests the whole party."""

    command = "rest.take"
    creature: str | None = None
    kind: str = ""
    """Accepted as in Nimble. There is one kind of rest here."""

    def check(self, state: State, who: Viewer) -> None:
        if self.creature is None:
            return who.require_gm()
        name = require_control(state, who, self.creature).name
        if combatant(state, self.creature).dead:
            raise Rejected("not_allowed", f"{name} is dead.")
        if not who.is_gm and in_combat(state):
            raise Rejected("in_combat", "Nobody rests in the middle of a fight. Wait until the GM ends it.")
        return None

    def run(self, act: Act) -> Json:
        party = [pc for pc in in_order(act) if pc.adventures and not pc.dead]
        lines = []
        for one in [combatant(act, self.creature)] if self.creature else party:
            act.put(COMBATANTS, replace(one.healed(one.max_hp), lost=()))
            sight = sight_of(act, one.id)
            if self.creature or sight.public:
                lines.append(
                    f"{one.name}: {one.hp} → {one.max_hp} HP"
                    + "".join(f", {spell} is back" for spell in one.lost)
                )
        act.log("A rest was taken")
        open_to_all = self.creature is None or (sight.public and sight.party)
        card = Card(
            kind="rest", title="Rest", text="\n".join(lines), audience=None if open_to_all else secret_to(act)
        )
        return {"card": post(act, card).id}


COMMANDS = (RollCheck, Stabilize, RollInitiative, GiveLuck, SpendLuck, ChangeTargets, Rest)
