"""Encoding a long value in a thread, without stopping the others.

One call into msgspec holds the interpreter's lock to its end, and so does any call on a `str`.
`bytes.join` lets go of it.
"""

from collections.abc import Callable, Iterable
from itertools import islice

import msgspec
from msgspec import Raw, Struct

RUN = 200
_GAP = b"\n"
"""JSON from msgspec has no line break of its own."""


def encode_in_steps(
    value: Struct, *lists: str, pace: Callable[[Iterable[object]], Iterable[object]] = iter
) -> bytes:
    """The same JSON as from one call. The fields in `lists` are encoded as `pace` hands out their items."""
    filled = [name for name in value.__struct_fields__ if name in lists and getattr(value, name)]
    outline = msgspec.structs.replace(value, **{name: [Raw(_GAP)] for name in filled})
    first, *rest = msgspec.json.encode(outline).split(_GAP)
    pieces = [first]
    for name, following in zip(filled, rest, strict=True):
        # With `map`, a whole run would be one call.
        pieces += *with_commas(msgspec.json.encode(item) for item in pace(getattr(value, name))), following
    return b"".join(pieces)


def with_commas(items: Iterable[bytes]) -> list[bytes]:
    """Pieces to join. They are few, since `join` looks at each before it lets go of the lock."""
    pieces: list[bytes] = []
    rest = iter(items)
    while run := b",".join(islice(rest, RUN)):
        pieces += b",", run
    return pieces[1:]
