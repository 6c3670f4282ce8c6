"""A Nimble creature: the numbers that move during play, and its part in the turn order."""

from typing import ClassVar, Self

from tablehost.games.nimble.play import triggers
from tablehost.games.nimble.play.sheets import FEATURES, SHEETS, profile_in, sheet_of
from tablehost.games.nimble.rules import blocks as b
from tablehost.games.nimble.rules.conditions import CATALOG, HAMPERING
from tablehost.games.nimble.rules.profile import Profile, Status, Test
from tablehost.games.nimble.rules.tables import HERO_ACTIONS, MAX_WOUNDS, count, first_actions
from tablehost.kit import Act, Collection, State, replace
from tablehost.kit.common.cards import Card, post
from tablehost.kit.creatures.model import ConditionInfo, Creature
from tablehost.kit.creatures.visibility import sight_of

_UNTROUBLED = {"": Status(), **{tag: Status(frozenset({f"self:{tag}"})) for tag in ("fullhp", "bloodied")}}


class Fighter(Creature, frozen=True, kw_only=True):
    """`marks` holds a hero's `wounds`, and the damage a boss has taken in its `last_stand`."""

    catalog: ClassVar[dict[str, ConditionInfo]] = CATALOG

    mana: int = 0
    max_mana: int = 0
    max_wounds: int = MAX_WOUNDS
    last_stand_hp: int = 0
    hit_dice_spent: int = 0
    pools: dict[str, tuple[int, ...]] = {}  # noqa: RUF012
    counters: dict[str, int] = {}  # noqa: RUF012
    toggles: tuple[str, ...] = ()
    idle: int = 0
    """Turns since it attacked or switched a toggle on; -1 during such a turn."""
    summoner: str | None = None

    fighting: bool = False
    budget: int = 0
    """Actions until the next refill, of which `spent` are gone."""
    spent: int = 0
    next_bonus: int = 0
    reactions: tuple[str, ...] = ()
    """Those used in this round."""
    rolled_for: bool = False
    """The server rolled its initiative, and its player may still replace that."""

    @property
    def wounds(self) -> int:
        return self.marks.get("wounds", 0)

    @property
    def dead(self) -> bool:
        if self.kind == "hero":
            return self.wounds >= self.max_wounds
        return self.hp <= 0 and (self.kind != "solo" or self.marks.get("last_stand", 0) >= self.last_stand_hp)

    @property
    def peril(self) -> str | None:
        if self.dead:
            return "dead"
        return None if self.hp > 0 else "dying" if self.kind == "hero" else "last-stand"

    @property
    def health(self) -> str:
        if peril := self.peril:
            return "bloodied" if peril == "last-stand" else "down"
        return "bloodied" if self.hp * 2 <= self.max_hp else "healthy"

    @property
    def milestone(self) -> str:
        return self.peril or self.health

    def implied_conditions(self) -> list[str]:
        implied = [peril] if (peril := self.peril) else []
        if self.conditions and any(held.id in HAMPERING for held in self.conditions):
            implied.append("hampered")
        return implied

    @property
    def all_conditions(self) -> list[str]:
        return list(dict.fromkeys([*self.implied_conditions(), *(held.id for held in self.conditions)]))

    @property
    def status(self) -> Status:
        health = "fullhp" if self.hp >= self.max_hp else "bloodied" if self.hp * 2 <= self.max_hp else ""
        if self.hp > 0 and not (self.conditions or self.marks or self.counters or self.pools or self.toggles):
            return _UNTROUBLED[health]  # Asked for several times in every command.
        tags = self.all_conditions + [health] * bool(health)
        tags += ["wounded"] * bool(self.wounds)
        numbers = (
            *((f"self:{id}chargepool".lower(), held) for id, held in self.counters.items()),
            *((f"self:{id}dicepool".lower(), len(faces)) for id, faces in self.pools.items()),
        )
        return Status(frozenset(f"self:{tag}" for tag in tags), self.toggles, numbers)

    def profile(self, state: State) -> Profile:
        return profile_in(state, self.id, self.status)

    def with_pool(self, id: str, faces: tuple[int, ...]) -> Self:
        return replace(self, pools=self.pools | {id: faces})

    def hurt(self, act: Act, amount: int, *, crit: bool = False) -> Self:
        after = super().hurt(act, amount)
        through = amount - min(self.temp_hp, amount)
        if after.hp > 0 or not through or self.dead:
            return after
        if self.kind == "hero":
            wounds = 1 if self.hp > 0 else 3 if crit else 2
            return after.marked(wounds=min(self.max_wounds, self.wounds + wounds))
        if self.kind == "solo" and self.hp == 0:
            return after.marked(last_stand=min(self.last_stand_hp, self.marks.get("last_stand", 0) + through))
        return after

    def healed(self, amount: int) -> Self:
        return self if self.kind == "hero" and self.dead else super().healed(amount)

    def settled(self) -> Self:
        creature = super().settled()
        return creature.marked(last_stand=0) if creature.hp > 0 and creature.marks else creature

    def removed(self, act: Act) -> None:
        for id in sheet_of(act, self.id).features:
            act.drop(FEATURES, id)
        act.drop(SHEETS, self.id)

    @property
    def base_actions(self) -> int:
        return HERO_ACTIONS if self.kind == "hero" else 1

    def actions_left(self, profile: Profile) -> int:
        budget = self.budget - self.has("dazed")
        return max(0, (min(budget, profile.dying_actions) if self.peril == "dying" else budget) - self.spent)

    def paying(self, actions: int, reaction: str | None = None) -> Self:
        """Outside a fight nothing costs actions."""
        if not self.fighting:
            return self
        used = (*self.reactions, reaction) if reaction and reaction not in self.reactions else self.reactions
        return replace(self, spent=min(self.spent + actions, max(self.budget, 0)), reactions=used)

    def refreshed(self) -> Self:
        return replace(self, budget=self.base_actions + self.next_bonus, spent=0, next_bonus=0)

    @property
    def takes_turns(self) -> bool:
        return not self.dead

    def rank(self, state: State) -> tuple[int, ...]:
        return (0, -(self.initiative or 0)) if self.kind == "hero" else (1 if self.in_party else 2, 0)

    def entered_combat(self, act: Act) -> None:
        creature: Fighter = replace(self, fighting=True, reactions=(), next_bonus=0).refreshed()
        if self.kind == "hero":
            if self.initiative is None:
                creature = replace(roll_initiative(act, creature)[0], rolled_for=True)
            mana = creature.profile(act).combat_mana
            creature = replace(
                creature, budget=first_actions(creature.initiative or 0), mana=self.mana + mana
            )
        act.put(CREATURES, triggers.fire(act, creature, "encounterStart", "onInitiativeRolled"))

    def turn_began(self, act: Act) -> None:
        if (creature := triggers.fire(act, self, "onTurnStart")) is not self:
            act.put(CREATURES, creature)

    def turn_ended(self, act: Act) -> None:
        creature = triggers.fire(act, self, "onTurnEnd")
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
                    text = f"{self.name}'s {toggle.name} ends after a turn without an attack."
                    post(act, Card(kind="notice", text=text, audience=sight_of(act, self.id).audience))
        act.put(CREATURES, creature)

    def round_ended(self, act: Act) -> None:
        creature = self if self.kind == "hero" else self.refreshed()
        act.put(CREATURES, replace(creature, reactions=()))

    def left_combat(self, act: Act) -> None:
        creature = replace(
            self, fighting=False, budget=0, spent=0, next_bonus=0, reactions=(), rolled_for=False
        )
        act.put(CREATURES, triggers.fire(act, creature, "encounterEnd"))


CREATURES = Collection("creatures", Fighter, keeps=("owner",))


def fighter(state: State, id: str) -> Fighter:
    return state.need(CREATURES, id, "creature")


def d20_formula(test: Test) -> str:
    return f"1d20{test.bonus:+}" if test.bonus else "1d20"


def roll_initiative(act: Act, creature: Fighter, advantage: int = 0) -> tuple[Fighter, Card]:
    profile = creature.profile(act)
    formula = d20_formula(profile.initiative)
    roll = act.dice.roll(formula, advantage=profile.initiative.advantage + advantage)
    reminders = (
        rule.message.replace("{value}", str(profile.value(rule.formula)))
        for rule in profile.each(b.InitiativeMessage)
    )
    card = Card(
        kind="initiative",
        title=f"{creature.name}: Initiative",
        text=" ".join([f"{count(first_actions(roll.total), 'action')} on the first turn.", *reminders]),
        formula=formula,
        dice=roll.dice,
        check=roll.total,
        total=roll.total,
        audience=sight_of(act, creature.id).audience,
    )
    return replace(creature, initiative=roll.total, rolled_for=False), post(act, card)
