"""Descriptions as a small, safe subset of HTML."""

import html
import re

import nh3

_TAGS = {"p", "br", "hr", "strong", "b", "em", "i", "u", "s", "ul", "ol", "li", "blockquote", "span", "code"}
_TAGS |= {"h1", "h2", "h3", "h4", "h5", "h6", "table", "thead", "tbody", "tr", "th", "td"}


def clean(markup: str) -> str:
    """Keep formatting, and the `data-roll` and `data-entry` marks that the page turns into buttons."""
    if "<" not in markup:
        return from_plain(html.unescape(markup))
    cleaned = nh3.clean(markup, tags=_TAGS, attributes={"span": {"data-roll", "data-entry"}, "*": set()})
    return re.sub(r"<p>\s*</p>", "", cleaned).strip()


def from_plain(text: str) -> str:
    return "".join(f"<p>{html.escape(line, quote=False)}</p>" for line in text.splitlines() if line.strip())


def to_plain(markup: str) -> str:
    spaced = re.sub(r"</(p|li|h\d|td)>|<br>", " ", markup)
    return " ".join(html.unescape(nh3.clean(spaced, tags=set())).split())
