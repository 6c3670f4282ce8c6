"""Snapshots and updates as JSON, put together around views that are encoded already."""

from collections.abc import Iterable

from tablehost.store.contract import BULK_BYTES

Frame = str | bytes
"""JSON for a socket. A long one stays `bytes`, for the reason that `gentle.py` gives."""


def as_frame(pieces: Iterable[bytes]) -> Frame:
    json = b"".join(pieces)
    return json if len(json) > BULK_BYTES else json.decode()


def snapshot_frame(fields: Iterable[bytes], closing: bytes) -> Frame:
    return as_frame((b'{"type":"snapshot",', *fields, closing))


def update_opening(seq: int) -> bytes:
    """What comes before an update's changes."""
    return b'{"type":"update","seq":%d,"changes":' % seq
