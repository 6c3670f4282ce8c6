"""Whatever the GM does, whoever stays in a fight gets one turn a round, and a boss one after each hero."""

import gzip
import json
from contextlib import suppress

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablehost.kit import Rejected
from tablehost.kit.combat.order import COMBAT, ORDER
from tablehost.tables.log import decode_event
from tablehost.testing import Sim
from tests.compat.freeze import FIXTURES

DEEDS = ["next"] * 5 + [
    "previous",
    "move",
    "delay",
    "split",
    "merge",
    "remove",
    "add",
    "spawn",
    "fell",
    "revive",
]


class Fight:
    """A real table, beside the one fact that a model of turns needs: who has had theirs."""

    def __init__(self, game, kinds):
        self.sim = Sim(game, verify=False)
        self.kinds = {}
        for kind in kinds:
            self.spawn(kind)
        self.do("combat.start")
        self.steps = []
        self.new_round()

    def do(self, command, /, **args):
        return self.sim.do(self.sim.gm, command, **args)

    @property
    def view(self):
        return self.sim.screens[self.sim.gm].view

    @property
    def round(self):
        return self.view["table"]["combat"]["round"]

    @property
    def turns(self):
        return self.view["table"]["order"]["turns"]

    @property
    def fighters(self):
        return {id for turn in self.turns for id in turn["creatures"]}

    @property
    def on(self):
        """Each creature whose turn it is, with the hero whom it follows."""
        active = self.view["table"]["combat"]["active"]
        turn = {"creatures": ()} if active is None else self.turns[active]
        return {(id, turn.get("follows")) for id in turn["creatures"]}

    def stands(self, id):
        return "dead" not in self.view["creatures"][id]["conditions"]

    def spawn(self, kind):
        id = self.do("creature.create", name=kind, kind=kind, max_hp=5)["creature"]
        self.kinds[id] = kind

    def new_round(self):
        self.had, self.acting, self.due = set(), self.on, self.fighters

    def play(self, deed, pick, to):
        ids = list(self.kinds)
        id, before, step = (
            ids[pick % len(ids)],
            self.round,
            (self.round, set(self.had), self.acting, self.due),
        )
        was_on, delayed = self.on, self.view["table"]["combat"]["delayed"]
        if deed == "previous":
            self.go_back()
            return
        self.send(deed, id, ids[to % len(ids)], to)
        self.due = self.due & self.fighters
        if deed == "next" and was_on:
            self.steps.append(step)
        elif deed in ("remove", "add", "spawn", "merge"):
            self.steps.clear()  # The model does not work out which turns are left to go back to.

        if deed == "next" and delayed and self.round == before and self.still_waits(was_on):
            self.acting = set()
        elif deed == "next" or self.round != before or not (self.on & self.acting or deed == "merge"):
            self.had, self.acting = self.had | self.acting, set()
            self.check_boss(was_on if deed == "next" else ())
        self.had |= {part for part in self.acting if part[0] not in self.fighters}
        if self.round != before:
            self.check_round(before)
            self.new_round()
        assert not self.on & self.had, "a second turn"
        self.acting = self.acting | self.on

    def send(self, deed, id, other, to):
        if deed == "spawn":
            return self.spawn(self.kinds[id])
        if deed == "delay" and self.on:
            id = min(self.on, key=lambda part: list(self.kinds).index(part[0]))[0]
        command, args = {
            "next": ("combat.next", {}),
            "move": ("combat.move", {"creature": id, "to": to}),
            "delay": ("combat.move", {"creature": id, "to": to}),
            "split": ("combat.group", {"creatures": [id]}),
            "merge": ("combat.group", {"creatures": [id, other]}),
            "remove": ("combat.remove", {"creatures": [id]}),
            "add": ("combat.add", {"creatures": [id]}),
            "fell": ("creature.adjust", {"creatures": [id], "change": -9}),
            "revive": ("creature.edit", {"creature": id, "set": {"hp": 5}}),
        }[deed]
        return self.do(command, **args)

    def still_waits(self, parts):
        """Whether the turn that came up now stands ahead of these."""
        places = {
            id: at for at, turn in enumerate(self.turns) for id in turn["creatures"] if "follows" not in turn
        }
        now = [places.get(follows or id) for id, follows in self.on - self.acting]
        return bool(now) and all(now[0] < places[id] for id, _ in parts) and not any(f for _, f in self.on)

    def go_back(self):
        if self.steps:
            self.do("combat.previous")
            number, self.had, self.acting, due = self.steps.pop()
            self.due = due & self.fighters
            assert self.round == number
            assert self.on <= self.acting

    def check_boss(self, ended):
        bosses = [id for id in self.due if self.kinds[id] == "solo" and self.stands(id)]
        for hero in (id for id, _ in ended if self.kinds[id] == "hero" and bosses):
            assert {follows for _, follows in self.on} == {hero}, "no boss after a hero"

    def check_round(self, before):
        assert self.round == before + 1
        acted = {id for id, _ in self.had}
        assert not [id for id in self.due - acted if self.stands(id) and self.kinds[id] != "solo"], "skipped"


@pytest.mark.parametrize(
    ("game", "kinds"),
    [
        ("nimble", ["hero", "hero", "hero", "solo", "npc"]),
        ("nimble", ["hero", "hero", "npc", *["minion"] * 4]),
        ("shadowdark", ["hero", "hero", "npc", "npc", "npc"]),
    ],
    ids=["boss", "horde", "shadowdark"],
)
@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(
        st.tuples(st.sampled_from(DEEDS), st.integers(0, 8), st.integers(0, 8)), min_size=15, max_size=40
    )
)
def test_no_deed_of_the_gm_skips_or_doubles_a_turn(game, kinds, deeds):
    fight = Fight(game, kinds)
    for deed in deeds:
        with suppress(Rejected):
            fight.play(*deed)


def stored_fights(game):
    """The released log, cut at some moments in the middle of a round."""
    played = json.loads(gzip.decompress((FIXTURES / f"0.1.0/{game}.played.json.gz").read_bytes()))
    events = [decode_event(msgspec.json.encode(event)) for event in played["events"]]
    return [events[: at + 1] for at, event in enumerate(events) if event.name == "combat.next"][:40:8]


@pytest.mark.parametrize("game", ["nimble", "shadowdark"])
def test_a_fight_of_the_first_release_goes_on_where_it_stood(game):
    logs = stored_fights(game)
    assert logs
    for events in logs:
        sim = Sim(game, events=events, verify=False)
        combat, order = sim.state.one(COMBAT), sim.state.one(ORDER)
        record, creatures = sim.state.rows["turn_progress"], sim.state.rows["creatures"]
        waiting = [
            turn.id
            for turn in order.turns
            if turn.id != combat.turn and (turn.id not in record or record[turn.id].taken < combat.round)
            if all(
                any(creatures[id].takes_turns for id in ids)
                for ids in (turn.creatures, [turn.follows or turn.creatures[0]])
            )
        ]
        # Any edit of the order moves the record over to the creatures.
        sim.do(sim.gm, "combat.add", creatures=order.creatures[:1])

        came = []
        for _ in order.turns:
            sim.do(sim.gm, "combat.next")
            now = sim.state.one(COMBAT)
            came += [now.turn] * bool(now.turn and now.round == combat.round)
        assert sorted(came) == sorted(waiting)
