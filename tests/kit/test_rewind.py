import dataclasses

import pytest

from tablehost.kit.common.rewind import Rewinds
from tablehost.kit.common.timers import TIMERS
from tests.support.checks import refusal, texts
from tests.support.plain import LIARS, seated


@pytest.fixture
def sim():
    return seated()


def round_of(sim):
    return sim.view(sim.watcher)["table"]["round"]["number"]


def test_a_rewind_brings_back_the_view_and_can_be_undone(sim):
    early, then = sim.seq, sim.view(sim.mira)
    sim.do(sim.mira, "liars.bid", count=2, face=3)
    sim.do(sim.bram, "liars.call")
    now, length = sim.view(sim.mira), len(sim.events)
    undo = sim.rewind(early)["undo"]
    assert sim.view(sim.mira) == then != now
    sim.rewind(undo)
    assert (sim.view(sim.mira), len(sim.events)) == (now, length + 2)


def test_a_rewind_leaves_the_roster_notes_and_settings(sim):
    early = sim.seq
    late = sim.join("player", "Late")
    note = sim.do(sim.gm, "note.save", title="Plot")["note"]
    sim.do(sim.gm, "settings.change", set={"spectator_chat": True})
    sim.rewind(early)
    view = sim.view(sim.gm)
    assert late in view["members"] and note in view["notes"] and view["table"]["settings"]["spectator_chat"]


def test_only_a_gm_rewinds_and_only_into_the_log(sim):
    assert sim.refused(sim.mira, "table.rewind", to=1).code == "not_allowed"
    assert sim.refused(sim.gm, "table.rewind", to=sim.seq + 1).code == "bad_request"
    assert sim.refused(sim.gm, "table.rewind", to=0).code == "bad_request"


@pytest.mark.parametrize(
    ("jumps", "undone"), [(((6, 3),), [4, 5]), (((6, 3), (8, 5)), [6, 7]), (((4, 2), (8, 6)), [3, 7])]
)
def test_undone_events_are_those_off_the_living_branch(jumps, undone):
    assert [seq for seq in range(1, 10) if Rewinds(jumps).undone(seq)] == undone


def test_a_timer_fires_once_when_it_is_due(sim):
    sim.do(sim.mira, "liars.bid", count=20, face=6)
    sim.advance(59)
    assert round_of(sim) == 1
    sim.advance(1000)
    assert round_of(sim) == 2
    assert texts(sim.view(sim.bram))[0].endswith("Mira loses.")


def test_a_cancelled_timer_never_fires(sim):
    sim.do(sim.mira, "liars.bid", count=1, face=1)
    sim.do(sim.bram, "liars.call")
    assert list(sim.state.all(TIMERS)) == []


def test_a_rewound_timer_gets_back_the_time_it_had_left(sim):
    sim.do(sim.mira, "liars.bid", count=1, face=1)
    sim.advance(45)
    sim.do(sim.bram, "chat.say", text="hmm")
    thinking = sim.seq
    sim.advance(500)
    sim.rewind(thinking)
    sim.advance(14)
    assert round_of(sim) == 1
    sim.advance(1)
    assert round_of(sim) == 2


def test_old_events_are_upgraded_on_read_and_newer_ones_refused(sim):
    def rename(event):
        for change in event.changes:
            if change.collection == "cups" and change.put:
                change.put["name"] = change.put["name"].upper()
        return event

    newer = dataclasses.replace(LIARS, version=2, upgrades={1: rename})
    state = newer.empty()
    for event in sim.events:
        newer.evolve(state, event)
    assert state.rows["cups"][sim.mira].name == "MIRA"
    sim.events[0].version = 2
    with refusal("newer_data", "Upgrade"):
        LIARS.evolve(LIARS.empty(), sim.events[0])
