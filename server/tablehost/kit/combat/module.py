"""The turn order, as a module."""

from typing import Annotated, Literal

from msgspec import Meta

from tablehost.kit.combat import commands, turns, views
from tablehost.kit.common.settings import Settings
from tablehost.kit.creatures.commands import CREATURES_LEAVING, INITIATIVE_EDITED
from tablehost.kit.engine.module import Module
from tablehost.kit.sight import keeping


class TurnSettings(Settings, frozen=True):
    tracker_position: Annotated[
        Literal["top", "bottom", "left", "right"],
        Meta(title="Turn tracker", description="Which edge of the map the turn order sits on."),
    ] = "top"


MODULE = Module(
    "turns",
    needs=(keeping.MODULE,),
    collections=(
        turns.ORDER.shown_by(views.show_order),
        turns.COMBAT.shown_by(views.show_combat),
        turns.PROGRESS.unshown(),
    ),
    commands=(
        *(commands.Start, commands.Next, commands.Previous, commands.End),
        *(commands.Add, commands.Withdraw, commands.Group, commands.Move),
    ),
    settings=TurnSettings,
    listeners=(CREATURES_LEAVING.calls(turns.leave), INITIATIVE_EDITED.calls(turns.place_again)),
)
