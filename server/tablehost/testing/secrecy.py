"""Two tables that differ only in secrets send a player and a spectator the same."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import partial
from random import Random

from tablehost.kit import Game, Json
from tablehost.kit.content.pictures import PICTURES
from tablehost.testing import kit_secrets
from tablehost.testing.arguments import Arguments
from tablehost.testing.kit_secrets import DARK_ROW, create_monster
from tablehost.testing.moves import Move, improvised, offered, pick, rearranging
from tablehost.testing.playing import Moves, Run, no_moves, seeded_ids, show_a_map, start_a_fight
from tablehost.testing.twins import Refusal, Secret, Twin, Twins, require_same

HOOKS = ("useItem", "combatStart", "turnChange", "combatEnd", "called")
SECRETS_EVERY = 10
TRIES = 8
"""Sets of random arguments for each command and query, each time."""


@dataclass
class TwinRun(Run):
    """`sim` is the twin with the secrets, and `done` counts the public commands."""

    answered: Counter[str] = field(default_factory=Counter)
    """How often each query, and `export`, gave the player or the spectator more than a refusal."""


def check_secrets(
    game: Game,
    *,
    seed: int = 0,
    steps: int = 60,
    moves: Moves = no_moves,
    secrets: Secret | None = None,
    exports: Sequence[str] = (),
    leave_out: Collection[str] = (),
) -> TwinRun:
    """Compares the frames, views, results, queries, exports, replays and stories of twin tables.

    `secrets` adds the game's own secrets to the kit's. `exports` names what can be exported but is no
    entity's id. `leave_out` names offers that draw ids for secret things, so that the twins' would drift.
    """
    with seeded_ids() as ids:
        play = _Play(Twins(game, Random(seed), ids), moves, leave_out)
        for step in range(steps):
            if step % SECRETS_EVERY == 0:
                play.keep_secrets(secrets)
                play.guess_at_secrets()
            play.step()
            play.compare_screens()
            if step % SECRETS_EVERY == SECRETS_EVERY - 1:
                play.compare_queries()
                play.compare_exports(exports)
        play.compare_replays()
    return play.run


class _Play:
    def __init__(self, twins: Twins, moves: Moves, leave_out: Collection[str]) -> None:
        self._twins, self._moves, self._leave_out = twins, moves, leave_out
        self._plain, self._secretive, self._random = twins.plain, twins.secretive, twins.random
        self._commands = self._plain.game.by_name
        self._lurker: str | None = None
        self._compared: Counter[str] = Counter()
        self._sent: dict[str, Json] = {}
        """The arguments that the player last sent with each command."""
        self.run = TwinRun(self._secretive)
        for step in (self._show_and_take_back, self._seat, self._fight_an_ogre):
            for answer in twins.both(step):
                assert not isinstance(answer, Refusal), f"The twins cannot be set up: {answer}"
        self._outsiders = (self._plain.player, self._plain.watcher)

    def _show_and_take_back(self, sim: Twin) -> None:
        """Before anyone joins, each twin shows something else. Only a replay could tell."""
        word, number = ("Trap", 1) if sim is self._secretive else ("Feast", 2)
        note = sim.do(sim.gm, "note.save", title=word, share="party")["note"]
        sim.do(sim.gm, "note.save", note=note, title=word, share="gm")
        if scene := show_a_map(sim):
            create_monster(sim, name=f"{word} keeper", max_hp=5, at=[number, DARK_ROW])
            cells = [[x, DARK_ROW] for x in range(sim.view(sim.gm)["scenes"][scene]["cols"])]
            sim.do(sim.gm, "fog.paint", scene=scene, cover=True, cells=cells)

    def _seat(self, sim: Twin) -> None:
        sim.player, sim.other = sim.join("player", "Mira", HOOKS), sim.join("player", "Bram")
        sim.watcher = sim.join("spectator", "Watcher", HOOKS)

    def _fight_an_ogre(self, sim: Twin) -> None:
        if "creature.create" in self._commands:
            ogre = create_monster(sim, name="Ogre", max_hp=9000 if sim is self._plain else 7777)
            assert ogre in sim.view(sim.player)["creatures"], "A player does not see a new monster"
        start_a_fight(sim, sim.watcher)

    def keep_secrets(self, own: Secret | None) -> None:
        self._twins.secretly(kit_secrets.whispers)
        if own:
            self._twins.secretly(own)
        if "creature.create" in self._commands:
            self._twins.secretly(self._lurk)
        if "scene.create" in self._commands:
            self._twins.secretly(kit_secrets.unseen_ground)
        gm = self._plain.gm
        assert self._secretive.view(gm) != self._plain.view(gm), "The twins do not differ, even for the GM"

    def _lurk(self, sim: Twin, random: Random) -> None:
        self._lurker = kit_secrets.hidden_monster(sim, random)

    def step(self) -> None:
        plain, random = self._plain, self._random
        member = random.choice([plain.gm, plain.player])
        name, args = self._public_move(member)
        if self._lurker and member == plain.player and name == "action.use" and random.random() < 0.3:
            args = {**args, "targets": [self._lurker]}
        self._send(member, (name, args))
        if edits := self._public_edits(member):
            self._send(member, self.run.rarest(random, edits))
        self._twins.both(lambda sim: sim.advance(5))

    def guess_at_secrets(self) -> None:
        """The player names something that only one twin has, in any command that takes an id."""
        plain, random = self._plain, self._random
        arguments = Arguments(self._secretive, random)
        rows = self._secretive.state.rows
        unseen = {id for name in rows for id in rows[name].keys() - plain.state.rows[name].keys()}
        for name, kind in self._commands.items():
            for args in self._guesses(arguments, kind):
                if _mentions(args, unseen):
                    self._send(plain.player, (name, args))

    def _guesses(self, arguments: Arguments, kind: type) -> list[Json]:
        """A picture's id is not guessed: it is the very secret that entitles a member to the picture."""
        secret = (
            self._secretive.state.rows[PICTURES.name].keys() - self._plain.state.rows[PICTURES.name].keys()
        )
        tries = [arguments.of(kind) for _ in range(TRIES)]
        return [args for args in tries if not _mentions(args, secret)]

    def _send(self, member: str, move: Move) -> None:
        name, args = move
        theirs, ours = self._twins.both(lambda sim: sim.do(member, name, **args))
        if member != self._plain.gm:
            require_same(f"the result of {name} {args}", theirs, ours)
            self._sent[name] = args
        if not isinstance(theirs, Refusal):
            self.run.done[name] += 1

    def _public_move(self, member: str) -> Move:
        """A GM's buttons count only if both twins have them, and a fight starts among those in sight."""
        plain, random = self._plain, self._random
        view, theirs = plain.screens[member].view, offered(self._secretive.screens[member].view)
        moves = [move for move in offered(view) if move in theirs and move[0] not in self._leave_out]
        if member == plain.gm:
            view = {**view, "creatures": self._in_sight("creatures")}
        name, args = pick(
            random, [*moves, *improvised(random, view, member), *self._moves(plain, member, random)]
        )
        if name == "combat.start":
            args = {**args, "creatures": list(view["creatures"])}
        return name, args

    def _public_edits(self, member: str) -> list[Move]:
        """Edits of what is in sight, which leave the dark row dark."""
        view = {**self._plain.screens[member].view}
        view |= {name: self._in_sight(name) for name in ("creatures", "tokens")}
        edits = rearranging(self._random, view, member)
        for name, args in edits:
            if name == "fog.paint":
                args["cells"] = [cell for cell in args["cells"] if cell[1] != DARK_ROW]
        return edits

    def _in_sight(self, collection: str) -> dict[str, Json]:
        """As the GM sees them."""
        screens = self._plain.screens
        seen = screens[self._plain.watcher].view.get(collection, ())
        return {id: screens[self._plain.gm].view[collection][id] for id in seen}

    def compare_screens(self) -> None:
        for member in self._outsiders:
            name, start = self._plain.member(member).name, self._compared[member]
            theirs, ours = (sim.frames(member)[start:] for sim in (self._secretive, self._plain))
            require_same(f"the view that {name} is sent", theirs, ours)
            self._compared[member] += len(ours)
            require_same(
                f"the view that {name} fetches", self._secretive.view(member), self._plain.view(member)
            )
            require_same(
                f"the library of {name}", self._secretive.library(member), self._plain.library(member)
            )

    def compare_queries(self) -> None:
        """The arguments come from the twin with the secrets, as if the member had guessed their ids."""
        arguments = Arguments(self._secretive, self._random)
        for kind in self._plain.game.queries:
            tries = self._guesses(arguments, kind)
            # A preview tends to take the arguments of its command.
            fields = set(kind.__struct_encode_fields__)
            tries += [{name: args[name] for name in args if name in fields} for args in self._sent.values()]
            for args in [args for index, args in enumerate(tries) if args not in tries[:index]]:
                for member in self._outsiders:
                    ask = partial(_query, member=member, query=kind.query, args=args)
                    self.run.answered[kind.query] += self._twins.alike(f"the query {kind.query} {args}", ask)

    def compare_exports(self, names: Sequence[str]) -> None:
        if self._plain.game.export is None:
            return
        ids = dict.fromkeys(id for rows in self._secretive.state.rows.values() for id in rows)
        for entity in (*names, *ids):
            for member in self._outsiders:
                export = partial(Twin.export, member=member, entity=entity)
                self.run.answered["export"] += self._twins.alike(f"the export of {entity}", export)

    def compare_replays(self) -> None:
        latecomer, _ = self._twins.both(lambda sim: sim.join("player", "Late"))
        for member in (*self._outsiders, str(latecomer)):
            what = f"the replay of {self._plain.member(member).name}"
            require_same(what, self._secretive.replay(member), self._plain.replay(member))
            what = f"the story of {self._plain.member(member).name}"
            require_same(what, self._secretive.story(member), self._plain.story(member))


def _mentions(args: Json, ids: Collection[str]) -> bool:
    text = repr(args)
    return any(repr(id) in text for id in ids)


def _query(sim: Twin, member: str, query: str, args: Json) -> object:
    return sim.query(member, query, **args)
