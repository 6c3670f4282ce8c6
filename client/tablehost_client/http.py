"""The HTTP routes."""

import ssl
from functools import cache
from secrets import token_hex
from typing import Any, Self

import httpx

from tablehost_client.connection import Connection, refusal_in
from tablehost_protocol import Json, Rejected


@cache
def _tls() -> ssl.SSLContext:
    """Loading the certificates takes longer than most requests, so clients share them."""
    return httpx.create_ssl_context()


class _Caller:
    def __init__(self, url: str, secret: str = "") -> None:
        self.url = url.rstrip("/")
        headers = {"authorization": f"Bearer {secret}"} if secret else {}
        self._http = httpx.AsyncClient(base_url=self.url, headers=headers, timeout=120, verify=_tls())

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._http.aclose()

    async def request(self, method: str, path: str, **options: Any) -> httpx.Response:
        """Any route. A refusal raises `Rejected`."""
        response = await self._http.request(method, path, **options)
        if response.is_error:
            if "json" not in response.headers.get("content-type", ""):
                raise Rejected("unavailable", f"The server answered {response.status_code}.")
            raise refusal_in(response.json())
        return response

    async def json(self, method: str, path: str, **options: Any) -> Json:
        body: Json = (await self.request(method, path, **options)).json()
        return body


class Host(_Caller):
    """Acts with the host key."""

    async def create_table(self, game: str, name: str, template: str | None = None) -> Json:
        return await self.json("POST", "/api/tables", json={"game": game, "name": name, "template": template})

    async def tables(self) -> list[Json]:
        return list((await self.json("GET", "/api/tables"))["tables"])

    async def restore(self, archive: bytes) -> Json:
        return await self.json("POST", "/api/tables/restore", content=archive)

    async def import_file(self, table: str, filename: str, data: bytes) -> Json:
        return await self.json(
            "POST", f"/api/tables/{table}/import", params={"filename": filename}, content=data
        )


class Member(_Caller):
    """Acts with a member token."""

    def __init__(self, url: str, token: str, id: str = "") -> None:
        super().__init__(url, token)
        self.token = token
        self.id = id
        self.table = token.partition(".")[0]
        self.path = f"/api/tables/{self.table}"

    def connect(self, hooks: tuple[str, ...] = ()) -> Connection:
        """A live connection, to use with `async with`."""
        return Connection(self.url, self.table, self.token, hooks)

    async def get(self, route: str, **params: str | int) -> Json:
        return await self.json("GET", f"{self.path}/{route}", params=params)

    async def view(self, **params: int) -> Json:
        """The view's collections, now or `at` a seq."""
        return dict((await self.get("view", **params))["view"])

    async def send(self, name: str, args: Json | None = None, *, id: str = "") -> Json:
        """Run a command and return its whole ack."""
        command = {"id": id or token_hex(8), "name": name, "args": args or {}}
        return await self.json("POST", f"{self.path}/commands", json=command)

    async def do(self, command: str, /, **args: object) -> Json:
        """Run a command and return its result."""
        return dict((await self.send(command, args))["result"])

    async def query(self, query: str, /, **args: object) -> Json:
        return await self.json("POST", f"{self.path}/queries/{query}", json=args)

    async def import_file(self, filename: str, data: bytes) -> Json:
        return await self.json("POST", f"{self.path}/import", params={"filename": filename}, content=data)

    async def upload_picture(self, data: bytes) -> Json:
        return await self.json("POST", f"{self.path}/pictures", content=data)

    async def export(self, **params: str) -> bytes:
        return (await self.request("GET", f"{self.path}/export", params=params)).content


async def join(url: str, table: str, invite: str, name: str) -> Member:
    async with _Caller(url) as stranger:
        joined = await stranger.json(
            "POST", f"/api/tables/{table}/join", json={"invite": invite, "name": name}
        )
    return Member(url, joined["token"], joined["member"])
