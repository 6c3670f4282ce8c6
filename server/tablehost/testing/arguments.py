"""Arguments that fit a command's types and little else, as a confused page or bot might send them."""

from random import Random
from typing import Any

from msgspec import inspect as types

from tablehost.testing.sim import Sim
from tablehost_protocol import Json

TEXTS = [
    "",
    " ",
    "Ann",
    "é" * 150,
    "<b>&\n",
    "2d6+1",
    "1d0",
    "d20 # x",
    "@strength",
    "1/0",
    "-3",
    "2026-02-30",
]
NUMBERS = [0, 1, 1, 2, 3, 5, 7, 20, -1, -7, 10**6]


class Arguments:
    """Most text is something that the table knows: an id from the collection a field is named after."""

    def __init__(self, sim: Sim, random: Random) -> None:
        self._sim, self._random = sim, random
        self._library = [entry["id"] for entry in sim.library(sim.gm)]
        self._accepted: dict[str, list[str]] = {}

    def of(self, kind: type) -> Json:
        return dict(self._value(types.type_info(kind), "", 0))

    def accepted(self, args: Json) -> None:
        """Remembers values that got through, such as those of offers, to try them elsewhere."""
        for field, value in args.items():
            for text in value if isinstance(value, list) else [value]:
                if isinstance(text, str):
                    self._accepted.setdefault(field, []).append(text)

    def _text(self, field: str) -> str:
        rows, random = self._sim.state.rows, self._random
        stem = {"target": "creature", "ally": "creature", "action": "feature", "hero": "heroe"}
        name = field.removesuffix("s")
        pools = [list(rows.get(f"{stem.get(name, name)}s", ()))] * 6 + [
            self._accepted.get(field, [])[-20:]
        ] * 3
        pools += [self._library] * (8 if field == "entry" else 1)
        pools += [TEXTS, list(random.choice(list(rows.values())))]
        return random.choice(random.choice([pool for pool in pools if pool]))

    def _value(self, kind: types.Type, field: str, depth: int) -> Any:
        random = self._random

        def inner(kind: types.Type, name: str = field) -> Any:
            return self._value(kind, name, depth + 1)

        count = random.choice([0, 1, 1, 1, 2, 3]) if depth < 5 else 0
        match kind:
            case types.Metadata():
                return inner(kind.type)
            case types.UnionType():
                return inner(random.choice(kind.types))
            case types.StructType():
                wanted = [f for f in kind.fields if f.required or (count and random.random() < 0.3)]
                tag = {kind.tag_field: kind.tag} if kind.tag_field else {}
                return tag | {f.encode_name: inner(f.type, f.name) for f in wanted}
            case types.TupleType():
                return [inner(item) for item in kind.item_types]
            case types.CollectionType():
                return [inner(kind.item_type) for _ in range(count)]
            case types.DictType():
                return {str(inner(kind.key_type)): inner(kind.value_type) for _ in range(count)}
            case types.LiteralType():
                return random.choice(kind.values)
            case types.IntType() | types.FloatType():
                return random.choice([*NUMBERS, *(edge for edge in (kind.ge, kind.le) if edge is not None)])
            case types.BoolType():
                return random.random() < 0.5
            case types.NoneType():
                return None
            case types.StrType():
                return self._text(field)
        return random.choice([None, True, [], {}, random.choice(NUMBERS), self._text(field)])
