"""Firing a table's due timers."""

import time

import structlog

from tablehost.kit import Rejected
from tablehost.kit.common.computer import Play
from tablehost.kit.common.timers import TIMERS, Fire
from tablehost.kit.engine.command import Request
from tablehost.kit.engine.viewer import SERVER
from tablehost.tables.computer import play_computer
from tablehost.tables.table import Table
from tablehost_protocol.errors import RETRYABLE

logger = structlog.get_logger()


async def fire_due(table: Table) -> None:
    await table.catch_up()
    for timer in sorted(table.state.all(TIMERS), key=lambda timer: timer.due):
        if timer.due > time.time():
            return
        try:
            if timer.command == Play.command:
                await play_computer(table, timer)
            else:
                await table.execute(SERVER.id, Request(Fire(timer.id, timer.nonce)), timer.nonce)
        except Exception as error:
            if isinstance(error, Rejected) and error.code in RETRYABLE:
                raise
            # Left in place, a timer whose command fails would fire again for ever.
            logger.warning("timer discarded", table=table.id, command=timer.command, exc_info=error)
            await table.execute(SERVER.id, Request(Fire(timer.id, timer.nonce, discard=True)), timer.nonce)
