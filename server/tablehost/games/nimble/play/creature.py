"""A Nimble creature's actions, and its part in the turn order."""

from typing import Self, cast

from tablehost.games.nimble.play import triggers
from tablehost.games.nimble.play.character import Character
from tablehost.games.nimble.play.sheets import sheet_of
from tablehost.games.nimble.rules import blocks as b
from tablehost.games.nimble.rules.profile import Profile, Test
from tablehost.games.nimble.rules.tables import HERO_ACTIONS, SHORT, SKILLS, STATS, first_actions
from tablehost.games.nimble.rules.traits import MinimumInitiative
from tablehost.kit import Act, Collection, Index, Message, State, joined, msg, plural, replace
from tablehost.kit.combat.initiative import post_initiative
from tablehost.kit.common.cards import Card, post, worded
from tablehost.kit.creatures.checks import d20
from tablehost.kit.creatures.model import CREATURES_BY_PARTY
from tablehost.kit.creatures.silhouettes import silhouette_for
from tablehost.kit.creatures.visibility import audience_of
from tablehost.kit.engine.act import Occasion
from tablehost.kit.engine.rolls import Roll


class Fighter(Character, frozen=True, kw_only=True):
    fighting: bool = False
    budget: int = 0
    """Actions until the next refill, of which `spent` are gone."""
    spent: int = 0
    spent_dying: int = 0
    """Those of `spent` that went while it was Dying."""
    next_bonus: int = 0
    reactions: tuple[str, ...] = ()
    """Those used in this round."""
    rolled_for: bool = False
    """The server rolled its initiative, and its player may still replace that."""
    attacks: int = 0
    """Those it has made in this turn of its own."""
    more_actions: int = 0
    beat: int = 0
    """Goes up as a hero's turn starts or ends, which is when the chances that cards gave them lapse."""

    @property
    def base_actions(self) -> int:
        return (HERO_ACTIONS if self.kind == "hero" else 1) + self.more_actions

    def actions_left(self, profile: Profile) -> int:
        left = self.budget - self.has("dazed") - self.spent
        return max(0, min(left, profile.dying_actions - self.spent_dying) if self.peril == "dying" else left)

    def paying(self, actions: int, reaction: str | None = None) -> Self:
        """Outside a fight nothing costs actions."""
        if not self.fighting:
            return self
        used = (*self.reactions, reaction) if reaction and reaction not in self.reactions else self.reactions
        spent = min(self.spent + actions, max(self.budget, 0))
        dying = self.spent_dying + actions * (self.peril == "dying")
        return replace(self, spent=spent, spent_dying=dying, reactions=used)

    def refreshed(self) -> Self:
        budget = self.base_actions + self.next_bonus
        return replace(self, budget=budget, spent=0, spent_dying=0, next_bonus=0, attacks=0)

    def on_next_beat(self) -> Self:
        return replace(self, beat=self.beat + 1, attacks=0) if self.kind == "hero" else self

    def after_the_fight(self) -> Self:
        """Without what was lent for it."""
        lent = self.lent
        return replace(
            self.marked(shrugged=0),
            mana=min(self.mana, lent.get("mana", self.mana)),
            hit_dice_spent=max(self.hit_dice_spent, -lent.get("hitDice", 0)),
            counters={id: min(held, lent.get(id, held)) for id, held in self.counters.items()},
            lent={},
        )

    @property
    def takes_turns(self) -> bool:
        return not self.dead

    def rank(self, state: State) -> tuple[int, ...]:
        return (0, -(self.initiative or 0)) if self.kind == "hero" else (1 if self.in_party else 2, 0)

    def silhouette(self, state: State) -> str:
        return silhouette_for(f"{self.name} {sheet_of(state, self.id).block.creature_type}")

    @classmethod
    def test_called(cls, words: str) -> str | None:
        name, _, save = words.lower().partition(" ")
        if stat := next((short for stat, short in SHORT.items() if name in (stat, short.lower())), None):
            return f"{stat} save" if save == "save" else f"{stat} check"
        return name.capitalize() if name in SKILLS else None

    def roll_test(self, act: Act, test: str, advantage: int) -> Roll:
        profile, (name, _, kind) = self.profile(act), test.partition(" ")
        if stat := next((stat for stat in STATS if SHORT[stat] == name), None):
            found = profile.saves[stat] if kind == "save" else Test(profile.stats[stat])
        else:
            found = profile.skills[name.lower()]
        act.put(CREATURES, self.without_condition("helped"))
        return act.dice.roll(d20_formula(found), advantage=found.advantage + advantage + self.has("helped"))

    def entered_combat(self, act: Act) -> None:
        creature: Fighter = replace(self, fighting=True, reactions=(), next_bonus=0).refreshed()
        if self.kind == "hero":
            if self.initiative is None:
                creature = replace(roll_initiative(act, creature)[0], rolled_for=True)
            mana = creature.profile(act).combat_mana
            budget = first_actions(creature.initiative or 0) + self.more_actions
            creature = replace(creature.marked(shrugged=0), budget=budget, mana=self.mana + mana)
        act.put(CREATURES, triggers.fire(act, creature, "encounterStart", "onInitiativeRolled"))
        act.tell(MOMENT_CAME, (self.id, "onInitiativeRolled"))

    def turn_began(self, act: Act) -> None:
        if (creature := triggers.fire(act, self.on_next_beat(), "onTurnStart")) is not self:
            act.put(CREATURES, creature)
        act.tell(MOMENT_CAME, (self.id, "onTurnStart"))

    def turn_ended(self, act: Act) -> None:
        creature = triggers.fire(act, self.on_next_beat(), "onTurnEnd")
        if self.kind in ("hero", "solo"):
            creature = replace(creature.refreshed(), rolled_for=False)
        if creature.toggles:
            creature = replace(creature, idle=creature.idle + 1)
            for toggle in creature.profile(act).resources.toggles.values():
                if (
                    toggle.id in creature.toggles
                    and 0 < toggle.block.end_after_inactive_rounds <= creature.idle
                ):
                    creature = triggers.switch(act, creature, toggle, on=False)
                    text = msg(
                        "{name}'s {toggle} ends after a turn without an attack.",
                        name=self.name,
                        toggle=toggle.name,
                    )
                    notice = Card(kind="notice", audience=audience_of(act, self.id))
                    post(act, worded(act, notice, text=text))
        if creature is not self:
            act.put(CREATURES, creature)
        act.tell(MOMENT_CAME, (self.id, "onTurnEnd"))

    def round_ended(self, act: Act) -> None:
        creature = self if self.kind == "hero" else self.refreshed()
        act.put(CREATURES, triggers.fire(act, replace(creature, reactions=()), "onRoundEnd"))

    def left_combat(self, act: Act) -> None:
        creature = replace(self.refreshed(), fighting=False, budget=0, reactions=(), rolled_for=False)
        act.put(CREATURES, triggers.fire(act, creature.after_the_fight().on_next_beat(), "encounterEnd"))
        act.tell(MOMENT_CAME, (self.id, "encounterEnd"))


CREATURES = Collection("creatures", Fighter, keeps=("owner",))
BY_PARTY = cast(Index[Fighter], CREATURES_BY_PARTY)
BY_SUMMONER = Index(CREATURES, "summoner")
MOMENT_CAME = Occasion[tuple[str, str]]("a creature has come to one of `moments.Moment`")


def fighter(state: State, id: str) -> Fighter:
    return state.need(CREATURES, id, "creature")


def d20_formula(test: Test) -> str:
    return d20(test.bonus)


def advantage_remarks(level: int) -> list[Message]:
    """Why a card shows more than one d20."""
    if level > 0:
        return [msg("Advantage {level}", level=level)]
    return [msg("Disadvantage {level}", level=-level)] if level else []


def roll_initiative(act: Act, creature: Fighter, advantage: int = 0) -> tuple[Fighter, Card]:
    profile = creature.profile(act)
    formula = d20_formula(profile.initiative)
    advantage += profile.initiative.advantage
    roll = act.dice.roll(formula, advantage=advantage)
    if least := [profile.value(rule.value) for rule in profile.each(MinimumInitiative)]:
        roll = replace(roll, total=max(roll.total, *least))
    reminders = (
        rule.message.replace("{value}", str(profile.value(rule.formula)))
        for rule in profile.each(b.InitiativeMessage)
    )
    actions = plural(
        "{count} action on the first turn.", "{count} actions on the first turn.", first_actions(roll.total)
    )
    remarks = joined([*advantage_remarks(advantage), joined([actions, *reminders])], " · ")
    card = post_initiative(act, creature.id, roll, formula, remarks)
    return replace(creature, initiative=roll.total, rolled_for=False), card
