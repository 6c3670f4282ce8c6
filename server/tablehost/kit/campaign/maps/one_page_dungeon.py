"""The JSON export of watabou's One Page Dungeon. It has no picture, so one is painted."""

import math
import textwrap
from functools import partial
from pathlib import PurePosixPath
from secrets import token_hex
from typing import Any

from tablehost.kit.campaign.maps.dungeon_painting import paint
from tablehost.kit.campaign.maps.dungeon_plan import STEPS, Doorway, Plan, Room
from tablehost.kit.campaign.maps.universal_vtt import too_large
from tablehost.kit.campaign.notes import MAX_TEXT, NOTES, add_page
from tablehost.kit.campaign.rooms import PlacePin
from tablehost.kit.content import images
from tablehost.kit.content.files import File
from tablehost.kit.content.importing import Imported, Reading
from tablehost.kit.content.loose import Loose, bad_file
from tablehost.kit.content.pictures import AddPicture, Picture
from tablehost.kit.engine.act import Act
from tablehost.kit.engine.limits import Limits
from tablehost.kit.map.building import add_scene, own_name
from tablehost.kit.map.cells import Square
from tablehost.kit.map.geometry import MAX_CELLS, Point
from tablehost.kit.map.walls import require_room_for
from tablehost_protocol import Words, msg

MOST_PARTS = 5000
_MARGIN = 1
"""Squares of rock around the dungeon, for its outer walls."""


def read(file: File, limits: Limits) -> Reading:
    root = file.json
    plan, corner = plan_of(root)
    walls = plan.walls()
    require_room_for(walls, limits)
    title = (root["title"].text() or PurePosixPath(file.name).stem or "Dungeon")[: limits.max_name_chars]
    story = root["story"].text()[:MAX_TEXT]
    notes = [
        (note["ref"].text(str(number)), text[:MAX_TEXT], _place(note["pos"], corner))
        for number, note in enumerate(_parts(root["notes"]), 1)
        if (text := note["text"].text())
    ]
    warnings: list[Words] = [
        msg("Doors of the unknown type {type} were left open.", type=kind)
        for kind in sorted({one.kind for one in plan.doorways if not 0 <= one.kind <= STEPS})
    ]

    def painted() -> tuple[AddPicture, int]:
        image, cell = paint(plan)
        return AddPicture(Picture(token_hex(16), *image.size), images.as_webp(image)), cell

    picture, cell = images.WORKER.submit(painted).result()

    layout = {"picture": picture.picture.id, "cell": cell, "entrance": plan.entrance(), "walls": walls}
    add = partial(_add, title, layout, story, notes)
    return Reading(things=[add], warnings=warnings, pictures=[picture], parts=[*walls])


def _add(
    title: str,
    layout: dict[str, Any],
    story: str,
    notes: list[tuple[str, str, tuple[float, float]]],
    act: Act,
) -> Imported:
    scene = add_scene(act, own_name(act, title), grid=False, **layout)
    folder = scene.name.replace("/", "-")
    if story:
        add_page(act, title, story, folder)
    for ref, text, (x, y) in notes:
        page = add_page(act, textwrap.shorten(f"{ref[:8]}. {text}", 48, placeholder="…"), text, folder)
        PlacePin(page.id, scene.id, (math.floor(x), math.floor(y))).run(act)
    act.limits.enforce("max_notes", act.count(NOTES), "pages in the notebook")
    return Imported(scene.id, "scene", scene.name)


def plan_of(root: Loose) -> tuple[Plan, Square]:
    """The plan, and where its top left corner lies in the file, whose places go negative."""
    rooms = [
        Room(*_square(one), _side(one["w"]), _side(one["h"]), one["rotunda"].flag())
        for one in _parts(root["rects"])
    ]
    if not rooms:
        raise bad_file("The dungeon has no rooms.", reason="empty")
    doorways = [
        Doorway(_square(one), _way(one["dir"]), one["type"].integer()) for one in _parts(root["doors"])
    ]
    boxes = [*rooms, *(Room(*one.at, 1, 1) for one in doorways)]
    left, top = min(box.x for box in boxes) - _MARGIN, min(box.y for box in boxes) - _MARGIN
    cols = max(box.x + box.w for box in boxes) + _MARGIN - left
    rows = max(box.y + box.h for box in boxes) + _MARGIN - top
    if max(cols, rows) > MAX_CELLS:
        raise bad_file(too_large(cols, rows), reason="size")
    columns = (_place(one, (left, top)) for one in _parts(root["columns"]))
    water = ((x - left, y - top) for x, y in map(_square, _parts(root["water"], cols * rows)))
    plan = Plan(
        cols,
        rows,
        [room._replace(x=room.x - left, y=room.y - top) for room in rooms],
        [one._replace(at=(one.at[0] - left, one.at[1] - top)) for one in doorways],
        [(x, y) for x, y in columns if 0 <= x <= cols and 0 <= y <= rows],
        [(x, y) for x, y in water if 0 <= x < cols and 0 <= y < rows],
    )
    return plan, (left, top)


def _parts(listed: Loose, most: int = MOST_PARTS) -> list[Loose]:
    if len(parts := listed.items()) > max(most, MOST_PARTS):
        raise listed.wrong(msg("at most {limit:,} entries", limit=max(most, MOST_PARTS)))
    return parts


def _square(at: Loose) -> Square:
    return at["x"].integer(None), at["y"].integer(None)


def _place(at: Loose, corner: Square) -> Point:
    return at["x"].number(None) - corner[0], at["y"].number(None) - corner[1]


def _side(length: Loose) -> int:
    if length.integer(None) < 1:
        raise length.wrong("a size of at least 1")
    return length.integer()


def _way(way: Loose) -> Square:
    dx, dy = way["x"].integer(), way["y"].integer()
    if abs(dx) + abs(dy) != 1:
        raise way.wrong("one of the four directions")
    return dx, dy
