"""A d20 roll and its card: an attack, a spell or a check, with the damage that follows."""

import re
from typing import Literal

from tablehost.games.shadowdark.combatant import COMBATANTS, combatant
from tablehost.games.shadowdark.sheet import Ability
from tablehost.kit import Act, Json, Offer, Rejected, State, Viewer, derived, msg, offers, replace
from tablehost.kit.common.cards import CARDS, GM_ONLY, find_card, post
from tablehost.kit.creatures import checks, effects
from tablehost.kit.creatures.effects import AboutCard, EffectCard, Target, update_card

FAILED = ("miss", "failure", "fumble")
_DICE = re.compile(r"(?<![\w)])(?:(\d+)\s*)?[dw](?=\s*[\d%(])", re.IGNORECASE)


class RollCard(EffectCard, frozen=True, kw_only=True, tag="d20"):
    kind: Literal["attack", "spell", "trait", "check", "stabilize", "morale"]
    test: str = ""
    """The d20's formula. A trait has none."""
    advantage: int = 0
    against: int | None = None
    """The AC or DC. Without one, the verdict is left open."""
    damage: str = ""
    traits: tuple[Ability, ...] = ()
    patient: str = ""
    """Whom a stabilizing check is for."""
    lucky: bool = False

    @property
    def has_effect(self) -> bool:
        return bool(self.damage) and self.outcome not in FAILED

    def more_offers(self, state: State, viewer: Viewer) -> list[Offer]:
        if _may_reroll(state, self.creature or "") != self.id:
            return []
        label = "Spend luck: reroll damage" if self.keeps_d20 else "Spend luck: reroll"
        return offers(
            state, viewer, (label, SpendLuck(self.id)), act_for=viewer.is_gm and not viewer.is_(self.author)
        )

    @property
    def keeps_d20(self) -> bool:
        """Luck rerolls the damage of a roll that succeeded, and otherwise the d20."""
        return self.has_effect and (self.outcome is not None or not self.test)

    def target_details(self, state: State, viewer: Viewer, target: Target, numbers: bool) -> Json:
        if not numbers:
            return {}
        row: Json = {"amount": self.total} if self.has_effect else {}
        if self.kind == "attack":
            row["armor"] = _armor_of(state, target.creature)
        return row

    def details(self, state: State, viewer: Viewer) -> Json:
        extras = {
            "test": self.test,
            "advantage": self.advantage,
            "dc": self.kind != "attack" and self.against,
            "lucky": self.lucky,
            "lost": self.kind == "spell" and self.outcome in FAILED,
            "mishap": self.kind == "spell" and self.outcome == "fumble",
            "traits": viewer.is_gm
            and self.outcome not in FAILED
            and [{"name": t.name, "description": t.description} for t in self.traits],
        }
        return super().details(state, viewer) | {name: value for name, value in extras.items() if value}


@derived
def _armor_of(state: State, id: str) -> int:
    return combatant(state, id).sheet.armor


@derived
def _may_reroll(state: State, id: str) -> str:
    """The card that this combatant's luck token could be spent on."""
    found = state.get(COMBATANTS, id)
    return found.last_roll if found and found.luck else ""


def d20(bonus: int, modifier: str | int = "") -> str:
    extra = str(modifier or "").strip()
    return checks.d20(bonus) + (extra if extra[:1] in ("", "+", "-", "−") else f"+{extra}")


def doubled(damage: str) -> str:
    """Twice the dice, and the same bonus, for a card to show."""
    return _DICE.sub(lambda dice: f"{2 * int(dice[1] or 1)}d", damage)


def _outcome(card: RollCard, face: int, check: int) -> str | None:
    if card.kind in ("attack", "spell") and face in (1, 20):
        return "crit" if face == 20 else "fumble"
    if card.kind == "attack" and card.against is not None:
        return "hit" if check >= card.against else "miss"
    return checks.verdict(check, card.against)


def _with_test(act: Act, card: RollCard) -> RollCard:
    if not card.test:
        return card
    roll = act.dice.roll(card.test, advantage=card.advantage)
    kept = next(die for die in roll.dice if not die.dropped)
    dice = tuple(replace(die, primary=die is kept, term=0) for die in roll.dice)
    return replace(card, dice=dice, check=roll.total, outcome=_outcome(card, kept.face, roll.total))


def _with_damage(act: Act, card: RollCard) -> RollCard:
    tested = tuple(die for die in card.dice if die.mark != "damage")
    if not card.has_effect:
        total = 0 if card.damage else None if card.kind in ("attack", "spell") else card.check
        return replace(card, dice=tested, total=total, formula="" if card.damage else card.test)
    formula = doubled(card.damage) if card.outcome == "crit" else card.damage
    roll = act.dice.roll(card.damage, times=2 if card.outcome == "crit" else 1)
    dice = tuple(replace(die, mark="damage") for die in roll.dice)
    return replace(card, dice=tested + dice, total=max(0, roll.total), formula=formula)


def _follow_through(act: Act, card: RollCard) -> None:
    roller = combatant(act, card.creature or "")
    if card.kind == "spell":
        lost = (
            *(name for name in roller.lost if name != card.title),
            *[card.title] * (card.outcome in FAILED),
        )
        roller = replace(roller, lost=lost)
    elif card.kind == "morale":
        roller = replace(
            roller.with_condition("fleeing") if card.outcome in FAILED else roller, morale="checked"
        )
    act.put(COMBATANTS, replace(roller, last_roll=card.id if roller.kind == "hero" else ""))
    patient = act.get(COMBATANTS, card.patient)
    if patient and patient.dying and card.outcome == "success":
        act.put(COMBATANTS, patient.marked(timer=0, stable=1))
    act.log(checks.roll_line(card.creature_name, card.heading, card.outcome, card.total))


def roll(act: Act, card: RollCard) -> str:
    """Roll what the card describes, post it, and return its id. Advantage never stacks."""
    card = replace(card, advantage=max(-1, min(card.advantage, 1)))
    card = post(act, _with_damage(act, _with_test(act, card)))
    _follow_through(act, card)
    if card.kind in ("attack", "spell", "trait"):
        act.hook("useItem", card=(CARDS.name, card.id))
    return card.id


class ChangeTargets(effects.ChangeTargets, frozen=True):
    """An attack is judged again, against its new target's AC. With none or several, its verdict is open."""

    def run(self, act: Act) -> None:
        before = find_card(act, act.who, self.card, EffectCard)
        super().run(act)
        card = find_card(act, act.who, self.card, EffectCard)
        if not isinstance(card, RollCard) or card.kind != "attack" or _in_view(card) == _in_view(before):
            return
        targets = [one for id in _in_view(card) if (one := act.get(COMBATANTS, id))]
        against = targets[0].sheet.armor if len(targets) == 1 else None
        face = next(die.face for die in card.dice if die.primary)
        judged = replace(card, against=against)
        judged = replace(judged, outcome=_outcome(judged, face, card.check or 0))
        update_card(act, judged if judged.has_effect == card.has_effect else _with_damage(act, judged))


def _in_view(card: EffectCard) -> list[str]:
    """The targets that the card's readers know of. A verdict against another would give it away."""
    return [target.creature for target in card.targets if target.public or card.audience == GM_ONLY]


class SpendLuck(AboutCard, frozen=True):
    command = "luck.spend"

    def check(self, state: State, who: Viewer) -> None:
        card = find_card(state, who, self.card, RollCard)
        if not card.played_by(state, who):
            raise Rejected("not_allowed", "Only whoever made this roll can spend luck on it.")
        card.require_open()
        if _may_reroll(state, card.creature or "") != card.id:
            raise Rejected(
                "no_luck",
                msg(
                    "{name} needs a luck token, and it rerolls only their newest roll.",
                    name=card.creature_name,
                ),
            )
        if not card.has_effect and (not card.test or card.outcome in ("hit", "crit", "success")):
            raise Rejected("nothing_to_reroll", "That roll cannot go any better.")

    def run(self, act: Act) -> None:
        card = find_card(act, act.who, self.card, RollCard)
        act.edit(COMBATANTS, card.creature or "", luck=0)
        card = _with_damage(act, card if card.keeps_d20 else _with_test(act, card))
        _follow_through(
            act, update_card(act, card, lucky=True, entered=any(die.entered for die in card.dice))
        )
