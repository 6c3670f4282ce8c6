"""Cards: the table's chat and its record of rolls."""

from typing import NotRequired, Self, TypedDict, TypeVar, cast

from tablehost.kit.common.roster import MEMBERS
from tablehost.kit.engine.act import Act
from tablehost.kit.engine.command import Offer
from tablehost.kit.engine.module import Module
from tablehost.kit.engine.rolls import Die, DieView
from tablehost.kit.engine.state import Collection, Entity, State, Value, for_all_audiences, not_found, replace
from tablehost.kit.engine.viewer import Viewer
from tablehost_protocol import Json, Message, Words
from tablehost_protocol.words import as_message

WINDOW = 200


class Audience(Value, frozen=True):
    """Who sees a card that is not public."""

    members: tuple[str, ...] = ()
    gms: bool = True


GM_ONLY = Audience()


class Card(Entity, frozen=True, kw_only=True, tag="card"):
    """A plain card. A game's own kinds subclass it with a tag, and are listed in `Game.cards`."""

    id: str = ""
    kind: str
    seq: int = 0
    part: int = 0
    """Orders the cards of one command that have one audience."""
    behind: int = 0
    """How many cards for other audiences came before it in that command. Only a GM may know."""
    time: float = 0
    author: str = ""
    author_name: str = ""
    audience: Audience | None = None
    title: str = ""
    text: str = ""
    formula: str = ""
    dice: tuple[Die, ...] = ()
    total: int | None = None
    check: int | None = None
    outcome: str | None = None
    entered: bool = False
    words: dict[str, Message] = {}  # noqa: RUF012
    """Fields such as `title` and `text` as keys with values; see `worded`."""

    @property
    def heading(self) -> Words:
        """The title, as a value in another message."""
        return self.words.get("title", self.title)

    def visible(self, state: State, viewer: Viewer) -> bool:
        audience = self.audience
        if audience is None or (audience.gms and viewer.is_gm):
            return True
        return any(viewer.is_(member) for member in audience.members)

    def details(self, state: State, viewer: Viewer) -> Json:
        """What a subclass shows beyond the common fields, `offers` included."""
        return {}

    @property
    def in_effect(self) -> bool:
        """Whether it has changed something, and not been undone."""
        return False

    def stamped(self, state: State) -> Self:
        """A last look at the table as the card is posted."""
        return self

    def censored(self, state: State, viewer: Viewer, shown: Json) -> Json:
        """The card's whole view, for a viewer who may know only part of it."""
        return shown


C = TypeVar("C", bound=Card)


def as_posted(card: Card) -> tuple[int, int]:
    """Orders cards, whatever their audiences."""
    return card.seq, card.part + card.behind


class Window(Entity, frozen=True):
    """Counts the cards of one audience."""

    posted: int


class Slot(Entity, frozen=True):
    """One place in a window's ring. Reusing it shelves the card that held it."""

    card: str


CARDS = Collection("cards", Card)
WINDOWS = Collection("card_windows", Window)
SLOTS = Collection("card_slots", Slot)


def post(act: Act, card: C) -> C:
    """Stamp a card and put it on the table.

    Each audience has a window of its own, so a secret card pushes nothing off another screen.
    """
    card = card.stamped(act)
    audience = card.audience
    window = "public" if audience is None else "+".join((*sorted(audience.members), *["gm"] * audience.gms))
    posted, earlier = _posted(act, window), _posted(act.before, window)
    others = (id for id in act.touched(WINDOWS) if id != window)
    behind = sum(_posted(act, id) - _posted(act.before, id) for id in others)
    act.put(WINDOWS, Window(window, posted + 1))
    slot = f"{window}#{posted % WINDOW}"
    if oldest := act.get(SLOTS, slot):
        act.drop(CARDS, oldest.card)
        act.shelved.add((CARDS.name, oldest.card))

    author = act.get(MEMBERS, act.who.id)
    card = replace(
        card,
        id=card.id or act.new_id("k"),
        seq=act.seq,
        part=posted - earlier,
        behind=behind,
        time=act.time,
        author=act.who.id,
        author_name=author.name if author else "",
        entered=any(die.entered for die in card.dice),
    )
    act.put(SLOTS, Slot(slot, card.id))
    act.put(CARDS, card)
    return card


def worded(act: Act, card: C, **fields: Words) -> C:
    """Set text fields in the game's language, and keep their words for readers who have another."""
    said = {field: act.game.line(words) for field, words in fields.items()}
    return replace(card, words=card.words | {field: as_message(w) for field, w in fields.items()}, **said)


def announce(act: Act, text: Words, audience: Audience | None = None) -> None:
    """Post a notice. It is the timeline's line too, unless the command has written one."""
    act.log(text)
    post(act, worded(act, Card(kind="notice", audience=audience), text=text))


def _posted(state: State, window: str) -> int:
    found = state.get(WINDOWS, window)
    return found.posted if found else 0


def secret_to(act: Act) -> Audience:
    """The audience of a secret roll: the roller and the GMs."""
    return GM_ONLY if act.who.is_gm else Audience((act.who.id,))


def find_card(state: State, who: Viewer, id: str, kind: type[C]) -> C:
    card = state.get(CARDS, id)
    if not isinstance(card, kind) or not card.visible(state, who):
        raise not_found("card")
    return card


class CardView(TypedDict):
    """A kind of card adds fields of its own."""

    id: str
    kind: str
    seq: int
    time: float
    author: str
    author_name: str
    offers: list[Offer]
    part: NotRequired[int]
    title: NotRequired[str]
    text: NotRequired[str]
    words: NotRequired[dict[str, Message | tuple[Words, ...]]]
    formula: NotRequired[str]
    dice: NotRequired[list[DieView]]
    total: NotRequired[int]
    check: NotRequired[int]
    outcome: NotRequired[str]
    entered: NotRequired[bool]
    secret: NotRequired[bool]
    to: NotRequired[tuple[str, ...]]


def show_card(state: State, viewer: Viewer, card: Card) -> CardView | None:
    if not card.visible(state, viewer):
        return None
    shown = _face(card) | card.details(state, viewer)
    if card.behind and viewer.is_gm:
        shown["part"] = card.part + card.behind
    return cast(CardView, card.censored(state, viewer, shown))


@for_all_audiences
def _face(card: Card) -> Json:
    shown: Json = {
        "id": card.id,
        "kind": card.kind,
        "seq": card.seq,
        "time": card.time,
        "author": card.author,
        "author_name": card.author_name,
        "offers": (),
    }
    for field in ("part", "title", "text", "words", "formula", "outcome", "entered"):
        if value := getattr(card, field):
            shown[field] = value
    if card.total is not None:
        shown["total"] = card.total
    if card.check is not None:
        shown["check"] = card.check
    if card.dice:
        shown["dice"] = [die.shown() for die in card.dice]
    if card.audience:
        shown["secret"] = True
        shown["to"] = card.audience.members
    return shown


MODULE = Module("cards", collections=(WINDOWS.unshown(), SLOTS.unshown()))
"""The cards themselves have the type that a game's modules make together, so `Game` adds them."""
