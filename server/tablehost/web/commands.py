"""A command's way in, whether it came over the socket or HTTP."""

from tablehost.tables.table import Table
from tablehost.web.metrics import TALLY
from tablehost.web.site import Site
from tablehost_protocol.messages import Ack, CommandFrame


async def run_command(site: Site, table: Table, member: str, frame: CommandFrame) -> Ack:
    try:
        site.rates.command(member)
        seq, result = await table.execute(member, table.game.parse(frame.name, frame.args), frame.id)
    except Exception as error:
        TALLY[getattr(error, "code", "internal")] += 1
        raise
    TALLY["ok"] += 1
    return Ack(frame.id, seq, result)
