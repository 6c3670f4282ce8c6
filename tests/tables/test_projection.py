"""Showing again only what a command affected gives what showing everything would."""

import json
from collections import Counter
from random import Random

import pytest

from tablehost.kit import Collection, Entity, Game, Rejected, Viewer, derived
from tablehost.kit.engine.viewer import SPECTATOR
from tablehost.tables.projection import Projection
from tablehost_protocol import apply_changes


class Dial(Entity, frozen=True):
    at: int


DIALS, SIGNS = Collection("dials", Dial), Collection("signs", Dial)
VIEWERS = [
    *(Viewer(f"gm{n}", "gm") for n in range(2)),
    *(Viewer(f"p{n}", "player", brief=brief) for n in range(3) for brief in (False, True)),
    SPECTATOR,
]
worked_out = Counter()


@derived
def reading(state, number):
    """Which lower facts it rests on, and whether it refuses, changes with its own dial."""
    worked_out[number] += 1
    at = total = state.need(DIALS, str(number), "dial").at
    for lower in (number - 1 - at % 3, number - 1 - at // 3) if number > 2 else ():
        total += or_nothing(state, lower)
    if at == 4:
        raise Rejected("stuck", "It is stuck.")
    return total % 5


def or_nothing(state, number):
    try:
        return reading(state, number)
    except Rejected:
        return 0


def show_sign(state, viewer, sign):
    value = or_nothing(state, sign.at)
    questions = (
        lambda: viewer.is_gm,
        lambda: viewer.controls(f"p{sign.at % 3}"),
        lambda: viewer.plays and viewer.brief,
        lambda: viewer.is_("p0") or viewer.is_(None) or not viewer.plays,
        lambda: viewer.id,
    )
    answer = questions[value]()
    return None if sign.at % 2 and not answer else {"value": value, "answer": answer}


GAME = Game(
    name="dials", title="", blurb="", collections=(DIALS.unshown(), SIGNS.shown_by(show_sign)), templates={}
)


def signs_for(state, viewer):
    shown = {id: show_sign(state, viewer, sign) for id, sign in state.rows["signs"].items()}
    return {id: sign for id, sign in shown.items() if sign}


@pytest.mark.parametrize("seed", range(5))
def test_facts_that_rest_on_each_other_keep_everyone_in_step(seed):
    random, state = Random(seed), GAME.empty()
    projection, views = Projection(GAME, state), {}
    for _ in range(600):
        viewer = random.choice(VIEWERS)
        if viewer not in views:
            views[viewer] = json.loads(projection.view(viewer))
        elif random.random() < 0.2:
            del views[viewer]
        changed = {(random.choice(("dials", "dials", "signs")), str(random.randrange(9))) for _ in range(4)}
        for name, id in sorted(changed):
            state.store(name, id, Dial(id, random.randrange(9)) if random.random() < 0.8 else None)

        for viewer, update in zip(views, projection.differences(list(changed), list(views)), strict=True):
            before = dict(views[viewer]["signs"])
            apply_changes(views[viewer], changes := json.loads(update or "{}"))
            assert views[viewer]["signs"] == signs_for(state, viewer)
            assert all(sign != before.get(id) for id, sign in changes.get("signs", {}).items())


def test_a_fact_is_worked_out_only_while_it_is_read_and_when_what_it_read_is_different():
    state, gm = GAME.empty(), VIEWERS[0]
    projection = Projection(GAME, state)

    def after(name, id, entity):
        worked_out.clear()
        state.store(name, id, entity)
        projection.differences([(name, id)], [gm])
        return dict(worked_out)

    for number in "23":
        state.store("dials", number, Dial(number, 0))
    projection.view(gm)
    assert after("signs", "a", Dial("a", 3)) == {3: 1, 2: 1}
    assert after("dials", "2", Dial("2", 5)) == {2: 1}
    assert after("dials", "2", Dial("2", 1)) == {2: 1, 3: 1}
    assert after("signs", "a", None) == {}
    assert after("dials", "2", Dial("2", 2)) == {}


def test_a_snapshots_text_is_kept_for_the_next_until_it_is_shed():
    state, player = GAME.empty(), next(one for one in VIEWERS if not one.is_gm)
    state.store("dials", "2", Dial("2", 0))
    state.store("signs", "a", Dial("a", 2))
    projection = Projection(GAME, state)

    def kept():
        return sum(bool(form.text) for forms in projection._forms.values() for form in forms)

    for _ in range(2):
        views = {projection.view(player) for _ in range(3)}
        assert len(views) == 1 and kept() == len(projection._with_text) > 0
        projection.shed()
        assert kept() == 0
