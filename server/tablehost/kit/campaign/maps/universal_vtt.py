"""Universal VTT files, as Dungeondraft, Arkenforge and DungeonFog export them."""

import binascii
import math
from base64 import b64decode
from contextlib import suppress
from functools import partial
from itertools import groupby
from pathlib import PurePosixPath
from secrets import token_hex
from typing import Any

import shapely

from tablehost.kit.content import images
from tablehost.kit.content.files import File
from tablehost.kit.content.importing import Imported, Reading
from tablehost.kit.content.loose import Loose, bad_file
from tablehost.kit.content.pictures import AddPicture, Picture
from tablehost.kit.engine.act import Act
from tablehost.kit.engine.limits import Limits
from tablehost.kit.map.building import add_scene, own_name
from tablehost.kit.map.cells import Cells
from tablehost.kit.map.geometry import MAX_CELLS, Point
from tablehost.kit.map.lights import Light
from tablehost.kit.map.survey import Survey
from tablehost.kit.map.walls import Wall, require_room_for
from tablehost_protocol import Words, msg, plural

_SHORTEST_PICTURE = 200
"""Characters. Some converters put a file's name in its place."""
_MANY_WALLS = 2000


def read(file: File, limits: Limits) -> Reading:
    root, warnings = file.json, list[Words]()
    grid = root["resolution"]
    width, height = (grid["map_size"][axis].number(None) for axis in "xy")
    if not (0 < width <= MAX_CELLS and 0 < height <= MAX_CELLS):
        raise bad_file(too_large(width, height), reason="size")
    # A cropped export keeps the places of the whole canvas, and what lies outside the crop.
    origin = grid["map_origin"]["x"].number(), grid["map_origin"]["y"].number()

    def place(point: Loose) -> Point:
        return round(point["x"].number(None) - origin[0], 3), round(point["y"].number(None) - origin[1], 3)

    def line(points: Loose) -> tuple[Point, ...]:
        return tuple(point for point, _ in groupby(map(place, points.items())))

    lines = [line(one) for key in ("line_of_sight", "objects_line_of_sight") for one in root[key].items()]
    drawn = [Wall(points=points) for points in lines]
    for portal in root["portals"].items():
        if len(portal["bounds"].items()) < 2:
            raise portal["bounds"].wrong("a door's two ends")
        drawn.append(Wall(points=line(portal["bounds"]), kind="door", open=not portal["closed"].flag(True)))
    walls, outside = _clipped([wall for wall in drawn if len(wall.points) > 1], width, height)
    require_room_for(walls, limits)
    lights, lamps = [], root["lights"].items()
    for lamp in lamps:
        (x, y), radius = place(lamp["position"]), min(lamp["range"].number(), MAX_CELLS)
        if radius > 0 and -radius < x < width + radius and -radius < y < height + radius:
            lights.append(Light(at=(x, y), radius=radius))
    limits.enforce("max_lights", len(lights), "lights on a scene")

    if outside:
        warnings.append(
            plural("{count} wall lay outside the picture.", "{count} walls lay outside the picture.", outside)
        )
    if not walls:
        warnings.append(msg("{file} has no walls, so the party will see all of the map.", file=file.name))
    picture = _picture(root["image"], limits)
    if picture is None:
        warnings.append(msg("{file} has no picture, so its walls are on a plain grid.", file=file.name))
    cols, rows = math.ceil(width), math.ceil(height)
    walls, entrance = _joined(walls), _entrance(walls, lights, cols, rows)
    # Many files have no lights, and darkness would leave their players a black map.
    dark = bool(lights) and _is_dim(root["environment"]["ambient_light"].text())

    add = partial(
        _add,
        title=_title(file.name)[: limits.max_name_chars],
        picture=picture.picture.id if picture else None,
        cell=picture.picture.width / width if picture else 70,
        cols=cols,
        rows=rows,
        dark=dark,
        entrance=entrance,
        walls=walls,
        lights=lights,
    )
    pictures = [picture] if picture else []
    return Reading(things=[add], warnings=warnings, pictures=pictures, parts=[*walls, *lights])


def _add(act: Act, title: str, **layout: Any) -> Imported:
    scene = add_scene(act, own_name(act, title), **layout)
    return Imported(scene.id, "scene", scene.name)


def too_large(width: float, height: float) -> Words:
    return msg(
        "The map is {width:g} by {height:g} squares, and a scene has from 1 to {limit} each way.",
        width=width,
        height=height,
        limit=MAX_CELLS,
    )


def _clipped(walls: list[Wall], width: float, height: float) -> tuple[list[Wall], int]:
    """The walls as far as they lie on the map, and how many lie wholly outside it."""
    frame, kept, outside = shapely.box(-1, -1, width + 1, height + 1), [], 0
    for wall in walls:
        if all(-1 <= x <= width + 1 and -1 <= y <= height + 1 for x, y in wall.points):
            kept.append(wall)
            continue
        parts = [part for part in shapely.get_parts(shapely.LineString(wall.points) & frame) if part.length]
        kept += (Wall(points=tuple(part.coords), kind=wall.kind, open=wall.open) for part in parts)
        outside += not parts
    return kept, outside


def _joined(walls: list[Wall]) -> list[Wall]:
    """A cave comes as thousands of short walls, which are far cheaper to keep as a few long ones."""
    plain = [shapely.LineString(wall.points) for wall in walls if wall.kind == "wall"]
    if len(plain) < _MANY_WALLS:
        return walls
    lines = shapely.get_parts(shapely.line_merge(shapely.MultiLineString(plain)))
    return [*(Wall(points=tuple(one.coords)) for one in lines), *(w for w in walls if w.kind != "wall")]


def _picture(image: Loose, limits: Limits) -> AddPicture | None:
    text = image.text()
    data = b""
    with suppress(binascii.Error, ValueError):
        data = b64decode(text.rpartition(",")[2] + "==")
    if len(text) < _SHORTEST_PICTURE and not data.startswith((b"\x89PNG", b"RIFF", b"GIF8")):
        return None
    new = images.encoding(data, limits).result()
    return AddPicture(Picture(token_hex(16), new.width, new.height, new.scale), new.data)


def _is_dim(colour: str) -> bool:
    """It has eight hexadecimal digits, alpha first."""
    with suppress(ValueError):
        return sum(bytes.fromhex(colour.lstrip("#")[-6:]) or b"\xff" * 3) < 0.6 * 3 * 255
    return False


def _entrance(walls: list[Wall], lights: list[Light], cols: int, rows: int) -> Point:
    """The file names none, and much of a map is solid rock. Doors and lights tell where people walk."""
    survey, whole = Survey(walls, cols, rows), Cells.box(0, 0, cols, rows)
    passages = survey.passages(survey.is_door & False)
    places = [light.at for light in lights]
    for (ax, ay), *_, (bx, by) in (wall.points for wall in walls if wall.is_door):
        aside = 0.5 / (math.hypot(bx - ax, by - ay) or 1)
        places += (((ax + bx) / 2 + (by - ay) * k, (ay + by) / 2 - (bx - ax) * k) for k in (aside, -aside))
    signs = Cells.of((math.floor(x), math.floor(y)) for x, y in places) & whole
    left, parts = signs or Cells.of([(cols // 2, rows // 2)]), list[Cells]()
    while left and len(parts) < 50:
        parts.append(part := passages.room(next(iter(left)), whole))
        left -= part
    floor = max(parts, key=lambda part: (part & signs).bits.bit_count())
    # Before an outer door, if there is one.
    edge, shut = whole - Cells.box(1, 1, cols - 1, rows - 1), survey.passages(survey.is_door)
    outdoors = Cells.union(shut.rings(edge & floor, whole)) & signs
    if outdoors and floor - Cells.union(shut.rings(outdoors, whole)):
        return outdoors.nearest((cols // 2, rows // 2)) or (0, 0)
    return (floor.corners(2) & survey.free_steps[2] or floor).nearest((cols // 2, rows - 1)) or (0, 0)


def _title(filename: str) -> str:
    """Players read it, and the story tells it: `the-old_mill.dd2vtt` is “The old mill”."""
    stem = PurePosixPath(filename.replace("\\", "/")).stem
    words = " ".join((stem if " " in stem else stem.replace("-", " ")).replace("_", " ").split()) or "Map"
    return words[0].upper() + words[1:]
