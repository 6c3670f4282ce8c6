"""One slow client harms nobody."""

import pytest
from websockets.exceptions import ConnectionClosed

from tablehost_protocol import CloseCode
from tests.support.sockets import greeted

UPDATES, SIZE = 2000, 50_000


async def test_a_stalled_reader_is_cut_off_and_memory_stays_bounded(start_server, example_env, new_party):
    server = start_server(env=example_env)
    party = await new_party(server, "liars")
    stalling = greeted(party, party.player, max_queue=1, compression=None)
    async with party.gm.connect() as gm, stalling as stalled:
        note = (await gm.do("note.save", title="0", text="x" * SIZE, share="party"))["note"]
        before = server.megabytes
        for number in range(UPDATES):
            await gm.do("note.save", note=note, title=str(number), text="x" * SIZE, share="party")
        assert server.megabytes - before < UPDATES * SIZE / 1e6 / 3

        received = 0
        with pytest.raises(ConnectionClosed):
            while await stalled.recv():
                received += 1
        assert stalled.close_code == CloseCode.TOO_SLOW
        assert received < UPDATES / 3
    assert (await party.connect(party.player)).view["notes"][note]["title"] == str(UPDATES - 1)
