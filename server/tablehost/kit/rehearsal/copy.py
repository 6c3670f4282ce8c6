"""A table that exists only in memory, with a GM who sends every command."""

from contextlib import suppress
from typing import Any

import msgspec

from tablehost.kit.common.cards import CARDS, Card, as_posted
from tablehost.kit.engine.act import Act, Context
from tablehost.kit.engine.command import Command, Query, Request
from tablehost.kit.engine.state import Collection, State
from tablehost.kit.engine.viewer import Viewer
from tablehost.kit.game import Game
from tablehost_protocol import Json, Rejected

DIRECTOR = Viewer("rehearsal", "gm")


class Copy:
    def __init__(self, game: Game, state: State, context: Context) -> None:
        self.game, self.context = game, context
        self.state = State({name: dict(rows) for name, rows in state.rows.items()}, state.seq, state.time)
        self.shelved: list[Card] = []

    def do(self, command: Command) -> Json:
        decision = self.game.decide(self.state, DIRECTOR, Request(command), self.context, "")
        decision.apply(self.state)
        self.shelved += decision.shelved
        return decision.event.result

    def attempt(self, command: Command) -> Json | None:
        """None if the rules refuse it."""
        with suppress(Rejected):
            return self.do(command)
        return None

    def command(self, name: str, /, **args: object) -> Command:
        """The game's own of that name, which may replace the kit's."""
        return self.game.parse(name, args).command

    def ask(self, query: Query) -> Any:
        """With dice of its own, so that asking never changes how a run goes."""
        return query.answer(
            Act(self.game, self.state, DIRECTOR, Context(self.context.now, self.context.limits))
        )

    def shown(self, collection: Collection[Any], id: str) -> Json:
        shown: Json = msgspec.to_builtins(self.game.show(self.state, DIRECTOR, (collection.name, id)))
        return shown

    def cards(self) -> list[Json]:
        """All that were posted, in their order, and with nothing to press."""
        for card in self.shelved:
            self.state.store(CARDS.name, card.id, card)
        posted = sorted(self.state.all(CARDS), key=as_posted)
        inert = {"offers": [], "editable": False, "apply_label": ""}
        return [self.shown(CARDS, card.id) | inert for card in posted]
