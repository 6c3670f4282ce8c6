"""The one reader for every importer: zips, text and JSON."""

from __future__ import annotations

import io
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from functools import cached_property
from pathlib import PurePosixPath
from typing import Any

import charset_normalizer
import orjson

from tablehost.kit.content.loose import Loose, bad_file
from tablehost.kit.engine.limits import Limits
from tablehost_protocol import Words, msg

ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
MANIFEST, LOG = "tablehost.json", "log.jsonl"
"""The files that make a zip a table's archive."""
_MAX_NESTING = 100


class File:
    """One uploaded file. Its content decides what it is, never its extension."""

    def __init__(self, name: str, data: bytes, problem: Words = "") -> None:
        self.name = name
        self.data = data
        self._problem = problem

    @cached_property
    def text(self) -> str:
        """The text with Unix line ends and composed accents, whatever the encoding."""
        if self._problem:
            raise bad_file(self._problem, reason="damaged")
        text = _decode(self.data).lstrip("\ufeff").rstrip("\x1a\x00")
        if "\x00" in text:
            raise bad_file("This is not a text file.", reason="binary")
        if not text.strip():
            raise bad_file("The file is empty.", reason="empty")
        return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))

    def mentions(self, word: str) -> bool:
        """A quick way for a format to pass over what is not its own, in UTF-8 or UTF-16."""
        return any(word.encode(encoding) in self.data for encoding in ("ascii", "utf_16_le", "utf_16_be"))

    @property
    def looks_like_json(self) -> bool:
        return self.text.lstrip().startswith(("{", "["))

    @cached_property
    def json(self) -> Loose:
        try:
            return Loose(_composed(orjson.loads(self.text), _MAX_NESTING))
        except orjson.JSONDecodeError as error:
            if not self.looks_like_json:
                raise bad_file("This is plain text, and not a JSON file.", reason="json") from None
            cut = error.pos >= len(self.text.rstrip()) - 1
            line, column = error.lineno, error.colno
            if cut:
                words = msg(
                    "Not valid JSON at line {line}, column {column}: "
                    "the file ends too early; it may have been cut off.",
                    line=line,
                    column=column,
                )
            else:
                words = msg(
                    "Not valid JSON at line {line}, column {column}: something is missing or out of place.",
                    line=line,
                    column=column,
                )
            raise bad_file(words, reason="cut" if cut else "json") from None


def _composed(value: Any, depth: int) -> Any:
    """Accents can also be decomposed inside JSON escapes, where the text's normalization misses them."""
    if depth < 0:
        raise bad_file(msg("The JSON nests more than {limit} deep.", limit=_MAX_NESTING), reason="nesting")
    if isinstance(value, str):
        return unicodedata.normalize("NFC", value)
    if isinstance(value, dict):
        return {key: _composed(item, depth - 1) for key, item in value.items()}
    return [_composed(item, depth - 1) for item in value] if isinstance(value, list) else value


def _decode(data: bytes) -> str:
    # The library ranks by how usual the text looks, and so takes a rare name in UTF-8 for Windows-1252.
    readings = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS, threshold=1)
    found = max(readings, key=lambda one: one.encoding == "utf_8" and b"\0" not in data, default=None)
    if found is None:
        raise bad_file("This is not a text file, or not in UTF-8, UTF-16 or Windows-1252.", reason="binary")
    return str(found)


def unpack(name: str, data: bytes, limits: Limits) -> Iterator[File]:
    """The file itself, or what a zip holds, without the litter that operating systems add."""
    if not data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        yield File(name, data)
        return
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise bad_file(
            msg("{name}: the zip is damaged or was cut off.", name=name), reason="damaged"
        ) from None
    members = [info for info in archive.infolist() if not info.is_dir() and not is_litter(info.filename)]
    if {MANIFEST, LOG} <= {PurePosixPath(info.filename).name for info in members}:
        words = msg("{name} holds a whole table. Open it with “Restore a table” on the home page.", name=name)
        raise bad_file(words, reason="archive")
    limits.enforce("max_import_files", len(members), "files in the zip")
    limits.enforce("max_unpacked_bytes", sum(info.file_size for info in members), "bytes once unpacked")
    for info in sorted(members, key=lambda info: info.filename):
        try:
            require_bounded(info)
            with archive.open(info) as member:
                # Reading by the stated size stops a member that lies about it from inflating further.
                file = File(info.filename, member.read(info.file_size))
        except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError, ValueError):
            problem = msg("It is damaged, encrypted or unusually compressed inside the zip.")
            file = File(info.filename, b"", problem)
        yield file


def require_bounded(info: zipfile.ZipInfo) -> None:
    """`zipfile` inflates bzip2 and LZMA without a ceiling, whatever size a member claims."""
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError(f"{info.filename} is not compressed the usual way (deflate)")


def is_litter(path: str) -> bool:
    parts = PurePosixPath(path.replace("\\", "/")).parts
    hidden = any(part == "__MACOSX" or (part.startswith(".") and part != "..") for part in parts)
    return hidden or not parts or parts[-1].lower() in ("thumbs.db", "desktop.ini")
