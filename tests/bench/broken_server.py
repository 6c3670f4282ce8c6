"""`tablehost`, with the promise that BREAK names broken on purpose."""

import os
from secrets import token_hex

from tablehost.cli import main
from tablehost.kit.common.cards import Card
from tablehost.tables.table import Table
from tablehost.web.outbox import Outbox

execute, commit, send = Table.execute, Table._commit, Outbox.send


async def acknowledge_without_storing(table, sender, request, command_id=""):
    if request.command.command == "dice.roll":
        return table.state.seq, {}
    return await execute(table, sender, request, command_id)


def swallow_some_updates(outbox, frame):
    if not (frame[:16] == b'{"type":"update"' and b"Onward" in frame):
        send(outbox, frame)


BREAKS = {
    "durability": (Table, "execute", acknowledge_without_storing),
    "retries": (
        Table,
        "_commit",
        lambda table, decision, key, **more: commit(table, decision, token_hex(8), **more),
    ),
    "secrets": (Card, "visible", lambda card, state, viewer: True),
    "convergence": (Outbox, "send", swallow_some_updates),
}

if __name__ == "__main__":
    setattr(*BREAKS[os.environ["BREAK"]])
    main()
