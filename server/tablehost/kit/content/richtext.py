"""Descriptions as a small, safe subset of HTML."""

import html
import re
from collections import Counter

import nh3

from tablehost_protocol import Rejected, msg

_TAGS = {"p", "br", "hr", "strong", "b", "em", "i", "u", "s", "ul", "ol", "li", "blockquote", "span", "code"}
_TAGS |= {"h1", "h2", "h3", "h4", "h5", "h6", "table", "thead", "tbody", "tr", "th", "td"}
_TAG = re.compile(r"<(/?)([a-z][a-z0-9]{0,20})", re.IGNORECASE)
_NEED_NO_END = {"p", "br", "hr", "img", "li", "tr", "th", "td"}
MAX_TAGS, MAX_DEPTH = 5000, 100


def _require_simple(markup: str) -> None:
    """HTML's rules make a parser's time grow with the square of the depth."""
    unclosed = Counter[str]()
    for number, tag in enumerate(_TAG.finditer(markup), 1):
        if (name := tag[2].lower()) not in _NEED_NO_END:
            unclosed[name] = max(unclosed[name] + (-1 if tag[1] else 1), 0)
            unclosed += Counter()  # Forgets those at zero.
        if number > MAX_TAGS or unclosed.total() > MAX_DEPTH:
            words = msg(
                "A description may have {tags:,} HTML tags, and {depth} of them open at once.",
                tags=MAX_TAGS,
                depth=MAX_DEPTH,
            )
            raise Rejected("limit", words)


def clean(markup: str) -> str:
    """Keep formatting, and the `data-roll` and `data-entry` marks that the page turns into buttons."""
    if "<" not in markup:
        return from_plain(html.unescape(markup))
    _require_simple(markup)
    cleaned = nh3.clean(markup, tags=_TAGS, attributes={"span": {"data-roll", "data-entry"}, "*": set()})
    return re.sub(r"<p>\s*</p>", "", cleaned).strip()


def from_plain(text: str) -> str:
    return "".join(f"<p>{html.escape(line, quote=False)}</p>" for line in text.splitlines() if line.strip())


def to_plain(markup: str) -> str:
    spaced = re.sub(r"</(p|li|h\d|td)>|<br>", " ", markup)
    return " ".join(html.unescape(nh3.clean(spaced, tags=set())).split())
