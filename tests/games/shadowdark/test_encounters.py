"""What stays and what comes back when encounters are switched."""

import json

import pytest

from tests.games.shadowdark.table import Table


def put_away(t):
    """Returns the encounter that was open."""
    open_one = t.view(t.gm)["table"]["encounter"]["id"]
    t.do(t.gm, "encounter.create", name="Next room")
    return open_one


def file_of(t):
    return json.loads(t.export(t.gm, "encounter", "sdenc").data)


def ghoul_in_the_crypt(t):
    hall, crypt = (t.do(t.gm, "scene.create", name=name)["scene"] for name in ("Hall", "Crypt"))
    t.do(t.gm, "scene.show", scene=hall)
    t.do(t.gm, "creature.create", name="Ghoul", scene=crypt, at=[3, 4])
    return crypt


def test_a_monster_on_an_unshown_scene_comes_back_secret_and_where_it_stood(t):
    crypt = ghoul_in_the_crypt(t)

    t.do(t.gm, "encounter.open", encounter=put_away(t))

    (token,) = t.view(t.gm)["tokens"].values()
    assert (token["creature"], token["scene"], token["at"]) == (t.named()["Ghoul"]["id"], crypt, [3, 4])
    assert "Ghoul" not in str(t.frames(t.player))


def test_a_monster_whose_unshown_scene_was_deleted_comes_back_hidden(t):
    crypt = ghoul_in_the_crypt(t)
    first = put_away(t)
    t.do(t.gm, "scene.delete", scene=crypt)

    t.do(t.gm, "encounter.open", encounter=first)

    assert t.named()["Ghoul"]["hidden"]
    assert "Ghoul" not in str(t.frames(t.player))


def test_a_pc_who_joined_since_gets_a_turn_and_is_in_the_file(t):
    t.pc(), t.foe()
    t.do(t.gm, "combat.start", faces=[10, 10])
    first = put_away(t)
    t.pc("Tam")

    t.do(t.gm, "encounter.open", encounter=first, faces=[20])

    assert (t.order(), t.acting()) == (["Tam", "Wren", "Brute"], "Wren")
    assert [one["name"] for one in file_of(t)["combatants"]] == ["Wren", "Tam", "Brute"]


@pytest.mark.parametrize(("turns_taken", "round"), [(0, 1), (1, 2)])
def test_a_removed_pc_does_not_come_back_and_their_turn_passes_on(t, turns_taken, round):
    wren, brute = t.pc(), t.foe()
    t.do(t.gm, "creature.edit", creature=wren, set={"initiative": 5 if turns_taken else 15})
    t.do(t.gm, "creature.edit", creature=brute, set={"initiative": 10})
    t.do(t.gm, "combat.start")
    for _ in range(turns_taken):
        t.do(t.gm, "combat.next")
    t.hit(wren, -99, 2)
    first = put_away(t)
    t.do(t.gm, "creature.remove", creatures=[wren])

    t.do(t.gm, "encounter.open", encounter=first)

    assert (list(t.named()), t.acting()) == (["Brute"], "Brute")
    assert t.view(t.gm)["table"]["combat"]["round"] == round


def test_a_file_whose_pc_is_at_the_table_makes_no_twin(t):
    other = Table()
    other.pc("WREN", hp=20), other.foe()
    other.do(other.gm, "combat.start", faces=[10, 10])
    wren = t.pc()

    report = t.import_file(t.gm, "a.sdenc", file_of(other))

    assert (sorted(t.named()), t.order(), t.creature(wren)["hp"]) == (["Brute", "Wren"], ["Wren", "Brute"], 8)
    assert report["warnings"] == ["Wren is at this table already, and keeps the sheet they have here."]


def test_a_file_keeps_a_prepared_monster_secret_here_and_at_another_table(t):
    crypt, other = ghoul_in_the_crypt(t), Table()
    file = file_of(t)

    for table in (t, other):
        table.import_file(table.gm, "a.sdenc", file)
        assert "Ghoul" not in str(table.frames(table.player))

    assert [(token["scene"], token["at"]) for token in t.view(t.gm)["tokens"].values()] == [(crypt, [3, 4])]
    assert other.named()["Ghoul"]["hidden"]
