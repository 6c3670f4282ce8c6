"""Commands, and the offers that viewers get for them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Any, ClassVar, TypeVar

import msgspec
from msgspec import Meta, Struct

from tablehost.kit.state import State
from tablehost.kit.viewer import Viewer
from tablehost_protocol import Json, Rejected

if TYPE_CHECKING:
    from tablehost.kit.act import Act

T = TypeVar("T")
Name = Annotated[str, Meta(min_length=1)]
"""A typed name; pass it through `Act.name`."""
Amount = Annotated[int, Meta(ge=0, le=1_000_000)]
Signed = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]


class Command(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A command's fields are its arguments. `faces` and `expect` are handled for every command."""

    command: ClassVar[str]
    """The name on the wire."""
    gm_only: ClassVar[bool] = False
    for_spectators: ClassVar[bool] = False

    def check(self, state: State, who: Viewer) -> None:
        """Raise `Rejected` unless `who` may send this now. It decides offers too, so a button never lies."""

    def step(self, state: State, who: Viewer) -> str | int | None:
        """For a command that advances something: where that thing stands. Offers carry it as `expect`."""
        return None

    def run(self, act: Act) -> Json | None:
        """Make the change, and return the result for the sender. It may still refuse."""
        raise NotImplementedError

    def authorize(self, state: State, who: Viewer, expect: object = None) -> None:
        if self.gm_only:
            who.require_gm()
        elif not (who.is_gm or self.for_spectators or who.plays):
            raise Rejected("not_allowed", "Spectators can only watch. Ask the GM for a player's invite.")
        if expect is not None and expect != self.step(state, who):
            raise Rejected("stale", "That already happened: someone was quicker, or it was sent twice.")
        self.check(state, who)


class Offer(Struct, omit_defaults=True):
    """A command that a viewer may send as it stands."""

    label: str
    name: str
    args: Json
    act_for: bool = False
    """It belongs to a player; a GM's page tucks it away."""


def offers(state: State, who: Viewer, *candidates: tuple[str, Command], act_for: bool = False) -> list[Offer]:
    """The labelled commands that `who` may send now."""
    found = []
    for label, command in candidates:
        if not who.is_gm and (command.gm_only or not who.plays):
            continue
        try:
            command.check(state, who)
        except Rejected:
            continue
        args = msgspec.to_builtins(command)
        if (step := command.step(state, who)) is not None:
            args["expect"] = step
        found.append(Offer(label, command.command, args, act_for))
    return found


def parse(data: object, kind: type[T], what: str) -> T:
    """Check data from a client against a type, with a refusal that names the wrong field."""
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        raise Rejected("bad_request", f"Bad {what}: {str(error).replace('$.', '')}.") from None


def given(struct: Struct) -> dict[str, Any]:
    """The fields that are not `UNSET`, for commands that change only what they name."""
    return {
        name: value for name, value in msgspec.structs.asdict(struct).items() if value is not msgspec.UNSET
    }
