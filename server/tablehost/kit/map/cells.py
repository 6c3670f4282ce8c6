"""A set of squares, for fog, light, sight and walking."""

from __future__ import annotations

import math
import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

Square = tuple[int, int]
STRIDE = 256
"""Bits a row. It is more than any scene has columns, so that a step east never wraps around."""


class Cells:
    """One integer with a bit for each square, which makes a whole set as quick to handle as one square."""

    __slots__ = ("_bytes", "bits")

    def __init__(self, bits: int = 0) -> None:
        self.bits = bits
        self._bytes: bytes | None = None

    @staticmethod
    def of(squares: Iterable[Square]) -> Cells:
        rows: dict[int, int] = {}
        for x, y in squares:
            if 0 <= x < STRIDE and 0 <= y < STRIDE:
                rows[y] = rows.get(y, 0) | 1 << x
        return Cells(sum(row << y * STRIDE for y, row in rows.items()))

    @staticmethod
    def union(sets: Iterable[Cells]) -> Cells:
        bits = 0
        for cells in sets:
            bits |= cells.bits
        return Cells(bits)

    @staticmethod
    def box(left: int, top: int, right: int, bottom: int) -> Cells:
        """Up to `right` and `bottom`, and without them."""
        left, top = max(left, 0), max(top, 0)
        row = ((1 << max(min(right, STRIDE) - left, 0)) - 1 << left).to_bytes(STRIDE // 8, "little")
        return Cells(int.from_bytes(row * (bottom - top), "little") << top * STRIDE)

    @staticmethod
    @lru_cache(64)
    def disc(centre: Square, radius: float) -> Cells:
        """The squares that are no further from one than that, as the crow flies."""
        (x, y), far = centre, int(radius)
        halves = ((y + dy, int(math.sqrt(radius * radius - dy * dy) + 1e-9)) for dy in range(-far, far + 1))
        rows = (Cells.box(x - half, row, x + half + 1, row + 1) for row, half in halves if 0 <= row < STRIDE)
        return Cells.union(rows)

    @staticmethod
    @lru_cache(64)
    def from_rows(rows: Sequence[str]) -> Cells:
        """From a hexadecimal number for each row, as fog is stored and sent."""
        data = b"".join(int(row, 16).to_bytes(STRIDE // 8, "little") for row in rows)
        return Cells(int.from_bytes(data, "little"))

    @staticmethod
    @lru_cache(256)
    def unpacked(data: bytes) -> Cells:
        return Cells(int.from_bytes(zlib.decompress(data), "little") if data else 0)

    @property
    def packed(self) -> bytes:
        return zlib.compress(self.as_bytes(), 1) if self.bits else b""

    def as_bytes(self) -> bytes:
        if self._bytes is None:
            self._bytes = self.bits.to_bytes((self.bits.bit_length() + 7) // 8, "little")
        return self._bytes

    def row(self, y: int) -> int:
        return int.from_bytes(self.as_bytes()[y * STRIDE // 8 : (y + 1) * STRIDE // 8], "little")

    def rows(self, count: int) -> tuple[str, ...]:
        return tuple(f"{self.row(y):x}" for y in range(count))

    def runs(self) -> Iterator[tuple[int, int, int]]:
        """Each unbroken stretch of a row: its y, its first x, and the x after its last."""
        for y in range(self.bits.bit_length() // STRIDE + 1):
            row = self.row(y)
            while row:
                lowest = row & -row
                rest = row + lowest
                yield y, lowest.bit_length() - 1, (rest & -rest).bit_length() - 1
                row &= rest

    def touches(self, at: Square, size: int = 1) -> bool:
        """Whether one of a token's squares is in the set."""
        if size == 1:
            return at in self
        return any((at[0] + dx, at[1] + dy) in self for dx in range(size) for dy in range(size))

    def corners(self, size: int) -> Cells:
        """The places of all tokens of that size which lie wholly in the set."""
        bits = self.bits
        for shift in (1, STRIDE):
            for _ in range(size - 1):
                bits &= bits >> shift
        return Cells(bits)

    def nearest(self, to: Square) -> Square | None:
        """A diagonal counts as one step, and among equals the straighter way wins."""
        if not self.bits or to in self:
            return to if self.bits else None
        x, y = to
        windows = (self & Cells.box(x - r, y - r, x + r + 1, y + r + 1) for r in range(1, 4 * STRIDE))
        ring = next(filter(None, windows))
        return min(
            ring, key=lambda at: (abs(at[0] - x) + abs(at[1] - y), abs(at[0] - x) < abs(at[1] - y), at)
        )

    def __contains__(self, square: Square) -> bool:
        x, y = square
        data, index = self._bytes or self.as_bytes(), (y * STRIDE + x) >> 3
        return 0 <= x < STRIDE and 0 <= index < len(data) and bool(data[index] >> (x & 7) & 1)

    def __iter__(self) -> Iterator[Square]:
        return ((x, y) for y, first, end in self.runs() for x in range(first, end))

    def __bool__(self) -> bool:
        return bool(self.bits)

    def __or__(self, other: Cells) -> Cells:
        return Cells(self.bits | other.bits)

    def __and__(self, other: Cells) -> Cells:
        return Cells(self.bits & other.bits)

    def __sub__(self, other: Cells) -> Cells:
        return Cells(self.bits ^ self.bits & other.bits)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Cells) and self.bits == other.bits

    def __hash__(self) -> int:
        return hash(self.bits)
