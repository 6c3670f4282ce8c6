"""Taking a chance that a card offers, and what that does to the card."""

from tablehost.games.nimble.play import facts
from tablehost.games.nimble.play.card import ActionCard, Chance, summed_up
from tablehost.games.nimble.play.creature import CREATURES, fighter
from tablehost.games.nimble.play.plan import Plan, Setup, owned_by
from tablehost.games.nimble.play.reactions import defended, interposed, reacted
from tablehost.games.nimble.play.riders import Rider
from tablehost.games.nimble.rules import attack, changes
from tablehost.games.nimble.rules.deeds import ChangeRoll, ChooseAmount
from tablehost.games.nimble.rules.formulas import filled
from tablehost.kit import Act, Json, Rejected, State, derived, msg, replace
from tablehost.kit.common.cards import CARDS, find_card
from tablehost.kit.creatures.effects import update_card

_OF_A_SAVE = ("onFailedSave", "onAllyFailedSave")
_OF_A_FALL = ("onActorDying", "onAllyDying")
_ANY_FACE = 1000


@derived
def changes_cards(state: State, creature: str, action: str) -> bool:
    riders = fighter(state, creature).profile(state).riders
    return any(own.id == action and rule.timing == "card" for own, rule in riders)


@derived
def asks(state: State, creature: str, action: str) -> bool:
    """Whether there is something to choose before it is used."""
    profile, own = fighter(state, creature).profile(state), owned_by(state, creature, action)
    spell = own.feature.spell
    upcasts = bool(spell and 0 < spell.tier < profile.top_tier)
    return upcasts or any(profile.each(ChooseAmount, own))


def stands(state: State, card: ActionCard, chance: Chance) -> bool:
    if chance.key in card.done or facts.beat_of(state, chance.creature) != chance.beat:
        return False
    if chance.trigger in _OF_A_FALL and not facts.is_down(state, chance.ally or chance.creature):
        return False
    return not (card.applied and changes_cards(state, chance.creature, chance.action))


def chance_on(state: State, card: ActionCard, setup: Setup) -> Chance:
    for chance in card.chances:
        if (chance.creature, chance.action) == (setup.creature, setup.action) and stands(state, card, chance):
            return chance
    raise Rejected("not_allowed", "That card does not offer this any more.")


def answer(act: Act, plan: Plan) -> bool:
    """Returns whether the action changed the card that offered it."""
    card = find_card(act, act.who, plan.setup.answers or "", ActionCard)
    chance = next(
        one for one in card.chances if (one.creature, one.action) == (plan.creature.id, plan.own.id)
    )
    spent = () if chance.repeats else (one.key for one in card.chances if _rivals(one, chance))
    card = before = replace(card, done=(*card.done, *spent))
    rules = [rule for rule in plan.profile.each(ChangeRoll, plan.own) if rule.timing == "card"]
    situation = plan.situation.plus(card.tags)
    for rule in rules:
        if situation.fits(rule.only):
            rider = Rider(plan.own, rule, filled(rule.value, plan.references))
            card = _changed(act, card, chance, rider)
    if card.parts == before.parts:
        act.put(CARDS, card)  # The step stays, so that the GM's Apply is still good.
    else:
        act.limits.enforce("max_dice", sum(len(part.dice) for part in card.parts), "dice in one roll")
        update_card(
            act,
            summed_up(act, card, card.parts),
            formula=card.formula if "×" in card.formula else card.parts[0].effect.formula,
        )
    return bool(rules)


def _rivals(one: Chance, other: Chance) -> bool:
    """The further actions that one feature offers at one moment exclude each other."""
    feature, further, _ = other.action.partition(".")
    siblings = bool(further) and one.action.startswith(f"{feature}.") and one.trigger == other.trigger
    return one.creature == other.creature and (siblings or one.action == other.action)


def noted(act: Act, plan: Plan) -> Json:
    """An answer that has no card of its own says the rest on the one it answers."""
    card = find_card(act, act.who, plan.setup.answers or "", ActionCard)
    act.put(CARDS, replace(card, notes=(*card.notes, *plan.notes)))
    act.log(msg("{name}: {what}", name=plan.creature.name, what=plan.feature.name))
    act.hook("useItem", card=(CARDS.name, card.id))
    return {"card": card.id}


def _changed(act: Act, card: ActionCard, chance: Chance, rider: Rider) -> ActionCard:
    change, user = rider.rule.change, chance.creature
    victim = user if any(row.creature == user for row in card.targets) else chance.ally
    if chance.trigger in _OF_A_SAVE:
        return _saved_again(act, card, chance.ally or user, rider)
    if change in ("passSave", "addToSave"):
        return card
    card = replace(card, edits=(*card.edits, rider.note))
    response = card.response(victim)
    match change:
        case "defend" | "interpose":
            act.put(CREATURES, reacted(act, fighter(act, user), change, 0))
            if change == "defend":
                return card if response.choice else defended(act, card, user, rider.amount)
            return interposed(act, card, user, chance.ally) if chance.ally else card
        case "halve":
            response = replace(response, halved_by=rider.name)
        case "halveInstead":
            others = tuple(one for one in response.reductions if one[0] != "Defend")
            response = replace(response, halved_by=rider.name, reductions=others)
        case "negate" | "miss":
            response = replace(response, spared_by=rider.name)
            if change == "miss" and len(card.targets) == 1:
                missed = (attack.judged(replace(part, misses_up_to=_ANY_FACE)) for part in card.parts)
                card = replace(card, parts=tuple(missed))
        case _:
            better = chance.trigger.startswith("onAlly") and change == "rerollDie"
            advantage = _advantage_of(act, user, rider) if better else card.advantage * (change == "reroll")
            parts = changes.after_the_roll(
                card.parts, rider.rule, rider.value, rider.name, act.dice, advantage
            )
            return replace(card, parts=parts)
    return replace(card, responses=card.responses | {victim: response})


def _advantage_of(state: State, user: str, rider: Rider) -> int:
    """A reroll for an ally has the advantage that its feature's use has."""
    return Plan(state, Setup(user, rider.own.id)).advantage


def _saved_again(act: Act, card: ActionCard, saver: str, rider: Rider) -> ActionCard:
    save, dc = card.saves.get(saver), int(card.save.formula) if card.save else 0
    if save is None or rider.rule.change not in ("passSave", "addToSave", "rerollDie", "reroll"):
        return card
    total, dice = save.total, save.dice
    if rider.rule.change == "addToSave":
        total += act.dice.roll(rider.value).total
    elif rider.rule.change != "passSave":
        again = act.dice.roll("1d20", advantage=_advantage_of(act, rider.own.creature, rider))
        gain = again.total - sum(die.face for die in dice if not die.dropped)
        if gain > 0 or rider.rule.change == "reroll":
            total, dice = total + gain, again.dice
    save = replace(save, total=total, dice=dice, passed=total >= dc or rider.rule.change == "passSave")
    return replace(card, saves=card.saves | {saver: save}, edits=(*card.edits, rider.note))
