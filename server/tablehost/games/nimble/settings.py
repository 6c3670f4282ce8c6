"""Nimble's house rules."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from tablehost.kit import Rejected, Single, State, Viewer, Words, joined, msg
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


def heed(state: State, who: Viewer, warnings: Sequence[Words], *, confirmed: bool) -> None:
    """A warning stops a player until they confirm, or for good at a strict table. It never stops a GM."""
    if not warnings or who.is_gm:
        return
    said = list(map(str, warnings))
    if state.one(SETTINGS).strict_costs:
        raise Rejected("not_allowed", joined(warnings), warnings=said)
    if not confirmed:
        raise Rejected("confirm", joined([*warnings, msg("Confirm to go on.")]), warnings=said)


def must_weigh(state: State, who: Viewer, *, confirmed: bool) -> bool:
    """Whether `heed` could refuse. If not, an offer need not depend on the costs at all."""
    return not who.is_gm and (not confirmed or state.one(SETTINGS).strict_costs)
