"""The d20 rolls: saves on a card, checks from the sheet, and initiative."""

from tablehost.games.nimble.play.card import ActionCard, Save
from tablehost.games.nimble.play.creature import CREATURES, d20_formula, fighter, roll_initiative
from tablehost.games.nimble.play.roller import open_card
from tablehost.games.nimble.rules.content import Advantage, Modifier
from tablehost.games.nimble.rules.profile import Test
from tablehost.games.nimble.rules.tables import SHORT, SKILLS, Stat, first_actions
from tablehost.kit import Act, Json, Offer, Rejected, State, Viewer, offers, replace
from tablehost.kit.combat import turns
from tablehost.kit.combat.record import has_yet_to_act
from tablehost.kit.common.cards import CARDS, Card, find_card, post, secret_to
from tablehost.kit.creatures import effects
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
                    "already_answered", f"{sight_of(state, id).name} has already rolled this save."
                )
            if not who.is_gm and all(row.creature != id for row in card.targets):
                raise Rejected("not_targeted", f"{sight_of(state, id).name} is not a target of this card.")

    def run(self, act: Act) -> None:
        effects.ChangeTargets(self.card, add=self.creatures).run(act)
        card = open_card(act, act.who, self.card)
        _roll_saves(act, card, list(dict.fromkeys(self.creatures)), self.advantage)
        act.log(f"Saves against {card.title}")


class Apply(effects.Apply, frozen=True):
    """Saves that nobody has rolled yet are rolled first, so that the GM never has to wait."""

    def run(self, act: Act) -> None:
        card = find_card(act, act.who, self.card, effects.EffectCard)
        if isinstance(card, ActionCard) and (waiting := _unsaved(card, act)):
            _roll_saves(act, card, waiting)
        super().run(act)


def save_offers(card: ActionCard, state: State, viewer: Viewer) -> list[Offer]:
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
        creature, sight = fighter(act, self.creature), sight_of(act, self.creature)
        profile = creature.profile(act)
        if [self.skill, self.save, self.stat].count(None) != 2:
            raise Rejected("bad_request", "Name one skill, save or stat to roll.")
        if self.save:
            name, test = f"{SHORT[self.save]} save", profile.saves[self.save]
        elif self.stat:
            name, test = f"{SHORT[self.stat]} check", Test(profile.stats[self.stat])
        elif (skill := str(self.skill).lower()) in SKILLS:
            name, test = skill.capitalize(), profile.skills[skill]
        else:
            raise Rejected("bad_request", f"There is no such skill. Choose from: {', '.join(SKILLS)}.")
        helped = creature.has("helped")
        formula = d20_formula(Test(test.bonus + self.modifier))
        roll = act.dice.roll(formula, advantage=test.advantage + self.advantage + helped)
        if helped:
            act.put(CREATURES, creature.without_condition("helped"))
        card = Card(
            kind="check",
            title=f"{creature.name}: {name}",
            text=" ".join([*[f"DC {self.dc}"] * (self.dc is not None), *["With an ally's Help"] * helped]),
            formula=formula,
            dice=roll.dice,
            check=roll.total,
            total=roll.total,
            outcome=None if self.dc is None else "success" if roll.total >= self.dc else "failure",
            audience=secret_to(act) if self.secret or not sight.party else sight.audience,
        )
        act.log(f"{card.title} {roll.total}")
        return {"card": post(act, card).id}


class RollInitiative(AboutCreature, frozen=True):
    """Before a fight, or once in place of the roll that starting it made. A GM may always roll again."""

    command = "initiative.roll"
    advantage: Advantage = 0

    def check(self, state: State, who: Viewer) -> None:
        super().check(state, who)
        creature = fighter(state, self.creature)
        if creature.kind != "hero":
            raise Rejected("bad_request", "Only heroes roll initiative. Monsters act after them.")
        if not who.is_gm and creature.initiative is not None and not creature.rolled_for:
            raise Rejected("already_rolled", f"{creature.name} has rolled initiative. The GM can change it.")

    def run(self, act: Act) -> Json:
        before = fighter(act, self.creature)
        creature, card = roll_initiative(act, before, self.advantage)
        if creature.fighting and has_yet_to_act(act, creature.id):
            change = first_actions(creature.initiative or 0) - first_actions(before.initiative or 0)
            creature = replace(creature, budget=creature.budget + change)
        act.put(CREATURES, creature)
        act.log(f"{card.title} {card.total}")
        turns.place_again(act, creature.id)
        return {"card": card.id}
