"""Walls, light and lines of sight, as a module."""

from typing import Annotated

from msgspec import Meta

from tablehost.kit.common.settings import Settings
from tablehost.kit.creatures.commands import CREATURES_LEAVING
from tablehost.kit.creatures.eyes import EYES, GLIMPSES, LAST_SEEN
from tablehost.kit.creatures.tokens import MoveTokens
from tablehost.kit.engine.command import COMMAND_RAN
from tablehost.kit.engine.module import Module
from tablehost.kit.map import building, ground, ground_views
from tablehost.kit.sight import doors, keeping, revealing, senses, walking, watching


class SightSettings(Settings, frozen=True):
    shared_sight: Annotated[
        bool,
        Meta(
            title="Shared sight",
            description="Players see the creatures that anyone in the party sees.",
        ),
    ] = True


MODULE = Module(
    "lines of sight",
    needs=(keeping.MODULE, building.MODULE),
    collections=(
        ground.EXPLORED.unshown(),
        ground.PATCHES.shown_by(ground_views.show_patch),
        EYES.shown_by(watching.show_eye),
        GLIMPSES.unshown(),
        LAST_SEEN.unshown(),
        doors.DOORS.shown_by(doors.show_door),
        senses.SENSES.shown_by(senses.show_senses),
    ),
    commands=(walking.Walk, doors.SetDoor, senses.SetSenses, revealing.RevealRoom, revealing.ForgetRoom),
    queries=(walking.FindPath, revealing.LookThrough),
    settings=SightSettings,
    listeners=(COMMAND_RAN.calls(watching.keep_watch), CREATURES_LEAVING.calls(senses.drop_senses)),
    after=(watching.watch_the_creatures,),
    replaces=(MoveTokens,),
)
