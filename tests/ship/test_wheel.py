from tablehost.tables.catalog import installed_games


async def test_a_wheel_serves_every_game_outside_the_checkout(wheel, start_server, redis_server, new_party):
    server = start_server(redis=redis_server, launcher=wheel)
    for game in installed_games():
        party = await new_party(server, game, "demo")
        live = await party.connect(party.player)
        assert (await live.do("dice.roll", formula="d20"))["card"] in live.view["cards"]
        for path in (f"/t/{party.id}", f"/static/games/{game}/index.js", f"/static/games/{game}/cover.svg"):
            assert (await party.player.request("GET", path)).content
