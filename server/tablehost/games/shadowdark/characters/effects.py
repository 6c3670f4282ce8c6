"""Adding up what talents and magic do."""

import re
from collections.abc import Collection, Iterable
from itertools import chain

from tablehost.games.shadowdark.characters.content import Carried, Character, Effect, Item
from tablehost.games.shadowdark.sheet import STAT_NAMES, STATS, Stat, modifier_of
from tablehost.kit import Rejected
from tablehost.kit.creatures.model import slug
from tablehost.kit.dice.formula import constant

_ORDER = {"add": 0, "times": 1, "set": 2, "cap": 3}
_VARIABLE = re.compile(r"@bonus\.(\w+)")


def names_of(item: Item) -> list[str]:
    """What an effect may call it."""
    return list(dict.fromkeys(slug(name) for name in (item.name, item.base, *item.properties) if name))


class Tally:
    """`using` names the situational talents and gear that count in this roll."""

    def __init__(self, made: Character, pack: Iterable[Carried], using: Collection[str] = ()) -> None:
        talents = (one for one in made.talents if not one.situational or one.name in using)
        self._using = using
        items = (self._effects_of(one.item) for one in pack if one.counts)
        self._by_key: dict[str, list[Effect]] = {}
        for effect in chain(*(one.effects for one in talents), *items):
            self._by_key.setdefault(effect.key, []).append(effect)
        self._references = {"level": made.level} | dict.fromkeys(STAT_NAMES.values(), 0)
        self.scores: dict[Stat, int] = {
            stat: min(max(self.of(f"score.{stat}", start=made.scores.get(stat, 10)), 1), 30) for stat in STATS
        }
        self._references |= {STAT_NAMES[stat]: modifier_of(score) for stat, score in self.scores.items()}

    def _effects_of(self, item: Item) -> tuple[Effect, ...]:
        return item.effects + item.situational * (item.name in self._using)

    def modifier(self, stat: Stat | None) -> int:
        return modifier_of(self.scores[stat]) if stat else 0

    def of(self, *keys: str, start: int = 0, own: Iterable[Effect] = ()) -> int:
        found = [*own, *(effect for key in keys for effect in self._by_key.get(key, ()))]
        total = start
        for effect in sorted(found, key=lambda effect: _ORDER[effect.mode]):
            value = self.value(effect.value)
            total = {"add": total + value, "times": total * value, "set": value, "cap": min(total, value)}[
                effect.mode
            ]
        return min(max(total, -99), 99)

    def of_weapon(self, what: str, item: Item, *, ranged: bool, start: int = 0) -> int:
        heads = (f"attack.{what}", f"{'ranged' if ranged else 'melee'}.{what}")
        own = (
            effect for effect in self._effects_of(item) if effect.key in (f"{head}.this" for head in heads)
        )
        return self.of(
            *(f"{head}.{name}" for head in heads for name in ("all", *names_of(item))), start=start, own=own
        )

    def texts(self, key: str) -> list[str]:
        return [effect.value for effect in self._by_key.get(key, ())]

    def value(self, formula: str) -> int:
        """A formula that cannot be worked out counts for nothing. An import has named it."""

        def variable(name: re.Match[str]) -> str:
            return str(
                sum(int(text) for text in self.texts(f"bonus.{name[1]}") if re.fullmatch(r"\d{1,2}", text))
            )

        try:
            return constant(_VARIABLE.sub(variable, formula), self._references)
        except Rejected:
            return 0
