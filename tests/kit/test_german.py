"""Nothing that the shared layers say reaches a German table in English."""

import ast
import re
from dataclasses import replace
from pathlib import Path

import pytest

import tablehost
import tablehost_web
from tablehost.kit import Rejected, german
from tablehost.testing import Sim
from tablehost_liars import GAME as LIARS

SERVER, WEB = Path(tablehost.__file__).parent, Path(tablehost_web.__file__).parent
GERMAN = replace(LIARS, language="de", translate=german.translate)


def test_every_text_of_the_shared_pages_has_a_translation():
    words = (WEB / "languages/de.js").read_text()
    folders = ("core", "ui", "table", "map", "campaign", "pages")
    files = [path for folder in folders for path in (WEB / folder).rglob("*.js")]
    texts = {text for path in files for text in re.findall(r'\bt\(\s*"([^"]+)"', path.read_text())}
    assert len(texts) > 100
    assert [text for text in texts if not re.search(rf'^  "?{re.escape(text)}"?:', words, re.MULTILINE)] == []


def shared_refusals():
    """Every refusal that is spelled out where it is raised, with a 7 for each of its values."""
    files = [path for folder in ("kit", "tables", "web") for path in (SERVER / folder).glob("*.py")]
    for path in files:
        for call in ast.walk(ast.parse(path.read_text())):
            place = {"Rejected": 1, "bad_file": 0}.get(getattr(getattr(call, "func", None), "id", None))
            if place is None or path.name == "encounter.py":
                continue
            message = call.args[place]
            if isinstance(message, ast.Constant | ast.JoinedStr):
                yield "".join(
                    part.value if isinstance(part, ast.Constant) else "7"
                    for part in getattr(message, "values", [message])
                )


def test_every_shared_refusal_has_a_translation():
    messages = set(shared_refusals())
    assert len(messages) > 40
    assert [message for message in messages if german.translate(Rejected("", message)) == message] == []


@pytest.mark.parametrize(
    ("command", "args", "expected"),
    [
        (
            "dice.roll",
            {"formula": "(2d6"},
            "„(2d6“ geht nicht: Erwartet war eine schließende Klammer, aber die Formel endet.",
        ),
        ("dice.roll", {}, "Ungültige Angaben für dice.roll: Das Feld `formula` fehlt."),
        ("table.rewind", {"to": 0}, "Ungültige Angaben für table.rewind: `to` muss mindestens 1 sein."),
        (
            "chat.say",
            {"text": "x" * 4001},
            "Zu viele Zeichen in der Nachricht: Die Grenze liegt bei 4.000 (TABLEHOST_MAX_CHAT_CHARS).",
        ),
    ],
)
def test_the_parts_of_a_refusal_are_translated_too(command, args, expected):
    sim = Sim(GERMAN)
    assert german.translate(sim.refused(sim.gm, command, **args)) == expected


def test_the_timeline_is_german_and_leaves_typed_text_alone():
    sim = Sim(GERMAN)
    sim.do(sim.gm, "chat.say", text="Bob joined")
    sim.do(sim.gm, "dice.roll", formula="d6", faces=[4])
    sim.do(sim.gm, "table.rewind", to=2, announce=True)
    assert [event.summary for event in sim.events] == [
        "Der Tisch wurde gedeckt",
        "GM ist beigetreten",
        "GM: Bob joined",
        "GM würfelt d6: 4",
        "Der Tisch wurde zurückgespult",
    ]
    assert [card["text"] for card in sim.view(sim.gm)["cards"].values()] == [
        "Die Spielleitung hat den Tisch zurückgespult."
    ]
