"""Tablehost's own files as typed values, after people and other programs have saved them again."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from tablehost.kit.files import Loose, bad_file

T = TypeVar("T")
_shape_of: Callable[[Any], inspect.Type] = cache(inspect.type_info)


def typed(source: Loose, kind: type[T]) -> T:
    """Nulls count as missing, unknown keys are passed over, and numbers and text stand in for each other."""
    try:
        return msgspec.convert(_tidied(source.value, _shape_of(kind)), kind, strict=False)
    except msgspec.ValidationError as error:
        cause, _, place = str(error).partition(" - at `$")
        path = (source.path + place.rstrip("`")).lstrip(".")
        raise bad_file(f"At {path or 'the top'}: {cause[0].lower()}{cause[1:].replace('`', '')}.") from None


def _tidied(value: Any, shape: inspect.Type) -> Any:
    match shape, value:
        case inspect.Metadata(), _:
            return _tidied(value, shape.type)
        case inspect.UnionType(), _:
            return _tidied(value, shape.types[0])
        case inspect.StructType(), dict():
            known = ((field.encode_name, field.type) for field in shape.fields)
            return {name: _tidied(value[name], inner) for name, inner in known if value.get(name) is not None}
        case inspect.DictType(), dict():
            return {key: _tidied(item, shape.value_type) for key, item in value.items() if item is not None}
        case inspect.VarTupleType(), list():
            return [_tidied(item, shape.item_type) for item in value if item is not None]
        case inspect.AnyType(), list():
            return [_tidied(item, shape) for item in value if item is not None]
        case inspect.AnyType(), dict():
            return {key: _tidied(item, shape) for key, item in value.items() if item is not None}
        case inspect.StrType(), int() | float() if not isinstance(value, bool):
            return f"{value:.15g}"
    return value
