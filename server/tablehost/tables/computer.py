"""Making the computer's move without holding up this table or any other."""

import asyncio

import msgspec

from tablehost.kit import Game, Json, State
from tablehost.kit.common.computer import Play
from tablehost.kit.common.timers import Timer
from tablehost.kit.engine.command import Request
from tablehost.kit.engine.viewer import COMPUTER
from tablehost.tables.table import Table


def think(game: Game, state: State, timer: Timer) -> Play:
    assert game.computer, f"{game.name} woke a computer that it does not have"
    view: dict[str, Json] = {name: {} for name in game.computer.reads}
    for name, collection in game.schema.items():
        for id in state.rows[name] if collection.wire in view else ():
            if (shown := game.show(state, COMPUTER, (name, id))) is not None:
                view[collection.wire][id] = shown
    return Play(timer.nonce, *game.computer.choose(msgspec.json.decode(msgspec.json.encode(view))))


async def play_computer(table: Table, timer: Timer) -> None:
    """Several nodes may think at once. The nonce is the command's id, so only the first one plays."""
    play = await asyncio.to_thread(think, table.game, table.position.copy().state, timer)
    await table.execute(COMPUTER.id, Request(play), timer.nonce)
