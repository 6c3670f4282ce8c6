"""The one reader for every importer: zips, encodings, JSON, and values as people save them."""

from __future__ import annotations

import codecs
import io
import math
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from functools import cached_property
from pathlib import PurePosixPath
from typing import Any

import charset_normalizer
import orjson

from tablehost.kit.limits import Limits
from tablehost_protocol import Rejected

_MAX_NUMBER = 10**15
_MAX_NESTING = 100


def bad_file(cause: str, **values: object) -> Rejected:
    return Rejected("bad_file", cause, **values)


class File:
    """One uploaded file. Its content decides what it is, never its extension."""

    def __init__(self, name: str, data: bytes, problem: str = "") -> None:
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

    @property
    def looks_like_json(self) -> bool:
        return self.text.lstrip().startswith(("{", "["))

    @cached_property
    def json(self) -> Loose:
        try:
            return Loose(_composed(orjson.loads(self.text), _MAX_NESTING))
        except orjson.JSONDecodeError as error:
            cut = self.looks_like_json and error.pos >= len(self.text.rstrip()) - 1
            cause = "the file ends too early; it may have been cut off" if cut else error.msg
            message = f"Not valid JSON at line {error.lineno}, column {error.colno}: {cause}."
            raise bad_file(
                message, reason="cut" if cut else "json", line=error.lineno, column=error.colno
            ) from None


def _composed(value: Any, depth: int) -> Any:
    """Accents can also be decomposed inside JSON escapes, where the text's normalization misses them."""
    if depth < 0:
        raise bad_file(f"The JSON nests more than {_MAX_NESTING} deep.", reason="nesting")
    if isinstance(value, str):
        return unicodedata.normalize("NFC", value)
    if isinstance(value, dict):
        return {key: _composed(item, depth - 1) for key, item in value.items()}
    return [_composed(item, depth - 1) for item in value] if isinstance(value, list) else value


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return data.decode("utf-32", "replace")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    head = data[:200]
    if head.count(0) > len(head) // 4:
        return data.decode(
            "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be", "replace"
        )
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        # UTF-8 that was cut inside a character, unless a last letter is the only accent there is.
        if error.reason == "unexpected end of data" and not data[: error.start].isascii():
            return data.decode(errors="replace")
    # A detector guesses badly from one umlaut in a page of ASCII, so the likeliest encoding goes first.
    try:
        return data.decode("cp1252")
    except UnicodeDecodeError:
        best = charset_normalizer.from_bytes(data[:100_000]).best()
        return data.decode(best.encoding if best else "latin-1", "replace")


def unpack(name: str, data: bytes, limits: Limits) -> Iterator[File]:
    """The file itself, or what a zip holds, without the litter that operating systems add."""
    if not data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        yield File(name, data)
        return
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise bad_file(f"{name}: the zip is damaged or was cut off.", reason="damaged") from None
    members = [info for info in archive.infolist() if not info.is_dir() and not is_litter(info.filename)]
    limits.enforce("max_import_files", len(members), "files in the zip")
    limits.enforce("max_unpacked_bytes", sum(info.file_size for info in members), "bytes once unpacked")
    for info in sorted(members, key=lambda info: info.filename):
        try:
            require_bounded(info)
            with archive.open(info) as member:
                # Reading by the stated size stops a member that lies about it from inflating further.
                file = File(info.filename, member.read(info.file_size))
        except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError, ValueError):
            problem = "It is damaged, encrypted or unusually compressed inside the zip."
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


class Loose:
    """A place in foreign JSON. Missing is null, numbers may be text, and a refusal names the path."""

    __slots__ = ("path", "value")

    def __init__(self, value: Any, path: str = "") -> None:
        self.value = value
        self.path = path

    def __getitem__(self, key: str) -> Loose:
        found = self.value.get(key) if isinstance(self.value, dict) else None
        return Loose(found, f"{self.path}.{key}" if self.path else key)

    def __bool__(self) -> bool:
        return self.value not in (None, "", [], {})

    def wrong(self, expected: str) -> Rejected:
        found = "nothing" if self.value is None else orjson.dumps(self.value).decode()[:40]
        message = f"At {self.path or 'the top'}: expected {expected}, found {found}."
        return bad_file(message, reason="value", path=self.path, found=found)

    def text(self, default: str | None = "") -> str:
        """With a default of None the value is required. The same holds for the numbers."""
        if isinstance(self.value, dict | list) or (not self and default is None):
            raise self.wrong("text")
        return str(self.value).strip() if self else default or ""

    def number(self, default: float | None = 0) -> float:
        value = self.value
        if isinstance(value, str):
            value = "".join(value.split()).translate(str.maketrans("−–", "--")) or None
        if value is None and default is not None:
            return default
        try:
            number = float(value)
        except (TypeError, ValueError):
            raise self.wrong("a number") from None
        if isinstance(value, bool) or not math.isfinite(number) or abs(number) > _MAX_NUMBER:
            raise self.wrong("a number")
        return number

    def integer(self, default: int | None = 0) -> int:
        number = self.number(default)
        if number != int(number):
            raise self.wrong("a whole number")
        return int(number)

    def flag(self, default: bool = False) -> bool:
        if not self:
            return default
        word = str(self.value).strip().lower()
        if word not in ("true", "yes", "1", "1.0", "false", "no", "0", "0.0"):
            raise self.wrong("true or false")
        return word in ("true", "yes", "1", "1.0")

    def items(self) -> list[Loose]:
        """A list without its nulls. A lone value counts as a list of one."""
        if not isinstance(self.value, list):
            return [self] if self else []
        return [
            Loose(item, f"{self.path}[{index}]") for index, item in enumerate(self.value) if item is not None
        ]

    def texts(self) -> tuple[str, ...]:
        return tuple(item.text() for item in self.items())

    def fields(self) -> dict[str, Loose]:
        if self and not isinstance(self.value, dict):
            raise self.wrong("an object")
        return {key: self[key] for key in self.value or {}}
