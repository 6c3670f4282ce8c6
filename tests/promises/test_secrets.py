"""Two tables that differ only in secrets send a player and a spectator the same frames.

Both twins get the same ids, dice and clock for each public step, and the plain twin idles as many
events as the other spent on secrets. So their frames must be equal outright.
"""

from contextlib import suppress
from itertools import zip_longest
from random import Random

import pytest

from tablehost.kit import Rejected, cards
from tablehost.kit.timers import Fire
from tablehost.testing import Sim
from tablehost.testing.moves import improvised, offered, pick
from tests.support.games import LIARS, contribution, every_game

STEPS = 60
HOOKS = ("useItem", "combatStart", "turnChange", "combatEnd", "called")


class Twins:
    def __init__(self, game, seed, monkeypatch):
        self.random = Random(seed)
        self._ids = Random()
        monkeypatch.setattr("secrets.token_bytes", self._ids.randbytes)
        self.secretive, self.plain = self._table(game), self._table(game)

    def _table(self, game):
        self._ids.seed(0)
        sim = Sim(game, "demo", verify=False)
        sim.player, sim.other = sim.join("player", "Mira", HOOKS), sim.join("player", "Bram")
        sim.watcher = sim.join("spectator", "Watcher", HOOKS)
        return sim

    def both(self, step):
        """What `step(sim)` returns or is refused with, at each twin."""
        seed, answers = self.random.random(), []
        for sim in (self.secretive, self.plain):
            self._ids.seed(seed)
            sim.random.seed(seed)
            try:
                answers.append(step(sim))
            except Rejected as refused:
                answers.append((refused.code, refused.message, refused.values))
        self._level()
        return answers

    def secretly(self, step):
        self._ids.seed(self.random.random())
        step(self.secretive, self.random)
        self._level()

    def _level(self):
        while self.plain.seq < self.secretive.seq:
            self.plain.run("server", Fire("none", "none"))

    def compare(self):
        for member in (self.plain.player, self.plain.watcher):
            for theirs, ours in zip_longest(self.secretive.frames(member), self.plain.frames(member)):
                assert theirs == ours
            assert self.secretive.view(member) == self.plain.view(member)
            assert self.secretive.library(member) == self.plain.library(member)


def create_monster(sim, **fields):
    """Armor is a word in some games and a number in others."""
    monster = {"kind": "npc", "actions": [{"name": "Bite", "formula": "1d6"}], **fields}
    with suppress(Rejected):
        return sim.do(sim.gm, "creature.create", armor="none", **monster)["creature"]
    return sim.do(sim.gm, "creature.create", armor=10, **monster)["creature"]


def common_secrets(sim, random):
    sim.do(sim.other, "chat.say", text="psst", to=[sim.gm])
    sim.do(random.choice([sim.gm, sim.other]), "dice.roll", formula="3d6", secret=True)
    sim.do(sim.gm, "note.save", title="Plot", share=random.choice(["gm", "chosen"]), to=[sim.other])
    sim.do(sim.gm, "invites.renew")
    sim.join("spectator")


def hidden_monster(sim, random):
    creature = sim.lurker = create_monster(sim, name="Ogre", max_hp=30, hidden=True)
    action = sim.view(sim.gm)["creatures"][creature]["actions"][0]["id"]
    sim.do(sim.gm, "action.use", creature=creature, action=action, targets=[creature])
    sim.do(sim.gm, "creature.edit", creature=creature, set={"hp": random.randint(0, 30)})


def public_move(twins, member):
    """A GM's buttons count only if both twins have them, and a fight starts among the creatures in sight."""
    sim, random = twins.plain, twins.random
    view, extra = sim.screens[member].view, contribution(sim.game, "moves")
    theirs = offered(twins.secretive.screens[member].view)
    left_out = contribution(sim.game, "DRAWS_SECRET_IDS") or ()
    moves = [move for move in offered(view) if move in theirs and move[0] not in left_out]
    moves += improvised(random, view, member)
    name, args = pick(random, [*moves, *(extra(sim, member, random) if extra else ())])
    if name == "combat.start":
        args = {**args, "creatures": list(sim.screens[sim.watcher].view["creatures"])}
    return name, args


def play(twins):
    plain, random = twins.plain, twins.random
    secrets = [common_secrets, *filter(None, [contribution(plain.game, "secrets")])]
    if has_creatures := "creature.create" in plain.game.by_name:
        secrets.append(hidden_monster)
        made = twins.both(lambda sim: create_monster(sim, name="Ogre", max_hp=9000 if sim is plain else 7777))
        assert made[0] in plain.view(plain.player)["creatures"]

    for step in range(STEPS):
        if step % 10 == 0:
            for secret in secrets:
                twins.secretly(secret)
        member = random.choice([plain.gm, plain.player])
        name, args = public_move(twins, member)
        if has_creatures and member == plain.player and name == "action.use" and random.random() < 0.3:
            args = {**args, "targets": [twins.secretive.lurker]}
        answers = twins.both(lambda sim: sim.do(member, name, **args))  # noqa: B023
        assert member == plain.gm or answers[0] == answers[1]
        twins.both(lambda sim: sim.advance(5))
        twins.compare()
    assert twins.secretive.view(plain.gm) != plain.view(plain.gm)


@every_game
@pytest.mark.parametrize("seed", range(3))
def test_twin_tables_look_the_same(game, seed, monkeypatch):
    play(Twins(game, seed, monkeypatch))


def test_the_twins_notice_a_leak(monkeypatch):
    monkeypatch.setattr(cards.Card, "visible", lambda card, state, viewer: True)
    with pytest.raises(AssertionError):
        play(Twins(LIARS, 0, monkeypatch))
