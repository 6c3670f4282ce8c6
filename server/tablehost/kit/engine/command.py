"""Commands, queries, and the offers that viewers get."""

from typing import Annotated, Any, ClassVar

import msgspec
from msgspec import Meta, Struct

from tablehost.kit.engine.act import Act, Occasion
from tablehost.kit.engine.catalogs import in_language
from tablehost.kit.engine.state import State
from tablehost.kit.engine.viewer import Viewer
from tablehost_protocol import Json, Message, Rejected, Words
from tablehost_protocol.words import as_message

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
    repairs: ClassVar[bool] = False
    """A GM may send it to a table that is full."""
    heavy: ClassVar[bool] = False
    """It can take long at a table of any size, so it is decided in a thread."""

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


COMMAND_RAN = Occasion[None]("a command has run, and the modules have yet to settle what it wrote")


class Request(Struct):
    """A command with the arguments that every command takes."""

    command: Command
    faces: tuple[int, ...] = ()
    expect: object = None


class Query(Struct, frozen=True, forbid_unknown_fields=True):
    """A question that changes nothing, such as a preview. Whatever it writes to its `act` is thrown away."""

    query: ClassVar[str]

    def answer(self, act: Act) -> object:
        """Return only what `act.who` may see."""
        raise NotImplementedError


class _Worded(Struct, kw_only=True, omit_defaults=True):
    words: Message | None = None
    """The label as a key with values. Without it, the label is its own key."""


class Offer(_Worded):
    """A command that a viewer may send as it stands."""

    label: str
    name: str
    args: Json
    act_for: bool = False
    """It belongs to a player; a GM's page tucks it away."""


def offers(
    state: State, who: Viewer, *candidates: tuple[Words, Command], act_for: bool = False, language: str = "en"
) -> list[Offer]:
    """The labelled commands that `who` may send now. `language` is the game's."""
    found = []
    for label, command in candidates:
        if command.gm_only and not who.is_gm:
            continue
        try:
            command.check(state, who)
        except Rejected:
            continue
        # Asked last, so that spectators share a view with the players who were refused.
        if not (who.is_gm or who.plays):
            continue
        args = msgspec.to_builtins(command)
        if (step := command.step(state, who)) is not None:
            args["expect"] = step
        said = str(label) if language == "en" else in_language(language, label)
        words = None if said == label else as_message(label)
        found.append(Offer(said, command.command, args, act_for, words=words))
    return found


def given(struct: Struct) -> dict[str, Any]:
    """The fields that are not `UNSET`, for commands that change only what they name."""
    return {
        name: value for name, value in msgspec.structs.asdict(struct).items() if value is not msgspec.UNSET
    }
