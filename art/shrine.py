"""Paints the Nimble demo's indoor scene from its plan, and lists its walls: `python -m art.shrine`."""

from pathlib import Path

import msgspec
import orjson
import shapely

from tablehost.kit.campaign.maps.dungeon_painting import INK, Canvas, paint
from tablehost.kit.campaign.maps.one_page_dungeon import plan_of
from tablehost.kit.content.loose import Loose
from tablehost.kit.map.lights import Light

HERE = Path(__file__).parent
STARTER = HERE.parent / "server/tablehost/games/nimble/starter"
FIRE = (
    (0.36, INK),
    (0.32, (92, 70, 48)),
    (0.25, (150, 44, 14)),
    (0.18, (250, 140, 30)),
    (0.09, (255, 232, 150)),
)


def main() -> None:
    source = orjson.loads((HERE / "nimble/shrine.json").read_bytes())
    plan, (left, top) = plan_of(Loose(source))
    lights = [Light(at=(one["x"] - left, one["y"] - top), radius=4.5) for one in source["braziers"]]
    canvas, fires = Canvas(plan), shapely.MultiPoint([light.at for light in lights])
    canvas.image, _ = paint(plan)
    for radius in (2.4, 1.1):
        canvas.shade(canvas.mask(fires.buffer(radius) & plan.floor(), blur=radius / 3), (255, 176, 80), 0.2)
    for radius, colour in FIRE:
        canvas.fill(fires.buffer(radius), colour)
    canvas.image.save(STARTER / "shrine.webp", quality=72, method=6)
    scene = {"size": canvas.image.size, "cell": canvas.cell, "walls": plan.walls(), "lights": lights}
    (STARTER / "shrine.json").write_bytes(msgspec.json.encode(scene) + b"\n")


if __name__ == "__main__":
    main()
