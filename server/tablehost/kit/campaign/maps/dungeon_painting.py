"""Painting a dungeon's plan: flagstones inside masonry, cut into dark rock."""

from collections.abc import Iterable
from random import Random

import shapely
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from tablehost.kit.campaign.maps.dungeon_plan import ARCHWAY, CLOSED, ENTRANCE, STAIRS, STEPS, Doorway, Plan
from tablehost.kit.map.geometry import Point
from tablehost.kit.map.outlines import Region

Colour = tuple[int, int, int]
ROCK, INK = (31, 30, 35), (22, 19, 21)
MASONRY, MORTAR = (112, 108, 112), (52, 48, 52)
FLAGSTONE, JOINT = (176, 160, 132), (104, 91, 74)
WATER, SHORE = (44, 104, 124), (150, 200, 205)
WALL = 0.34
"""How thick a wall is painted. Players see less than that past it."""
_LONGEST_SIDE = 5600


def paint(plan: Plan) -> tuple[Image.Image, int]:
    """The picture, and a square's side in its pixels. The same plan gives the same picture."""
    canvas, floor = Canvas(plan), plan.plain_floor()
    walls = floor.buffer(WALL, join_style="mitre", mitre_limit=2)
    canvas.shade(canvas.mask(walls.buffer(0.5), blur=0.4), (58, 54, 58))
    canvas.rubble(walls)
    canvas.fill(walls.buffer(0.04, join_style="mitre", mitre_limit=2), INK)
    canvas.lay(walls, MASONRY, MORTAR, sizes=(0.5, 1 / 3), stagger=True)
    canvas.fill(floor.buffer(0.04, join_style="mitre"), INK)
    canvas.lay(floor, FLAGSTONE, JOINT, sizes=(1, 1), stagger=False)
    for doorway in plan.doorways:
        canvas.stairs(doorway)
    if plan.water:
        pools = shapely.union_all([shapely.box(x, y, x + 1, y + 1) for x, y in plan.water])
        canvas.water(pools.buffer(-0.42).buffer(0.85).buffer(-0.38), floor)
    pillars: list[Region] = [shapely.Point(at).buffer(0.24) for at in plan.columns]
    pillars += (_jamb(at) for one in plan.doorways if one.kind in (*CLOSED, ARCHWAY) for at in one.across(0))
    standing = shapely.union_all(pillars)
    lit = shapely.transform(floor - standing, lambda places: places + 0.07)
    shadow = ImageChops.subtract(canvas.mask(floor), canvas.mask(lit.buffer(-0.06), blur=0.13))
    canvas.shade(shadow, INK, 0.62)
    if pillars:
        canvas.fill(standing.buffer(0.035, join_style="mitre"), INK)
        canvas.fill(standing, MASONRY)
        canvas.fill(standing.buffer(-0.06), (146, 142, 144))
    canvas.grain()
    return canvas.image, canvas.cell


def _jamb(at: Point) -> Region:
    return shapely.Point(at).buffer(0.11, cap_style="square")


class Canvas:
    def __init__(self, plan: Plan) -> None:
        self.cell = min(84, _LONGEST_SIDE // max(plan.cols, plan.rows))
        self.image = Image.new("RGB", (plan.cols * self.cell, plan.rows * self.cell), ROCK)
        self._cols, self._rows, self._random = plan.cols, plan.rows, Random(0)

    def _pixels(self, places: Iterable[tuple[float, ...]]) -> list[Point]:
        return [(place[0] * self.cell, place[1] * self.cell) for place in places]

    def _toned(self, colour: Colour, by: float) -> Colour:
        red, green, blue = (round(part * by + self._random.uniform(-2, 2)) for part in colour)
        return red, green, blue

    def mask(self, area: Region, blur: float = 0.008) -> Image.Image:
        draw = ImageDraw.Draw(mask := Image.new("L", self.image.size))
        polygons = [part for part in shapely.get_parts(area) if part.geom_type == "Polygon" and part.area]
        # The largest first, since another may be an island in its hole.
        for polygon in sorted(polygons, key=lambda polygon: -polygon.envelope.area):
            draw.polygon(self._pixels(polygon.exterior.coords), 255)
            for hole in polygon.interiors:
                draw.polygon(self._pixels(hole.coords), 0)
        return mask.filter(ImageFilter.BoxBlur(blur * self.cell))

    def shade(self, mask: Image.Image, colour: Colour, strength: float = 1) -> None:
        self.image.paste(colour, mask=mask.point([round(value * strength) for value in range(256)]))

    def fill(self, area: Region, colour: Colour) -> None:
        self.image.paste(colour, mask=self.mask(area))

    def rubble(self, walls: Region) -> None:
        draw, random = ImageDraw.Draw(self.image), self._random
        for ring in shapely.get_rings(shapely.get_parts(walls)):
            along = [random.uniform(0, ring.length) for _ in range(int(5 * ring.length))]
            for x, y in shapely.get_coordinates(shapely.line_interpolate_point(ring, along)):
                (middle,) = self._pixels([(random.gauss(x, 0.2), random.gauss(y, 0.2))])
                stone, tone = (*middle, random.uniform(0.05, 0.16) * self.cell), random.uniform(0.45, 0.7)
                sides, turn = random.randint(5, 7), random.uniform(0, 360)
                draw.regular_polygon(stone, sides, turn, self._toned(MASONRY, tone), INK)

    def lay(self, area: Region, stone: Colour, joint: Colour, sizes: Point, *, stagger: bool) -> None:
        """The stones go by the grid and not by the area, so their pattern tells nothing of what is near."""
        draw, random = ImageDraw.Draw(layer := Image.new("RGB", self.image.size, joint)), self._random
        (wide, high), gap, near = sizes, 0.022, area.buffer(0.75, quad_segs=2)
        shapely.prepare(near)
        for row in range(round(self._rows / high)):
            xs = [(column - stagger * (row % 2) / 2) * wide for column in range(round(self._cols / wide) + 1)]
            y = row * high
            for x, is_near in zip(
                xs, shapely.contains_xy(near, [x + wide / 2 for x in xs], y + high / 2), strict=True
            ):
                if not is_near:
                    continue
                tone = random.uniform(0.88, 1.1)
                for shift, light in ((0, 1.12), (0.025, 1)):
                    box = self._pixels([(x + gap + shift, y + gap + shift), (x + wide - gap, y + high - gap)])
                    draw.rounded_rectangle(box, 0.06 * self.cell, self._toned(stone, tone * light))
                if not stagger and random.random() < 0.22:
                    crack = [(x + random.uniform(0.2, 0.8), y)]
                    for _ in range(random.randint(2, 5)):
                        crack.append((crack[-1][0] + random.uniform(-0.1, 0.1), crack[-1][1] + 0.13))
                    draw.line(self._pixels(crack), self._toned(joint, 1.15), max(1, self.cell // 50))
        self.image.paste(layer, mask=self.mask(area))

    def stairs(self, doorway: Doorway) -> None:
        if doorway.kind not in (ENTRANCE, STAIRS, STEPS):
            return
        draw, treads = ImageDraw.Draw(self.image), 3 if doorway.kind == STEPS else 5
        darkest = {ENTRANCE: -0.35, STAIRS: 0.8, STEPS: 0.25}[doorway.kind]
        for tread in range(treads):
            (a, b), (c, d) = doorway.across(tread / treads), doorway.across((tread + 1) / treads)
            tone = min(1.1, 1.1 - darkest * tread / treads + min(darkest, 0))
            draw.polygon(self._pixels((a, b, d, c)), self._toned(FLAGSTONE, tone))
            draw.line(self._pixels((a, b)), self._toned(JOINT, 0.6), max(1, self.cell // 24))

    def water(self, pools: Region, floor: Region) -> None:
        self.shade(self.mask(pools & floor), WATER, 0.66)
        self.shade(self.mask(pools.buffer(-0.5) & floor, blur=0.3), (24, 66, 92), 0.4)
        self.shade(self.mask(pools.boundary.buffer(0.025) & floor), SHORE, 0.6)
        self.shade(self.mask(pools.buffer(-0.2).boundary.buffer(0.012) & floor), SHORE, 0.25)

    def grain(self) -> None:
        """Stains and wear."""
        for across, strength in ((1, 0.13), (9, 0.07)):
            size = self._cols * across, self._rows * across
            noise = Image.frombytes("L", size, self._random.randbytes(size[0] * size[1]))
            self.shade(noise.resize(self.image.size, Image.Resampling.BILINEAR), (44, 38, 26), strength)
