import pytest

from tests.support.plain import seated


@pytest.fixture
def sim():
    return seated()


def readers(sim, note):
    return {member for member in sim.screens if note in sim.view(member)["notes"]}


def test_a_note_reaches_those_it_is_shared_with(sim):
    note = sim.do(sim.gm, "note.save", title="Map")["note"]
    assert readers(sim, note) == {sim.gm}
    sim.do(sim.gm, "note.save", note=note, title="Map", share="chosen", to=[sim.mira])
    assert readers(sim, note) == {sim.gm, sim.mira}
    assert "to" not in sim.view(sim.mira)["notes"][note]
    sim.do(sim.gm, "note.save", note=note, title="Map", share="party")
    assert readers(sim, note) == {sim.gm, sim.mira, sim.bram}


def test_a_secret_note_is_refused_like_a_missing_one(sim):
    note = sim.do(sim.gm, "note.save", title="Plot")["note"]
    secret, missing = (sim.refused(sim.mira, "note.delete", note=id) for id in (note, "n0"))
    assert (secret.code, secret.message) == (missing.code, missing.message)


def test_a_player_cannot_change_a_handout_or_delete_anothers_note(sim):
    handout = sim.do(sim.gm, "note.save", title="Letter", share="chosen", to=[sim.mira])["note"]
    assert sim.refused(sim.mira, "note.save", note=handout, title="Mine", share="party").code == "not_allowed"
    note = sim.do(sim.mira, "note.save", title="Loot", share="party")["note"]
    assert sim.refused(sim.bram, "note.delete", note=note).code == "not_allowed"
    sim.do(sim.mira, "note.delete", note=note)
    assert readers(sim, note) == set()


def test_two_writers_cannot_overwrite_each_other_unawares(sim):
    note = sim.do(sim.mira, "note.save", title="Loot", share="party")["note"]
    edit = {
        "note": note,
        "title": "Loot",
        "share": "party",
        "expect": sim.view(sim.mira)["notes"][note]["seq"],
    }
    sim.do(sim.bram, "note.save", text="3 gems", **edit)
    assert sim.refused(sim.mira, "note.save", text="a rope", **edit).code == "stale"


def test_a_handout_takes_only_an_uploaded_picture(sim):
    assert sim.refused(sim.gm, "note.save", title="Map", picture="guess").code == "not_found"
    picture = sim.picture(sim.gm)
    note = sim.do(sim.gm, "note.save", title="Map", picture=picture, share="party")["note"]
    assert sim.view(sim.mira)["notes"][note]["picture"] == f"/pictures/{picture}"


def test_a_handout_can_be_saved_after_one_of_its_readers_was_removed(sim):
    note = sim.do(sim.gm, "note.save", title="Map", share="chosen", to=[sim.mira, sim.bram])["note"]
    sim.do(sim.gm, "member.remove", member=sim.bram)

    sim.do(sim.gm, "note.save", note=note, title="Old map", share="chosen", to=[sim.mira, sim.bram])

    assert sim.view(sim.gm)["notes"][note]["to"] == [sim.mira]


def test_an_edit_changes_only_what_it_names(sim):
    note = sim.do(sim.gm, "note.save", title="Map", text="North", share="party")["note"]
    sim.do(sim.gm, "note.edit", note=note, title="Old map")
    sim.do(sim.mira, "note.edit", note=note, text="South")
    assert sim.refused(sim.mira, "note.edit", note=note, share="gm").code == "not_allowed"
    shown = sim.view(sim.bram)["notes"][note]
    assert (shown["title"], shown["text"], shown["share"]) == ("Old map", "South", "party")
