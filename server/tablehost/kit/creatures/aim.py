"""Targeting: each member's chosen creatures, picked by hand or with an area template."""

from math import floor
from typing import TypedDict

from tablehost.kit.common.roster import MEMBERS
from tablehost.kit.creatures.commands import Ids
from tablehost.kit.creatures.eyes import in_view, last_seen
from tablehost.kit.creatures.model import TOKENS_BY_SCENE
from tablehost.kit.creatures.tokens import size_of, token_visible
from tablehost.kit.creatures.visibility import require_seen, sees
from tablehost.kit.engine.act import Act
from tablehost.kit.engine.command import Command
from tablehost.kit.engine.state import Collection, Entity, State
from tablehost.kit.engine.viewer import Viewer
from tablehost.kit.map.geometry import Area, footprint
from tablehost.kit.map.model import SCENES, STAGE, find_scene
from tablehost_protocol import Json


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
                for token in act.find(TOKENS_BY_SCENE, area.scene)
                if token_visible(act, act.who, token)
                and any(map(area.holds, footprint(token.at, size_of(act, token.creature))))
            )
        aim = Aim(act.who.id, tuple(dict.fromkeys(ids)), area)
        if ids or area:
            act.put(AIMS, aim)
        else:
            act.drop(AIMS, aim.id)
        return {"creatures": aim.creatures}


class AimView(TypedDict):
    id: str
    creatures: list[str]
    area: Area | None


def show_aim(state: State, viewer: Viewer, aim: Aim) -> AimView | None:
    creatures = [id for id in aim.creatures if sees(state, viewer, id)]
    area = aim.area if aim.area and (viewer.is_gm or state.one(STAGE).scene == aim.area.scene) else None
    scene = state.get(SCENES, state.one(STAGE).scene or "")
    if (
        scene
        and scene.sight
        and not viewer.is_gm
        and (who := state.get(MEMBERS, aim.id))
        and who.role == "gm"
    ):
        creatures = [id for id in creatures if not last_seen(state, id)]
        if area and not in_view(state, scene.id, (floor(area.at[0]), floor(area.at[1])), 1, viewer):
            area = None
    return {"id": aim.id, "creatures": creatures, "area": area} if creatures or area else None
