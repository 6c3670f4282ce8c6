"""Targeting: each member's chosen creatures, picked by hand or with an area template."""

import math
from typing import Annotated, Literal

from msgspec import Meta

from tablehost.kit.act import Act
from tablehost.kit.command import Command
from tablehost.kit.creatures.commands import Ids
from tablehost.kit.creatures.sight import require_seen, sees
from tablehost.kit.map.model import MAX_CELLS, STAGE, TOKENS, footprint
from tablehost.kit.map.tokens import find_scene, size_of, token_visible
from tablehost.kit.state import Collection, Entity, State, Value
from tablehost.kit.viewer import Viewer
from tablehost_protocol import Json

Along = Annotated[float, Meta(ge=-MAX_CELLS, le=2 * MAX_CELLS)]
_SLACK = 1e-6


class Area(Value, frozen=True):
    """A circle or square around `at` that reaches to `to`, or a cone or line from `at` to `to`."""

    scene: str
    shape: Literal["circle", "square", "cone", "line"]
    at: tuple[Along, Along]
    to: tuple[Along, Along]

    def holds(self, cell: tuple[int, int]) -> bool:
        """A cell is inside if its centre is. A cone is as wide as it is long, and spares its origin."""
        x, y = cell[0] + 0.5 - self.at[0], cell[1] + 0.5 - self.at[1]
        dx, dy = self.to[0] - self.at[0], self.to[1] - self.at[1]
        length = math.hypot(dx, dy)
        if self.shape == "circle":
            return math.hypot(x, y) <= length + _SLACK
        if self.shape == "square":
            return max(abs(x), abs(y)) <= max(abs(dx), abs(dy)) + _SLACK
        along, across = (x * dx + y * dy) / (length or 1), abs(x * dy - y * dx) / (length or 1)
        return (
            _SLACK < along <= length + _SLACK
            and across <= (along / 2 if self.shape == "cone" else 0.5) + _SLACK
        )


class Aim(Entity, frozen=True):
    """Its id is the member's."""

    creatures: tuple[str, ...]
    area: Area | None = None


AIMS = Collection("aims", Aim)


class SetAim(Command, frozen=True):
    command = "aim.set"
    creatures: Ids = ()
    area: Area | None = None

    def run(self, act: Act) -> Json:
        ids = [require_seen(act, act.who, id).id for id in self.creatures]
        if area := self.area:
            find_scene(act, act.who, area.scene)
            ids += sorted(
                token.creature
                for token in act.all(TOKENS)
                if token.scene == area.scene
                and token_visible(act, act.who, token)
                and any(map(area.holds, footprint(token.at, size_of(act, token.creature))))
            )
        aim = Aim(act.who.id, tuple(dict.fromkeys(ids)), area)
        if ids or area:
            act.put(AIMS, aim)
        else:
            act.drop(AIMS, aim.id)
        return {"creatures": aim.creatures}


def show_aim(state: State, viewer: Viewer, aim: Aim) -> Json | None:
    creatures = [id for id in aim.creatures if sees(state, viewer, id)]
    area = aim.area if aim.area and (viewer.is_gm or state.one(STAGE).scene == aim.area.scene) else None
    return {"id": aim.id, "creatures": creatures, "area": area} if creatures or area else None
