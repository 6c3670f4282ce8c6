"""Random tables in the library, and rolling on them."""

from typing import Annotated

from msgspec import Meta

from tablehost.kit.common.cards import Card, post, secret_to, worded
from tablehost.kit.content.library import content, find_entry
from tablehost.kit.engine.act import Act
from tablehost.kit.engine.command import Command
from tablehost.kit.engine.module import Module
from tablehost.kit.engine.state import State, Value
from tablehost.kit.engine.viewer import Viewer
from tablehost_protocol import Json, msg

Html = Annotated[str, Meta(max_length=100_000)]
"""Whoever saves a table cleans it, with `richtext.clean`."""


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


MODULE = Module("random tables", commands=(RollOnTable,), cards=(TableCard,))
