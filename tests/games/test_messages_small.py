"""HeroQuest, the skirmish and travel say everything as keys with values."""

import json
import re
from pathlib import Path

import pytest
from msgspec import to_builtins

from tablehost import games
from tablehost.kit.engine.catalogs import catalog
from tablehost.tables.catalog import game_named
from tablehost.testing import check_odd_arguments
from tablehost.testing.messages import messages_in
from tests.support.checks import refusal

each_game = pytest.mark.parametrize("name", ["heroquest", "skirmish", "travel"])


@each_game
def test_no_sentence_is_put_together_by_hand(name):
    found = list(messages_in(Path(games.__file__).parent / name))
    assert len(found) > 20
    assert [one.place for one in found if one.key is None] == []


@each_game
def test_cards_and_offers_in_play_keep_their_numbers_out_of_their_keys(name):
    """Finds sentences that reach a card or an offer through a variable, which the search above does not."""
    sim = check_odd_arguments(game_named(name), steps=100).sim
    keys = [
        offer.get("words", {"key": offer["label"]})["key"] for m in sim.screens for offer in sim.offers(m)
    ]
    for card in sim.view(sim.gm)["cards"].values():
        if card["kind"] in ("notice", "move", "attack", "defense", "movement", "heal", "buff", "area_damage"):
            keys += [card["words"][field]["key"] for field in ("title", "text") if field in card]
    assert keys
    assert [key for key in keys if re.search(r"\d", re.sub(r"\{\w+\}|at least 1", "", key))] == []


@pytest.mark.parametrize("name", ["heroquest", "travel"])
def test_whatever_is_said_in_play_is_in_the_catalog(name):
    sim = check_odd_arguments(game_named(name), steps=600).sim
    said = json.dumps(to_builtins([[event.words for event in sim.events], *map(sim.view, sim.screens)]))
    keys = {json.loads(key) for key in re.findall(r'"key": ("(?:[^"\\]|\\.)*")', said)}
    with_words = {key for key in keys if re.search("[A-Z]|[a-z] ", re.sub(r"\{.*?\}", "", key))}
    assert len(with_words) > 10
    assert [key for key in with_words if key not in catalog("de")] == []


async def test_programs_get_german_and_readers_their_own_language(server, new_party):
    party = await new_party(server, "heroquest", players=1)
    mira = party.player
    hero = (await mira.do("hero.create", name="Ragna", **{"class": "Zauberer"}))["hero"]
    await mira.do("hero.equip", hero=hero, item="heiltrank")
    await mira.do("hero.roll", hero=hero, faces=[1])
    with refusal(
        "restricted", "Breitschwert ist nichts für die Klasse Zauberer, nur für: Barbar, Berserker."
    ):
        await mira.do("hero.equip", hero=hero, item="breitschwert")

    view = await mira.view()
    assert [card["title"] for card in view["cards"].values()] == ["Angriff"]
    assert "Rückgängig: Heiltrank hinzugefügt" in [offer["label"] for offer in view["heroes"][hero]["offers"]]
    potion = view["table"]["catalog"]["gear"]["heiltrank"]
    assert (potion["name"], potion["text"], potion["group"]) == ("Heiltrank", "Heilt 4 Körperkraft", "Tränke")
    for query, lang, blurb in (
        ("", "de", "Der Persönlichkeits-Pass"),
        ("&language=en", "en", "The character"),
    ):
        app = await mira.json("GET", f"/t/{party.id}/manifest?game=heroquest{query}")
        assert (app["lang"], app["description"].startswith(blurb)) == (lang, True)
    with refusal("bad_request", "en, de"):
        await mira.json("GET", f"{mira.path}/recap?language=xx")
