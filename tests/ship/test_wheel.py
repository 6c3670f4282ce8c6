import subprocess

from tablehost.tables.catalog import installed_games


async def test_a_wheel_serves_every_game_outside_the_checkout(wheel, start_server, redis_server, new_party):
    server = start_server(redis=redis_server, launcher=wheel)
    for game in installed_games():
        party = await new_party(server, game, "demo")
        live = await party.connect(party.player)
        assert (await live.do("dice.roll", formula="d20"))["card"] in live.view["cards"]
        for path in (f"/t/{party.id}", f"/static/games/{game}/index.js", f"/static/games/{game}/cover.svg"):
            assert (await party.player.request("GET", path)).content


AUTHORS_TESTS = """
from tablehost.testing import Sim, check_convergence, check_odd_arguments, check_secrets
from tablehost_liars import GAME

sim = Sim(GAME, "demo")
print(sim.refused(sim.join(), "liars.call").code)
for check in (check_convergence, check_secrets, check_odd_arguments):
    print(check(GAME).done["liars.bid"] > 0)
"""


def test_a_wheel_tests_someone_elses_game_without_pytest_or_the_checkout(wheel, example_env, tmp_path):
    python = wheel[0].with_name("python")
    ran = subprocess.run(
        [python, "-c", AUTHORS_TESTS], env=example_env, cwd=tmp_path, capture_output=True, text=True
    )
    assert ran.stdout.split() == ["no_bid", "True", "True", "True"], ran.stderr
