"""Uploaded art inside an exported JSON file: under `pictures`, as data URLs by id."""

import asyncio
import re
from base64 import b64decode, b64encode
from collections.abc import Awaitable, Callable, Container
from contextlib import suppress
from typing import Any, TypeVar, cast

import orjson

from tablehost.kit import Rejected, msg
from tablehost.kit.content.files import File
from tablehost.kit.content.importing import Download, Reader, Reading
from tablehost.kit.content.pictures import AddPicture, picture_from
from tablehost.kit.engine.limits import Limits
from tablehost.store.contract import BULK_BYTES
from tablehost.tables.fogged_pictures import Pictures

T = TypeVar("T")
Runner = Callable[..., Awaitable[Any]]
FIELD = "pictures"
_ID = re.compile(r"\b[0-9a-f]{32}\b")


async def packed(
    download: Download, at_table: Container[str], pictures: Pictures, run: Runner = asyncio.to_thread
) -> Download:
    """`run` does the work on a long file."""

    async def doing(work: Callable[..., T], size: int, *args: object) -> T:
        return cast(T, await run(work, *args)) if size > BULK_BYTES else work(*args)

    if download.media_type != "application/json":
        return download
    named = await doing(_ids_in, size := len(download.data), download.data)
    art = {id: data for id in named if id in at_table and (data := await pictures.get(id))}
    if not art:
        return download
    return Download(
        download.filename, await doing(_with_art, size + sum(map(len, art.values())), download.data, art)
    )


def _ids_in(json: bytes) -> list[str]:
    return list(dict.fromkeys(_ID.findall(json.decode())))


def _with_art(json: bytes, art: dict[str, bytes]) -> bytes:
    urls = {id: f"data:image/webp;base64,{b64encode(data).decode()}" for id, data in art.items()}
    return orjson.dumps(orjson.loads(json) | {FIELD: urls}, option=orjson.OPT_INDENT_2)


def unpacking(read: Reader, at_table: Container[str], limits: Limits) -> Reader:
    """A reader that also finds the file's pictures. The game sees the ids that they will have here."""

    def read_with_art(file: File, options: dict[str, str]) -> Reading:
        art = _art_of(file)
        if not art:
            return read(file, options)
        text = orjson.dumps({key: value for key, value in file.json.value.items() if key != FIELD}).decode()
        added, warnings = {}, []
        for id in dict.fromkeys(_ID.findall(text)):
            if id in art and id not in at_table:
                try:
                    added[id] = _picture(str(art[id]), limits)
                except Rejected as refusal:
                    warnings.append(msg("{file}: {reason}", file=file.name, reason=refusal.words))
        text = _ID.sub(lambda id: added[id[0]].picture.id if id[0] in added else id[0], text)
        reading = read(File(file.name, text.encode()), options)
        reading.pictures += added.values()
        reading.warnings += warnings
        return reading

    return read_with_art


def _art_of(file: File) -> dict[str, object]:
    with suppress(Rejected):  # What is wrong with the file is for the game's reader to say.
        if f'"{FIELD}"' in file.text and isinstance(art := file.json[FIELD].value, dict):
            return art
    return {}


def _picture(data_url: str, limits: Limits) -> AddPicture:
    data = b""
    with suppress(ValueError):
        data = b64decode(data_url.partition(",")[2])
    return picture_from(data, limits)
