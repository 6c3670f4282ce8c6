"""Finding the messages in source code, to check them and to fill a catalog."""

import ast
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

WORDS_AT = {
    "msg": 0, "plural": 0, "Message": 0, "log": 0, "line": 0, "say": 0, "bad_file": 0, "not_found": 0,
    "wrong": 0, "unexpected": 0, "Rejected": 1, "announce": 1, "bad_formula": 1, "open_chapter": 1,
    "StoreDown": 0, "_too_fast": 1, "enforce": 2, "need": 2, "parse": 2,
}  # fmt: skip
"""The functions that take words, and which argument those are."""


class Found(NamedTuple):
    place: str
    key: str | None
    """None for a sentence that was put together by hand, which no catalog can hold."""
    plural: str = ""


def messages_in(folder: Path) -> Iterator[Found]:
    for path in sorted(folder.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if not isinstance(node, ast.Call):
                continue
            name = getattr(node.func, "id", None) or getattr(node.func, "attr", "")
            if name == "offers":
                given = [pair.elts[0] for pair in ast.walk(node) if isinstance(pair, ast.Tuple) and pair.elts]
            else:
                given = node.args[WORDS_AT[name] :][:1] if name in WORDS_AT else []
            many = str(ast.literal_eval(node.args[1])) if name == "plural" else ""
            for words in given:
                yield from (Found(f"{path}:{words.lineno}", key, many) for key in _keys(words))


def _keys(words: ast.expr) -> Iterator[str | None]:
    match words:
        case ast.Constant(value=str(key)):
            yield key
        case ast.IfExp(body=one, orelse=other):
            yield from (*_keys(one), *_keys(other))
        case ast.JoinedStr() | ast.BinOp() | ast.Call(func=ast.Attribute(attr="format" | "join")):
            yield None
