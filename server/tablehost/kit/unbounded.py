"""Reading a stored value whatever bounds its type declares.

Bounds are for what clients send. A rule may compute a number past one, and a later release may tighten
one, and neither may make a log unreadable.
"""

from typing import Any

import msgspec
from msgspec import inspect as types

_SHAPES: dict[type, tuple[type[types.Type], ...]] = {
    dict: (types.StructType, types.DictType),
    list: (types.CollectionType, types.TupleType),
}


def unbounded(value: Any, kind: types.Type) -> Any:
    """JSON as the structs and tuples that `kind` describes, with every number and text as it is."""
    match kind:
        case types.Metadata():
            return unbounded(value, kind.type)
        case types.UnionType():
            fitting = (one for one in kind.types if _fits(value, one))
            return unbounded(value, next(fitting, types.AnyType()))
        case types.StructType():
            given = (field for field in kind.fields if field.encode_name in value)
            return kind.cls(
                **{field.name: unbounded(value[field.encode_name], field.type) for field in given}
            )
        case types.DictType():
            key = int if isinstance(kind.key_type, types.IntType) else str
            return {key(name): unbounded(item, kind.value_type) for name, item in value.items()}
        case types.TupleType():
            return tuple(map(unbounded, value, kind.item_types))
        case types.CollectionType():
            build = {types.VarTupleType: tuple, types.FrozenSetType: frozenset}.get(type(kind), list)
            return build(unbounded(item, kind.item_type) for item in value)
        case types.BytesType():
            return msgspec.convert(value, bytes)
    return value


def _fits(value: Any, kind: types.Type) -> bool:
    if isinstance(kind, types.Metadata):
        return _fits(value, kind.type)
    if not isinstance(kind, _SHAPES.get(type(value), ())):
        return False
    return not isinstance(kind, types.StructType) or value.get(kind.tag_field) == kind.tag
