"""The HTML of Foundry's journals and tables, as the notebook's Markdown."""

import re
from collections.abc import Callable
from html.parser import HTMLParser

from tablehost.kit.content import richtext

Refer = Callable[[str, str, bool], str]
"""How to write a reference: from the document's UUID, its label, and whether a count stands before it."""

_ROLL = re.compile(r"\[\[/\w+ ([^\[\]#]{1,100})(?:#[^\[\]]{0,100})?\]\](?:\{[^{}]{0,200}\})?")
_CHECK = re.compile(r"\[\[(?:check|request) (\d{1,2}) (\w{3})\]\](?:\{[^{}]{0,200}\})?")
_REFERENCE = re.compile(r"(\d\W{0,6})?@UUID\[([\w.-]{1,200})(?:#[^\]]{0,100})?\](?:\{([^{}]{0,200})\})?")
_MARKS = {"strong": "**", "b": "**", "em": "*", "i": "*"}
_DEEPEST = 8


def markdown(html: str, refer: Refer) -> str:
    def reference(found: re.Match[str]) -> str:
        return (found[1] or "") + refer(found[2], found[3] or "", bool(found[1]))

    writer = _Writer()
    writer.feed(richtext.clean(_captions_first(html)))
    writer.end_line()
    text = "\n".join(writer.lines)
    text = _CHECK.sub(
        lambda check: f"DC {check[1]} {check[2].upper()}", _ROLL.sub(lambda roll: roll[1].strip(), text)
    )
    return re.sub(r"\n{3,}", "\n\n", _REFERENCE.sub(reference, text)).strip()


def _captions_first(html: str) -> str:
    return re.sub(r"<table[^<>]{0,300}><caption>([^<>]{0,300})</caption>", r"<h3>\1</h3><table>", html)


class _Writer(HTMLParser):
    """Takes cleaned HTML, in which every element is closed."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []
        self._text = self._bullet = ""
        self._lists = self._quotes = self._rows = 0
        self._cells: list[str] | None = None
        self._marked: list[int] = []

    def handle_data(self, data: str) -> None:
        self._text += re.sub(r"\s+", " ", data).replace("*", r"\*")

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in _MARKS:
            self._marked.append(len(self._text))
        elif tag == "tr":
            self._cells = []
        elif self._cells is not None or tag in ("span", "u", "s", "code"):
            self._text += " " * (tag in ("p", "br", "li"))
        else:
            self.end_line()
            self._lists += tag in ("ul", "ol")
            self._quotes += tag == "blockquote"
            self._bullet = "- " if tag == "li" else self._bullet
            self._text = "#" * max(int(tag[1]), 2) + " " if re.fullmatch(r"h\d", tag) else ""

    def handle_endtag(self, tag: str) -> None:
        if tag in _MARKS and self._marked:
            start = self._marked.pop()
            before, inner = self._text[:start], self._text[start:]
            # Bold type would part a count from its monster.
            if (words := inner.strip()) and "@UUID[" not in words and "[[" not in words:
                self._text = before + inner.replace(words, f"{_MARKS[tag]}{words}{_MARKS[tag]}", 1)
        elif self._cells is None:
            if tag not in ("span", "u", "s", "code"):
                self.end_line()
            self._lists -= tag in ("ul", "ol") and self._lists > 0
            self._quotes -= tag == "blockquote" and self._quotes > 0
            if tag in ("table", "blockquote") or (tag in ("ul", "ol") and not self._lists):
                self.lines.append("")
                self._rows = 0
        elif tag in ("td", "th"):
            self._cells.append(self._text.strip().replace("|", r"\|"))
            self._text = ""
        elif tag == "tr":
            self.lines.append(f"| {' | '.join(self._cells)} |")
            self.lines += ["|" + " --- |" * len(self._cells)] * (not self._rows)
            self._cells, self._rows = None, self._rows + 1

    def end_line(self) -> None:
        if text := self._text.strip():
            quote = "> " * bool(self._quotes)
            indent = "  " * (min(self._lists, _DEEPEST) - bool(self._bullet))
            self.lines.append(f"{quote}{indent}{self._bullet}{text}")
            self.lines += [quote.strip()] * (not self._lists)
            self._bullet = ""
        self._text = ""
