"""A d20 against a difficulty, and the card of a creature's roll."""

from typing import Annotated

from msgspec import Meta

from tablehost.kit.common.cards import Audience, Card, post, secret_to, worded
from tablehost.kit.creatures.visibility import sight_of
from tablehost.kit.engine.act import Act
from tablehost.kit.engine.rolls import Roll
from tablehost_protocol import Message, Words, msg

Advantage = Annotated[int, Meta(ge=-6, le=6)]
"""Extra dice, of which the best counts. Below zero, the worst does."""


def d20(bonus: int) -> str:
    return f"1d20{bonus:+}" if bonus else "1d20"


def verdict(total: int, dc: int | None) -> str | None:
    """Without a difficulty, it is left to the GM."""
    return None if dc is None else "success" if total >= dc else "failure"


def check_audience(act: Act, creature: str, *, secret: bool = False) -> Audience | None:
    """A monster's check is secret, as its bonus is."""
    sight = sight_of(act, creature)
    return secret_to(act) if secret or not sight.party else sight.audience


def roll_line(name: str, title: Words, outcome: str | None, total: int | None) -> Message:
    """For the timeline, such as `Wren: Sword · hit · 6`."""
    if outcome and total:
        return msg(
            "{name}: {title} · {outcome} · {total}",
            name=name,
            title=title,
            outcome=Message(outcome),
            total=total,
        )
    if result := Message(outcome) if outcome else total:
        return msg("{name}: {title} · {result}", name=name, title=title, result=result)
    return msg("{name}: {what}", name=name, what=title)


def post_roll(
    act: Act,
    creature: str,
    what: Words,
    roll: Roll,
    *,
    kind: str,
    audience: Audience | None,
    formula: str = "",
    outcome: str | None = None,
    text: Words = "",
) -> Card:
    """A card with a title such as `Wren: Initiative`."""
    card = Card(
        kind=kind,
        formula=formula,
        dice=roll.dice,
        check=roll.total,
        total=roll.total,
        outcome=outcome,
        audience=audience,
    )
    card = worded(act, card, title=msg("{name}: {what}", name=sight_of(act, creature).name, what=what))
    return post(act, worded(act, card, text=text) if text else card)
