import codecs
import struct
import unicodedata
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablehost.kit import Rejected
from tablehost.kit.content import richtext
from tablehost.kit.content.files import File, unpack
from tablehost.kit.content.importing import safe_filename
from tablehost.kit.content.loose import Loose
from tablehost.kit.engine.limits import DEFAULT_LIMITS, Limits
from tests.support.checks import refusal, zipped

TEXT = '{\n"name": "Zoë’s Höhle",\n"hp": 12\n}'
SAVED = {
    "utf-8": TEXT.encode(),
    "utf-8 with a mark": TEXT.encode("utf-8-sig"),
    "utf-16": TEXT.encode("utf-16"),
    "utf-16 big-endian": codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
    "utf-16 without a mark": TEXT.encode("utf-16-le"),
    "utf-16 big-endian without a mark": TEXT.encode("utf-16-be"),
    "utf-32": TEXT.encode("utf-32"),
    "windows-1252": TEXT.encode("cp1252"),
    "crlf": TEXT.replace("\n", "\r\n").encode(),
    "cr": TEXT.replace("\n", "\r").encode(),
    "decomposed": unicodedata.normalize("NFD", TEXT).encode(),
    "decomposed in escapes": TEXT.replace("ë", "e\\u0308").encode(),
    "dos end of file": TEXT.encode() + b"\x1a",
    "zipped on a mac": zipped(
        {"Pack/a.JSON": TEXT, "__MACOSX/Pack/._a.JSON": b"\0\5", "Pack/.DS_Store": b"\0"}
    ),
    "zipped on windows": zipped({"Pack\\a.txt": TEXT.encode("utf-16"), "Pack\\Thumbs.db": b"\0"}),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(how):
    (file,) = unpack("wrong.extension", SAVED[how], DEFAULT_LIMITS)
    assert file.json.value == {"name": "Zoë’s Höhle", "hp": 12}


@pytest.mark.parametrize("name", ["滇殆抉渤", "귐룽슉", "Ærøþð"])
def test_an_unusual_name_in_utf_8_stays_as_it_is(name):
    text = f'{{"name": "{name}", "notes": "{"The sword is in the hand of the guard. " * 40}"}}'
    assert File("a.json", text.encode()).text == text


def test_windows_text_may_end_in_an_accent():
    assert File("a.txt", "Meet at the Café".encode("cp1252")).text == "Meet at the Café"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b" \r\n", "empty"),
        (TEXT.encode()[:20], "cut off"),
        (TEXT.encode()[:14], "cut off"),
        (b'{"a": 1,\n "b": oops, "c": 3}', "line 2, column 7"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
        (b"[" * 150 + b"]" * 150, "nests more than"),
    ],
)
def test_an_unreadable_file_names_the_cause(data, cause):
    with refusal("bad_file", cause):
        File("a.json", data).json  # noqa: B018


def test_a_zip_that_was_cut_off_says_so():
    with refusal("bad_file", "pack.zip: the zip is damaged"):
        list(unpack("pack.zip", zipped({"a.json": TEXT})[:-30], DEFAULT_LIMITS))


@pytest.mark.parametrize(
    ("limits", "code", "setting"),
    [
        (Limits(max_import_files=2), "limit", "IMPORT_FILES"),
        (Limits(max_unpacked_bytes=2), "too_large", "UNPACKED"),
    ],
)
def test_a_zip_is_refused_one_past_its_limit(limits, code, setting):
    assert len(list(unpack("a.zip", zipped({"a": "1", "b": "2"}), limits))) == 2
    with refusal(code, setting):
        list(unpack("a.zip", zipped({"a": "1", "b": "2", "c": "3"}), limits))


@pytest.mark.parametrize("compression", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_member_that_lies_about_its_size_is_not_inflated(compression, memory_peak):
    size = 20_000_000
    bomb = zipped({"a.json": b" " * size}, compression).replace(
        struct.pack("<I", size), struct.pack("<I", 10)
    )
    with memory_peak() as peak, refusal("bad_file", "inside the zip"):
        next(unpack("a.zip", bomb, DEFAULT_LIMITS)).text  # noqa: B018
    assert peak.bytes < size / 10


@given(st.binary(max_size=200), st.sampled_from([b"", b"{", b"\xff\xfe", b"PK\x03\x04", b"PK\x05\x06"]))
def test_any_bytes_are_read_or_refused(data, start):
    try:
        assert all(isinstance(file.json, Loose) for file in unpack("a", start + data, DEFAULT_LIMITS))
    except Rejected as refused:
        assert refused.code == "bad_file"


@pytest.mark.parametrize(
    ("value", "number"), [(3, 3), ("3", 3), (" +3 ", 3), ("−2", -2), (3.0, 3), (None, 0), ("", 0)]
)
def test_numbers_may_be_text_or_missing(value, number):
    assert Loose({"hp": value})["hp"].integer() == number


@pytest.mark.parametrize("value", ["many", 1.5, True, [1], "nan", 1e30])
def test_a_wrong_value_is_named_by_its_path(value):
    with refusal("bad_file", "At items[1].hp: expected a"):
        Loose({"items": [None, {"hp": value}]})["items"].items()[0]["hp"].integer()


def test_imported_html_keeps_formatting_and_loses_the_rest():
    dirty = '<p onclick="x()">A <b>bite</b><script>x()</script><img src=x onerror=x()></p>'
    assert richtext.clean(dirty) == "<p>A <b>bite</b></p>"


def test_a_typed_name_makes_a_harmless_file_name():
    assert safe_filename('../Zoë: "the\r\nbold"', "json") == "Zoë_ _the_bold.json"


def test_a_description_may_be_long_but_not_deep():
    assert richtext.clean("<p><b>x</b>" * 1000).count("<b>") == 1000
    for markup in ("<div>" * 101, "<div></b>" * 101, "<br>" * 5001):
        with refusal("limit", "HTML tags"):
            richtext.clean(markup)
