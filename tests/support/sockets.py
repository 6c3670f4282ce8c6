"""A bare socket, for what the Python client would never send or do."""

import json
from contextlib import asynccontextmanager

from websockets.asyncio.client import connect


def address(party):
    return f"ws://127.0.0.1:{party.server.port}/ws/tables/{party.id}"


@asynccontextmanager
async def greeted(party, member, **options):
    async with connect(address(party), max_size=None, **options) as socket:
        await socket.send(json.dumps({"type": "hello", "protocol": 1, "token": member.token}))
        await next_frame(socket, "snapshot")
        yield socket


async def next_frame(socket, *kinds):
    while (frame := json.loads(await socket.recv()))["type"] not in kinds:
        pass
    return frame
