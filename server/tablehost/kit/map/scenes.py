"""Preparing scenes, showing one, and painting fog."""

import math
from secrets import token_hex
from typing import Annotated

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from tablehost.kit.act import Act
from tablehost.kit.command import Command, Name, given
from tablehost.kit.creatures.commands import remove_creatures
from tablehost.kit.creatures.model import CREATURES
from tablehost.kit.map.model import MAX_CELLS, SCENES, STAGE, TOKENS, Cell, Scene, Stage, Veil, token_id
from tablehost.kit.map.tokens import clamp, put_down
from tablehost.kit.pictures import PICTURES, picture_blob, picture_url
from tablehost.kit.state import State, replace
from tablehost.kit.viewer import Viewer
from tablehost_protocol import Json, Rejected

Side = Annotated[int, Meta(ge=1, le=MAX_CELLS)]
Pixels = Annotated[float, Meta(ge=0, le=10_000)]


class SceneEdit(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name | UnsetType = UNSET
    picture: str | UnsetType | None = UNSET
    cols: Side | UnsetType = UNSET
    rows: Side | UnsetType = UNSET
    cell: Annotated[float, Meta(ge=4, le=10_000)] | UnsetType = UNSET
    offset: tuple[Pixels, Pixels] | UnsetType = UNSET
    grid: bool | UnsetType = UNSET


def save_scene(act: Act, scene: Scene) -> Scene:
    """Fit the grid to the picture, and the fog and tokens to the grid."""
    before = act.get(SCENES, scene.id) or scene
    if scene.picture:
        picture = act.need(PICTURES, scene.picture, "picture")
        cols, rows = (
            max(1, math.ceil((length - start) / scene.cell - 0.01))
            for length, start in zip((picture.width, picture.height), scene.offset, strict=True)
        )
        if max(cols, rows) > MAX_CELLS:
            raise Rejected("limit", f"A scene is at most {MAX_CELLS} cells across. Make the cells larger.")
        scene = replace(scene, cols=cols, rows=rows)
    masks = [int(row, 16) for row in scene.fog]
    if (scene.cols, scene.rows) != (before.cols, before.rows):
        # New ground on a fogged scene starts covered.
        whole = (1 << scene.cols) - 1
        masks = masks and [
            (mask | -1 << before.cols) & whole for mask in [*masks, *[whole] * scene.rows][: scene.rows]
        ]
        for token in act.all(TOKENS):
            if token.scene == scene.id:
                act.edit(TOKENS, token.id, at=clamp(scene, token.at, 1))
    scene = replace(scene, fog=tuple(f"{mask:x}" for mask in masks) if any(masks) else (), veil=None)
    if scene.picture and scene.fog:
        veil = token_hex(16)
        act.new_blobs[picture_blob(veil)] = msgspec.json.encode(Veil(scene))
        scene = replace(scene, veil=veil)
    return act.put(SCENES, scene)


class CreateScene(Command, frozen=True):
    """A new scene is the GM's alone until it is shown."""

    command = "scene.create"
    gm_only = True
    name: Name
    picture: str | None = None
    cols: Side = 24
    rows: Side = 16
    cell: Annotated[float, Meta(ge=4, le=10_000)] = 70

    def run(self, act: Act) -> Json:
        scene = Scene(
            act.new_id("s"), act.name(self.name), self.cols, self.rows, act.seq, self.picture, self.cell
        )
        act.log(f"New scene: {scene.name}")
        return {"scene": save_scene(act, scene).id}


class _AboutScene(Command, frozen=True):
    gm_only = True
    scene: str

    def check(self, state: State, who: Viewer) -> None:
        state.need(SCENES, self.scene, "scene")


class EditScene(_AboutScene, frozen=True):
    command = "scene.edit"
    set: SceneEdit

    def run(self, act: Act) -> None:
        scene = replace(act.need(SCENES, self.scene, "scene"), **given(self.set))
        act.log(f"{save_scene(act, replace(scene, name=act.name(scene.name))).name} was edited")


class DeleteScene(_AboutScene, frozen=True):
    """Its monsters go with it: without a scene they would be in plain sight."""

    command = "scene.delete"

    def run(self, act: Act) -> None:
        act.log(f"Deleted the scene {act.need(SCENES, self.scene, 'scene').name}")
        remove_creatures(act, [c.id for c in act.all(CREATURES) if c.scene == self.scene and not c.in_party])
        for token in act.all(TOKENS):
            if token.scene == self.scene:
                act.drop(TOKENS, token.id)
        act.drop(SCENES, self.scene)
        if act.one(STAGE).scene == self.scene:
            act.set(STAGE, Stage())


class ShowScene(Command, frozen=True):
    """Shows a scene to the players, or none. Heroes who are not on it yet are put down on it."""

    command = "scene.show"
    gm_only = True
    scene: str | None

    def run(self, act: Act) -> None:
        act.set(STAGE, Stage(self.scene))
        if self.scene is None:
            act.log("The map was put away")
            return
        scene = act.need(SCENES, self.scene, "scene")
        act.log(f"Now showing {scene.name}")
        for creature in act.all(CREATURES):
            if creature.in_party and act.get(TOKENS, token_id(scene.id, creature.id)) is None:
                put_down(act, scene, creature, None)


class PaintFog(_AboutScene, frozen=True):
    """Covers or lifts the listed cells, or without `cells` the whole scene."""

    command = "fog.paint"
    cover: bool
    cells: tuple[Cell, ...] | None = None

    def run(self, act: Act) -> None:
        scene = act.need(SCENES, self.scene, "scene")
        whole = (1 << scene.cols) - 1
        brush = [whole if self.cells is None else 0] * scene.rows
        for x, y in self.cells or ():
            if y < scene.rows:
                brush[y] |= 1 << x & whole
        masks = [int(row, 16) for row in scene.fog] or [0] * scene.rows
        painted = [old | new if self.cover else old & ~new for old, new in zip(masks, brush, strict=True)]
        if painted != masks:
            save_scene(act, replace(scene, fog=tuple(f"{mask:x}" for mask in painted)))
            act.log(f"Fog {'painted' if self.cover else 'lifted'} on {scene.name}")


def show_scene(state: State, viewer: Viewer, scene: Scene) -> Json | None:
    if not viewer.is_gm and state.one(STAGE).scene != scene.id:
        return None
    shown = {
        field: getattr(scene, field)
        for field in ("id", "name", "cols", "rows", "cell", "offset", "grid", "fog", "seq")
    }
    if picture := state.get(PICTURES, scene.picture or ""):
        url = picture_url(picture.id if viewer.is_gm else scene.veil or picture.id)
        shown["picture"] = {"url": url, "width": picture.width, "height": picture.height}
    return shown


def show_stage(state: State, viewer: Viewer, stage: Stage) -> Json:
    return {"scene": stage.scene}
