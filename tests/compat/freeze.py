"""Writes this release's fixtures: what it offers to programs, the example game, and played tables."""

import asyncio
import gzip
import json
import shutil
import sys
import zipfile
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import msgspec

from tablehost.store.sqlite import FILENAME
from tablehost.tables.catalog import installed_games
from tablehost.testing.moves import improvised, offered, pick
from tablehost_protocol import Rejected
from tablehost_protocol.schema import frame_schema
from tests.compat.surface import played, surface
from tests.support.packages import ROOT
from tests.support.pictures import picture
from tests.support.server import Party, Server

FIXTURES = Path(__file__).parent / "fixtures"
STEPS = 80


async def _play(party):
    random = Random(0)
    handout = (await party.gm.upload_picture(picture()))["picture"]
    await party.gm.do("note.save", title="Map", picture=handout, share="party")
    await party.gm.do("note.save", title="Long enough to be stored in pieces", text="🎲" * 40_000)
    for step in range(STEPS):
        member = random.choice([party.gm, *party.players])
        seen = await member.get("view")
        moves = [*offered(seen["view"]), *improvised(random, seen["view"], member.id)]
        with suppress(Rejected):
            await member.send(*pick(random, moves))
        if step == STEPS // 2:
            await party.gm.do("table.rewind", to=seen["seq"] - 3)
    return await party.gm.send("dice.roll", {"formula": "d20", "secret": True}, id="frozen")


async def _freeze_game(server, game, path):
    async with Party(server, game, "demo") as party:
        ack = await _play(party)
        members = (party.gm, party.player, party.spectator)
        seen = [{"token": m.token, "view": await m.view(at=ack["seq"])} for m in members]
        export = await party.gm.export()
    server.stop()
    with zipfile.ZipFile(path, "x", zipfile.ZIP_DEFLATED) as fixture:
        fixture.write(server.data / FILENAME, FILENAME)
        fixture.writestr("export.zip", export)
        fixture.writestr("expected.json", json.dumps({"ack": ack, "members": seen}))


async def freeze(folder, games, env=None):
    folder.mkdir(parents=True, exist_ok=True)
    if not (schema := folder / "protocol.schema").exists():
        schema.write_text(json.dumps(frame_schema(), indent=1) + "\n")
    for game in games:
        if not (path := folder / f"{game}.zip").exists():
            with TemporaryDirectory() as scratch, Server(scratch, env=env) as server:
                await _freeze_game(server, game, path)
            print(f"Wrote {path}")


def freeze_surface(folder):
    def keep(name, make, *args):
        if not (path := folder / f"{name}.json.gz").exists():
            path.write_bytes(gzip.compress(msgspec.json.encode(make(*args))))

    keep("surface", surface)
    for name, game in installed_games().items():
        keep(f"{name}.played", played, game)
    if not (example := folder / "liars-dice").exists():
        shutil.copytree(ROOT / "examples/liars-dice", example, ignore=shutil.ignore_patterns("__pycache__"))


if __name__ == "__main__":
    release = FIXTURES / version("tablehost")
    asyncio.run(freeze(release, sys.argv[1:] or installed_games()))
    freeze_surface(release)
