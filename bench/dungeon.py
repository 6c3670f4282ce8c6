"""The scene that `bench.sight` plays on: a hundred rough rooms in the dark."""

import io
from dataclasses import dataclass
from itertools import pairwise, product
from random import Random

from PIL import Image, ImageFilter

from bench.processes import Server
from tablehost_client import Member, join
from tablehost_protocol import Json

SIDE, ROOM, PIXELS = 100, 10, 8192
PIECES, LIGHTS, CREATURES, HEROES = 10_000, 20, 200, 4
_BATCH = 5000


def painting(width: int, height: int) -> bytes:
    """Blotches under grain, which takes about as many bytes a tile as a painted map."""
    random = Random(0)
    blotches = Image.frombytes("RGB", (64, 64), random.randbytes(3 * 64 * 64)).resize((1024, 1024))
    grain = Image.frombytes("L", (1024, 1024), random.randbytes(1024 * 1024)).filter(ImageFilter.BoxBlur(1))
    block, image = Image.blend(blotches, grain.convert("RGB"), 0.6), Image.new("RGB", (width, height))
    for corner in product(range(0, width, 1024), range(0, height, 1024)):
        image.paste(block, corner)
    image.save(out := io.BytesIO(), "JPEG", quality=70)
    return out.getvalue()


def _rough(random: Random, start: tuple[float, float], end: tuple[float, float], pieces: int) -> Json:
    inner = [
        [
            round(a + (b - a) * step / pieces + random.uniform(-0.06, 0.06), 3)
            for a, b in zip(start, end, strict=True)
        ]
        for step in range(1, pieces)
    ]
    return {"points": [start, *inner, end]}


def walls(elsewhere: int) -> list[Json]:
    """Each room has 100 pieces, and an open door to the west. `elsewhere` more lie in the southern half."""
    random, made = Random(1), []
    for x, y in product(range(0, SIDE, ROOM), repeat=2):
        made += [_rough(random, (x, y), (x + ROOM, y), 55), _rough(random, (x, y), (x, y + 4), 22)]
        made += [_rough(random, (x, y + 6), (x, y + ROOM), 22)]
        made += [{"points": [(x, y + 4), (x, y + 6)], "kind": "door", "open": True}]
    assert sum(len(list(pairwise(wall["points"]))) for wall in made) == PIECES
    for _ in range(elsewhere // 50):
        a, b = random.uniform(0, SIDE - 8), random.uniform(SIDE / 2, SIDE)
        made.append(_rough(random, (a, b), (a + 8, b), 50))
    return made


@dataclass
class Dungeon:
    gm: Member
    players: list[Member]
    heroes: list[str]
    scene: str
    links: dict[str, str]

    def step(self, hero: int, to: tuple[int, int]) -> Json:
        return {"moves": [{"token": f"{self.scene}.{self.heroes[hero]}", "to": to}]}


async def new_table(server: Server, picture: bytes, cell: float) -> Dungeon:
    async with server.host() as host:
        table = await host.create_table("nimble", "Depths")
    gm = await join(server.url, table["id"], table["invites"]["gm"], "GM")
    art = (await gm.upload_picture(picture))["picture"]
    scene = (await gm.do("scene.create", name="Depths", picture=art, cell=cell))["scene"]
    links = {role: f"{server.url}/t/{table['id']}#{invite}" for role, invite in table["invites"].items()}
    players = [
        await join(server.url, table["id"], table["invites"]["player"], f"P{n}") for n in range(HEROES)
    ]
    return Dungeon(gm, players, [], scene, links)


async def new_dungeon(server: Server, picture: bytes, elsewhere: int = 0) -> Dungeon:
    """The heroes stand in the north-west room, each with a torch."""
    dungeon, random = await new_table(server, picture, PIXELS / SIDE), Random(2)
    gm, scene, batch = dungeon.gm, dungeon.scene, list[Json]()
    for wall in walls(elsewhere):
        batch.append(wall)
        if sum(len(one["points"]) for one in batch) > _BATCH:
            await gm.do("map.edit", scene=scene, walls=batch)
            batch = []
    lights = [{"at": (10 * (n % 10) + 6.5, 10 * (n // 10) + 2.5), "radius": 6} for n in range(LIGHTS)]
    await gm.do("map.edit", scene=scene, walls=batch, lights=lights)
    await gm.do("scene.edit", scene=scene, set={"sight": True, "dark": True})
    fighter = {"max_hp": 500, "scene": scene, "actions": [{"name": "Strike", "formula": "1d6+1"}]}
    for n, player in enumerate(dungeon.players):
        hero = {"name": f"Hero {n}", "kind": "hero", "owner": player.id, "at": (1 + n // 2, 4 + n % 2)}
        dungeon.heroes.append((await gm.do("creature.create", **fighter, **hero))["creature"])
    for n in range(CREATURES - HEROES):
        at = random.randrange(SIDE), ROOM * (n % 10) + random.choice((1, 2, 7, 8))
        await gm.do("creature.create", **fighter, name=f"Ghoul {n}", kind="npc", at=at)
    await gm.do("senses.set", creatures=dungeon.heroes, light=6)
    await gm.do("scene.show", scene=scene)
    return dungeon
