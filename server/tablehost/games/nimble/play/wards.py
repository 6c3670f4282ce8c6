"""What a target's own features do to an attack on it: spoil the roll, or have it made again."""

from tablehost.games.nimble.play import facts
from tablehost.games.nimble.play.card import ActionCard, summed_up
from tablehost.games.nimble.play.creature import CREATURES
from tablehost.games.nimble.play.plan import Plan, Setup, affordable, owned_by, require_reaction
from tablehost.games.nimble.play.roller import open_card
from tablehost.games.nimble.rules import attack
from tablehost.games.nimble.rules.profile import Ward
from tablehost.games.nimble.rules.words import condition_name
from tablehost.games.nimble.settings import heed, must_weigh
from tablehost.kit import Act, Message, Offer, Rejected, State, Viewer, msg, offers, replace
from tablehost.kit.creatures.effects import AboutCard, update_card
from tablehost.kit.creatures.visibility import require_control, sight_of

_ANY_FACE = 1000


def _alone_against(card: ActionCard, state: State, creature: str) -> bool:
    """One roll serves every target, so only a lone one can change it. A secret one must not show in it."""
    if creature == card.creature or not (sight_of(state, creature).public or card.audience):
        return False
    others = (row for row in card.targets if row.creature != creature and card.aimed_at(row.creature))
    return any(row.creature == creature for row in card.targets) and not any(row.public for row in others)


def _source(state: State, creature: str, ward: Ward) -> str:
    """A monster's features are the GM's secret."""
    sight = sight_of(state, creature)
    return ward.name if sight.party else sight.name


def _may_reroll(card: ActionCard, creature: str, ward: Ward) -> bool:
    return (
        ward.rule.rerolls(card.outcome)
        and ward.feature not in card.response(creature).rerolled_by
        and any(die.primary for die in card.dice)
    )


def _rerolled(act: Act, card: ActionCard, creature: str, ward: Ward) -> ActionCard:
    advantage = max(-6, card.advantage - ward.rule.reroll_with_disadvantage)
    parts = tuple(attack.reroll(part, act.dice, advantage) if part.decides else part for part in card.parts)
    before = card.response(creature)
    rerolled = msg(
        "{source}: rerolled a {outcome} for {total}",
        source=_source(act, creature, ward),
        outcome=Message(card.outcome or "roll"),
        total=card.total or 0,
    )
    card = replace(
        card,
        advantage=advantage,
        edits=(*card.edits, rerolled),
        responses=card.responses
        | {creature: replace(before, rerolled_by=(*before.rerolled_by, ward.feature))},
    )
    return summed_up(act, card, parts)


def warded(act: Act, card: ActionCard, creature: str, wards: tuple[Ward, ...]) -> ActionCard:
    """A new attack's card, after those of its target's wards that ask nobody."""
    if not _alone_against(card, act, creature):
        return card
    for ward in wards:
        rule = ward.rule
        if rule.automatic and _may_reroll(card, creature, ward):
            card = _rerolled(act, card, creature, ward)
        elif faces := {"autoMiss": _ANY_FACE, "raiseMissThreshold": rule.miss_threshold}.get(rule.modifier):
            parts = tuple(
                attack.judged(replace(part, misses_up_to=max(part.misses_up_to, faces)))
                for part in card.parts
            )
            if [part.outcome for part in parts] != [part.outcome for part in card.parts]:
                card = replace(
                    card,
                    notes=(*card.notes, msg("{source} makes it miss", source=_source(act, creature, ward))),
                )
            card = summed_up(act, card, parts)
    return card


class ForceReroll(AboutCard, frozen=True):
    """The target pays for the feature that has the attack rolled again."""

    command = "card.force_reroll"
    creature: str
    action: str
    confirm: bool = False

    def ward(self, state: State, card: ActionCard) -> Ward:
        for ward in facts.guard_of(state, self.creature).wards:
            if ward.feature == self.action and _may_reroll(card, self.creature, ward):
                return ward
        raise Rejected("bad_request", "That feature cannot have this attack rolled again.")

    def check(self, state: State, who: Viewer) -> None:
        card, name = open_card(state, who, self.card), require_control(state, who, self.creature).name
        if not _alone_against(card, state, self.creature):
            raise Rejected("not_targeted", msg("{name} is not the only target of this attack.", name=name))
        self.ward(state, card)
        if owned_by(state, self.creature, self.action).feature.activation.reaction:
            require_reaction(state, who, self.creature, self.action, confirmed=True)
        if must_weigh(state, who, confirmed=self.confirm):
            heed(state, who, self.plan(state).warnings(), confirmed=self.confirm)

    def plan(self, state: State) -> Plan:
        """The feature's costs. The attack's card is what lets it be used out of turn."""
        return Plan(state, Setup(self.creature, self.action, granted_by=self.card))

    def run(self, act: Act) -> None:
        card, plan = open_card(act, act.who, self.card), self.plan(act)
        ward = self.ward(act, card)
        card = _rerolled(act, card, self.creature, ward)
        for effect in plan.effects:  # The conditions that it gives are for the attacker.
            if effect.kind == "condition" and (attacker := act.get(CREATURES, card.creature or "")):
                name = condition_name(effect.condition)
                act.put(CREATURES, attacker.with_condition(name, effect.rounds))
                said = msg("{name} is {condition}", name=card.creature_name, condition=name)
                card = replace(card, notes=(*card.notes, said))
        update_card(act, card)
        act.put(CREATURES, plan.paid())
        act.log(msg("{name}: {ward}", name=plan.creature.name, ward=ward.name))


def reroll_offers(
    card: ActionCard, state: State, viewer: Viewer, creature: str, wards: tuple[Ward, ...]
) -> list[Offer]:
    candidates = (
        (
            msg("{ward}: force a reroll", ward=ward.name),
            ForceReroll(card.id, creature, ward.feature, confirm=True),
        )
        for ward in wards
        if ward.rule.modifier == "forceReroll" and _may_reroll(card, creature, ward)
        if affordable(state, creature, ward.feature, False)
    )
    return offers(state, viewer, *candidates, act_for=viewer.is_gm and sight_of(state, creature).party)
