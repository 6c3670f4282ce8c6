"""The benchmark still runs. How fast is its own business."""

from bench.rows import new_rig
from bench.workload import RELAY_BYTES


async def test_every_command_of_the_workload_reaches_the_viewers():
    async with new_rig() as rig:
        fights, relay = await rig.fights(2), await rig.relay(2)
        await fights.run(16)
        assert [len(table.arrivals.last) for table in fights.tables] == [8, 8]
        assert (await relay.run(16)).update_bytes == RELAY_BYTES
        assert [table.arrivals.frames for table in relay.tables] == [6 * 8, 6 * 8]
