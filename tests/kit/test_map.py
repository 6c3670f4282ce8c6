import pytest

from tablehost.kit.creatures.tokens import allows_signal
from tablehost.kit.engine.viewer import Viewer
from tablehost_protocol.messages import Signal
from tests.kit.field import Field


@pytest.fixture
def f():
    field = Field()
    field.scene = field.as_gm("scene.create", name="Crypt", cols=10, rows=10)["scene"]
    field.make("hero", "hero", scene=field.scene, at=(0, 0), owner=field.player)
    field.make("ghoul", scene=field.scene, at=(5, 5))
    return field


def show(f):
    f.as_gm("scene.show", scene=f.scene)


def tokens(f, member):
    return {token["creature"]: token["at"] for token in f.view(member)["tokens"].values()}


def move(f, creature, to):
    return {"moves": [{"token": f"{f.scene}.{creature}", "to": to}]}


def test_a_scene_and_its_monsters_are_secret_until_it_is_shown(f):
    assert not any(secret in str(f.frames(f.player)) for secret in ("Crypt", "ghoul", f.scene))
    show(f)
    assert tokens(f, f.player) == {"hero": [0, 0], "ghoul": [5, 5]}


def test_fog_hides_a_monster_until_it_steps_out(f):
    f.as_gm("fog.paint", scene=f.scene, cover=True)
    f.as_gm("fog.paint", scene=f.scene, cover=False, cells=[[4, 4]])
    show(f)
    assert "ghoul" not in str(f.frames(f.player))
    assert tokens(f, f.player) == {"hero": [0, 0]}

    f.as_gm("token.move", **move(f, "ghoul", [4, 4]))
    assert f.creature("ghoul", f.player)["name"] == "ghoul"


def test_undoing_a_stroke_of_fog_takes_back_only_what_it_changed(f):
    def paint(**args):
        return f.as_gm("fog.paint", scene=f.scene, **args)

    def fog():
        return f.view(f.gm)["scenes"][f.scene]["fog"][:3]

    paint(cover=True, cells=[[0, 0]])
    stroke = paint(cover=True, cells=[[0, 0], [1, 0], [9, 1]])
    paint(cover=True, cells=[[2, 2]])
    undone = paint(**stroke["undo"])
    assert fog() == ["1", "0", "4"]
    assert not paint(**stroke["undo"])
    paint(**undone["undo"])
    assert fog() == ["3", "200", "4"]


@pytest.mark.parametrize("rows", [["-1"], [""], ["f" * 65], ["0"] * 201])
def test_rows_of_fog_that_no_scene_has_are_refused(f, rows):
    assert f.refused(f.gm, "fog.paint", scene=f.scene, cover=True, rows=rows).code == "bad_request"


def test_players_get_another_picture_while_there_is_fog(f):
    picture = f.picture(f.gm)
    f.as_gm("scene.edit", scene=f.scene, set={"picture": picture})
    f.as_gm("fog.paint", scene=f.scene, cover=True, cells=[[1, 1]])
    show(f)

    assert (picture in str(f.frames(f.player)), picture in str(f.view(f.gm))) == (False, True)


def test_a_player_moves_only_their_own_token_and_only_on_the_map(f):
    show(f)
    f.do(f.player, "token.move", **move(f, "hero", [50, 3]))

    assert f.refused(f.player, "token.move", **move(f, "ghoul", [1, 1])).code == "not_allowed"
    assert tokens(f, f.gm) == {"hero": [9, 3], "ghoul": [5, 5]}


def test_new_tokens_step_around_others_but_not_around_hidden_ones(f):
    show(f)
    f.make("lurker", hidden=True, at=(2, 2))
    f.make("beside", at=(5, 5))
    f.make("on top", at=(2, 2))

    assert tokens(f, f.player)["beside"] != [5, 5]
    assert tokens(f, f.player)["on top"] == [2, 2]


def test_an_area_picks_the_creatures_that_the_sender_sees(f):
    show(f)
    f.make("lurker", hidden=True, at=(6, 5))
    area = {"scene": f.scene, "shape": "circle", "at": [5.5, 5.5], "to": [7.5, 5.5]}

    assert f.do(f.player, "aim.set", area=area)["creatures"] == ["ghoul"]
    assert f.as_gm("aim.set", area=area)["creatures"] == ["ghoul", "lurker"]
    assert "lurker" not in str(f.frames(f.player))


def test_a_drag_into_fog_is_not_passed_to_players(f):
    show(f)
    f.as_gm("fog.paint", scene=f.scene, cover=True, cells=[[8, 8]])

    def passed(at):
        drag = Signal(kind="drag", scene=f.scene, at=at, token=f"{f.scene}.ghoul")
        return allows_signal(f.state, Viewer(f.player, "player"), drag, False)

    assert (passed((7, 7)), passed((8, 8))) == (True, False)


def test_deleting_a_scene_takes_its_monsters_and_spares_the_heroes(f):
    f.as_gm("scene.delete", scene=f.scene)

    assert (list(f.view(f.gm)["creatures"]), tokens(f, f.gm)) == (["hero"], {})


def test_on_a_wholly_fogged_scene_a_token_stands_where_it_would_have(f):
    f.as_gm("scene.edit", scene=f.scene, set={"cols": 200, "rows": 200})
    f.as_gm("fog.paint", scene=f.scene, cover=True)
    f.make("first", scene=f.scene)
    f.as_gm("fog.paint", scene=f.scene, cover=False, cells=[[0, 199]])
    f.make("second", scene=f.scene)

    assert (tokens(f, f.gm)["first"], tokens(f, f.gm)["second"]) == ([133, 100], [0, 199])
