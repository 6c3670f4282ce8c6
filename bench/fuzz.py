"""Feeds damaged and swollen input to the project's own parsers: `python -m bench.fuzz`.

Each input is tried with one piece repeated a few times and, when timing, thousands of times. A parser fails
if it raises anything but a refusal, or if four times the repeats take far more than four times as long.
"""

import gc
import json
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random
from typing import Annotated, Any, NamedTuple

import typer

from tablehost.kit import Rejected
from tablehost.kit.engine.limits import DEFAULT_LIMITS
from tablehost.tables.catalog import game_named
from tablehost.testing import Sim
from tablehost.web.socket import decode_frame

PIECES = [
    *" \n\t*_[]()<>{}|#>-+/\\,.:;\"'@`1dA",
    "> ",
    "- ",
    "[[",
    "![",
    "1d",
    "(1",
    "a ",
    "A. ",
    "<b>",
    "1,",
]
ODD: list[Any] = [
    None,
    True,
    -1,
    0,
    0.5,
    1e300,
    10**30,
    "",
    "x",
    "-1",
    "1d6",
    [],
    [[]],
    [None],
    {},
    {"x": {}},
]
REPEATS, SLOW_SECONDS, WORST_GROWTH = 2000, 0.05, 9

PAGE = """---
tags: crypt
---
# The [[Crypt|crypt]]
> [!note] Read *aloud*: **two** @Goblins, DC 12 STR, 2d6+1 damage.

| d4 | Find |
| --- | --- |
| 1-2 | ![a](a.png) [link](https://example.org) |
| 3-4 | `code` %%aside%% |

1. Loot: 2d6 x 10 gp, a [silver cup] worth 5 gp, and 3 XP
"""
STAT_BLOCK = """BOG HAG
A stooped thing in wet rags.
AC 12 (hide), HP 19, ATK 2 claw (close/near) +3 (1d6 + curse) or 1 spell +2, MV near (swim),
S +2, D +1, C +1, I +0, W +2, Ch -1, AL C, LV 4
Curse. DC 12 CON or 1d4 damage a round.
Mire (WIS Spell). DC 13. One target in near sinks.
"""
_A, _B = {"x": 0, "y": 0}, {"x": 1, "y": 0}
UVTT = {
    "resolution": {"map_origin": _A, "map_size": {"x": 8, "y": 4}, "pixels_per_grid": 50},
    "line_of_sight": [[_A, _B, {"x": 3, "y": 3}]],
    "portals": [{"bounds": [_A, {"x": 0, "y": 1}], "closed": True}],
    "lights": [{"position": _B, "range": 5}],
    "environment": {"ambient_light": "ff202020"},
}
DUNGEON = {
    "title": "Crypt",
    "story": "It burned.",
    "rects": [{"x": 2, "y": 0, "w": 2, "h": 2, "rotunda": False}],
    "doors": [_B | {"dir": _B, "type": 1}],
    "notes": [{"text": "A false floor.", "ref": "7", "pos": {"x": 2.5, "y": 0.5}}],
    "columns": [{"x": 3, "y": 1}],
    "water": [{"x": 2, "y": 1}],
}


class Target(NamedTuple):
    name: str
    game: str
    feed: Callable[[Sim, str], object]
    seed: Any
    """Text, or what JSON holds."""


def as_file(sim: Sim, text: str, name: str = "file") -> object:
    return sim.import_file(sim.gm, name, text)


def _as_page(sim: Sim, text: str) -> object:
    return sim.query(sim.gm, "note.read", note=sim.do(sim.gm, "note.save", title="Page", text=text)["note"])


TARGETS = [
    Target(
        "dice",
        "nimble",
        lambda sim, text: sim.do(sim.gm, "dice.roll", formula=text),
        "2d6kh1+(1d4)d8!*2 [fire] # a",
    ),
    Target("Markdown", "nimble", _as_page, PAGE),
    Target("Markdown files", "shadowdark", partial(as_file, name="page.md"), PAGE),
    Target("stat blocks", "shadowdark", as_file, STAT_BLOCK),
    Target("Universal VTT", "generic", partial(as_file, name="map.uvtt"), UVTT),
    Target("One Page Dungeon", "generic", as_file, DUNGEON),
    Target(
        "frames",
        "generic",
        lambda _, text: decode_frame(text.encode(), DEFAULT_LIMITS),
        '{"type": "command", "id": "a\\\\", "name": "chat.say", "args": {"text": ["hi"]}}',
    ),
]


def _places(value: Any) -> Iterator[tuple[Any, Any]]:
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from _places(value[key])


def _swollen(text: str, random: Random, repeats: int) -> str:
    at = random.randint(0, len(text))
    piece = random.choice([random.choice(PIECES), text[at : at + random.choice((1, 2, 3, 8, 30))]])
    return text[:at] + piece * repeats + text[at + random.choice((0, 0, 1, 5)) :]


def mutated(seed: Any, number: int, repeats: int) -> str:
    """The same `number` makes the same change, whatever the `repeats`."""
    random = Random(number)
    if isinstance(seed, str):
        return _swollen(seed, random, repeats)
    holder, key = random.choice([*_places(copy := json.loads(json.dumps(seed)))])
    if random.random() < 0.5 or not isinstance(holder[key], str | list):
        holder[key] = random.choice(ODD)
    else:
        old = holder[key]
        holder[key] = _swollen(old, random, repeats) if isinstance(old, str) else old * (repeats // 20 + 1)
    return json.dumps(copy)


def seconds_for(target: Target, text: str) -> float:
    sim = Sim(game_named(target.game))
    gc.disable()  # A full collection takes longer than most inputs.
    try:
        started = time.process_time()
        with suppress(Rejected):
            target.feed(sim, text)
        return time.process_time() - started
    finally:
        gc.enable()


def faults(target: Target, tries: int, *, timed: bool = False) -> Iterator[str]:
    for number in range(tries):
        try:
            seconds_for(target, mutated(target.seed, number, 1 + number % 4))
            swollen = mutated(target.seed, number, 4 * REPEATS) if timed else ""
            if timed and seconds_for(target, swollen) > SLOW_SECONDS:
                long = seconds_for(target, swollen)  # The first may have loaded a library.
                short = seconds_for(target, mutated(target.seed, number, REPEATS))
                if long > max(WORST_GROWTH * short, SLOW_SECONDS):
                    yield f"{target.name}, try {number}: from {short:.3f} to {long:.3f} s"
        except Exception as error:
            yield f"{target.name}, try {number}: {error!r:.200}"


def main(
    files: Annotated[list[Path] | None, typer.Argument(help="Seeds in place of the built-in ones.")] = None,
    game: Annotated[str, typer.Option(help="The game that imports them.")] = "nimble",
    tries: int = 300,
) -> None:
    given = [
        Target(
            path.name,
            game,
            as_file,
            json.loads(path.read_bytes()) if path.suffix == ".json" else path.read_text(),
        )
        for path in files or ()
    ]
    found = 0
    for target in given or TARGETS:
        for fault in faults(target, tries, timed=True):
            print(fault, flush=True)
            found += 1
    print(f"{found} faults in {tries * len(given or TARGETS):,} inputs.")
    sys.exit(bool(found))


if __name__ == "__main__":
    typer.run(main)
