"""A page's Markdown as a tree of plain data. No HTML is made or passed on, so text stays text."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import count
from typing import NotRequired, TypedDict

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from tablehost_protocol import Json


class Node(TypedDict):
    """`tag` is an element's name, such as `p`, or that of a live part, such as `dice`."""

    tag: str
    children: list["Node | str"]
    data: NotRequired[Json]


Enliven = Callable[[str], list[Node | str]]
"""Finds the live parts in a run of text."""

LINK = re.compile(r"\[\[([^\[\]|\n]{1,200})(?:\\?\|([^\[\]\n]{1,200}))?\]\]")
PICTURE_ADDRESS = re.compile(r"/pictures/([0-9a-f]{32})")
DICE = r"\d{0,3}[dDwW](?:\d{1,4}|%)(?: ?[+−-] ?\d{1,4}(?![dDwW]?\d))?"
PLAIN_ITEM = re.compile(r"(?<!\[)\[([^\[\]\n]{2,200})\](?!\])")
INLINE = ("em", "strong", "s", "code", "a", "comment")

_LOOT = re.compile(r"\s*(?:loot|beute) ?:\s*", re.IGNORECASE)
_PARSER = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
_AFTER_QUOTE = re.compile(r"^([ \t]*(?:[-*+] +|\d+[.)] +)?>.*\n)(?=[ \t]*[^>\s])", re.MULTILINE)
_QUOTE_MARK = re.compile(r"^[^>\n]*> ?", re.MULTILINE)
_CALLOUT = re.compile(r"\A\s*\[![\w-]+\][+-]? *")
_COMMENT = re.compile(r"%%.*?(?:%%|\Z)|<!--.*?(?:-->|\Z)", re.DOTALL)
_MARK = re.compile("([\U00100000-\U0010ffff])")
"""While a page is parsed, one private character stands for each comment, so that nothing in it counts."""


def _marks() -> Iterator[str]:
    return map(chr, count(0x100000))


def _parsed(text: str) -> tuple[SyntaxTreeNode, list[str]]:
    marks = _marks()
    text = _COMMENT.sub(lambda _: next(marks), _MARK.sub("\ufffd", text))
    # In Markdown a quote runs on into the next line. That would read the trap's DC out to the players.
    text = _AFTER_QUOTE.sub("\\1\n", re.sub("\r\n?", "\n", text))
    return SyntaxTreeNode(_PARSER.parse(text)), text.split("\n")


def _outermost(node: SyntaxTreeNode, kind: str) -> Iterator[SyntaxTreeNode]:
    for child in node.children:
        if child.type == kind:
            yield child
        elif child.type != "blockquote":
            yield from _outermost(child, kind)


def _passage(quote: SyntaxTreeNode, lines: list[str]) -> str:
    first, last = quote.map or (0, 0)
    text = _QUOTE_MARK.sub("", "\n".join(lines[first:last]))
    return for_the_table(_CALLOUT.sub("", _MARK.sub("", text)))


def without_comments(text: str) -> str:
    return _COMMENT.sub("", text)


def for_the_table(text: str) -> str:
    """Without comments, and with links and mentions as bare words."""
    return re.sub(r"(?<!\w)@(?=\w)", "", _unlinked(without_comments(text))).strip()


def _unlinked(text: str) -> str:
    return LINK.sub(lambda link: link[2] or link[1].partition("#")[0], text)


def bare(line: str) -> str:
    """One line of Markdown, as its words."""
    return _text_in(SyntaxTreeNode(_PARSER.parseInline(_unlinked(line)))).strip()


def passages(text: str) -> list[str]:
    """Each block quote's Markdown, `for_the_table`."""
    root, lines = _parsed(text)
    return [_passage(quote, lines) for quote in _outermost(root, "blockquote")]


def _cells(table: SyntaxTreeNode) -> list[list[str]]:
    rows = (row for part in table.children for row in part.children)
    return [[_MARK.sub("", cell.children[0].content).strip() for cell in row.children] for row in rows]


def _rolls(table: SyntaxTreeNode) -> bool:
    return re.fullmatch(DICE, _cells(table)[0][0].strip("*_ ")) is not None


def dice_tables(text: str) -> list[list[list[str]]]:
    """The cells of each table whose first heading is a roll, such as `d6`."""
    return [_cells(table) for table in _outermost(_parsed(text)[0], "table") if _rolls(table)]


def _loot_paragraphs(root: SyntaxTreeNode) -> list[SyntaxTreeNode]:
    return [one for one in _outermost(root, "paragraph") if _LOOT.match(_text_in(one))]


def loot_texts(text: str) -> list[str]:
    """The words of each paragraph that begins `Loot:`, or if it says no more, those of the list below it."""

    def words(paragraph: SyntaxTreeNode) -> str:
        below = paragraph.next_sibling
        listed = below and below.type.endswith("_list") and _LOOT.fullmatch(_text_in(paragraph))
        lines = _outermost(below, "paragraph") if below and listed else [paragraph]
        said = (_converted(line, lambda text: [text], lambda _: None) for line in lines)
        return "\n".join(" ".join(_unlinked(_MARK.sub("", words_in(line))).split()) for line in said)

    return list(map(words, _loot_paragraphs(_parsed(text)[0])))


def tree(text: str, enliven: Enliven) -> list[Node | str]:
    """With `passage`, `dice_table` and `loot` nodes, numbered as the functions above list them."""
    root, lines = _parsed(text)
    quotes = {id(quote): index for index, quote in enumerate(_outermost(root, "blockquote"))}
    tables = {id(one): index for index, one in enumerate(filter(_rolls, _outermost(root, "table")))}
    hoards = {id(one): index for index, one in enumerate(_loot_paragraphs(root))}

    def special(node: SyntaxTreeNode) -> list[Node | str] | None:
        if id(node) in quotes:
            said = plain_tree(_passage(node, lines))
            marks = _MARK.findall("\n".join(lines[slice(*(node.map or (0, 0)))]))
            asides = [Node(tag="p", children=[mark]) for mark in marks]
            return [Node(tag="passage", children=said, data={"index": quotes[id(node)]}), *asides]
        if id(node) in tables:
            table = _converted(node, enliven, lambda _: None)
            return [Node(tag="dice_table", children=table, data={"index": tables[id(node)]})]
        if id(node) in hoards:
            said = _converted(node, lambda text: enliven(PLAIN_ITEM.sub(r"\1", text)), lambda _: None)
            return [Node(tag="loot", children=said, data={"index": hoards[id(node)]})]
        return None

    comments = dict(zip(_marks(), _COMMENT.findall(text), strict=False))
    return _with_comments(_converted(root, enliven, special), comments)


def _with_comments(parts: list[Node | str], comments: dict[str, str]) -> list[Node | str]:
    restored: list[Node | str] = []
    for part in parts:
        if isinstance(part, str):
            restored += (
                Node(tag="comment", children=[comments[piece]]) if piece in comments else piece
                for piece in _MARK.split(part)
                if piece
            )
        else:
            restored.append(part | {"children": _with_comments(part["children"], comments)})
    return restored


@lru_cache(maxsize=256)
def plain_tree(text: str) -> list[Node | str]:
    """Without live parts or comments."""
    return _converted(_parsed(without_comments(text))[0], lambda text: [text], lambda _: None)


def _converted(
    node: SyntaxTreeNode, enliven: Enliven, special: Callable[[SyntaxTreeNode], list[Node | str] | None]
) -> list[Node | str]:
    if (own := special(node)) is not None:
        return own
    match node.type:
        case "text":
            return enliven(node.content)
        case "softbreak" | "hardbreak":
            return [Node(tag="br", children=[])]
        case "code_inline":
            return [Node(tag="code", children=[node.content])]
        case "fence" | "code_block":
            return [Node(tag="pre", children=[node.content])]
        case "image" if PICTURE_ADDRESS.fullmatch(str(node.attrs["src"])):
            return [Node(tag="img", children=[], data={"src": node.attrs["src"], "alt": _text_in(node)})]
        case "image":
            return [node.content]
        case "link":
            label, address = "".join(map(_text_in, node.children)), str(node.attrs["href"])
            on_the_web = address.lower().startswith(("https://", "http://"))
            return [Node(tag="a", children=[label], data={"href": address}) if on_the_web else label]
    children = [part for child in node.children for part in _converted(child, enliven, special)]
    if node.type in ("root", "inline") or node.hidden:
        return children
    numbered = {"start": node.attrs["start"]} if "start" in node.attrs else None
    return [
        Node(tag=node.tag, children=children, data=numbered)
        if numbered
        else Node(tag=node.tag, children=children)
    ]


def _text_in(node: SyntaxTreeNode) -> str:
    return "".join(map(_text_in, node.children)) if node.children else _MARK.sub("", node.content)


def nodes_in(parts: list[Node | str], but_not_in: str = "") -> Iterator[Node]:
    for part in parts:
        if not isinstance(part, str) and part["tag"] != but_not_in:
            yield part
            yield from nodes_in(part["children"], but_not_in)


def words_in(parts: list[Node | str]) -> str:
    """The text alone, with a line for each block."""
    return "".join(
        part if isinstance(part, str) else words_in(part["children"]) + "\n" * (part["tag"] not in INLINE)
        for part in parts
    )
