"""Random tables in the library: typing them in, and rolling on them."""

import re
from typing import Annotated

from msgspec import Meta

from tablehost.kit.common.cards import Card, post, secret_to, worded
from tablehost.kit.content.library import content, find_entry, new_entry, save_entry
from tablehost.kit.dice.formula import constant
from tablehost.kit.dice.rolling import TENS_AND_ONES
from tablehost.kit.engine.act import Act, one_line
from tablehost.kit.engine.command import Command, Name, Query
from tablehost.kit.engine.module import Module
from tablehost.kit.engine.state import State, Value
from tablehost.kit.engine.viewer import Viewer
from tablehost_protocol import Json, Rejected, msg

Html = Annotated[str, Meta(max_length=100_000)]
"""Whoever saves a table cleans it, with `richtext.clean`."""
_NUMBERED = re.compile(r"(?P<low>\d{1,4})(?: ?[-–] ?(?P<high>\d{1,4}))?[.:)]? (?P<name>.+)")


class Row(Value, frozen=True, forbid_unknown_fields=True):
    low: int
    high: int
    name: str = ""
    description: Html = ""


class RollTable(Value, frozen=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(min_length=1, max_length=200)]
    formula: str
    rows: Annotated[tuple[Row, ...], Meta(min_length=1)]
    description: Html = ""


class TableCard(Card, frozen=True, kw_only=True, tag="table"):
    description: str = ""

    def details(self, state: State, viewer: Viewer) -> Json:
        return {"description": self.description}


class RollOnTable(Command, frozen=True):
    """`entry` is a library entry of the kind `table`. Every row whose range holds the result is shown."""

    command = "table.roll"
    entry: str
    secret: bool = False

    def run(self, act: Act) -> Json:
        table = content(act, find_entry(act, self.entry, "table"), RollTable)
        roll = act.dice.roll(table.formula)
        rows = [row for row in table.rows if row.low <= roll.total <= row.high]
        card = TableCard(
            kind="table",
            title=table.name,
            text=" · ".join(row.name for row in rows if row.name),
            description="".join(row.description for row in rows),
            formula=table.formula,
            dice=roll.dice,
            total=roll.total,
            audience=secret_to(act) if self.secret else None,
        )
        if not rows:
            card = worded(act, card, text=msg("The table has no row for this result."))
        act.log(msg("{name}: {total}", name=table.name, total=roll.total))
        return {"card": post(act, card).id}


def _rows_in(text: str) -> tuple[Row, ...]:
    """Lines such as `1-2 Rats`. Unless most begin with a number, they are counted from 1."""
    lines = [line for line in map(one_line, text.splitlines()) if line]
    if not lines:
        raise Rejected("bad_request", "A table needs at least one result.")
    numbered = [found for line in lines if (found := _NUMBERED.fullmatch(line))]
    if 2 * len(numbered) <= len(lines):
        return tuple(Row(number, number, line) for number, line in enumerate(lines, 1))
    rows: list[Row] = []
    for line in lines:
        found = _NUMBERED.fullmatch(line)
        row = found and Row(_face(found["low"]), _face(found["high"] or found["low"]), found["name"])
        if not row or row.low > row.high or (rows and row.low != rows[-1].high + 1):
            words = msg(
                "“{line}” does not go on from the line before. Number each line, in order.", line=line[:40]
            )
            raise Rejected("bad_request", words)
        rows.append(row)
    return tuple(rows)


def _face(digits: str) -> int:
    return 100 if digits == "00" else int(digits)


def _dice_for(rows: tuple[Row, ...]) -> str:
    """Books number a table from 2 to 12 because it is rolled with 2d6."""
    low, high = min(row.low for row in rows), max(row.high for row in rows)
    if 1 <= low <= 3 and high % low == 0 and high // low not in TENS_AND_ONES:
        return f"{low}d{high // low}"
    if (faces := high - low + 1) in TENS_AND_ONES:
        return f"1d{faces // 2} + {faces // 2} * (1d2 - 1){low - 1:+}"  # A d66 would skip most rows.
    return f"1d{faces}{low - 1:+}"


class SaveTable(Command, frozen=True):
    """Makes a table that only a GM finds, or with `entry` changes one. `text` has a result on each line."""

    command = "table.save"
    gm_only = True
    name: Name
    text: Annotated[str, Meta(max_length=100_000)]
    formula: str = ""
    """Without one, the dice that fit the numbers."""
    entry: str | None = None

    def run(self, act: Act) -> Json:
        old = find_entry(act, self.entry, "table") if self.entry else None
        rows = _rows_in(self.text)
        table = RollTable(act.name(self.name), self.formula.strip() or _dice_for(rows), rows)
        constant(table.formula, {})
        id, caption = old.id if old else act.new_id("table-"), f"{table.formula} · {len(rows)} results"
        secret = old is None or old.secret
        save_entry(act, new_entry(id, "table", table.name, table, secret=secret, caption=caption))
        act.log(msg("{name} was saved to the library", name=table.name))
        return {"entry": id}


class TableSource(Query, frozen=True):
    """A table as `table.save` takes it."""

    query = "table.source"
    entry: str

    def answer(self, act: Act) -> Json:
        table = content(act, find_entry(act, self.entry, "table"), RollTable)
        lines = (f"{row.low}{f'-{row.high}' * (row.high != row.low)} {row.name}" for row in table.rows)
        formula = table.formula if table.formula != _dice_for(table.rows) else ""
        return {"name": table.name, "formula": formula, "text": "\n".join(lines)}


MODULE = Module(
    "random tables", commands=(RollOnTable, SaveTable), queries=(TableSource,), cards=(TableCard,)
)
