"""The d20 rolls: saves on a card, checks from the sheet, and initiative."""

from tablehost.games.nimble.play.card import ActionCard, Save
from tablehost.games.nimble.play.creature import (
    CREATURES,
    advantage_remarks,
    d20_formula,
    fighter,
    roll_initiative,
)
from tablehost.games.nimble.play.plan import Plan
from tablehost.games.nimble.play.roller import open_card
from tablehost.games.nimble.rules.content import Advantage, Modifier
from tablehost.games.nimble.rules.formulas import number
from tablehost.games.nimble.rules.profile import Test
from tablehost.games.nimble.rules.tables import SHORT, SKILLS, STATS, Stat, first_actions
from tablehost.kit import Act, Json, Message, Offer, Rejected, State, Viewer, joined, msg, offers, replace
from tablehost.kit.combat import initiative
from tablehost.kit.combat.record import has_yet_to_act
from tablehost.kit.common.cards import CARDS, Card, find_card
from tablehost.kit.creatures import effects
from tablehost.kit.creatures.checks import check_audience, d20, post_roll, verdict
from tablehost.kit.creatures.commands import AboutCreature, AboutCreatures
from tablehost.kit.creatures.visibility import SIGHTS, sight_of


def _unsaved(card: ActionCard, state: State) -> list[str]:
    ids = [row.creature for row in card.targets if state.get(SIGHTS, row.creature) is not None and card.save]
    return [id for id in ids if id not in card.saves and card.aimed_at(id)]


def _roll_saves(act: Act, card: ActionCard, ids: list[str], advantage: int = 0) -> None:
    assert card.save
    saves = dict(card.saves)
    for id in ids:
        test = fighter(act, id).profile(act).saves[card.save.stat]
        roll = act.dice.roll(d20_formula(test), advantage=test.advantage + advantage)
        saves[id] = Save(roll.total, roll.total >= int(card.save.formula), roll.dice)
    typed = any(die.entered for id in ids if sight_of(act, id).public for die in saves[id].dice)
    # The step stays: players see it in their offers, and a saver may be secret.
    act.put(CARDS, replace(card, saves=saves, entered=card.entered or typed))


class RollSaves(AboutCreatures, frozen=True):
    """A GM may name creatures that are not targets yet, which adds them."""

    command = "card.save"
    card: str
    advantage: Advantage = 0

    def check(self, state: State, who: Viewer) -> None:
        card = open_card(state, who, self.card)
        super().check(state, who)
        if card.save is None:
            raise Rejected("no_save", "This card calls for no save.")
        for id in self.creatures:
            if id in card.saves:
                raise Rejected(
                    "already_answered",
                    msg("{name} has already rolled this save.", name=sight_of(state, id).name),
                )
            if not who.is_gm and all(row.creature != id for row in card.targets):
                raise Rejected(
                    "not_targeted", msg("{name} is not a target of this card.", name=sight_of(state, id).name)
                )

    def run(self, act: Act) -> None:
        effects.ChangeTargets(self.card, add=self.creatures).run(act)
        card = open_card(act, act.who, self.card)
        _roll_saves(act, card, list(dict.fromkeys(self.creatures)), self.advantage)
        act.log(msg("Saves against {title}", title=card.title))


class Apply(effects.Apply, frozen=True):
    """Saves that nobody has rolled yet are rolled first, so that the GM never has to wait."""

    def run(self, act: Act) -> None:
        card = find_card(act, act.who, self.card, effects.EffectCard)
        if isinstance(card, ActionCard) and (waiting := _unsaved(card, act)):
            _roll_saves(act, card, waiting)
        super().run(act)


def save_offers(card: ActionCard, state: State, viewer: Viewer) -> list[Offer]:
    if not card.effects:
        return []
    waiting = [sight_of(state, id) for id in _unsaved(card, state)]
    found = []
    if viewer.is_gm and (monsters := tuple(sight.id for sight in waiting if not sight.party)):
        found += offers(
            state, viewer, ("Roll Saves" if monsters[1:] else "Roll Save", RollSaves(monsters, card.id))
        )
    for sight in waiting:
        if sight.party and viewer.controls(sight.owner):
            found += offers(
                state, viewer, ("Roll Save", RollSaves((sight.id,), card.id)), act_for=viewer.is_gm
            )
    return found


def skill_for(plan: Plan) -> tuple[str, Test]:
    """The name and test of an action's check. Where any skill will do, it is the best unless one is named."""
    assert plan.check
    profile, named = plan.profile, plan.check.skill
    if stat := next((stat for stat in STATS if stat == named), None):
        save = plan.check.save
        return (
            (f"{SHORT[stat]} save", profile.saves[stat]) if save else (SHORT[stat], Test(profile.stats[stat]))
        )
    best = max(SKILLS, key=lambda skill: profile.skills[skill])
    skill = plan.setup.skill.lower() or best if named == "any" else named
    if skill not in SKILLS:
        raise Rejected(
            "bad_request", msg("There is no such skill. Choose from: {skills}.", skills=tuple(SKILLS))
        )
    return skill.capitalize(), profile.skills[skill]


def with_check(act: Act, plan: Plan, card: ActionCard) -> ActionCard:
    assert plan.check
    (name, test), rule, creature = skill_for(plan), plan.check, fighter(act, plan.creature.id)
    advantage = test.advantage + rule.advantage + plan.advantage + creature.has("helped")
    formula = d20(test.bonus + number(rule.bonus, plan.references))
    roll = act.dice.roll(formula, advantage=advantage)
    act.put(CREATURES, creature.without_condition("helped"))
    dc = number(rule.dc, plan.references) if rule.dc else None
    said = Message(name) if dc is None else msg("{skill}, DC {dc}", skill=Message(name), dc=dc)
    return replace(
        card,
        formula=formula,
        dice=roll.dice,
        total=roll.total,
        advantage=advantage,
        outcome=verdict(roll.total, dc),
        passed=None if dc is None else roll.total >= dc,
        notes=(said, *card.notes),
    )


class RollCheck(AboutCreature, frozen=True):
    """A skill check, a save or a plain stat check. A monster's is secret, as its bonus is."""

    command = "check.roll"
    skill: str | None = None
    save: Stat | None = None
    stat: Stat | None = None
    advantage: Advantage = 0
    modifier: Modifier = 0
    dc: Modifier | None = None
    secret: bool = False

    def run(self, act: Act) -> Json:
        creature = fighter(act, self.creature)
        profile = creature.profile(act)
        if [self.skill, self.save, self.stat].count(None) != 2:
            raise Rejected("bad_request", "Name one skill, save or stat to roll.")
        if self.save:
            name, test = msg("{stat} save", stat=Message(SHORT[self.save])), profile.saves[self.save]
        elif self.stat:
            name, test = msg("{stat} check", stat=Message(SHORT[self.stat])), Test(profile.stats[self.stat])
        elif (skill := str(self.skill).lower()) in SKILLS:
            name, test = Message(skill.capitalize()), profile.skills[skill]
        else:
            raise Rejected(
                "bad_request", msg("There is no such skill. Choose from: {skills}.", skills=tuple(SKILLS))
            )
        helped = creature.has("helped")
        formula = d20(test.bonus + self.modifier)
        advantage = test.advantage + self.advantage + helped
        roll = act.dice.roll(formula, advantage=advantage)
        if helped:
            act.put(CREATURES, creature.without_condition("helped"))
        remarks = [] if self.dc is None else [msg("DC {dc}", dc=self.dc)]
        remarks += [*advantage_remarks(advantage), *[msg("With an ally's Help")] * helped]
        card = post_roll(
            act,
            creature.id,
            name,
            roll,
            kind="check",
            audience=check_audience(act, creature.id, secret=self.secret),
            formula=formula,
            outcome=verdict(roll.total, self.dc),
            text=joined(remarks, " · ") if remarks else "",
        )
        act.log(msg("{title} {total}", title=card.heading, total=roll.total))
        return {"card": card.id}


class RollInitiative(initiative.RollInitiative, frozen=True):
    """Before a fight, or once in place of the roll that starting it made. A GM may always roll again."""

    def is_final(self, state: State) -> bool:
        creature = fighter(state, self.creature)
        return creature.kind == "hero" and creature.initiative is not None and not creature.rolled_for

    def check(self, state: State, who: Viewer) -> None:
        super().check(state, who)
        if fighter(state, self.creature).kind != "hero":
            raise Rejected("bad_request", "Only heroes roll initiative. Monsters act after them.")

    def roll(self, act: Act) -> tuple[Card, list[str]]:
        before = fighter(act, self.creature)
        creature, card = roll_initiative(act, before, self.advantage)
        if creature.fighting and has_yet_to_act(act, creature.id):
            change = first_actions(creature.initiative or 0) - first_actions(before.initiative or 0)
            creature = replace(creature, budget=creature.budget + change)
        act.put(CREATURES, creature)
        return card, [creature.id]
