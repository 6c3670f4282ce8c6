"""The turn order, as a module."""

from typing import Annotated, Literal

from msgspec import Meta

from tablehost.kit.combat import commands, order, record, turns, views
from tablehost.kit.common.settings import Settings
from tablehost.kit.creatures.commands import CREATURES_LEAVING, INITIATIVE_EDITED
from tablehost.kit.engine.command import COMMAND_RAN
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
        order.ORDER.shown_by(views.show_order),
        order.COMBAT.shown_by(views.show_combat),
        record.PROGRESS.unshown(),
    ),
    commands=(
        *(commands.Start, commands.Next, commands.Previous, commands.End),
        *(commands.Add, commands.Withdraw, commands.Group, commands.Move),
    ),
    settings=TurnSettings,
    listeners=(
        CREATURES_LEAVING.calls(turns.leave),
        INITIATIVE_EDITED.calls(turns.place_again),
        COMMAND_RAN.calls(turns.admit_arrivals),
    ),
)
