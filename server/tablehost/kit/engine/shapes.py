"""The one walk over JSON alongside the type that it is meant to have."""

from collections.abc import Callable
from functools import cache
from typing import Any

import msgspec
from msgspec import inspect as types

Shape = types.Type
shape_of: Callable[[Any], Shape] = cache(types.type_info)

_SCALARS = (types.IntType, types.FloatType, types.BoolType, types.LiteralType)
_CONTAINERS: dict[type, tuple[type[Shape], ...]] = {
    dict: (types.StructType, types.DictType),
    list: (types.CollectionType, types.TupleType),
}


def bare(shape: Shape) -> Shape:
    """Without its title and description."""
    return shape.type if isinstance(shape, types.Metadata) else shape


def rebuilt(value: Any, shape: Shape, finish: Callable[[Any, Shape], Any]) -> Any:
    """`finish` gets each part with its shape, innermost first. Keys that a struct lacks are left out."""
    match shape := bare(shape), value:
        case types.UnionType(types=choices), _:
            fitting = (one for one in choices if _fits(value, one))
            return rebuilt(value, next(fitting, choices[0]), finish)
        case types.StructType(fields=fields), dict():
            known = {field.encode_name: field.type for field in fields}
            value = {key: rebuilt(item, known[key], finish) for key, item in value.items() if key in known}
        case types.DictType(value_type=inner), dict():
            value = {key: rebuilt(item, inner, finish) for key, item in value.items()}
        case types.TupleType(item_types=inners), list() if len(value) == len(inners):
            value = [rebuilt(item, inner, finish) for item, inner in zip(value, inners, strict=True)]
        case types.CollectionType(item_type=inner), list():
            value = [rebuilt(item, inner, finish) for item in value]
        case types.AnyType(), dict():
            value = {key: rebuilt(item, shape, finish) for key, item in value.items()}
        case types.AnyType(), list():
            value = [rebuilt(item, shape, finish) for item in value]
    return finish(value, shape)


def _fits(value: Any, shape: Shape) -> bool:
    shape = bare(shape)
    if value is None:
        return isinstance(shape, types.NoneType)
    if type(value) not in _CONTAINERS:
        is_text = isinstance(shape, types.StrType | types.BytesType)
        return is_text if isinstance(value, str) else isinstance(shape, _SCALARS)
    if isinstance(shape, types.StructType) and isinstance(value, dict):
        return bool(value.get(shape.tag_field, shape.tag) == shape.tag)
    return isinstance(shape, _CONTAINERS[type(value)])


def unbounded(value: Any, kind: Shape) -> Any:
    """Stored JSON as the structs and tuples that `kind` describes, whatever bounds it declares.

    Bounds are for what clients send. A rule may compute a number past one, and a later release may tighten
    one, and neither may make a log unreadable.
    """
    return rebuilt(value, kind, _built)


def _built(value: Any, shape: Shape) -> Any:
    match shape:
        case _ if value is None:
            return None
        case types.StructType(cls=struct, fields=fields):
            return struct(**{f.name: value[f.encode_name] for f in fields if f.encode_name in value})
        case types.DictType(key_type=types.IntType()):
            return {int(key): item for key, item in value.items()}
        case types.TupleType() | types.VarTupleType():
            return tuple(value)
        case types.FrozenSetType():
            return frozenset(value)
        case types.BytesType():
            return msgspec.convert(value, bytes)
    return value
