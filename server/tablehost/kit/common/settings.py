"""A table's settings. A game subclasses them; titles and descriptions make the settings page."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from tablehost.kit.engine.act import Act
from tablehost.kit.engine.command import Command
from tablehost.kit.engine.module import Module
from tablehost.kit.engine.state import Single, State, Value
from tablehost.kit.engine.validation import parse
from tablehost.kit.engine.viewer import Viewer
from tablehost_protocol import Json, Rejected


class Settings(Value, frozen=True, forbid_unknown_fields=True):
    entered_dice: Annotated[
        Literal["everyone", "gm", "nobody"],
        Meta(title="Real dice", description="Who may type in faces from real dice. The card always says so."),
    ] = "everyone"
    spectator_chat: Annotated[
        bool, Meta(title="Spectators may chat", description="They can talk, but never roll or whisper.")
    ] = False
    auto_expand_rolls: Annotated[
        bool, Meta(title="Expand rolls", description="Open the breakdown of every roll without a click.")
    ] = False


SETTINGS = Single("settings", Settings, rewinds=False)


def show_settings(state: State, viewer: Viewer, settings: Settings) -> Json:
    """Settings are house rules, which everyone at the table may know."""
    return msgspec.structs.asdict(settings)


def require_entered_dice(state: State, who: Viewer) -> None:
    allowed = state.one(SETTINGS).entered_dice
    if allowed == "nobody" or (allowed == "gm" and not who.is_gm):
        raise Rejected("not_allowed", "This table does not take typed-in dice from you. Let the server roll.")


class ChangeSettings(Command, frozen=True):
    command = "settings.change"
    gm_only = True
    set: Json

    def run(self, act: Act) -> None:
        current = msgspec.to_builtins(act.one(SETTINGS))
        act.set(SETTINGS, parse({**current, **self.set}, act.game.settings, "setting"))
        act.log("Settings changed")


MODULE = Module("settings", commands=(ChangeSettings,), settings=Settings)
