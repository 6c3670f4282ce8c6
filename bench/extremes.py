"""Tables as full as the limits let one upload make them, each from its import to its removal."""

import asyncio
import io
import zipfile
from random import Random

import msgspec
from PIL import Image
from websockets.asyncio.client import connect

from bench.archives import zipped
from bench.bystander import Bystander, new_gm
from bench.processes import Server
from tablehost.kit.campaign.adventure_format import FORMAT
from tablehost.kit.campaign.notes import MAX_TEXT
from tablehost.kit.content.files import LOG
from tablehost.kit.engine.limits import DEFAULT_LIMITS as LIMITS
from tablehost.tables.log import CHECKPOINT_EVERY
from tablehost_client import Member
from tablehost_protocol import PROTOCOL, Json

IDLE_SECONDS = 2
encode = msgspec.json.encode


def _prose(random: Random, length: int) -> str:
    """With a dash, since Python needs twice the memory for a text that has one."""
    sentence = " ".join(random.randbytes(4).hex() for _ in range(400)) + " — "
    return (sentence * (length // len(sentence) + 1))[:length]


def item(number: int, description: str) -> Json:
    system = {"description": {"public": description}}
    return {"_id": f"{number:016}", "name": f"Axe {number}", "type": "object", "system": system}


def _pages() -> bytes:
    random, pages = Random(0), range(LIMITS.max_notes)
    return zipped((f"Part {n // 50}/Room {n}.md", _prose(random, MAX_TEXT).encode()) for n in pages)


def _items() -> bytes:
    random, files = Random(0), LIMITS.max_import_files
    length = LIMITS.max_unpacked_bytes // files - 300
    return zipped((f"{n}.json", encode(item(n, _prose(random, length)))) for n in range(files))


def _monster() -> Json:
    """With as many features as it can have."""
    effects = [{"kind": "damage", "formula": "1d6"}]
    features = [
        {"name": f"Strike {n}", "role": "action", "activation": {"effects": effects}} for n in range(100)
    ]
    return {"name": "Hydra", "hp": 9, "features": features}


def walls(pieces: int) -> bytes:
    """A map file."""
    random = Random(0)
    starts = ((random.uniform(0, 198), random.uniform(0, 198)) for _ in range(pieces))
    lines = [[{"x": x, "y": y}, {"x": x + random.random(), "y": y + random.random()}] for x, y in starts]
    size = {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 200, "y": 200}, "pixels_per_grid": 40}
    return encode({"resolution": size, "line_of_sight": lines})


def _maps(count: int) -> bytes:
    one = walls(49_000)
    return zipped((f"{number}.uvtt", one) for number in range(count))


def _long_lines(scenes: int, drawings: int = 20) -> bytes:
    """An adventure of few things, each with as many points as it can have."""
    wall = {"points": [(1 + n % 190 + 0.125, 1 + n // 300) for n in range(LIMITS.max_pieces_a_wall)]}
    line = {"shape": "pen", "points": [(n % 20 + 0.125, n % 13) for n in range(2000)]}
    scene = {"name": "Cave", "cols": 200, "rows": 200, "walls": [wall] * 4, "drawings": [line] * drawings}
    return encode(
        {"format": FORMAT, "version": 1, "game": "generic", "name": "Caves", "scenes": [scene] * scenes}
    )


def _noise() -> bytes:
    side = 5500
    image = Image.frombytes("RGB", (side, side), Random(0).randbytes(3 * side * side))
    image.save(out := io.BytesIO(), "JPEG", quality=75)
    return out.getvalue()


def _cut_short(archive: bytes) -> bytes:
    """A restore finds the damage last, and has to take back all that it stored."""
    with zipfile.ZipFile(io.BytesIO(archive)) as whole:
        return zipped((name, whole.read(name) + b"{" * (name == LOG)) for name in whole.namelist())


async def _snapshot(server: Server, gm: Member, *, brief: bool) -> None:
    async with connect(f"ws://127.0.0.1:{server.port}/ws/tables/{gm.table}", max_size=None) as socket:
        hello = {"type": "hello", "protocol": PROTOCOL, "token": gm.token, "brief": brief}
        await socket.send(encode(hello), text=True)
        await socket.recv(decode=False)


async def _rolls(gm: Member) -> None:
    for _ in range(CHECKPOINT_EVERY):
        await gm.do("dice.roll", formula="d20")
    await asyncio.sleep(5)


async def life_of(server: Server, bystander: Bystander, gm: Member) -> None:
    """All that reads, copies or drops a whole table."""

    async def get(name: str, route: str) -> None:
        await bystander.during(f"  {name}", gm.request("GET", f"{gm.path}/{route}"))

    await bystander.during("  A page's snapshot", _snapshot(server, gm, brief=True))
    await bystander.during("  A program's, with every text", _snapshot(server, gm, brief=False))
    await get("Its view", "view")
    await get("Its timeline", "timeline")
    await get("Its replay", "replay")
    newest = (await gm.send("chat.say", {"text": "Hello"}))["seq"]
    crowd = [gm.request("GET", f"{gm.path}/view?at={newest}") for _ in range(4)]
    await bystander.during("  Four views of the past at once", asyncio.gather(*crowd))
    await get("Its story", "story")
    await get("Its recap", "recap")
    await get("A search of its library", "library?q=axe")
    await bystander.during("  A search of its pages", gm.query("note.search", q="nowhere"))
    await get("Its adventure", "export?format=adventure")
    await bystander.during("  Play up to a checkpoint", _rolls(gm))
    await get("A view of the past", f"view?at={CHECKPOINT_EVERY}")
    await bystander.during("  A rewind", gm.do("table.rewind", to=CHECKPOINT_EVERY // 2))
    archive = await bystander.during("  Its export", gm.export()) or b""
    async with server.host() as host:
        await bystander.during("  Its restore", host.restore(archive))
        await bystander.during("  A restore that fails", host.restore(_cut_short(archive)))
    await bystander.during("  Leaving memory", asyncio.sleep(2.5 * IDLE_SECONDS))
    await get("Opening again", "library")


async def notebook(server: Server, bystander: Bystander) -> None:
    async with await new_gm(server, "generic") as gm:
        async with gm.connect():
            await bystander.during("5,000 pages of 50,000 characters", gm.import_file("a.zip", _pages()))
        page = (await gm.query("note.search", q="Room 7"))["found"][0]["note"]
        await bystander.during("  Renaming one", gm.do("note.edit", note=page, title="Other"))
        await life_of(server, bystander, gm)


async def library(server: Server, bystander: Bystander) -> None:
    async with await new_gm(server, "nimble") as gm:
        await bystander.during("10,000 items, 256 MB in all", gm.import_file("a.zip", _items()))
        hero = await gm.do("creature.create", name="Hero", kind="hero", max_hp=9)
        (entry, *_) = (await gm.get("library", q="axe 9999"))["entries"]
        await bystander.during("  Using one", gm.do("feature.add", entry=entry["id"], **hero))
        await life_of(server, bystander, gm)


async def creatures(server: Server, bystander: Bystander) -> None:
    """At 25 of them, the table is just small enough for its commands to run on the event loop."""
    for count in (25, LIMITS.max_creatures):
        async with await new_gm(server, "nimble") as gm:
            async with gm.connect():
                entry = (await gm.do("library.save", content=_monster()))["entry"]
                spawning = gm.do("creature.spawn", entry=entry, count=count)
                ids = (await bystander.during(f"{count} monsters with 100 actions each", spawning) or {})[
                    "creatures"
                ]
                commands: dict[str, Json] = {
                    "combat.start": {},
                    "creature.adjust": {"creatures": ids, "change": -5},
                    "condition.add": {"creatures": ids, "condition": "dazed"},
                    "settings.change": {"set": {"require_targets": True}},
                    "member.rename": {"member": gm.id, "name": "Other"},
                    "creature.remove": {"creatures": ids},
                }
                for name, args in commands.items():
                    ack = await bystander.during(f"  {name}", gm.send(name, args))
                await bystander.during("  Taking that back", gm.do("table.rewind", to=(ack or {})["seq"] - 1))
            await life_of(server, bystander, gm)


async def picture(server: Server, bystander: Bystander) -> None:
    async with await new_gm(server, "generic") as gm:
        added = await bystander.during("A picture of 20 MB of noise", gm.upload_picture(_noise()))
        assert added
        await bystander.during("  Fetching it", gm.request("GET", added["url"]))
        await life_of(server, bystander, gm)


async def maps(server: Server, bystander: Bystander) -> None:
    async with await new_gm(server, "nimble", "demo") as gm:
        await bystander.during("25 maps of 49,000 walls", gm.import_file("a.zip", _maps(25)))
        seq = (await gm.send("chat.say", {"text": "Before"}))["seq"]
        async with gm.connect():
            await bystander.during("Five such maps, which fill a table", gm.import_file("a.zip", _maps(5)))
        await life_of(server, bystander, gm)
        async with gm.connect():
            await bystander.during("  Taking them back", gm.do("table.rewind", to=seq))


async def lines(server: Server, bystander: Bystander) -> None:
    async with await new_gm(server, "generic") as gm:
        async with gm.connect():
            await bystander.during(
                "Walls and drawings of 2.4 million points", gm.import_file("a.json", _long_lines(30))
            )
        await life_of(server, bystander, gm)


async def lines_by_the_scene(server: Server, bystander: Bystander) -> None:
    """Many events of just under a megabyte, in place of a long one."""

    async def import_each(gm: Member) -> None:
        for number in range(30):
            await gm.import_file("a.json", _long_lines(1, drawings=14).replace(b"Cave", b"Cave %d" % number))

    async with await new_gm(server, "generic") as gm:
        async with gm.connect():
            await bystander.during("2 million points, a scene at a time", import_each(gm))
        await life_of(server, bystander, gm)


ALL = (picture, maps, lines, lines_by_the_scene, creatures, library, notebook)
