"""Using an action: the roll, the costs, and whatever its automation does."""

from tablehost.games.nimble.play import answers, circumstances, facts, triggers
from tablehost.games.nimble.play.card import ActionCard, summed_up
from tablehost.games.nimble.play.checks import save_offers, with_check
from tablehost.games.nimble.play.creature import CREATURES, Fighter, fighter
from tablehost.games.nimble.play.gains import give
from tablehost.games.nimble.play.monsters import summon
from tablehost.games.nimble.play.plan import Plan, Setup, affordable, owned_by
from tablehost.games.nimble.play.pools import spend_dice, without
from tablehost.games.nimble.play.reactions import reaction_offers
from tablehost.games.nimble.play.roller import roll_again_offers
from tablehost.games.nimble.play.sheets import FEATURES, action_of, sheet_of, take_some
from tablehost.games.nimble.play.wards import warded
from tablehost.games.nimble.rules import attack
from tablehost.games.nimble.rules import blocks as b
from tablehost.games.nimble.rules.conditions import is_welcome
from tablehost.games.nimble.rules.content import Advantage, Effect
from tablehost.games.nimble.rules.deeds import ByHand, FreeUse
from tablehost.games.nimble.rules.moments import Situation
from tablehost.games.nimble.rules.words import condition_name, cost_text, dotted, reach_text
from tablehost.games.nimble.settings import SETTINGS, heed, must_weigh
from tablehost.kit import Act, Command, Json, Offer, Rejected, State, Viewer, msg, offers, plural, replace
from tablehost.kit.combat.order import in_combat
from tablehost.kit.common.cards import CARDS, find_card, post
from tablehost.kit.creatures.checks import roll_line
from tablehost.kit.creatures.commands import AboutCreatures, Ids
from tablehost.kit.creatures.effects import targets_for
from tablehost.kit.creatures.model import CREATURES_BY_PARTY, slug
from tablehost.kit.creatures.visibility import SIGHTS, require_control, require_seen, sees, sight_of
from tablehost.kit.engine.rolls import Die

_POOL_ACTIONS: dict[str, b.Refill] = {
    "rollPool": b.Refill(mode="set", value="@poolMax"),
    "clear": b.Refill(mode="clear"),
}


class Use(Command, Setup, frozen=True):
    command = "action.use"

    def check(self, state: State, who: Viewer) -> None:
        require_control(state, who, self.creature)
        effects = owned_by(state, self.creature, self.action).feature.activation.effects
        for target in self.targets:
            require_seen(state, who, target)
        if self.granted_by is not None:
            giver = find_card(state, who, self.granted_by, ActionCard)
            if self.action not in dict(_granted(state, giver, self.creature)):
                raise Rejected("not_allowed", "That card offers no such attack, or it has been made.")
        if self.answers is not None:
            answers.chance_on(state, find_card(state, who, self.answers, ActionCard), self)
        needed = not (who.is_gm or self.targets) and state.one(SETTINGS).require_targets and in_combat(state)
        if needed and any(effect.kind == "damage" for effect in effects):
            raise Rejected("no_targets", "This table asks for a target. Choose one first.")
        if must_weigh(state, who, confirmed=self.confirm):
            heed(state, who, Plan(state, self).warnings(), confirmed=self.confirm)

    def run(self, act: Act) -> Json:
        plan = Plan(act, self)
        parts = plan.rolled(act)
        card = _card(act, plan)
        creature, card = _spend_pools(act, plan, plan.paid(), card)
        creature = triggers.fire(act, creature, "onCast") if plan.feature.spell else creature
        act.put(CREATURES, _automate(act, plan, creature))
        _share_actions(act, plan)
        for id in self.targets if plan.attacks else ():
            if (target := fighter(act, id)).marks:
                act.put(CREATURES, target.without_boosts("exposed", "opening"))
        changed = plan.answered is not None and answers.answer(act, plan)
        for gain, references in plan.gains():
            if not plan.goes_on_card(gain):
                plan.notes += give(act, creature.id, gain, references, self.targets)
        for rule in plan.profile.each(b.Block, plan.own):
            if isinstance(rule, b.Summon):
                plan.notes.append(summon(act, creature, rule, plan.references))
            elif isinstance(rule, b.GrantActivation):
                card = replace(
                    card, granted=tuple(dict.fromkeys((*self.targets, *[creature.id] * rule.user_too)))
                )
            elif isinstance(rule, FreeUse):
                card = replace(card, free=(*card.free, *_fitting(act, creature.id, rule)))
            elif isinstance(rule, ByHand):
                plan.notes.append(msg("By hand: {what}", what=rule.text))
        if self.granted_by is not None:
            giver = find_card(act, act.who, self.granted_by, ActionCard)
            granted = tuple(id for id in giver.granted if id != creature.id)
            act.put(CARDS, replace(giver, granted=granted, free=() if plan.is_free else giver.free))
        if plan.feature.item and plan.feature.item.type == "consumable":
            take_some(act, act.need(FEATURES, plan.own.id, "action"), 1)
        if changed and not (parts or card.effects or card.free):
            return answers.noted(act, plan)
        card = summed_up(act, replace(card, notes=tuple(plan.notes), edits=tuple(plan.edits)), parts)
        return _announce(act, with_check(act, plan, card) if plan.check and not parts else card)


class Answer(Use, frozen=True):
    """Takes a card's offer that needs no dialog."""

    command = "card.answer"


def _fitting(state: State, id: str, rule: FreeUse) -> list[str]:
    profile = fighter(state, id).profile(state)
    return [
        own.id
        for own in profile.at_hand.values()
        if Situation(frozenset(circumstances.of_action(profile, own.feature))).fits(rule.only)
        if not (own.feature.spell and own.feature.spell.utility)
    ]


def _granted(state: State, card: ActionCard, id: str) -> list[tuple[str, str]]:
    """The id and name of each action that the card lets the creature take."""
    free = (action_of(state, id, action) for action in card.free if id == card.creature)
    weapons = facts.weapons_of(state, id) if id in card.granted else ()
    return [*weapons, *((own.id, own.feature.name) for own in free if own)]


def chance_offers(card: ActionCard, state: State, viewer: Viewer) -> list[Offer]:
    found: list[Offer] = []
    for chance in card.chances:
        sight = state.get(SIGHTS, chance.creature)
        if not (sight and viewer.controls(sight.owner) and answers.stands(state, card, chance)):
            continue
        opportunity = chance.trigger == "opportunity"
        if not affordable(state, sight.id, chance.action, opportunity):
            continue
        aimed = {"foe": chance.foe, "ally": chance.ally, "self": sight.id}.get(chance.aim, "")
        targets = (aimed,) * sees(state, viewer, aimed)
        kind = (
            Use
            if opportunity or chance.aim == "choose" or answers.asks(state, sight.id, chance.action)
            else Answer
        )
        name = owned_by(state, sight.id, chance.action).feature.name
        use = kind(sight.id, chance.action, targets, opportunity=opportunity, answers=card.id, confirm=True)
        label = msg("Opportunity attack: {name}", name=name) if opportunity else name
        found += offers(state, viewer, (label, use), act_for=viewer.is_gm and sight.owner is not None)
    return found


def granted_offers(card: ActionCard, state: State, viewer: Viewer) -> list[Offer]:
    found: list[Offer] = []
    for id in dict.fromkeys((*card.granted, *[card.creature or ""] * bool(card.free))):
        if (sight := state.get(SIGHTS, id)) and viewer.controls(sight.owner):
            attacks = (
                (
                    msg("Free: {name}" if action in card.free else "Attack with {name}", name=name),
                    Use(id, action, granted_by=card.id, confirm=True),
                )
                for action, name in _granted(state, card, id)
            )
            found += offers(state, viewer, *attacks, act_for=viewer.is_gm and sight.owner is not None)
    return found


class UsedAction(ActionCard, frozen=True, kw_only=True, tag="action"):
    """The card, with every answer that can be given to it."""

    def more_offers(self, state: State, viewer: Viewer) -> list[Offer]:
        chances = chance_offers(self, state, viewer) if self.chances else []
        if self.applied:
            return chances
        return [
            *roll_again_offers(self, state, viewer),
            *chances,
            *(granted_offers(self, state, viewer) if self.granted or self.free else ()),
            *reaction_offers(self, state, viewer),
            *save_offers(self, state, viewer),
            *super().more_offers(state, viewer),
        ]


def _card(act: Act, plan: Plan) -> ActionCard:
    creature, feature = plan.creature, plan.feature
    effects = tuple(effect for effect in plan.effects if slug(effect.condition) != "concentration")
    conditions = [effect for effect in effects if effect.kind == "condition"]
    kind = not plan.attacks and bool(plan.parts or conditions) and all(map(is_welcome, conditions))
    reaction = bool(plan.reaction)
    cost = cost_text(replace(plan.activation, actions=plan.actions, reaction=reaction), plan.mana)
    return UsedAction(
        kind="attack" if plan.attacks else "healing" if plan.parts else "feature",
        title=feature.name,
        formula=plan.parts[0].effect.formula if plan.parts else "",
        creature=creature.id,
        creature_name=creature.name,
        audience=sight_of(act, creature.id).audience,
        targets=targets_for(act, act.who, plan.setup.targets or (creature.id,) * kind),
        healing=kind,
        action=plan.own.id,
        source=feature.kind,
        caption=dotted("Opportunity attack" * plan.setup.opportunity, cost, reach_text(plan.activation)),
        description=feature.description,
        advantage=plan.advantage if plan.parts else 0,
        effects=effects,
        from_party=creature.in_party,
        tags=tuple(sorted(plan.tags)),
        mana=plan.references["mana"],
    )


def _spend_pools(act: Act, plan: Plan, creature: Fighter, card: ActionCard) -> tuple[Fighter, ActionCard]:
    for id, places in plan.spend.items():
        pool = plan.profile.resources.pools.get(id)
        if pool is None or not places:
            continue
        if plan.attacks:
            creature = creature if id in plan.auto_pools() else without(creature, id, places)
        elif plan.consumer and plan.consumer.pool_identifier == id:
            creature, faces, value = spend_dice(act, creature, plan.consumer, places)
            maximized = plan.consumer.selection_outcome == "maximize"
            plan.notes.append(
                msg(
                    "Maximized {pool}: {faces}" if maximized else "Spent {pool}: {faces}",
                    pool=pool.name,
                    faces=tuple(map(str, faces)),
                )
            )
            dice = tuple(Die(pool.sides, face, mark="pool") for face in faces)
            card = replace(card, dice=dice, total=None if maximized else value)
    return creature, card


def _automate(act: Act, plan: Plan, creature: Fighter) -> Fighter:
    profile, spell = plan.profile, plan.feature.spell
    for toggle in profile.resources.toggles.values():
        if toggle.feature == plan.own.id:
            plan.notes += [msg("{name} is on", name=toggle.name)] * (toggle.id not in creature.toggles)
            creature = replace(triggers.switch(act, creature, toggle, on=True), idle=-1)
    for effect in plan.pool_effects:
        creature = _fill_pool(act, plan, creature, effect)
    for rule in profile.each(b.ApplyCondition, plan.own):
        if rule.target == "self":
            creature = creature.with_condition(condition_name(rule.condition), rule.rounds or None)
            plan.notes.append(
                msg("{name} is {condition}", name=creature.name, condition=condition_name(rule.condition))
            )
    if (spell and spell.concentration) or any(slug(e.condition) == "concentration" for e in plan.effects):
        plan.notes += ["Any earlier Concentration ends"] * creature.has("concentration")
        creature = creature.with_condition("concentration")
    return creature


def _fill_pool(act: Act, plan: Plan, creature: Fighter, effect: Effect) -> Fighter:
    profile = creature.profile(act)
    pool = profile.resources.pools.get(effect.pool) or profile.resources.counters.get(effect.pool)
    if pool is None:
        return creature
    before = creature.pools.get(pool.id, ())
    if effect.action == "rollDie" and pool.id in profile.resources.pools:
        wanted = min(profile.value(effect.formula or "1"), 50)
        rolled = [triggers.pool_die(act, pool) for _ in range(wanted)]
        faces = [*before, *rolled]
        while len(faces) > pool.max:  # A full pool keeps its best dice.
            faces.remove(min(faces))
        creature = creature.with_pool(pool.id, tuple(faces))
        plan.notes.append(msg("{pool}: rolled {faces}", pool=pool.name, faces=tuple(map(str, rolled))))
    else:
        refill = _POOL_ACTIONS.get(effect.action, b.Refill(mode="add", value=effect.formula or "1"))
        creature = triggers.refilled(act, creature, profile, pool, refill)
        plan.notes.append(
            msg("{pool} emptied" if effect.action == "clear" else "{pool} refilled", pool=pool.name)
        )
    for rule in profile.each(b.PoolGainMessage):
        if rule.pool_identifier == pool.id and effect.action != "clear":
            plan.notes.append(rule.message.replace("{value}", str(profile.value(rule.formula))))
    return creature


def _share_actions(act: Act, plan: Plan) -> None:
    user = plan.creature
    for rule in plan.profile.each(b.ActionDelta, plan.own):
        amount, now = plan.profile.value(rule.value), rule.timing == "now"
        ids = [user.id] if rule.target == "self" else list(dict.fromkeys(plan.setup.targets))
        if rule.target == "allAllies":
            ids = [ally.id for ally in act.find(CREATURES_BY_PARTY, user.in_party) if ally.id != user.id]
        turn_is_on = rule.target == "self" and not plan.reaction
        for creature in (fighter(act, id) for id in ids):
            # Between turns a hero's budget is already that of their next turn.
            if creature.fighting and (now or not turn_is_on):
                act.edit(CREATURES, creature.id, budget=creature.budget + amount)
            elif creature.fighting:
                act.edit(CREATURES, creature.id, next_bonus=creature.next_bonus + amount)
        others = msg("Each ally" if rule.target == "allAllies" else "Each target")
        plan.notes.append(
            msg(
                "{who}: {actions}" if now else "{who}: {actions} next turn",
                who=user.name if rule.target == "self" else others,
                actions=plural("{count:+} action", "{count:+} actions", amount),
            )
        )


def _announce(act: Act, card: ActionCard) -> Json:
    if card.harms:
        # A crit that a ward rerolls still counts as received.
        moments = ["onAttacked", *["onCritReceived"] * (card.outcome == "crit")]
        for target in (fighter(act, t.creature) for t in card.targets if t.creature != card.creature):
            profile = target.profile(act)
            if profile.wards:
                card = warded(act, card, target.id, profile.wards)
            # A secret attacker must not show in a hero's refilled pool.
            if profile.resources and card.audience is None:
                after = triggers.fire(act, target, *moments)
                if after is not target:
                    act.put(CREATURES, after)
    card = post(act, card)
    act.log(roll_line(card.creature_name, card.title, card.outcome, card.total))
    act.hook("useItem", card=(CARDS.name, card.id))
    return {"card": card.id}


class Batch(AboutCreatures, frozen=True):
    """Minions attack as one: each rolls, and the hits add up to a single blow."""

    command = "action.batch"
    action: str = ""
    """An action of one of them. Each uses its own of that name, or else its first attack."""
    targets: Ids = ()
    advantage: Advantage = 0
    confirm: bool = False

    def run(self, act: Act) -> Json:
        minions = [minion for id in dict.fromkeys(self.creatures) if not (minion := fighter(act, id)).dead]
        if not minions or any(minion.kind != "minion" for minion in minions):
            raise Rejected("bad_request", "Only minions that are still standing can attack as one.")
        if len({sight_of(act, minion.id).public for minion in minions}) > 1:
            raise Rejected("bad_request", "Some of these minions are secret. Reveal them, or leave them out.")
        name = ""
        if self.action:
            named = act.get(FEATURES, self.action)
            name = owned_by(
                act, named.creature if named and named.creature in self.creatures else "", self.action
            ).feature.name
        plans = [
            Plan(act, Setup(m.id, _attack_of(act, m, name), self.targets, self.advantage)) for m in minions
        ]
        heed(
            act,
            act.who,
            [warning for plan in plans for warning in plan.warnings()][:3],
            confirmed=self.confirm,
        )
        parts = tuple(attack.roll(plan.parts[0], act.dice, self.advantage) for plan in plans)
        act.limits.enforce("max_dice", sum(len(part.dice) for part in parts), "dice in one roll")
        for plan in plans:
            act.put(CREATURES, plan.paid())
        card = _card(act, plans[0])
        hits = sum(part.outcome != "miss" for part in parts)
        card = replace(
            card,
            creature_name=f"{minions[0].stem or minions[0].name} ×{len(minions)}",
            formula=f"{len(parts)} × {card.formula}" if len({p.effect.formula for p in parts}) == 1 else "",
            notes=(msg("{hits} of {count} hit", hits=hits, count=len(parts)),),
        )
        return _announce(act, summed_up(act, card, parts))


def _attack_of(state: State, minion: Fighter, name: str) -> str:
    owned = (state.need(FEATURES, id, "action") for id in sheet_of(state, minion.id).features)
    attacks = [
        o for o in owned if any(e.kind == "damage" and not e.predicate for e in o.feature.activation.effects)
    ]
    if not attacks:
        raise Rejected("bad_request", msg("{name} has no attack.", name=minion.name))
    return next((own for own in attacks if own.feature.name == name), attacks[0]).id
