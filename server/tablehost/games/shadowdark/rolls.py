"""A d20 roll and its card: an attack, a spell or a check, with the damage that follows."""

import re
from typing import Literal

from tablehost.games.shadowdark.combatant import COMBATANTS, Combatant, combatant
from tablehost.games.shadowdark.sheet import Ability
from tablehost.kit import Act, Json, Offer, Rejected, State, Viewer, derived, msg, offers, replace
from tablehost.kit.campaign.random_tables import RollTable, roll_on
from tablehost.kit.common.cards import CARDS, GM_ONLY, find_card, post
from tablehost.kit.content.library import content, entries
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
    crit_from: int = 20
    crit_times: int = 2
    source: str = ""
    """A spell that is not cast from memory comes from a `scroll` or a `wand`."""
    focus: bool = False
    upkeep: bool = False
    """The check keeps up a spell in focus."""
    tier: int = 0
    fumble: str = ""
    """What a natural 1 brings this caster: `none`, `penance`, or a `mishap` until that has been rolled."""

    @property
    def has_effect(self) -> bool:
        return bool(self.damage) and self.outcome not in FAILED

    def more_offers(self, state: State, viewer: Viewer) -> list[Offer]:
        more: list[tuple[str, AboutCard]] = []
        if _may_reroll(state, self.creature or "") == self.id:
            label = "Spend luck: reroll damage" if self.keeps_d20 else "Spend luck: reroll"
            more.append((label, SpendLuck(self.id)))
        if self.awaits_mishap:
            more.append(("Roll the mishap", RollMishap(self.id)))
        if not more:
            return []
        return offers(state, viewer, *more, act_for=viewer.is_gm and not viewer.is_(self.author))

    @property
    def awaits_mishap(self) -> bool:
        return self.outcome == "fumble" and self.fumble == "mishap"

    @property
    def loses_spell(self) -> bool:
        spared = self.source == "scroll" or (self.upkeep and self.outcome != "fumble")
        return self.kind == "spell" and self.outcome in FAILED and not spared

    @property
    def bars_spell(self) -> bool:
        harsh = self.source == "wand" or self.fumble == "penance"
        return self.outcome == "fumble" and self.loses_spell and harsh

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
            "lost": self.loses_spell,
            "barred": self.bars_spell,
            "source": self.source,
            "upkeep": self.upkeep,
            "fumble": self.outcome == "fumble" and self.fumble,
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


def doubled(damage: str, times: int = 2) -> str:
    """Twice the dice, and the same bonus, for a card to show."""
    return _DICE.sub(lambda dice: f"{times * int(dice[1] or 1)}d", damage)


def _outcome(card: RollCard, face: int, check: int) -> str | None:
    if card.kind in ("attack", "spell") and not 1 < face < card.crit_from:
        return "fumble" if face == 1 else "crit"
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
    formula = doubled(card.damage, card.crit_times) if card.outcome == "crit" else card.damage
    roll = act.dice.roll(card.damage, times=card.crit_times if card.outcome == "crit" else 1)
    dice = tuple(replace(die, mark="damage") for die in roll.dice)
    return replace(card, dice=tested + dice, total=max(0, roll.total), formula=formula)


def _after_casting(caster: Combatant, card: RollCard) -> Combatant:
    """It comes out the same for a card that luck has rerolled."""
    lost = (*(name for name in caster.lost if name != card.title), *[card.title] * card.loses_spell)
    barred = (*(name for name in caster.barred if name != card.title), *[card.title] * card.bars_spell)
    if card.focus and (card.outcome not in FAILED or caster.focus == card.title):
        caster = replace(caster, focus=card.title * (card.outcome not in FAILED), focus_due=False)
    return replace(caster, lost=lost, barred=barred)


def _follow_through(act: Act, card: RollCard) -> None:
    roller = combatant(act, card.creature or "")
    if card.kind == "spell":
        roller = _after_casting(roller, card)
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


class RollMishap(AboutCard, frozen=True):
    """On the library's table for the spell's tier, or else the starter set's. Luck comes too late then."""

    command = "spell.mishap"

    def check(self, state: State, who: Viewer) -> None:
        card = find_card(state, who, self.card, RollCard)
        if not card.played_by(state, who):
            raise Rejected("not_allowed", "Only whoever cast the spell rolls its mishap.")
        if not card.awaits_mishap:
            raise Rejected("stale", "There is no mishap left to roll.")

    def run(self, act: Act) -> Json:
        card = update_card(act, find_card(act, act.who, self.card, RollCard), fumble="rolled")
        if act.get(COMBATANTS, card.creature or ""):
            act.edit(COMBATANTS, card.creature or "", last_roll="")
        tables = sorted(entries(act, "table"), key=lambda table: _fits(table.name, card.tier))
        return roll_on(act, content(act, tables[-1], RollTable), secret=card.audience is not None)


def _fits(table: str, tier: int) -> int:
    tiers = re.fullmatch(r"Wizard Mishap Tier (\d)(?:-(\d))?", table)
    return 2 if tiers and int(tiers[1]) <= tier <= int(tiers[2] or tiers[1]) else table == "Spell mishap"
