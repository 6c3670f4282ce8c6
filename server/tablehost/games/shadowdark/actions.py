"""Attacks and spells."""

from itertools import cycle, islice

from tablehost.games.shadowdark.characters import deriving, packing, shelf
from tablehost.games.shadowdark.characters.content import Words
from tablehost.games.shadowdark.checks import using
from tablehost.games.shadowdark.combatant import COMBATANTS, Combatant, combatant
from tablehost.games.shadowdark.rolls import RollCard, d20, roll
from tablehost.games.shadowdark.sheet import Attack, Sheet, Spell, net_advantage
from tablehost.kit import Act, Json, Rejected, State, Viewer, msg, replace
from tablehost.kit.common.cards import worded
from tablehost.kit.creatures.checks import Advantage
from tablehost.kit.creatures.commands import AboutCreature, Ids
from tablehost.kit.creatures.effects import targets_for
from tablehost.kit.creatures.eyes import last_seen
from tablehost.kit.creatures.visibility import require_seen, sight_of
from tablehost.kit.engine.state import not_found

MAX_ATTACKS = 20


def actions_of(sheet: Sheet) -> dict[str, Attack | Spell]:
    """By id, the attacks in the order of the stat block, and then the spells."""
    attacks = {f"a{index}": attack for index, attack in enumerate(sheet.attacks) if attack.mode != "casting"}
    return {**attacks, **{f"s{index}": spell for index, spell in enumerate(sheet.spells)}}


class Use(AboutCreature, frozen=True):
    """An attack is rolled once for each target, each on a card of its own. A spell is cast once for all."""

    command = "action.use"
    action: str
    targets: Ids = ()
    advantage: Advantage = 0
    modifier: str | int = ""
    """Added to the d20."""
    all: bool = False
    """Make as many attacks as the stat block gives, taking the targets in turn."""
    confirm: bool = False
    living: bool = False
    """The sender takes the targets for alive. Another player's blow may have come first."""
    talents: Words = ()
    """The situational talents that count, by name."""

    def check(self, state: State, who: Viewer) -> None:
        super().check(state, who)
        user = combatant(state, self.creature)
        action = actions_of(user.sheet).get(self.action)
        if action is None:
            raise not_found("action")
        for target in self.targets:
            require_seen(state, who, target)
            if self.living and not self.confirm and user.sheet.damage_of(action):
                _require_alive(state, who, combatant(state, target))
        if isinstance(action, Spell) and action.name in user.lost and not (who.is_gm and self.confirm):
            raise Rejected(
                "spell_lost",
                msg("{name} has lost {action} until a rest.", name=user.name, action=action.name),
            )
        if action.name in user.barred and not (who.is_gm and self.confirm):
            words = msg(
                "{name} cannot cast {action}: it is broken, or awaits penance.",
                name=user.name,
                action=action.name,
            )
            raise Rejected("spell_lost", words)
        if user.hp <= 0 and not (who.is_gm or self.confirm):
            raise Rejected("confirm", msg("{name} is down, and cannot act.", name=user.name))

    def run(self, act: Act) -> Json:
        user = using(combatant(act, self.creature), self.talents)
        action = actions_of(user.sheet)[self.action]
        card = replace(
            _card_for(act, user, action, self.advantage),
            damage=user.sheet.damage_of(action),
            targets=targets_for(act, act.who, self.targets),
        )
        if isinstance(action, Spell):
            cards = [_casting(user, action, card, self.modifier)]
            if action.item == "scroll":
                _use_up(act, user, action.name, 1)
        elif action.mode == "trait":
            cards = [replace(card, traits=tuple(user.sheet.traits_named(action.name)))]
        else:
            cards = self._attacks(act, user, action, card)
            if action.ammunition and user.made:
                _use_up(act, user, action.ammunition, len(cards))
        ids = [roll(act, one) for one in cards]
        return {"card": ids[0], "cards": ids}

    def _attacks(self, act: Act, user: Combatant, attack: Attack, card: RollCard) -> list[RollCard]:
        count = len(self.targets)
        if self.all:
            count = act.dice.roll(attack.rolled_quantity or str(attack.quantity), user.sheet.references).total
        if count > MAX_ATTACKS:
            raise Rejected(
                "limit", msg("At most {max_attacks} attacks are rolled at once.", max_attacks=MAX_ATTACKS)
            )
        traits = tuple(user.sheet.traits_named(attack.rider or attack.name))
        card = replace(
            card,
            kind="attack",
            test=user.sheet.filled(d20(attack.bonus, self.modifier)),
            traits=traits,
            crit_from=attack.crit_from,
            crit_times=attack.crit_times,
        )
        if attack.rider:
            card = worded(act, card, text=msg("+ {rider}", rider=attack.rider))
        if not self.targets:
            return [card] * max(count, 1)
        return [
            replace(
                card, targets=targets_for(act, act.who, (target,)), against=combatant(act, target).sheet.armor
            )
            for target in islice(cycle(self.targets), max(count, 1))
        ]


def _require_alive(state: State, who: Viewer, target: Combatant) -> None:
    """Players do not learn of a death out of their sight."""
    if target.dead and (who.is_gm or not last_seen(state, target.id)):
        raise Rejected("confirm", msg("{name} is dead.", name=target.name))


def _card_for(act: Act, user: Combatant, action: Attack | Spell, advantage: int) -> RollCard:
    """As it is for a trait. An attack or a spell adds its test."""
    return RollCard(
        kind="trait",
        title=action.name,
        creature=user.id,
        creature_name=user.name,
        audience=sight_of(act, user.id).audience,
        advantage=net_advantage(advantage, action.advantage),
    )


def _casting(user: Combatant, spell: Spell, card: RollCard, modifier: str | int = "") -> RollCard:
    fumble = user.made.calling.fumble if user.made and user.made.calling else ""
    return replace(
        card,
        kind="spell",
        test=user.sheet.filled(d20(user.sheet.spell_bonus + spell.bonus, modifier)),
        against=spell.dc,
        healing=spell.healing,
        text=spell.description * user.in_party,
        source=spell.item,
        focus=spell.focus,
        tier=spell.tier,
        fumble="none" if spell.item and fumble != "mishap" else fumble,
    )


def _use_up(act: Act, user: Combatant, name: str, count: int) -> None:
    held = packing.find(user.pack, name)
    if held is None or held.quantity < count:
        raise Rejected("not_found", msg("{name} has no {item}.", name=user.name, item=name))
    act.edit(COMBATANTS, user.id, pack=packing.packed(user.pack, held.item, -count))


def _in_focus(act: Act, user: Combatant) -> Spell | None:
    """A scroll is gone by now, so the library says what was on it."""
    spells = user.sheet.spells
    if user.made and (item := shelf.item_called(act, user.focus)):
        spells += deriving.sheet_of(user.made, packing.packed(user.pack, item, 1), user.sheet).spells
    return next((one for one in spells if one.name == user.focus), None)


class KeepFocus(AboutCreature, frozen=True):
    """Repeats the casting check for the spell in focus, or with `end` lets it go."""

    command = "spell.focus"
    advantage: Advantage = 0
    end: bool = False

    def check(self, state: State, who: Viewer) -> None:
        super().check(state, who)
        if not (one := combatant(state, self.creature)).focus:
            raise Rejected("stale", msg("{name} is focusing on no spell.", name=one.name))

    def run(self, act: Act) -> Json:
        user = combatant(act, self.creature)
        spell = _in_focus(act, user)
        if self.end or spell is None:
            act.edit(COMBATANTS, user.id, focus="", focus_due=False)
            act.log(msg("{name}: {what}", name=user.name, what=user.focus))
            return {}
        card = _card_for(act, user, spell, self.advantage)
        return {"card": roll(act, replace(_casting(user, spell, card), upkeep=True, text=""))}
