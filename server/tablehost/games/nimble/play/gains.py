"""Carrying out *Gain or lose* blocks."""

from collections.abc import Iterable

from tablehost.games.nimble.play import facts, triggers
from tablehost.games.nimble.play.creature import CREATURES, Fighter, fighter
from tablehost.games.nimble.rules.blocks import Refill
from tablehost.games.nimble.rules.deeds import Gain
from tablehost.games.nimble.rules.formulas import Forgiving, number
from tablehost.games.nimble.rules.tables import identifier
from tablehost.games.nimble.rules.words import condition_name
from tablehost.kit import Act, Message, Words, msg, replace
from tablehost.kit.campaign.random_tables import RollTable, roll_on
from tablehost.kit.content.library import content, entries
from tablehost.kit.creatures.model import CREATURES_BY_PARTY, slug
from tablehost.kit.creatures.visibility import SIGHTS, sight_of

_NOUNS = {
    "hp": "HP",
    "tempHp": "temporary HP",
    "wounds": "Wounds",
    "mana": "mana",
    "hitDice": "hit dice",
    "actions": "actions",
    "nextActions": "actions next turn",
}


def give(act: Act, giver: str, rule: Gain, references: Forgiving, targets: Iterable[str]) -> list[Words]:
    """Returns what happened, for a card."""
    amount = act.dice.roll(rule.amount, references).total
    if rule.what == "reminder":
        return [rule.identifier.replace("{value}", str(amount))]
    if rule.what == "tableRoll":
        return _roll_on_table(act, giver, rule.identifier, amount)
    said: dict[str, list[str]] = {}
    for id in _recipients(act, fighter(act, giver), rule, references, targets):
        before = fighter(act, id)
        after, what = _given(act, before, rule, amount)
        if after != before:
            act.put(CREATURES, after)
            if what and sight_of(act, id).public:
                said.setdefault(str(what), []).append(before.name)
    return [msg("{name}: {what}", name=tuple(names), what=what) for what, names in said.items()]


def _recipients(
    act: Act, giver: Fighter, rule: Gain, references: Forgiving, targets: Iterable[str]
) -> list[str]:
    if rule.to == "self":
        return [giver.id]
    if rule.to == "targets":
        return [id for id in dict.fromkeys(targets) if act.get(CREATURES, id)]
    side = giver.in_party != (rule.to == "foes")
    found = [
        one.id
        for one in act.find(CREATURES_BY_PARTY, side)
        if not one.dead and (sight := act.get(SIGHTS, one.id)) and sight.public
        if one.id != giver.id or rule.to == "party"
        if rule.to != "dyingAllies" or one.hp == 0
    ]
    spaces = number(rule.within, references)
    return [id for id in found if not rule.within or facts.within(act, giver.id, id, spaces)]


def _roll_on_table(act: Act, giver: str, name: str, times: int) -> list[Words]:
    found = next((e for e in entries(act, "table") if identifier(e.name) == identifier(name)), None)
    if found is None:
        return [msg("{name} is not in the compendium. Roll on it by hand.", name=name)]
    for _ in range(min(times, 5)):
        roll_on(act, content(act, found, RollTable), secret=found.secret or not sight_of(act, giver).public)
    return []


def _given(act: Act, one: Fighter, rule: Gain, amount: int) -> tuple[Fighter, Words]:
    profile, id = one.profile(act), rule.identifier
    said: Words = msg("{amount:+} {what}", amount=amount, what=Message(_NOUNS.get(rule.what, "")))
    match rule.what:
        case "hp":
            return one.healed(max(amount, 0)), said
        case "tempHp":
            return replace(one, temp_hp=max(one.temp_hp, amount)), said
        case "setHp":
            return (one if one.dead else replace(one, hp=amount).settled()), msg("at {hp} HP", hp=amount)
        case "setTempHp":
            return replace(one, temp_hp=max(amount, 0)), msg("at {hp} temporary HP", hp=max(amount, 0))
        case "damage":
            return one.hurt(act, max(amount, 0)), msg("{amount} damage", amount=amount)
        case "wounds":
            return one.wounded(act, amount), said
        case "mana":
            more = replace(one, mana=max(0, min(one.mana + amount, one.max_mana)))
            got = msg("{amount:+} {what}", amount=more.mana - one.mana, what=Message(_NOUNS["mana"]))
            return _lent(more, rule, "mana", one.mana), got if more.mana != one.mana else ""
        case "hitDice":
            spent = one.hit_dice_spent - amount
            more = replace(one, hit_dice_spent=spent if rule.expires and one.fighting else max(spent, 0))
            return _lent(more, rule, "hitDice", -one.hit_dice_spent), said
        case "actions":
            return replace(one, budget=max(0, one.budget + amount * one.fighting)), said
        case "nextActions":
            return replace(one, next_bonus=one.next_bonus + amount * one.fighting), said
        case "condition" if slug(id) not in profile.immune_to:
            name = condition_name(id.replace("-", " "))
            return one.boosted(name, rule.rounds or None, rule.boost, amount, adds=rule.adds), name
        case "endCondition":
            ended = [held for held in one.conditions if held.id == slug(id) or (not id and one.suffers(held))]
            for held in ended:
                one = one.without_condition(held.id)
            return one, msg("no longer {names}", names=tuple(held.name for held in ended))
        case "toggleOn" | "toggleOff" if toggle := profile.resources.toggles.get(id):
            on = rule.what == "toggleOn"
            text = msg("{name} is on" if on else "{name} ended", name=toggle.name)
            return triggers.switch(act, one, toggle, on=on), text
    return _stocked(act, one, rule, amount)


def _stocked(act: Act, one: Fighter, rule: Gain, amount: int) -> tuple[Fighter, Words]:
    profile, id = one.profile(act), rule.identifier
    if rule.what in ("counter", "setCounter") and (counter := profile.resources.counters.get(id)):
        refill = Refill(mode="add" if rule.what == "counter" else "set", value=amount)
        after = triggers.refilled(act, one, profile, counter, refill)
        text = msg("{what} {old} → {new}", what=counter.name, old=one.held(counter), new=after.held(counter))
        return _lent(after, rule, id, one.held(counter)), "" if counter.hidden else text
    if (pool := profile.resources.pools.get(id)) is None:
        return one, ""
    if rule.what == "maxPoolDice":
        faces = sorted(one.pools.get(id, ()))
        one = one.with_pool(id, tuple(pool.sides if at < amount else f for at, f in enumerate(faces)))
    elif rule.what in ("poolDice", "fillPool"):
        refill = Refill(mode="add", value=amount) if rule.what == "poolDice" else Refill()
        one = triggers.refilled(act, one, profile, pool, refill)
    return one, msg("{pool} {faces}", pool=pool.name, faces=tuple(map(str, one.pools.get(id, ()))))


def _lent(one: Fighter, rule: Gain, what: str, before: int) -> Fighter:
    return replace(one, lent={what: before} | one.lent) if rule.expires and one.fighting else one
