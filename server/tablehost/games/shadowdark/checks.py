"""Ability checks, initiative, stabilizing, luck and rest."""

from tablehost.games.shadowdark.characters.content import Words
from tablehost.games.shadowdark.characters.deriving import sheet_of
from tablehost.games.shadowdark.combatant import COMBATANTS, Combatant, combatant, party_of
from tablehost.games.shadowdark.rolls import ChangeTargets, RollCard, RollMishap, SpendLuck, d20, roll
from tablehost.games.shadowdark.sheet import Bonus, Stat
from tablehost.kit import Act, Command, Json, Message, Rejected, State, Viewer, joined, msg, replace
from tablehost.kit.combat import initiative
from tablehost.kit.combat.order import in_combat
from tablehost.kit.common.cards import Card, announce, post, secret_to, worded
from tablehost.kit.creatures.checks import Advantage, check_audience
from tablehost.kit.creatures.commands import AboutCreature
from tablehost.kit.creatures.visibility import require_control, require_seen, sight_of

STABILIZE_DC = 15


def using(one: Combatant, talents: Words) -> Combatant:
    """As they are in a roll in which these situational talents count."""
    if one.made is None or not talents:
        return one
    return replace(one, sheet=sheet_of(one.made, one.pack, one.sheet, talents))


def check_card(act: Act, roller: Combatant, stat: Stat, dc: int | None, *, secret: bool = False) -> RollCard:
    card = RollCard(
        kind="check",
        creature=roller.id,
        creature_name=roller.name,
        audience=check_audience(act, roller.id, secret=secret),
        test=d20(roller.sheet.modifier(stat) + roller.sheet.check_bonus),
        against=dc,
    )
    return worded(act, card, title=msg("{stat} check", stat=Message(stat.upper())))


class RollCheck(AboutCreature, frozen=True):
    command = "check.roll"
    stat: Stat
    dc: Bonus | None = None
    advantage: Advantage = 0
    secret: bool = False
    talents: Words = ()
    """The situational talents that count, by name."""

    def run(self, act: Act) -> Json:
        roller = using(combatant(act, self.creature), self.talents)
        card = check_card(act, roller, self.stat, self.dc, secret=self.secret)
        return {"card": roll(act, replace(card, advantage=roller.sheet.edge(self.stat, self.advantage)))}


class Stabilize(AboutCreature, frozen=True):
    """`creature` tends to the dying `target`."""

    command = "death.stabilize"
    target: str
    advantage: Advantage = 0

    def check(self, state: State, who: Viewer) -> None:
        super().check(state, who)
        name = require_seen(state, who, self.target).name
        if not combatant(state, self.target).dying:
            raise Rejected("not_dying", msg("{name} is not dying.", name=name))
        if (helper := combatant(state, self.creature)).hp <= 0:
            raise Rejected("not_allowed", msg("{name} is down, and can help nobody.", name=helper.name))

    def run(self, act: Act) -> Json:
        patient = sight_of(act, self.target)
        card = check_card(act, combatant(act, self.creature), "int", STABILIZE_DC, secret=not patient.public)
        card = replace(card, kind="stabilize", patient=patient.id, advantage=self.advantage)
        return {"card": roll(act, worded(act, card, title=msg("Stabilize {name}", name=patient.name)))}


class RollInitiative(initiative.RollInitiative, frozen=True):
    """Before a fight, or once in place of the roll that starting it made. A GM may always roll again."""

    def is_final(self, state: State) -> bool:
        return super().is_final(state) and not combatant(state, self.creature).rolled_for

    def roll(self, act: Act) -> tuple[Card, list[str]]:
        roller = combatant(act, self.creature)
        rolled = roller.roll_initiative(act, max(-1, min(self.advantage, 1)))
        mates = [mate.id for mate in roller.initiative_mates(act)]
        for id in mates:
            act.edit(COMBATANTS, id, initiative=rolled.total, rolled_for=False)
        act.log(msg("{name}: initiative {total}", name=roller.name, total=rolled.total))
        return initiative.post_initiative(act, roller.id, rolled), mates


class GiveLuck(AboutCreature, frozen=True):
    command = "luck.give"
    to: str

    def check(self, state: State, who: Viewer) -> None:
        super().check(state, who)
        giver, taker = combatant(state, self.creature), combatant(state, require_seen(state, who, self.to).id)
        if not giver.luck:
            raise Rejected("no_luck", msg("{name} has no luck token to give.", name=giver.name))
        if taker.kind != "hero" or taker.luck:
            raise Rejected(
                "not_allowed",
                msg("{name} cannot take it: only a PC holds luck, and one token at most.", name=taker.name),
            )

    def run(self, act: Act) -> None:
        giver, taker = act.edit(COMBATANTS, self.creature, luck=0), act.edit(COMBATANTS, self.to, luck=1)
        audience = sight_of(act, giver.id).audience or sight_of(act, taker.id).audience
        announce(act, msg("{name} gave {taker} a luck token.", name=giver.name, taker=taker.name), audience)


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
        if (one := combatant(state, self.creature)).dead:
            raise Rejected("not_allowed", msg("{name} is dead.", name=name))
        if one.dying:
            raise Rejected("dying", _too_hurt(name))
        if not who.is_gm and in_combat(state):
            raise Rejected("in_combat", "Nobody rests in the middle of a fight. Wait until the GM ends it.")
        return None

    def run(self, act: Act) -> Json:
        if self.creature:
            return {"card": take_rest(act, [combatant(act, self.creature)], alone=True)}
        return {"card": take_rest(act, [pc for pc in party_of(act) if pc.adventures and not pc.dead])}


def take_rest(act: Act, resting: list[Combatant], *, alone: bool = False) -> str:
    """Returns its card. That of one who rests `alone` is secret, unless everyone knows their numbers."""
    lines, secret = [], False
    for one in resting:
        if not one.dying:
            act.put(COMBATANTS, replace(one.healed(one.max_hp), lost=(), focus="", focus_due=False))
        sight = sight_of(act, one.id)
        secret = alone and not (sight.public and sight.party)
        if alone or sight.public:
            lines.append(_too_hurt(one.name) if one.dying else _rested(one))
    act.log("A rest was taken")
    card = Card(kind="rest", audience=secret_to(act) if secret else None)
    text = joined(lines or ["Nobody is here to rest."], "\n")
    return post(act, worded(act, card, title=msg("Rest"), text=text)).id


def _too_hurt(name: str) -> Message:
    return msg("{name} is dying, and must be stabilized or healed before a rest.", name=name)


def _rested(one: Combatant) -> Message:
    healed = [msg("{old} → {new} HP", old=one.hp, new=one.max_hp)] * (one.hp < one.max_hp)
    gains = [
        *healed,
        *(
            msg("{spell} is back", spell=spell)
            for spell in dict.fromkeys(one.lost)
            if spell not in one.barred
        ),
    ]
    return msg(
        "{name}: {what}", name=one.name, what=joined(gains, ", ") if gains else msg("nothing to regain")
    )


COMMANDS = (RollCheck, Stabilize, RollInitiative, GiveLuck, SpendLuck, RollMishap, ChangeTargets, Rest)
