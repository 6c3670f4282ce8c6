"""Passing entities to another process."""

import io
import pickle
from typing import IO, Any

from msgspec import NODEFAULT, Struct
from msgspec.structs import asdict


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        # msgspec knows a default by its identity, so a copy of one would be written into logs and files.
        if not isinstance(value, Struct):
            return NotImplemented
        kind = type(value)
        defaults = dict(
            zip(reversed(kind.__struct_fields__), reversed(kind.__struct_defaults__), strict=False)
        )
        given = {name: one for name, one in asdict(value).items() if one is not defaults.get(name, NODEFAULT)}
        return _made, (kind, given)


def _made(kind: type[Struct], fields: dict[str, Any]) -> Struct:
    return kind(**fields)


def pickle_into(file: IO[bytes], value: object) -> None:
    """Long bytes go into the file without a copy."""
    _Pickler(file).dump(value)


def pickled(value: object) -> bytes:
    pickle_into(out := io.BytesIO(), value)
    return out.getvalue()
