"""Preparing scenes, showing one, and painting fog."""

import math
from secrets import token_hex
from typing import Annotated, NotRequired, TypedDict

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from tablehost.kit.content.pictures import PICTURES, Picture, picture_blob, picture_url
from tablehost.kit.engine.act import Act, Occasion
from tablehost.kit.engine.command import Command, Name, given
from tablehost.kit.engine.module import Module, capped
from tablehost.kit.engine.state import State, replace
from tablehost.kit.engine.viewer import Viewer
from tablehost.kit.map.cells import Cells
from tablehost.kit.map.geometry import MAX_CELLS, Cell, Point
from tablehost.kit.map.ground import EXPLORED, picture_as_explored
from tablehost.kit.map.model import SCENES, STAGE, Scene, Stage, Veil
from tablehost.kit.map.tiles import LEVELS, TILE, fog_tickets, tiling_of
from tablehost_protocol import Json, Rejected, msg

Side = Annotated[int, Meta(ge=1, le=MAX_CELLS)]
Pixels = Annotated[float, Meta(ge=0, le=10_000)]
_Row = Annotated[str, Meta(pattern="^[0-9a-f]+$", max_length=MAX_CELLS // 4)]

SCENE_SHOWN = Occasion[Scene]("a scene was shown to the players")
SCENE_RESIZED = Occasion[Scene]("a scene's grid has another size")
SCENE_DELETED = Occasion[Scene]("a scene is about to go")


class SceneEdit(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name | UnsetType = UNSET
    picture: str | UnsetType | None = UNSET
    cols: Side | UnsetType = UNSET
    rows: Side | UnsetType = UNSET
    cell: Annotated[float, Meta(ge=4, le=10_000)] | UnsetType = UNSET
    offset: tuple[Pixels, Pixels] | UnsetType = UNSET
    grid: bool | UnsetType = UNSET
    sight: bool | UnsetType = UNSET
    dark: bool | UnsetType = UNSET
    entrance: Point | UnsetType | None = UNSET


def save_scene(act: Act, scene: Scene) -> Scene:
    """Fit the grid to the picture, and the fog to the grid."""
    before = act.get(SCENES, scene.id) or scene
    if scene.picture:
        picture = act.need(PICTURES, scene.picture, "picture")
        cols, rows = (
            max(1, math.ceil((length - start) / scene.cell - 0.01))
            for length, start in zip((picture.width, picture.height), scene.offset, strict=True)
        )
        if max(cols, rows) > MAX_CELLS:
            raise Rejected(
                "limit",
                msg("A scene is at most {limit} cells across. Make the cells larger.", limit=MAX_CELLS),
            )
        scene = replace(scene, cols=cols, rows=rows)
    if (scene.cols, scene.rows) != (before.cols, before.rows):
        # New ground on a fogged scene starts covered.
        fog = scene.cells - (before.cells - scene.fogged) if scene.fog else Cells()
        scene = replace(scene, fog=fog.rows(scene.rows) if fog else ())
        act.tell(SCENE_RESIZED, scene)
    if scene.sight and EXPLORED.name not in act.rows:
        raise Rejected("bad_request", "This game has no lines of sight.")
    if not (scene.picture and (scene.fog or scene.sight)):
        scene = replace(scene, veil=None)
    elif before.veil is None or _looks(before) != _looks(scene):
        veil = token_hex(16)
        act.new_blobs[picture_blob(veil)] = msgspec.json.encode(Veil(replace(scene, veil=None)))
        scene = replace(scene, veil=veil)
    return act.put(SCENES, scene)


def _looks(scene: Scene) -> tuple[object, ...]:
    return scene.picture, scene.cell, scene.offset, scene.fog, scene.sight


def paint_fog(act: Act, scene: Scene, cells: Cells, *, cover: bool) -> Json | None:
    """If it changes anything, its result has the arguments of `fog.paint` that take it back."""
    changed = (cells & scene.cells) - scene.fogged if cover else cells & scene.fogged
    if not changed:
        return None
    fog = scene.fogged | changed if cover else scene.fogged - changed
    save_scene(act, replace(scene, fog=fog.rows(scene.rows) if fog else ()))
    if cover:
        act.log(msg("Fog painted on {scene}", scene=scene.name))
    else:
        act.log(msg("Fog lifted on {scene}", scene=scene.name))
    return {"undo": {"cover": not cover, "rows": changed.rows(scene.rows)}}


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
        act.log(msg("New scene: {name}", name=scene.name))
        return {"scene": save_scene(act, scene).id}


class AboutScene(Command, frozen=True):
    gm_only = True
    scene: str

    def check(self, state: State, who: Viewer) -> None:
        state.need(SCENES, self.scene, "scene")


class EditScene(AboutScene, frozen=True):
    command = "scene.edit"
    set: SceneEdit

    def run(self, act: Act) -> None:
        scene = replace(act.need(SCENES, self.scene, "scene"), **given(self.set))
        act.log(
            msg("{name} was edited", name=save_scene(act, replace(scene, name=act.name(scene.name))).name)
        )


class DeleteScene(AboutScene, frozen=True):
    """Its monsters go with it."""

    command = "scene.delete"
    repairs = True

    def run(self, act: Act) -> None:
        scene = act.need(SCENES, self.scene, "scene")
        act.log(msg("Deleted the scene {name}", name=scene.name))
        act.tell(SCENE_DELETED, scene)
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
        act.log(msg("Now showing {name}", name=scene.name))
        act.tell(SCENE_SHOWN, scene)


class PaintFog(AboutScene, frozen=True):
    """Covers or lifts `cells`, and `rows` as `fog` has them. Without either, the whole scene."""

    command = "fog.paint"
    cover: bool
    cells: tuple[Cell, ...] | None = None
    rows: Annotated[tuple[_Row, ...], Meta(max_length=MAX_CELLS)] | None = None

    def run(self, act: Act) -> Json | None:
        scene = act.need(SCENES, self.scene, "scene")
        listed = Cells.of(self.cells or ()) | Cells.from_rows(self.rows or ())
        everywhere = self.cells is None and self.rows is None
        return paint_fog(act, scene, scene.cells if everywhere else listed, cover=self.cover)


class TilesView(TypedDict):
    url: str
    """A tile is at this address, then its level, then its ticket, with slashes between."""
    size: int
    levels: int
    tickets: NotRequired[list[str]]
    """Under painted fog. On a scene with sight they are in `ground`."""


class PictureView(TypedDict):
    url: str | None
    width: int
    height: int
    scale: NotRequired[float]
    tiles: NotRequired[TilesView]


class SceneView(TypedDict):
    id: str
    name: str
    cols: int
    rows: int
    cell: float
    offset: tuple[float, float]
    grid: bool
    fog: tuple[str, ...]
    seq: int
    sight: NotRequired[bool]
    dark: NotRequired[bool]
    entrance: NotRequired[Point]
    picture: NotRequired[PictureView]


class StageView(TypedDict):
    scene: str | None


def show_scene(state: State, viewer: Viewer, scene: Scene) -> SceneView | None:
    if not viewer.is_gm and state.one(STAGE).scene != scene.id:
        return None
    shown = SceneView(
        id=scene.id,
        name=scene.name,
        cols=scene.cols,
        rows=scene.rows,
        cell=scene.cell,
        offset=scene.offset,
        grid=scene.grid,
        fog=scene.fog,
        seq=scene.seq,
    )
    if scene.sight or viewer.is_gm:
        shown |= {"sight": scene.sight, "dark": scene.dark}
    if scene.entrance and viewer.is_gm:
        shown["entrance"] = scene.entrance
    if picture := state.get(PICTURES, scene.picture or ""):
        shown["picture"] = _show_picture(state, viewer, scene, picture)
    return shown


def _show_picture(state: State, viewer: Viewer, scene: Scene, picture: Picture) -> PictureView:
    shown = PictureView(url=picture_url(picture.id), width=picture.width, height=picture.height)
    if viewer.is_gm or scene.veil is None:
        return shown | {"scale": picture.scale} if viewer.is_gm and picture.scale != 1 else shown
    shown["tiles"] = tiles = TilesView(url=f"/pictures/{scene.veil}", size=TILE, levels=LEVELS)
    if scene.sight:
        return shown | {"url": picture_url(picture_as_explored(state, scene))}
    tiles["tickets"] = fog_tickets(scene, tiling_of(state, scene))
    return shown | {"url": picture_url(scene.veil)}


def show_stage(state: State, viewer: Viewer, stage: Stage) -> StageView:
    return {"scene": stage.scene}


MODULE = Module(
    "map",
    collections=(SCENES.shown_by(show_scene), STAGE.shown_by(show_stage)),
    commands=(CreateScene, EditScene, DeleteScene, ShowScene, PaintFog),
    after=(capped(SCENES, "max_scenes", msg("scenes at this table")),),
)
