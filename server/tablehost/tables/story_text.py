"""A story as Markdown."""

import re
from collections.abc import Callable

from tablehost.kit import Words, plural
from tablehost.tables.story import Told

_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$@]|:(?=\S)|(?<=www)\.|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]")


def as_markdown(told: Told, table: str, title: Words, say: Callable[[Words], str]) -> str:
    blocks = [f"# {_plain(table)}: {_plain(say(title))}"]
    blocks += [_plain(say(line.words)) for line in told.lines if not line.struck] or [
        say("Nothing has happened yet that makes a story.")
    ]
    if count := told.left_out:
        blocks.append(
            say(plural("{count} lesser moment is left out.", "{count} lesser moments are left out.", count))
        )
    if told.untold:
        blocks += [f"## {say('For the GM alone')}", "\n".join(f"- {_plain(say(one))}" for one in told.untold)]
    return "\n\n".join(blocks) + "\n"


def _plain(text: str) -> str:
    """Typed text stays text in any renderer, and sentences stay readable without one."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
