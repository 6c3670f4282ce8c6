"""What a command's dice give it. `kit.dice` does the rolling."""

from collections.abc import Mapping
from random import SystemRandom
from typing import NotRequired, Protocol, TypedDict

from tablehost.kit.engine.state import Value

_RANDOM = SystemRandom()


def roll_fairly(sides: int) -> int:
    return _RANDOM.randrange(sides) + 1


class DieView(TypedDict):
    sides: int
    face: int
    primary: bool
    dropped: bool
    tens: NotRequired[bool]
    mark: NotRequired[str]


class Die(Value, frozen=True):
    sides: int
    face: int
    term: int = 0
    """The index of the formula's term that it adds to."""
    primary: bool = False
    dropped: bool = False
    tens: bool = False
    entered: bool = False
    mark: str = ""
    """Why it is there or how it was changed, such as `exploded`."""

    @property
    def value(self) -> int:
        return 0 if self.dropped else self.face * (10 if self.tens else 1)

    def shown(self) -> DieView:
        shown: DieView = {
            "sides": self.sides,
            "face": self.face,
            "primary": self.primary,
            "dropped": self.dropped,
        }
        if self.tens:
            shown["tens"] = True
        if self.mark:
            shown["mark"] = self.mark
        return shown


class Roll(Value, frozen=True):
    total: int
    dice: tuple[Die, ...]


class Roller(Protocol):
    def die(self, sides: int, term: int = 0, mark: str = "") -> Die: ...

    def roll(
        self, formula: str, references: Mapping[str, int] | None = None, *, advantage: int = 0, times: int = 1
    ) -> Roll: ...
