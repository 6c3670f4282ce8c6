"""Nimble's house rules."""

from typing import Annotated

from msgspec import Meta

from tablehost.kit import Rejected, Single, State, Viewer
from tablehost.kit.combat.module import TurnSettings


class NimbleSettings(TurnSettings, frozen=True):
    strict_costs: Annotated[
        bool,
        Meta(
            title="Enforce turns and costs",
            description="Refuse a player who acts out of turn or lacks the actions, mana or uses. "
            "Otherwise they are warned and may go on.",
        ),
    ] = False
    require_targets: Annotated[
        bool, Meta(title="Require targets", description="In a fight, a player's attack must name a target.")
    ] = False


SETTINGS = Single("settings", NimbleSettings, rewinds=False)


def heed(state: State, who: Viewer, warnings: list[str], *, confirmed: bool) -> None:
    """A warning stops a player until they confirm, or for good at a strict table. It never stops a GM."""
    if not warnings or who.is_gm:
        return
    if state.one(SETTINGS).strict_costs:
        raise Rejected("not_allowed", " ".join(warnings), warnings=warnings)
    if not confirmed:
        raise Rejected("confirm", " ".join([*warnings, "Confirm to go on."]), warnings=warnings)


def must_weigh(state: State, who: Viewer, *, confirmed: bool) -> bool:
    """Whether `heed` could refuse. If not, an offer need not depend on the costs at all."""
    return not who.is_gm and (not confirmed or state.one(SETTINGS).strict_costs)
