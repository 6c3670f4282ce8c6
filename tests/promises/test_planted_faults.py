"""The promise checks fail for a game that breaks a promise, and say where."""

from dataclasses import replace

import pytest

from tablehost.kit import Command, Game, Single, Value
from tablehost.kit.common.roster import MEMBERS
from tablehost.kit.content.importing import Download
from tablehost.kit.engine.command import Query
from tablehost.testing import check_convergence, check_odd_arguments, check_secrets


class Safe(Value, frozen=True):
    code: int = 0


SAFE = Single("safe", Safe)


class Lock(Command, frozen=True):
    command = "safe.lock"
    gm_only = True
    code: int

    def run(self, act):
        act.set(SAFE, Safe(self.code))


class Knock(Command, frozen=True):
    command = "safe.knock"

    def run(self, act):
        return {"sound": "hollow"}


class TellingKnock(Knock, frozen=True):
    def run(self, act):
        return {"sound": act.one(SAFE).code}


class CrashingKnock(Knock, frozen=True):
    times: int = 1

    def run(self, act):
        return {"pause": 1 / self.times}


class Peek(Query, frozen=True):
    query = "safe.peek"

    def answer(self, act):
        return {"code": act.one(SAFE).code}


def export(act, entity, format):
    return Download("safe.txt", str(act.one(SAFE).code).encode())


def shown_to(allowed):
    def show(state, viewer, safe):
        return {"code": safe.code if allowed(state, viewer) else None}

    return {"collections": (SAFE.shown_by(show),)}


def gms_and_strangers(state, viewer):
    """Only in a replay is a player no member yet."""
    return viewer.is_gm or (viewer.plays and state.get(MEMBERS, viewer.id) is None)


VAULT = Game(
    name="vault",
    title="Vault",
    blurb="",
    commands=(Lock, Knock),
    templates={"demo": lambda act: None},
    **shown_to(lambda state, viewer: viewer.is_gm),
)
LEAKS = {
    "view": shown_to(lambda state, viewer: True),
    "query": {"queries": (Peek,)},
    "result": {"commands": (Lock, TellingKnock)},
    "export": {"export": export},
    "replay": shown_to(gms_and_strangers),
}


def moves(sim, member, random):
    return [("safe.knock", {})]


def secrets(sim, random):
    sim.do(sim.gm, "safe.lock", code=random.randint(1000, 9999))


def test_the_sound_game_passes_every_check():
    assert check_secrets(VAULT, moves=moves, secrets=secrets).done["safe.knock"]
    assert check_convergence(VAULT, moves=moves).done["safe.knock"]
    assert check_odd_arguments(VAULT).done["safe.lock"]


@pytest.mark.parametrize("place", LEAKS)
def test_the_twins_name_the_place_of_a_leak(place):
    with pytest.raises(AssertionError, match=f"^A secret shows in the {place} "):
        check_secrets(replace(VAULT, **LEAKS[place]), moves=moves, secrets=secrets)


def test_a_show_that_reads_behind_the_projections_back_does_not_converge():
    counting = SAFE.shown_by(lambda state, viewer, safe: {"cards": len(state.rows["cards"])})
    with pytest.raises(AssertionError, match="updates do not add up"):
        check_convergence(replace(VAULT, collections=(counting,)))


def test_odd_arguments_find_a_rule_that_crashes():
    with pytest.raises(ZeroDivisionError):
        check_odd_arguments(replace(VAULT, commands=(CrashingKnock,)), steps=3000)
