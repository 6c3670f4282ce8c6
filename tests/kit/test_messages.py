"""A message is a key with values, and is put into words for each reader."""

import re
from collections import Counter
from dataclasses import replace
from pathlib import Path
from string import Formatter

import msgspec
import pytest

import tablehost
import tablehost_web
from tablehost.games.heroquest.data import CLASSES, GEAR
from tablehost.kit import Message, Rejected, joined, msg, plural
from tablehost.kit.engine.catalogs import catalog, in_language, languages
from tablehost.tables.catalog import game_named
from tablehost.testing import Sim
from tablehost.testing.messages import messages_in
from tablehost_liars import GAME as LIARS

SERVER, WEB = Path(tablehost.__file__).parent, Path(tablehost_web.__file__).parent
TRANSLATED = ("games/heroquest", "games/travel")
SHARED = [
    found
    for folder in ("kit", "tables", "web", "store", *TRANSLATED)
    for found in messages_in(SERVER / folder)
]
SCRIPTS = {
    path.relative_to(WEB).as_posix(): path.read_text()
    for folder in ("core", "ui", "table", "map", "campaign", "pages", *TRANSLATED)
    for path in (WEB / folder).rglob("*.js")
}
NOT_TEXT = re.compile(
    "Escape|Enter|Backspace|Delete|Tab|Home|End|Shift|Alt|Control|Meta"
    "|Files|Bearer .*|Tablehost|Ashen Realms|Druide"
)
"""Names of keys, of products and in protocols."""
each_catalog = pytest.mark.parametrize("language", [tag for tag in languages() if tag != "en"])
GERMAN = replace(LIARS, language="de")


def gaps(sentence):
    return {name for _, name, _, _ in Formatter().parse(sentence) if name}


def lacking(language, keys):
    entries = {key: catalog(language).get(key) for key in keys}
    return sorted(key for key, entry in entries.items() if not entry or not entry.string or entry.fuzzy)


@each_catalog
def test_every_text_of_the_pages_has_a_translation(language):
    texts = re.findall(r'\b(?:t|plural)\(\s*"([^"]+)"', "".join(SCRIPTS.values()))
    assert len(texts) > 100
    assert lacking(language, texts) == []


@each_catalog
def test_built_in_content_has_a_translation(language):
    described = [one.words.values() for one in (*GEAR.values(), *CLASSES.values())]
    keys = [message.key for words in described for message in words]
    for game in map(game_named, ("generic", "heroquest", "nimble", "shadowdark", "skirmish", "travel")):
        settings = msgspec.json.schema(game.settings)["$defs"][game.settings.__name__]["properties"].values()
        keys += [game.blurb, *(one[part] for one in settings for part in ("title", "description"))]
    assert lacking(language, keys) == []


@each_catalog
def test_a_key_has_one_translation(language):
    """Of two, the second would be ignored."""
    entries = re.findall(r"^msgid (.*)\nmsgstr (.*)", (WEB / f"languages/{language}.po").read_text(), re.M)
    assert [key for key, count in Counter(key for key, _ in set(entries)).items() if count > 1] == []


def untranslated_in(script):
    """Strings that start like a sentence or a label, and are not handed to `t` or `plural`."""
    code = re.sub(r"/\*.*?\*/|(?<!:)//[^\n]*", "", script, flags=re.S)
    code = re.sub(r'\bt\(\s*"[^"]*"|\bplural\(\s*"[^"]*",\s*"[^"]*"|\bError\(\s*["`][^"`]*["`]', "", code)
    strings = [found[1:-1] for found in re.findall(r'"[^"\n]*"|`[^`\n]*`', code)]
    return [
        text for text in strings if re.match(r"[A-ZÄÖÜ][a-zäöüß]+\b", text) and not NOT_TEXT.fullmatch(text)
    ]


def test_no_text_goes_around_the_catalog():
    assert {name: found for name, script in SCRIPTS.items() if (found := untranslated_in(script))} == {}


def test_text_that_goes_around_the_catalog_is_found():
    script = 'h("p.muted", "Hello", t("Fine"), `Round ${round}`, key === "Escape"); // "Note"'
    assert untranslated_in(script) == ["Hello", "Round ${round}"]


def test_no_sentence_is_put_together_by_hand():
    assert [found.place for found in SHARED if found.key is None] == []


def test_a_sentence_that_is_put_together_by_hand_is_found(tmp_path):
    (tmp_path / "rules.py").write_text('act.log(f"{a} fell")\nRejected("no", "A" + b)\nact.log("Fine")')
    assert [found.key for found in messages_in(tmp_path)] == [None, None, "Fine"]


@each_catalog
def test_every_message_has_a_translation(language):
    with_words = {found.key for found in SHARED if re.search("[a-z]", re.sub(r"\{.*?\}", "", found.key))}
    assert len(with_words) > 150
    assert lacking(language, with_words) == []


@each_catalog
def test_a_translation_has_no_gap_that_its_key_lacks(language):
    for entry in catalog(language):
        keys, sentences = (entry.id, entry.string) if entry.pluralizable else ([entry.id], [entry.string])
        assert all(gaps(sentence) <= gaps(" ".join(keys)) for sentence in sentences), entry.id


@pytest.mark.parametrize(
    ("message", "english", "german"),
    [
        (
            plural("{name} moved", "{name} and others moved", 1, name="Pip"),
            "Pip moved",
            "Pip hat sich bewegt",
        ),
        (
            plural("{name} moved", "{name} and others moved", 2, name="Pip"),
            "Pip and others moved",
            "Pip und andere haben sich bewegt",
        ),
        (msg("{a:,} {b:+}", a=12000, b=3), "12,000 +3", "12.000 +3"),
        (
            msg("Removed {names}", names=("Undo", Message("Undo"))),
            "Removed Undo, Undo",
            "Entfernt: Undo, Rückgängig",
        ),
        (msg("{name} joined", name="{name}"), "{name} joined", "{name} ist beigetreten"),
        (joined(["Damage", "Healing"], "; "), "Damage; Healing", "Schaden; Heilung"),
        (Message("A {brace} stays"), "A {brace} stays", "A {brace} stays"),
        (Message(""), "", ""),
    ],
)
def test_keys_are_translated_and_values_are_not(message, english, german):
    assert (str(message), in_language("de", message), in_language("xx", message)) == (
        english,
        german,
        english,
    )


def test_a_refusal_gives_its_values_to_programs():
    refusal = Rejected("taken", msg("{holder} already plays {name}.", holder="Mira", name="Pip"), seat=2)
    assert (str(refusal), refusal.values) == (
        "Mira already plays Pip.",
        {"holder": "Mira", "name": "Pip", "seat": 2},
    )


@pytest.mark.parametrize(
    ("command", "args", "expected"),
    [
        (
            "dice.roll",
            {"formula": "(2d6"},
            "„(2d6“ geht nicht: Erwartet war eine schließende Klammer, aber die Formel endet."
            " Ein Wurf sieht aus wie 2W6+3 oder 4W6kh3.",
        ),
        ("dice.roll", {}, "Ungültige Angaben für dice.roll: Das Feld `formula` fehlt."),
        ("table.rewind", {"to": 0}, "„to“ muss mindestens 1 sein."),
        ("table.rename", {"name": ""}, "„Name“ darf nicht leer sein."),
        ("chat.say", {"text": "x" * 4001}, "Zu viele Zeichen in der Nachricht: Die Grenze liegt bei 4.000."),
    ],
)
def test_the_parts_of_a_refusal_are_translated_too(command, args, expected):
    sim = Sim(GERMAN)
    assert GERMAN.translate(sim.refused(sim.gm, command, **args)) == expected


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
    assert sim.events[1].words == msg("{name} joined", name="GM")
    assert [(card["text"], card["words"]) for card in sim.view(sim.gm)["cards"].values()] == [
        (
            "Die Spielleitung hat den Tisch zurückgespult.",
            {"text": {"key": "The GM rewound the table to an earlier moment."}},
        )
    ]
