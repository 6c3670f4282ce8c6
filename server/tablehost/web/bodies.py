"""Reading what a client sent, within the limits, and answering in JSON."""

import asyncio
import re
from collections.abc import AsyncIterator, Sequence
from itertools import accumulate, chain
from typing import Any, TypeVar

import msgspec
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from tablehost.kit import Rejected, msg
from tablehost.kit.engine.catalogs import languages
from tablehost.kit.engine.limits import Limits
from tablehost.kit.engine.validation import parse
from tablehost.store.contract import BULK_BYTES, in_portions, slices
from tablehost.tables.leftovers import one_by_one
from tablehost.web.site import site_of

T = TypeVar("T")
_STRING_OR_BRACKET = re.compile(rb'"(?:[^"\\]|\\.)*+"?|[\[\]{}]', re.DOTALL)
_DEPTH = {b"[": 1, b"{": 1, b"]": -1, b"}": -1}


def decode_json(data: bytes, limits: Limits) -> Any:
    limits.enforce("max_frame_bytes", len(data), "bytes in one message")
    if data.count(b"[") + data.count(b"{") > limits.max_nesting:
        depths = accumulate(_DEPTH.get(token, 0) for token in _STRING_OR_BRACKET.findall(data))
        limits.enforce("max_nesting", max(depths, default=0), "levels of nesting")
    try:
        return msgspec.json.decode(data)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Rejected(
            "bad_request", msg("The message is not valid JSON: {error}.", error=str(error))
        ) from None


async def chunks(request: Request, setting: str, times: int = 1) -> AsyncIterator[bytes]:
    """The body, refused as soon as it is known to be over `times` the limit called `setting`."""
    limits, size = site_of(request).settings, 0
    stated = request.headers.get("content-length", "")
    limits.enforce(setting, int(stated) // times if stated.isdecimal() else 0, "bytes")
    stream = request.stream()
    while True:
        try:
            async with asyncio.timeout(limits.silent_seconds):
                chunk = await anext(stream, None)
        except TimeoutError:
            raise Rejected("bad_request", "The upload stopped halfway. Try again.") from None
        if chunk is None:
            return
        size += len(chunk)
        limits.enforce(setting, size // times, "bytes")
        yield chunk


async def read_bytes(request: Request, setting: str) -> bytes:
    pieces = [chunk async for chunk in chunks(request, setting)]
    return await asyncio.to_thread(b"".join, pieces) if len(pieces) > 10 else b"".join(pieces)


async def read_json(request: Request, kind: type[T]) -> T:
    data = await read_bytes(request, "max_frame_bytes")
    return parse(decode_json(data or b"{}", site_of(request).settings), kind, "request")


def language_of(request: Request) -> str | None:
    """The `language` that a reader asks for, if any."""
    wanted = request.query_params.get("language")
    if wanted is not None and wanted not in languages():
        raise Rejected("bad_request", msg("`language` must be one of: {tags}.", tags=tuple(languages())))
    return wanted


def number(request: Request, name: str, default: int) -> int:
    text = request.query_params.get(name, "")
    if text and not re.fullmatch(r"[0-9]{1,16}", text):
        raise Rejected("bad_request", msg("`{name}` must be a whole number, 0 or more.", name=name))
    return int(text) if text else default


def reply(content: object, status: int = 200) -> Response:
    return raw_reply(msgspec.json.encode(content), status)


def raw_reply(json: str | bytes, status: int = 200) -> Response:
    return Response(json, status, {"cache-control": "no-store"}, "application/json")


def long_reply(json: Sequence[bytes]) -> Response:
    return response_with(json, "application/json", {"cache-control": "no-store"})


def response_with(pieces: Sequence[bytes], media_type: str, headers: dict[str, str]) -> Response:
    """A long body leaves as fast as it is read, so that it is never copied whole."""
    if (size := sum(map(len, pieces))) <= BULK_BYTES:
        return Response(b"".join(pieces), headers=headers, media_type=media_type)
    body = map(b"".join, in_portions(chain.from_iterable(map(slices, one_by_one(pieces))), len))
    return StreamingResponse(body, headers=headers | {"content-length": str(size)}, media_type=media_type)
