"""The baseline: Starlette and uvicorn forwarding each message to a room, with no rules, filter or store."""

import os
from collections import defaultdict

import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket

rooms: dict[str, list[WebSocket]] = defaultdict(list)


async def relay(socket: WebSocket) -> None:
    room = rooms[socket.path_params["room"]]
    await socket.accept()
    room.append(socket)
    try:
        async for text in socket.iter_text():
            for other in room:
                await other.send_text(text)
    finally:
        room.remove(socket)


async def health(request: Request) -> Response:
    return Response()


if __name__ == "__main__":
    uvicorn.run(
        Starlette(routes=[WebSocketRoute("/ws/tables/{room}", relay), Route("/api/health", health)]),
        port=int(os.environ["PORT"]),
        ws="websockets-sansio",
        ws_per_message_deflate=False,
        log_level="warning",
    )
