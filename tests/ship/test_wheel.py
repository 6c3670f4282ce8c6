import subprocess
import venv

from tablehost.tables.catalog import installed_games
from tests.support.packages import ROOT, pip
from tests.support.server import Server


async def test_a_wheel_serves_every_game_outside_the_checkout(tmp_path, redis_server, new_party):
    pip("wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", tmp_path, ROOT)
    venv.create(tmp_path / "env")
    python = tmp_path / "env/bin/python"
    pip(
        "--python", python, "install", "--no-compile", "-c", ROOT / "constraints.txt", *tmp_path.glob("*.whl")
    )
    where = [python, "-c", "import tablehost; print(tablehost.__file__)"]
    assert subprocess.check_output(where, cwd=tmp_path, text=True).startswith(str(tmp_path))

    with Server(tmp_path, redis=redis_server, launcher=[tmp_path / "env/bin/tablehost"]) as server:
        for game in installed_games():
            party = await new_party(server, game, "demo")
            live = await party.connect(party.player)
            assert (await live.do("dice.roll", formula="d20"))["card"] in live.view["cards"]
            for path in (f"/t/{party.id}", f"/static/games/{game}/index.js"):
                assert (await party.player.request("GET", path)).content
