"""Two rooms side by side, 6 squares each, with Pip in the west one."""

import subprocess
import sys

import pytest

from tablehost.kit.engine.viewer import Viewer
from tablehost.testing import Sim
from tablehost_protocol.messages import Signal
from tests.sight.dungeon import Dungeon

WEST = {(x, y) for x in range(6) for y in range(6)}


def two_rooms(kind="door", **options):
    sim = Dungeon(**options)
    sim.door = sim.partition(6, kind)
    sim.pip, sim.ghoul = sim.hero((5, 2)), sim.monster((9, 2))
    sim.show()
    return sim


@pytest.fixture
def sim():
    return two_rooms()


def set_door(sim, is_open, by=None):
    sim.do(by or sim.player, "door.set", wall=sim.door, open=is_open)


def test_without_an_entrance_the_party_arrives_in_a_drawn_room():
    sim = Dungeon(cols=24, rows=16)
    pip = sim.as_gm("creature.create", name="Pip", kind="hero", max_hp=10, owner=sim.player)["creature"]
    rooms = [[(x, 1), (x + 3, 1), (x + 3, 4), (x, 4), (x, 1)] for x in (18, 12)]
    sim.here("map.edit", walls=[{"points": points, "floor": True} for points in rooms])
    sim.show()

    assert sim.tokens()[pip] == (13, 2)


def test_a_monster_is_secret_until_the_door_opens_and_stays_known_after(sim):
    assert sim.in_view() == WEST and "Ghoul" not in str(sim.frames(sim.player))

    set_door(sim, True)
    assert sim.tokens()[sim.ghoul] == (9, 2)

    sim.as_gm("combat.start")
    set_door(sim, False)
    view = sim.view(sim.player)
    assert sim.ghoul not in sim.tokens() and view["creatures"][sim.ghoul]["name"] == "Ghoul"
    assert [sim.ghoul] in [turn["creatures"] for turn in view["table"]["order"]["turns"]]
    assert (9, 2) in sim.explored() - sim.in_view()


def test_whoever_comes_into_view_joins_the_fight(sim):
    sim.as_gm("combat.start")
    set_door(sim, True)

    assert sim.ghoul in str(sim.view(sim.player)["table"]["order"])


def starters(sim):
    return sim.view(sim.gm)["table"]["combat"]["offers"][0]["args"]["creatures"]


def fighters(sim):
    return {id for turn in sim.view(sim.gm)["table"]["order"]["turns"] for id in turn["creatures"]}


def test_a_foe_that_was_seen_earlier_starts_no_fight_and_joins_when_it_is_seen_again(sim):
    set_door(sim, True)
    assert starters(sim) == [sim.pip, sim.ghoul]
    set_door(sim, False)
    sim.as_gm("combat.start", creatures=starters(sim))
    sim.move(sim.ghoul, (10, 2), by=sim.gm)
    assert fighters(sim) == {sim.pip}
    set_door(sim, True)
    assert fighters(sim) == {sim.pip, sim.ghoul}


def test_a_foe_without_a_map_starts_a_fight_only_while_none_on_the_map_is_in_view(sim):
    sim.as_gm("scene.show", scene=None)
    stray = sim.as_gm("creature.create", name="Stray")["creature"]
    sim.show()
    assert starters(sim) == [sim.pip, stray]
    set_door(sim, True)
    assert starters(sim) == [sim.pip, sim.ghoul]


def test_monsters_that_fled_to_a_room_fight_there_and_a_page_without_a_pin_places_near_the_party(sim):
    entry = sim.as_gm("monster.save", creature=sim.ghoul)["entry"]
    west, east, nowhere = (
        sim.as_gm("note.save", title=title, text="A @Ghoul")["note"]
        for title in ("West", "East", "Wanderers")
    )
    sim.here("pin.place", note=west, at=(1, 1))
    sim.here("pin.place", note=east, at=(10, 4))
    (fled,) = sim.as_gm("room.place", note=east, entry=entry)["creatures"]
    sim.move(fled, (2, 4), by=sim.gm)
    assert fled in sim.as_gm("room.fight", note=west)["creatures"]
    assert fled in fighters(sim) and sim.ghoul not in fighters(sim)

    (wanderer,) = sim.as_gm("room.place", note=nowhere, entry=entry)["creatures"]
    assert sim.tokens()[wanderer] in WEST


def test_a_hidden_monster_makes_room_for_one_that_is_put_on_it(sim):
    lurker, guard = sim.monster((2, 2), "Lurker", hidden=True), sim.monster((2, 2), "Guard")
    places = sim.tokens(sim.gm)
    assert places[guard] == (2, 2) != places[lurker]


def test_what_a_known_monster_does_out_of_view_is_secret_but_for_an_attack(sim):
    set_door(sim, True)
    set_door(sim, False)
    bite = {"creature": sim.ghoul, "action": sim.view(sim.gm)["creatures"][sim.ghoul]["actions"][0]["id"]}
    sent = len(sim.frames(sim.player))

    sim.as_gm("action.use", **bite, targets=[sim.ghoul])
    sim.as_gm("creature.edit", creature=sim.ghoul, set={"hp": 1})
    sim.as_gm("condition.add", creatures=[sim.ghoul], condition="Asleep")
    sim.move(sim.ghoul, (10, 2), by=sim.gm)
    sim.as_gm("aim.set", area={"scene": sim.scene, "shape": "circle", "at": [10.5, 2.5], "to": [11.5, 2.5]})
    assert sim.frames(sim.player)[sent:] == []

    assert sim.as_gm("action.use", **bite, targets=[sim.pip])["card"] in sim.view(sim.player)["cards"]
    set_door(sim, True)
    assert sim.view(sim.player)["creatures"][sim.ghoul]["health"] == "bloodied"


def test_a_window_stops_a_token_and_not_sight():
    sim = two_rooms("window")

    assert sim.ghoul in sim.tokens()
    assert sim.refused(sim.player, "token.move", **sim.step(sim.pip, (7, 2))).code == "no_path"


def test_a_secret_door_is_a_wall_until_the_gm_reveals_it():
    sim = two_rooms("secret")
    tries = [sim.refused(sim.player, "door.set", wall=id, open=True).message for id in (sim.door, "none")]
    assert tries[0] == tries[1] and sim.door not in str(sim.frames(sim.player))

    sim.as_gm("door.set", wall=sim.door, revealed=True)
    set_door(sim, True)
    assert sim.ghoul in sim.tokens()


def test_a_door_takes_a_hand_and_a_key(sim):
    sim.move(sim.pip, (2, 2))
    assert sim.refused(sim.player, "door.set", wall=sim.door, open=True).code == "too_far"

    sim.move(sim.pip, (5, 3))
    sim.as_gm("door.set", wall=sim.door, locked=True)
    assert sim.refused(sim.player, "door.set", wall=sim.door, open=True).code == "locked"
    assert sim.refused(sim.player, "door.set", wall=sim.door, locked=False).code == "not_allowed"


def test_a_door_out_of_view_stays_as_it_was_last_seen(sim):
    sim.wall((2, 0), (2, 6))
    sim.move(sim.pip, (0, 0), by=sim.gm)
    set_door(sim, True, by=sim.gm)

    assert sim.view(sim.player)["doors"][sim.door]["open"] is False


def test_a_drawn_door_cuts_the_wall_under_it_until_it_is_removed():
    sim = Dungeon()
    sim.wall((6, 0), (6, 6))
    sim.hero((5, 2))
    sim.show()
    door = {"points": [[6, 2], [6, 3]], "kind": "door", "open": True, "cuts": True}

    ids = sim.here("map.edit", walls=[door])["ids"]
    assert (9, 2) in sim.in_view()
    sim.as_gm("wall.remove", walls=ids)
    assert sim.in_view() == WEST


@pytest.mark.parametrize("gap", [0, 0.01])
def test_nothing_slips_through_where_two_walls_meet(gap):
    sim = Dungeon()
    sim.wall((0, 3), (3 - gap, 3))
    sim.wall((3, 3 - gap), (3, 0))
    pip = sim.hero((2, 2))
    sim.show()
    assert len(sim.in_view()) == 9

    sim.here("room.reveal")
    assert sim.refused(sim.player, "token.move", **sim.step(pip, (3, 3))).code == "no_path"


def test_a_token_that_was_put_on_a_wall_sees_one_side_and_walks_off():
    sim = Dungeon()
    sim.wall((0, 0), (6, 6))
    pip = sim.hero((2, 2))
    sim.show()

    assert (1, 3) in sim.in_view() and (3, 1) not in sim.in_view()
    sim.move(pip, (0, 4))


def test_in_the_dark_it_takes_a_light_or_dark_vision(sim):
    sim.edit(dark=True)
    set_door(sim, True)
    assert sim.in_view() == {(5, 2)}

    sim.do(sim.player, "senses.set", creatures=[sim.pip], light=1)
    assert sim.in_view() == {(5, 2), (4, 2), (6, 2), (5, 1), (5, 3)}
    sim.as_gm("senses.set", creatures=[sim.ghoul], light=1)
    assert sim.ghoul in sim.tokens()
    sim.as_gm("creature.edit", creature=sim.ghoul, set={"hidden": True})
    assert (9, 2) not in sim.in_view()
    assert sim.refused(sim.player, "senses.set", creatures=[sim.pip], dark_vision=9).code == "not_allowed"


def test_the_blinded_see_nothing(sim):
    set_door(sim, True)
    sim.as_gm("condition.add", creatures=[sim.pip], condition="Blinded")

    assert (sim.in_view(), list(sim.tokens())) == (set(), [sim.pip])


def test_painted_fog_covers_what_is_in_view(sim):
    sim.here("fog.paint", cover=True, cells=[[9, 2]])
    set_door(sim, True)
    assert "Ghoul" not in str(sim.frames(sim.player))

    sim.here("fog.paint", cover=False)
    assert sim.ghoul in sim.tokens()


def test_without_shared_sight_a_player_gets_what_their_own_hero_sees(sim):
    other, watcher = sim.join(), sim.join("spectator")
    scout = sim.hero((8, 2), owner=other, name="Scout")
    assert sim.ghoul in sim.tokens()

    sim.as_gm("settings.change", set={"shared_sight": False})

    assert [sim.ghoul in sim.tokens(member) for member in (sim.player, other, watcher)] == [False, True, True]
    assert scout in sim.tokens() and len(sim.view(sim.player)["eyes"]) == 1


def test_a_walk_explores_on_the_way_and_stops_for_a_foe(sim):
    sim.move(sim.ghoul, (6, 0), by=sim.gm)
    sim.move(sim.pip, (0, 2))
    set_door(sim, True, by=sim.gm)

    assert list(sim.move(sim.pip, (11, 2))["stopped"].values()) == ["foe"]
    assert sim.tokens() == {sim.pip: (6, 2), sim.ghoul: (6, 0)}

    sim.as_gm("creature.remove", creatures=[sim.ghoul])
    sim.move(sim.pip, (0, 2))
    sim.here("room.forget", at=[9, 2])
    assert (6, 5) not in sim.explored()
    assert sim.move(sim.pip, (11, 2)) == {} and (6, 5) in sim.explored()


def test_a_refusal_does_not_tell_a_wall_from_the_unknown(sim):
    unknown = sim.refused(sim.player, "token.move", **sim.step(sim.pip, (8, 4)))
    sim.here("room.reveal", at=[8, 4])

    assert sim.refused(sim.player, "token.move", **sim.step(sim.pip, (8, 4))).message == unknown.message


def test_a_player_cannot_put_eyes_behind_a_wall(sim):
    sim.edit(entrance=[0, 0])
    there = {"scene": sim.scene, "at": [9, 4]}

    assert sim.refused(sim.player, "token.place", creatures=[sim.pip], **there).code == "not_allowed"
    spy = sim.do(sim.player, "creature.create", name="Spy", kind="hero", max_hp=1, **there)["creature"]
    assert sim.tokens()[spy] == (0, 0)


def test_the_party_spreads_out_on_its_own_side_of_the_wall():
    sim = Dungeon()
    sim.partition(6)
    sim.edit(entrance=[5, 2])
    for name in "ABCDEFGH":
        sim.as_gm("creature.create", name=name, kind="hero", max_hp=1)
    sim.show()

    places = set(sim.tokens().values())
    assert len(places) == 8 and (5, 2) in places and places <= WEST


def test_a_room_is_revealed_and_forgotten_with_one_click(sim):
    sim.here("room.reveal", at=[9.5, 4.2])
    assert len(sim.explored()) == 72 and sim.ghoul not in sim.tokens()

    sim.here("room.forget", at=[9.5, 4.2])
    (patch,) = sim.view(sim.player)["ground"].values()
    assert sim.explored() == WEST and 6 < max(x for x, _ in patch["outline"][0]) < 6.1


def test_without_sight_the_click_lifts_the_fog(sim):
    sim.edit(sight=False)
    sim.here("fog.paint", cover=True)
    lifted = sim.here("room.reveal", at=[1, 1])

    assert sim.view(sim.player)["scenes"][sim.scene]["fog"] == ["fc0"] * 6
    sim.move(sim.pip, (11, 5))
    sim.here("fog.paint", **lifted["undo"])
    assert sim.view(sim.player)["scenes"][sim.scene]["fog"] == ["fff"] * 6


def test_a_rewind_takes_back_what_was_seen(sim):
    then, before = sim.seq, sim.view(sim.player)
    set_door(sim, True)
    sim.move(sim.pip, (8, 2))
    later = sim.view(sim.player)

    undo = sim.rewind(then)["undo"]
    assert sim.view(sim.player) == before
    sim.rewind(undo)
    assert sim.view(sim.player) == later


@pytest.mark.parametrize("picture", [False, True])
def test_a_newcomers_replay_lacks_the_room_that_was_forgotten(picture):
    sim = two_rooms(picture=picture)
    set_door(sim, True)
    set_door(sim, False)
    assert "Ghoul" in str(sim.replay(sim.join()))
    sim.here("room.forget", at=[9, 2])

    late = str(sim.replay(sim.join(), sim.seq - 4)[0])

    assert not any(secret in late for secret in ("Ghoul", "12.0", "/pictures/"))
    assert "Ghoul" in str(sim.replay(sim.player))


def test_a_newcomers_replay_lacks_the_picture_from_before_sight_was_on():
    sim = Dungeon(picture=True)
    sim.edit(sight=False)
    sim.monster((9, 2))
    sim.show()
    original = sim.view(sim.player)["scenes"][sim.scene]["picture"]["url"]
    sim.edit(sight=True)

    assert "Ghoul" not in str(sim.view(sim.player))
    assert not any(secret in str(sim.replay(sim.join())) for secret in (original, "Ghoul"))


def test_explored_ground_survives_another_grid_and_another_scene():
    sim = two_rooms(picture=True)
    sim.here("room.reveal", at=[9, 2])
    sim.as_gm("scene.show", scene=None)
    assert not any(sim.view(sim.player)[name] for name in ("ground", "eyes", "doors"))

    sim.edit(picture=sim.picture(sim.gm, 1680, 840), cell=140)
    sim.show()
    assert len(sim.explored()) == 72 and len(sim.view(sim.player)["ground"]) == 8

    sim.here("scene.delete")
    assert sim.scene not in str(sim.state.rows)


def test_a_drag_or_a_ruler_out_of_view_is_not_passed_on(sim):
    sim.move(sim.ghoul, (3, 3), by=sim.gm)

    def passed(kind, at, **more):
        signal = Signal(kind=kind, scene=sim.scene, at=at, member=sim.gm, **more)
        return sim.game.allows_signal(sim.state, Viewer(sim.player, "player"), signal, False)

    token = f"{sim.scene}.{sim.ghoul}"
    assert [passed(kind, (x, 3), token=token) for kind in ("drag", "clear") for x in (4, 8)] == [
        True,
        False,
    ] * 2
    assert [passed("ruler", (1, 1), start=(x, 3)) for x in (4, 8)] == [True, False]
    assert passed("ping", (8, 3))


def test_a_shared_label_waits_for_its_room(sim):
    label = {"shape": "label", "points": [[9, 4]], "text": "Vault"}
    sim.here("map.edit", drawings=[label | {"shared": True}, label | {"text": "Trap"}])
    assert sim.view(sim.player)["drawings"] == {}

    sim.here("room.reveal", at=[9, 4])
    assert [one["text"] for one in sim.view(sim.player)["drawings"].values()] == ["Vault"]


def test_the_gm_looks_through_a_monsters_eyes(sim):
    (ring,) = sim.query(sim.gm, "token.view", token=f"{sim.scene}.{sim.ghoul}")["outline"]

    assert sorted(ring) == [[6, 0], [6, 6], [12, 0], [12, 6]]


def test_a_table_without_walls_loads_no_geometry():
    play = """
import sys, tablehost.app
from tablehost.testing import Sim
sim = Sim("nimble", "demo")
scene = sim.view(sim.join())["table"]["stage"]["scene"]
sim.do(sim.gm, "fog.paint", scene=scene, cover=True, cells=[[1, 1]])
print({"numpy", "shapely"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", play], text=True).strip() == "set()"


def test_shadowdarks_torch_shines_from_a_token_until_it_burns_out():
    sim = Sim("shadowdark", "demo")
    player = sim.join()
    *_, hero = (id for id, one in sim.view(player)["creatures"].items() if one["kind"] == "hero")
    sim.do(player, "creature.claim", creature=hero)
    sim.advance(3600)

    sim.do(player, "torch.light")
    assert {id: one["light"] for id, one in sim.view(player)["senses"].items()} == {hero: 6}
    sim.advance(3600)
    assert sim.view(player)["senses"] == {}
