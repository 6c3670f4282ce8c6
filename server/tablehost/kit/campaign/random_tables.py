"""Random tables in the library: typing them in, and rolling on them."""

import re
from typing import Annotated

from msgspec import Meta

from tablehost.kit.campaign import markup
from tablehost.kit.campaign.mentions import MENTION, Mention, Names
from tablehost.kit.campaign.notes import NOTES, AboutPage
from tablehost.kit.common.cards import CARDS, GM_ONLY, Audience, Card, find_card, post, secret_to, worded
from tablehost.kit.content.library import content, find_entry, new_entry, save_entry
from tablehost.kit.dice.formula import constant
from tablehost.kit.dice.rolling import TENS_AND_ONES
from tablehost.kit.engine.act import Act, one_line
from tablehost.kit.engine.command import Command, Name, Query
from tablehost.kit.engine.module import Module
from tablehost.kit.engine.rolls import Roll
from tablehost.kit.engine.state import State, Value, not_found, replace
from tablehost.kit.engine.viewer import Viewer
from tablehost_protocol import Json, Rejected, msg

Html = Annotated[str, Meta(max_length=100_000)]
"""Whoever saves a table cleans it, with `richtext.clean`."""
_NUMBERED = re.compile(r"(?P<low>\d{1,4})(?: ?[-–] ?(?P<high>\d{1,4}))?[.:)]? (?P<name>.+)")
_STARS = re.compile(r"(?<![\w*])\*{1,3}(?=[\w@])|(?<=[\w.,)])\*{1,3}(?![\w*])")
"""Markdown's emphasis, in a row that was copied from a page. `2d6*10` has none."""
_ROLLED = re.compile(rf"{MENTION}|(?<!\w)(?P<dice>{markup.DICE})(?!\w)")
MAX_NESTED = 20
"""Rolls on other tables for one result. A table may name itself."""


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


class Met(Value, frozen=True):
    entry: str
    name: str
    count: int
    hidden: bool = False


class TableCard(Card, frozen=True, kw_only=True, tag="table"):
    description: str = ""
    monsters: tuple[Met, ...] = ()
    note: str = ""
    """The page that it was rolled from."""

    def details(self, state: State, viewer: Viewer) -> Json:
        if viewer.is_gm and self.monsters:
            return {"description": self.description, "monsters": self.monsters, "note": self.note}
        return {"description": self.description}


class Rolling:
    """Rolls on a table, and then the dice and the tables that its result names."""

    def __init__(self, act: Act) -> None:
        self.act, self.names = act, Names(act)
        self.monsters: list[Met] = []
        self.descriptions: list[str] = []
        self._tables_left = MAX_NESTED

    def result(self, table: RollTable) -> tuple[Roll, str | None]:
        roll = self.act.dice.roll(table.formula)
        rows = [row for row in table.rows if row.low <= roll.total <= row.high]
        self.descriptions += (row.description for row in rows)
        return roll, " · ".join(self._filled(row.name) for row in rows if row.name) if rows else None

    def _filled(self, text: str) -> str:
        parts, at = [], 0
        text = _STARS.sub("", text) if "@" in text else text
        while found := _ROLLED.search(text, at):
            parts.append(text[at : found.start()])
            if found["dice"]:
                parts.append(f"{self.act.dice.roll(found[0]).total} ({found[0]})")
                at = found.end()
            else:
                mention = self.names.at(text, found)
                parts.append(self._met(mention, found["hidden"] or ""))
                at = mention.end
        return "".join(parts) + text[at:]

    def _met(self, mention: Mention, hidden: str) -> str:
        count, entry = max(self.act.dice.roll(mention.amount or "1").total, 1), mention.entry
        if entry and entry.kind == "table" and count <= self._tables_left:
            self._tables_left -= count
            table = content(self.act, entry, RollTable)
            return ", ".join(filter(None, (self.result(table)[1] for _ in range(count))))
        if entry and entry.kind == "monster":
            self.monsters.append(Met(entry.id, entry.name, count, bool(hidden)))
        name = hidden + (entry.name if entry and mention.amount and count == 1 else mention.name)
        return f"{count} {name}" if mention.amount else name


def roll_on(act: Act, table: RollTable, *, secret: bool, note: str = "") -> Json:
    rolling = Rolling(act)
    roll, text = rolling.result(table)
    card = TableCard(
        kind="table",
        title=table.name,
        text=text or "",
        description="".join(rolling.descriptions),
        monsters=tuple(rolling.monsters),
        note=note,
        formula=table.formula,
        dice=roll.dice,
        total=roll.total,
        audience=secret_to(act) if secret else None,
    )
    if text is None:
        card = worded(act, card, text=msg("The table has no row for this result."))
    act.log(msg("{name}: {total}", name=table.name, total=roll.total))
    return {"card": post(act, card).id}


class RollOnTable(Command, frozen=True):
    """`entry` is a library entry of the kind `table`. Every row whose range holds the result is shown."""

    command = "table.roll"
    entry: str
    secret: bool = False

    def run(self, act: Act) -> Json:
        table = content(act, find_entry(act, self.entry, "table"), RollTable)
        return roll_on(act, table, secret=self.secret)


def table_in_page(state: State, note: str, index: int) -> RollTable:
    found = markup.dice_tables(state.need(NOTES, note, "note").text)
    if not 0 <= index < len(found):
        raise not_found("table")
    (dice, *headings), *lines = [list(map(markup.bare, cells)) for cells in found[index]]
    rows = _rows_in("\n".join(f"{first} {' · '.join(filter(None, rest)) or '—'}" for first, *rest in lines))
    return RollTable(" · ".join(filter(None, headings)) or dice, dice, rows)


class RollInPage(AboutPage, frozen=True):
    """`table` counts from 0 the page's tables that are headed by a roll."""

    command = "note.roll"
    table: int
    secret: bool = True

    def run(self, act: Act) -> Json:
        table = table_in_page(act, self.note, self.table)
        return roll_on(act, table, secret=self.secret, note=self.note)


class ShowRoll(Command, frozen=True):
    """A roll that a GM made in secret becomes everyone's newest card."""

    command = "card.show"
    gm_only = True
    card: str

    def run(self, act: Act) -> Json:
        card = find_card(act, act.who, self.card, Card)
        if card.audience != GM_ONLY or card.kind not in ("roll", "table"):
            raise Rejected("not_allowed", "Only a GM's own secret roll can be shown.")
        act.put(CARDS, replace(card, audience=Audience(gms=False)))
        return {"card": post(act, replace(card, id="", audience=None)).id}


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
    "random tables",
    commands=(RollOnTable, RollInPage, ShowRoll, SaveTable),
    queries=(TableSource,),
    cards=(TableCard,),
)
