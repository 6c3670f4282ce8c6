"""Small helpers for assertions."""

import asyncio
import inspect
import io
import zipfile
from contextlib import contextmanager

import pytest

from tablehost_protocol import Rejected


@contextmanager
def refusal(code, mentions=""):
    """The block must be refused with this code, and a message that has these words."""
    with pytest.raises(Rejected) as caught:
        yield caught
    assert (caught.value.code, mentions in caught.value.message) == (code, True), caught.value.message


async def eventually(holds, seconds=30):
    """Wait until `holds()`, which may be async, gives something true, and return that."""
    async with asyncio.timeout(seconds):
        while True:
            result = holds()
            if result := (await result if inspect.isawaitable(result) else result):
                return result
            await asyncio.sleep(0.02)


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", compression) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return out.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def texts(view):
    """The text of each card, oldest first."""
    cards = sorted(view["cards"].values(), key=lambda card: card["seq"])
    return [card.get("text", "") for card in cards]
