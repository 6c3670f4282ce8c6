"""A GM's say in what the party has seen."""

import math
from typing import TypedDict

from tablehost.kit.creatures.model import CREATURES, TOKENS
from tablehost.kit.engine.act import Act
from tablehost.kit.engine.command import Query
from tablehost.kit.map.geometry import Point, Rings, rings_of
from tablehost.kit.map.model import SCENES, STAGE, Scene, clamp
from tablehost.kit.map.scenes import AboutScene, paint_fog
from tablehost.kit.sight.doors import DOORS, DOORS_BY_SCENE, remember_doors
from tablehost.kit.sight.senses import can_see
from tablehost.kit.sight.watching import forget_everything, look_around
from tablehost_protocol import Json, msg


class RevealRoom(AboutScene, frozen=True):
    """The room around `at`, or without it the whole scene. On a scene without sight it lifts the fog."""

    command = "room.reveal"
    at: Point | None = None

    def run(self, act: Act) -> Json | None:
        scene = act.need(SCENES, self.scene, "scene")
        act.log(msg("Revealed ground on {scene}", scene=scene.name))
        return _change(act, scene, self.at, reveal=True)


class ForgetRoom(RevealRoom, frozen=True):
    """What the party has in view stays. On a scene without sight it paints fog."""

    command = "room.forget"

    def run(self, act: Act) -> Json | None:
        scene = act.need(SCENES, self.scene, "scene")
        act.log(msg("Covered ground on {scene}", scene=scene.name))
        result = _change(act, scene, self.at, reveal=False)
        if scene.sight and act.one(STAGE).scene == scene.id:
            look_around(act, scene, afresh=True)
        return result


def _change(act: Act, scene: Scene, at: Point | None, *, reveal: bool) -> Json | None:
    import shapely

    from tablehost.kit.map.exploring import explore, explored_area, forget
    from tablehost.kit.map.survey import survey_of

    survey = survey_of(act, scene)
    room = survey.room(clamp(scene, (math.floor(at[0]), math.floor(at[1])), 1)) if at else scene.cells
    if not scene.sight:
        return paint_fog(act, scene, room, cover=not reveal)
    floor = survey.floor_of(room) if at else shapely.box(0, 0, scene.cols, scene.rows)
    if reveal:
        explore(act, scene, room, [floor])
        remember_doors(act, survey.doors_beside(floor))
    elif at is None:
        forget_everything(act, scene.id)
    else:
        forget(act, scene, room, floor)
        still_seen = survey.doors_beside(explored_area(act, scene))
        for door in act.find(DOORS_BY_SCENE, scene.id):
            if door.id not in still_seen:
                act.drop(DOORS, door.id)
    return None


class Outlook(TypedDict):
    outline: Rings


class LookThrough(Query, frozen=True):
    """For a GM: what any token sees, on any scene."""

    query = "token.view"
    token: str

    def answer(self, act: Act) -> Outlook:
        act.who.require_gm()
        from tablehost.kit.sight.vision import Vision

        token = act.need(TOKENS, self.token, "token")
        scene, creature = (
            act.need(SCENES, token.scene, "scene"),
            act.need(CREATURES, token.creature, "creature"),
        )
        return Outlook(
            outline=rings_of(Vision(act, scene).of(token, creature).outline if can_see(creature) else ())
        )
