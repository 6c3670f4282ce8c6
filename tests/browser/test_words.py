"""The page puts the server's messages into words as the server would."""

import msgspec
import pytest

from tablehost.kit import Message, joined, msg, plural
from tablehost.kit.engine.catalogs import in_language

MESSAGES = [
    *(plural("Spawned {name}", "Spawned {name} ×{count}", count, name="Rat") for count in (-1, 0, 1, 2, 21)),
    *(plural("{count} unlisted rat", "{count:,} unlisted rats", count) for count in (1, 1200)),
    msg("Spawned {name}", name="Rat"),
    msg("{a:,} {b:,} {c:,} {d}", a=1200, b=-1234567, c=1234.5, d=12000),
    msg("{a:+} {b:+} {c:+}", a=3, b=-3, c=0),
    msg("{a:g} {b:g} {c:g} {d:g}", a=2.0, b=0.25, c=1 / 3, d=600),
    msg("Removed {names}", names=("Undo", Message("Undo"))),
    msg("Removed {names}", names=()),
    msg("{name} joined", name="{name} $& {{"),
    msg("{{{name}}} and {{name}}", name="Pip"),
    msg("Too many {what}: the limit is {limit:,}.", what=Message("characters in the name"), limit=4000),
    joined(["Damage", msg("{name} joined", name="Damage")], "; "),
    Message("The fight began"),
    Message("A {brace} and {{two}} stay"),
    Message("constructor"),
    Message(""),
]


@pytest.fixture
async def in_page(browsers, server):
    """Calls a function of core/words.js on each of some values."""
    page = await browsers.open(f"{server.url}/about")

    async def call(language, name, values):
        script = """async ([language, name, json]) => {
            const words = await import("/static/core/words.js");
            await words.useLanguage(language);
            return JSON.parse(json).map((value) => words[name](value));
        }"""
        return await page.evaluate(script, [language, name, msgspec.json.encode(values).decode()])

    return call


@pytest.mark.parametrize("language", ["en", "de"])
async def test_say_agrees_with_the_server(in_page, language):
    assert await in_page(language, "say", MESSAGES) == [in_language(language, one) for one in MESSAGES]


async def test_cards_and_offers_are_worded_and_stored_text_is_kept(in_page):
    named = {"label": "Pip joined", "words": msg("{name} joined", name="Pip")}
    new = {"title": "Damage", "words": {"title": Message("Damage")}, "rows": [{"offers": [named]}]}
    old = {"title": "Damage", "offers": [{"label": "Undo"}]}

    new, old = await in_page("de", "worded", [new, old])

    assert (new["title"], new["rows"][0]["offers"][0]["label"]) == ("Schaden", "Pip ist beigetreten")
    assert (old["title"], old["offers"][0]["label"]) == ("Damage", "Rückgängig")


async def test_a_sentence_without_a_translation_stays_english_as_a_whole(in_page):
    unlisted = msg("The rat deals {what}", what=Message("Damage"))
    assert await in_page("de", "say", [unlisted]) == ["The rat deals Damage"]


async def test_a_view_that_was_kept_for_offline_use_changes_its_language(in_page):
    kept = await in_page("de", "worded", [{"offers": [{"label": "Undo"}]}])
    assert (await in_page("en", "worded", kept))[0]["offers"][0]["label"] == "Undo"


async def test_a_refusal_is_shown_without_the_setting_that_programs_are_told(in_page):
    refusals = [{"message": "Too long (TABLEHOST_MAX).", "words": Message("Too long.")}, {"message": "Old."}]
    assert await in_page("en", "reasonFor", refusals) == ["Too long.", "Old."]
