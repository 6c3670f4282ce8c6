"""Answering a card: Defend, Take It, Interpose and spending pool dice. Also Help."""

from tablehost.games.nimble.play import circumstances, facts
from tablehost.games.nimble.play.card import ActionCard, Response
from tablehost.games.nimble.play.creature import CREATURES, Fighter, fighter
from tablehost.games.nimble.play.plan import Places, owned_by, require_reaction
from tablehost.games.nimble.play.pools import spend_dice
from tablehost.games.nimble.play.roller import change_part, open_card
from tablehost.games.nimble.play.sheets import hero_of
from tablehost.games.nimble.play.wards import reroll_offers
from tablehost.games.nimble.rules import attack
from tablehost.games.nimble.rules.blocks import DiceConsumer
from tablehost.games.nimble.rules.traits import ModifyReaction
from tablehost.games.nimble.settings import must_weigh
from tablehost.kit import Act, Command, Json, Offer, Rejected, State, Viewer, msg, offers, replace
from tablehost.kit.common.cards import CARDS, Card, post, worded
from tablehost.kit.creatures.commands import AboutCreature
from tablehost.kit.creatures.effects import targets_for
from tablehost.kit.creatures.visibility import SIGHTS, require_control, require_seen, sees, sight_of

INTERPOSE_SPACES = 2


def _respond(act: Act, card: ActionCard, creature: str, response: Response) -> None:
    # The step stays, so that the GM's Apply is still good.
    act.put(CARDS, replace(card, responses=card.responses | {creature: response}))


def defended(state: State, card: ActionCard, hero: str, more_armor: int = 0) -> ActionCard:
    before, armor = card.response(hero), (facts.guard_of(state, hero).hero_armor or 0) + more_armor
    response = replace(before, choice="defend", reductions=(*before.reductions, ("Defend", armor)))
    return replace(card, responses=card.responses | {hero: response})


def interposed(act: Act, card: ActionCard, hero: str, ally: str) -> ActionCard:
    (new,), sight = targets_for(act, act.who, (hero,)), sight_of(act, ally)
    targets = tuple(new if row.creature == ally else row for row in card.targets)
    shields = next((row for row in card.targets if row.creature == ally), None)
    responses = card.responses | {hero: Response(instead_of=sight.name * sight.public, shields=shields)}
    return replace(card, targets=targets, responses=responses).with_victims(act)


def reacted(state: State, hero: Fighter, reaction: str, cost: int) -> Fighter:
    """Spare uses go first, so that a reaction is listed as used only when none is left."""
    rules = (rule for rule in hero.profile(state).each(ModifyReaction) if rule.reaction == reaction)
    spare = (f"{reaction} {n + 2}" for n in range(sum(rule.more_uses for rule in rules)))
    return hero.paying(cost, next((use for use in spare if use not in hero.reactions), reaction))


class _Answer(Command, frozen=True):
    card: str
    creature: str

    def cost(self, state: State, who: Viewer, reaction: str) -> int:
        card, hero = open_card(state, who, self.card), fighter(state, self.creature)
        rules = [r for r in hero.profile(state).each(ModifyReaction) if r.reaction == reaction and r.free]
        if not rules:
            return 1
        tags = {*card.tags, *circumstances.of_targets(state, hero, [card.creature or ""])}
        situation = circumstances.of_user(state, hero).plus(
            tags | ({"interposed"} if card.response(hero.id).instead_of else set())
        )
        return int(not any(situation.fits(rule.only) for rule in rules))

    def attack_on(self, state: State, who: Viewer, target: str) -> ActionCard:
        card = open_card(state, who, self.card)
        name = require_control(state, who, self.creature).name
        if facts.guard_of(state, self.creature).hero_armor is None:
            raise Rejected("not_allowed", msg("{name} is not a hero, and has no such reaction.", name=name))
        card.require_ready(state)
        if all(row.creature != target for row in card.targets) or not card.defendable(target):
            raise Rejected(
                "not_targeted",
                msg("This card deals no damage to {name}.", name=require_seen(state, who, target).name),
            )
        if card.response(target).choice:
            raise Rejected(
                "already_answered",
                msg("{name} has already chosen.", name=require_seen(state, who, target).name),
            )
        return card


class Take(_Answer, frozen=True):
    command = "card.take"

    def check(self, state: State, who: Viewer) -> None:
        self.attack_on(state, who, self.creature)

    def run(self, act: Act) -> None:
        card = open_card(act, act.who, self.card)
        _respond(act, card, self.creature, replace(card.response(self.creature), choice="take"))
        act.log(msg("{name} takes the hit", name=sight_of(act, self.creature).name))


class Defend(_Answer, frozen=True):
    command = "card.defend"
    confirm: bool = False

    def check(self, state: State, who: Viewer) -> None:
        self.attack_on(state, who, self.creature)
        cost = self.cost(state, who, "defend") if must_weigh(state, who, confirmed=self.confirm) else 1
        require_reaction(state, who, self.creature, "defend", confirmed=self.confirm, cost=cost)

    def run(self, act: Act) -> None:
        card, hero = open_card(act, act.who, self.card), fighter(act, self.creature)
        act.put(CREATURES, reacted(act, hero, "defend", self.cost(act, act.who, "defend")))
        act.put(CARDS, defended(act, card, hero.id))
        act.log(msg("{name} defends", name=hero.name))


class Interpose(_Answer, frozen=True):
    """`creature` becomes the target in place of `ally`, and may then Defend."""

    command = "card.interpose"
    ally: str
    confirm: bool = False

    def check(self, state: State, who: Viewer) -> None:
        ally = require_seen(state, who, self.ally)
        card = self.attack_on(state, who, self.ally)
        if self.creature == card.creature or any(row.creature == self.creature for row in card.targets):
            raise Rejected("bad_request", "Only someone who is not part of this attack can step in.")
        if not ally.party:
            raise Rejected("bad_request", msg("{name} is not an ally.", name=ally.name))
        spaces = INTERPOSE_SPACES
        for ward in facts.guard_of(state, self.creature).wards:
            spaces = max(spaces, ward.spaces) if ward.rule.modifier == "redirectToSelf" else spaces
        if not who.is_gm and not facts.within(state, self.creature, self.ally, spaces):
            raise Rejected(
                "too_far", msg("{name} is more than {spaces} spaces away.", name=ally.name, spaces=spaces)
            )
        cost = self.cost(state, who, "interpose") if must_weigh(state, who, confirmed=self.confirm) else 1
        require_reaction(state, who, self.creature, "interpose", confirmed=self.confirm, cost=cost)

    def run(self, act: Act) -> None:
        card, hero = open_card(act, act.who, self.card), fighter(act, self.creature)
        act.put(CREATURES, reacted(act, hero, "interpose", self.cost(act, act.who, "interpose")))
        act.put(CARDS, interposed(act, card, hero.id, self.ally))
        act.log(msg("{name} steps in for {ally}", name=hero.name, ally=sight_of(act, self.ally).name))


class SpendDice(_Answer, frozen=True):
    """A feature spends pool dice to add to its owner's hit, or to take damage off one against them."""

    command = "card.spend"
    action: str
    spend: Places = (0,)
    confirm: bool = False

    def spender(self, state: State) -> facts.Spender:
        found = next((s for s in facts.spenders_of(state, self.creature) if s.feature == self.action), None)
        if found is None or not self.spend:
            raise Rejected("bad_request", "That feature has no dice to spend.")
        return found

    def check(self, state: State, who: Viewer) -> None:
        card = open_card(state, who, self.card)
        require_control(state, who, self.creature)
        spender = self.spender(state)
        if spender.reduces:
            aimed = any(row.creature == self.creature for row in card.targets) and card.defendable(
                self.creature
            )
            if not aimed or spender.name in dict(card.response(self.creature).reductions):
                raise Rejected(
                    "not_targeted", msg("{name} cannot be used against this card.", name=spender.name)
                )
            if (cost := owned_by(state, self.creature, self.action).feature.activation).reaction:
                require_reaction(
                    state, who, self.creature, self.action, confirmed=self.confirm, cost=cost.actions
                )
        elif card.creature != self.creature or card.outcome not in (
            "crit",
            "crit" if spender.only_crit else "hit",
        ):
            raise Rejected("bad_request", msg("{name} cannot be added to this roll.", name=spender.name))

    def run(self, act: Act) -> None:
        card, spender = open_card(act, act.who, self.card), self.spender(act)
        creature, own = fighter(act, self.creature), owned_by(act, self.creature, self.action)
        rule = next(rule for rule in creature.profile(act).each(DiceConsumer, own) if rule.mode == "manual")
        creature, _, value = spend_dice(act, creature, rule, self.spend)
        if spender.reduces:
            before, cost = card.response(creature.id), own.feature.activation
            _respond(
                act,
                card,
                creature.id,
                replace(before, reductions=(*before.reductions, (spender.name, value))),
            )
            creature = creature.paying(cost.actions, own.id) if cost.reaction else creature
            act.log(msg("{name}: {spender}", name=creature.name, spender=spender.name))
        else:
            change_part(act, card, 0, attack.with_bonus(card.parts[0], value), f"{spender.name}: +{value}")
        act.put(CREATURES, creature)


class Help(AboutCreature, frozen=True):
    command = "reaction.help"
    ally: str
    confirm: bool = False

    def check(self, state: State, who: Viewer) -> None:
        super().check(state, who)
        hero_of(state, self.creature)
        if self.ally == self.creature or not require_seen(state, who, self.ally).party:
            raise Rejected("bad_request", "Help goes to another member of the party.")
        require_reaction(state, who, self.creature, "help", confirmed=self.confirm)

    def run(self, act: Act) -> Json:
        hero = act.put(CREATURES, fighter(act, self.creature).paying(1, "help"))
        ally = act.put(CREATURES, fighter(act, self.ally).with_condition("helped"))
        text = msg("{name} helps {ally}, who has advantage on the next roll.", name=hero.name, ally=ally.name)
        audience = sight_of(act, hero.id).audience or sight_of(act, ally.id).audience
        act.log(text)
        return {"card": post(act, worded(act, Card(kind="notice", audience=audience), text=text)).id}


def reaction_offers(card: ActionCard, state: State, viewer: Viewer) -> list[Offer]:
    found: list[Offer] = []
    if not card.harms or not card.has_effect:
        return found
    if card.from_party and card.creature and card.played_by(state, viewer):
        found += _spend_offers(card, state, viewer, card.creature, reduces=False)
    for row in card.targets:
        if not (row.party and sees(state, viewer, id := row.creature)):
            continue
        undecided = not card.response(id).choice and card.defendable(id)
        if viewer.controls(state.need(SIGHTS, id, "creature").owner):
            if undecided:
                answers = ("Defend", Defend(card.id, id, confirm=True)), ("Take It", Take(card.id, id))
                found += offers(state, viewer, *answers, act_for=viewer.is_gm)
            found += _spend_offers(card, state, viewer, id, reduces=True)
            if wards := facts.guard_of(state, id).wards:
                found += reroll_offers(card, state, viewer, id, wards)
        if undecided and sum(one.public for one in card.targets) == 1:
            found += _interpose_offers(card, state, viewer, id)
    return found


def _interpose_offers(card: ActionCard, state: State, viewer: Viewer, ally: str) -> list[Offer]:
    party = facts.visible_party(state) if viewer.is_gm else facts.played_party(state)
    candidates = (
        (
            msg("Interpose with {name}", name=sight_of(state, id).name),
            Interpose(card.id, id, ally, confirm=True),
        )
        for id, owner in party
        if id != ally and viewer.controls(owner) and facts.can_react(state, id, "interpose")
    )
    return offers(state, viewer, *candidates, act_for=viewer.is_gm)


def _spend_offers(card: ActionCard, state: State, viewer: Viewer, id: str, *, reduces: bool) -> list[Offer]:
    if not (spenders := facts.spenders_of(state, id)):
        return []
    fitting = (spender for spender in spenders if spender.reduces == reduces)
    candidates = ((s.name, SpendDice(card.id, id, s.feature, confirm=True)) for s in fitting)
    return offers(state, viewer, *candidates, act_for=viewer.is_gm)
