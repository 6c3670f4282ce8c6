"""Making the computer's move without holding up this table or any other."""

import asyncio

from tablehost.kit.computer import think
from tablehost.kit.game import Request
from tablehost.kit.timers import Timer
from tablehost.kit.viewer import COMPUTER
from tablehost.tables.table import Table


async def play_computer(table: Table, timer: Timer) -> None:
    """Several nodes may think at once. The nonce is the command's id, so only the first one plays."""
    play = await asyncio.to_thread(think, table.game, table.position.copy().state, timer)
    await table.execute(COMPUTER.id, Request(play), timer.nonce)
