"""A Nimble creature's numbers that move during play."""

from typing import ClassVar, Self

from tablehost.games.nimble.play.sheets import FEATURES, SHEETS, profile_in, sheet_of
from tablehost.games.nimble.rules.conditions import CATALOG, HAMPERING, HARMFUL_BOOSTS, is_good
from tablehost.games.nimble.rules.profile import Profile, Status
from tablehost.games.nimble.rules.resources import Pool
from tablehost.games.nimble.rules.tables import MAX_WOUNDS
from tablehost.games.nimble.rules.traits import ResistWounds
from tablehost.kit import Act, State, replace
from tablehost.kit.creatures.model import Condition, ConditionInfo, Creature, slug

_UNTROUBLED = {"": Status(), **{tag: Status(frozenset({f"self:{tag}"})) for tag in ("fullhp", "bloodied")}}
_PROFILES: dict[int, tuple["Character", object, Profile]] = {}
"""A creature's is asked for many times in every command. The key is its sheet's identity."""
_PROFILES_KEPT = 4096


class Character(Creature, frozen=True, kw_only=True):
    """`marks` holds a hero's `wounds` and those `shrugged` off in this fight, the damage a boss has taken
    in its `last_stand`, and as `condition/boost` the size of what a condition does.
    """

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
    lent: dict[str, int] = {}  # noqa: RUF012
    """What its mana, hit dice or a counter held before a gain that is lost when the fight ends."""

    def held(self, counter: Pool) -> int:
        """A counter is stored only from the creature's first change after its rule came."""
        return min(self.counters.get(counter.id, counter.max * counter.starts_full), counter.max)

    @property
    def boosts(self) -> list[tuple[str, str, int]]:
        """Each condition that does something, what it does, and by how much."""
        found = ((*name.rpartition("/")[::2], amount) for name, amount in self.marks.items() if "/" in name)
        return [(id, boost, amount) for id, boost, amount in found if self.has(id)]

    def boost(self, *kinds: str) -> int:
        return sum(amount for _, boost, amount in self.boosts if boost in kinds) if self.marks else 0

    def boosted(self, name: str, rounds: int | None, boost: str, amount: int, *, adds: bool = False) -> Self:
        mark, after = f"{slug(name)}/{boost}", self.with_condition(name, rounds)
        earlier = self.marks.get(mark, 0) * (adds and self.has(slug(name)))
        return after if boost == "none" else after.marked(**{mark: earlier + amount})

    def without_boosts(self, *kinds: str) -> Self:
        spent = {id for id, boost, _ in self.boosts if boost in kinds}
        return (
            replace(self, conditions=tuple(c for c in self.conditions if c.id not in spent))
            if spent
            else self
        )

    def suffers(self, condition: Condition) -> bool:
        does = [boost for id, boost, _ in self.boosts if id == condition.id]
        return any(boost in HARMFUL_BOOSTS for boost in does) if does else not is_good(condition.name)

    def wounded(self, state: State, wounds: int) -> Self:
        """With more Wounds, less those that it shrugs off, or with fewer."""
        if self.kind != "hero" or not wounds:
            return self
        profile, before = self.profile(state), self.marks.get("shrugged", 0)
        spare = sum(profile.value(rule.first) for rule in profile.each(ResistWounds)) - before
        shrugged = max(0, min(wounds, spare))
        total = min(self.max_wounds, self.wounds + wounds - shrugged)
        return self.marked(wounds=total, shrugged=before + shrugged)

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
        if self.hp > 0 and not self.marks:
            return None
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
            return _UNTROUBLED[health]
        tags = self.all_conditions + [health] * bool(health)
        tags += ["wounded"] * bool(self.wounds)
        numbers = (
            *((f"self:{id}chargepool".lower(), held) for id, held in self.counters.items()),
            *((f"self:{id}dicepool".lower(), len(faces)) for id, faces in self.pools.items()),
            *((f"boost:{boost}", self.boost(boost)) for _, boost, _ in self.boosts),
            ("wounds", self.wounds),
        )
        return Status(frozenset(f"self:{tag}" for tag in tags), self.toggles, numbers)

    def profile(self, state: State) -> Profile:
        known = _PROFILES.get(id(sheet := state.get(SHEETS, self.id)))
        if known is None or known[0] is not self:
            if len(_PROFILES) >= _PROFILES_KEPT:
                _PROFILES.clear()
            known = _PROFILES[id(sheet)] = self, sheet, profile_in(state, self.id, self.status)
        return known[2]

    def with_pool(self, id: str, faces: tuple[int, ...]) -> Self:
        return replace(self, pools=self.pools | {id: faces})

    def hurt(self, act: Act, amount: int, *, crit: bool = False) -> Self:
        after = super().hurt(act, amount)
        through = amount - min(self.temp_hp, amount)
        if after.hp > 0 or not through or self.dead:
            return after
        if self.kind == "hero":
            wounds = 1 if self.hp > 0 else 3 if crit else 2
            if self.hp <= 0:
                profile = self.profile(act)
                wounds -= sum(profile.value(rule.while_dying) for rule in profile.each(ResistWounds))
            return after.wounded(act, max(wounds, 0))
        if self.kind == "solo" and self.hp == 0:
            return after.marked(last_stand=min(self.last_stand_hp, self.marks.get("last_stand", 0) + through))
        return after

    def beyond_hp(self, before: Self) -> str:
        if self.wounds != before.wounds:
            return f"Wounds {before.wounds} → {self.wounds}"
        old, new = (self.last_stand_hp - one.marks.get("last_stand", 0) for one in (before, self))
        return f"Last Stand {old} → {new}" if old != new else ""

    def healed(self, amount: int) -> Self:
        return self if self.kind == "hero" and self.dead else super().healed(amount)

    def settled(self) -> Self:
        creature = super().settled()
        return creature.marked(last_stand=0) if creature.hp > 0 and creature.marks else creature

    def removed(self, act: Act) -> None:
        for id in sheet_of(act, self.id).features:
            act.drop(FEATURES, id)
        act.drop(SHEETS, self.id)
