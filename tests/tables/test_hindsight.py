"""Looking back shows nothing that has been withheld since."""

import pytest

from tablehost.testing import Sim
from tablehost_protocol import apply_changes


def moments(sim, member):
    """Each view that the member's replay passes through, in one dict that changes."""
    for frame in sim.replay(member):
        if frame["type"] == "snapshot":
            view = frame["view"]
        else:
            apply_changes(view, frame["changes"])
        yield view


@pytest.mark.parametrize("delete", [False, True])
async def test_a_handout_that_was_taken_back_leaves_its_readers_past(party, delete):
    reader, other = party.players[:2]
    handout = {"title": "Letter", "text": "The butler did it", "share": "chosen"}
    saved = await party.gm.send("note.save", {**handout, "to": [reader.id, other.id]})
    note, seq = saved["result"]["note"], saved["seq"]
    assert "butler" in str(await reader.get("replay"))

    if delete:
        await party.gm.do("note.delete", note=note)
    else:
        await party.gm.do("note.save", note=note, **handout, to=[other.id])

    for member, keeps_it in ((reader, False), (other, not delete), (party.gm, True)):
        looks = [await member.get("replay"), await member.get("replay", **{"from": seq})]
        looks.append(await member.view(at=seq))
        assert [note in str(look) for look in looks] == [keeps_it] * 3


def test_a_gm_who_came_late_and_stepped_down_gets_no_secret_from_before():
    sim = Sim("nimble")
    sim.do(sim.gm, "dice.roll", formula="d20 # plot", secret=True)
    guest = sim.join("gm")
    before = sim.seq - 1
    assert "plot" in str(sim.replay(guest, before)[0])

    sim.do(sim.gm, "member.role", member=guest, role="player")

    assert "plot" not in str(sim.replay(guest, before)[0])


@pytest.fixture
def sim():
    """A troll stands in plain sight, at 2, 0 of a painted cave. Mira is there."""
    sim = Sim("nimble")
    sim.mira, sim.art = sim.join(), sim.picture(sim.gm)
    sim.cave = sim.do(sim.gm, "scene.create", name="Cave", picture=sim.art)["scene"]
    sim.do(sim.gm, "scene.show", scene=sim.cave)
    sim.do(sim.gm, "creature.create", name="Troll", kind="npc", max_hp=9, at=[2, 0])
    return sim


def paint(sim, cover, *cells):
    sim.do(sim.gm, "fog.paint", scene=sim.cave, cover=cover, cells=cells)


def cave_as_replayed(sim, member, seq):
    return sim.replay(member, seq)[0]["view"]["scenes"][sim.cave]


def test_a_newcomer_sees_no_ground_that_is_covered_now(sim):
    paint(sim, True, (2, 0))
    late = sim.join()
    now = sim.view(late)["scenes"][sim.cave]

    caves = [view["scenes"][sim.cave] for view in moments(sim, late) if view["scenes"]]

    assert len(caves) > 1 and all(cave == now for cave in caves)
    assert not any(view["tokens"] or view["creatures"] for view in moments(sim, late))


def test_someone_who_was_there_sees_again_what_they_saw(sim):
    paint(sim, True, (2, 0))

    past = str(sim.replay(sim.mira))

    assert "Troll" in past and sim.art in past


def test_a_newcomers_replay_hides_both_the_old_fog_and_the_new(sim):
    paint(sim, True, (0, 0))
    then = sim.seq
    paint(sim, False, (0, 0))
    paint(sim, True, (1, 0))

    cave = cave_as_replayed(sim, sim.join(), then)

    assert cave["fog"][0] == "3" and "picture" not in cave


def test_ground_that_is_open_now_is_in_a_newcomers_replay(sim):
    paint(sim, True, (0, 0), (1, 0))
    then, seen = sim.seq, sim.view(sim.mira)["scenes"][sim.cave]
    paint(sim, False, (0, 0))
    late = sim.join()

    assert cave_as_replayed(sim, late, then) == seen
    assert "Troll" in str(sim.replay(late, then)[0])


def test_fog_on_another_grid_covers_all_of_the_old_one(sim):
    then = sim.seq
    sim.do(sim.gm, "scene.edit", scene=sim.cave, set={"cell": 35})
    paint(sim, True, (19, 19))

    cave = cave_as_replayed(sim, sim.join(), then)

    assert cave["fog"] == ["3ff"] * 10 and "picture" not in cave
