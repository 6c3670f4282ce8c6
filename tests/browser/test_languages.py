"""Each person reads the table in their own language."""

import json
import re
import shutil
from pathlib import Path

import pytest
from babel.messages import Catalog
from babel.messages.pofile import write_po
from playwright.async_api import expect

import tablehost_web
from tablehost.kit.engine.catalogs import catalog
from tests.support.browser import button, choose, dialog, drawn, drop_files, inspect
from tests.support.server import HOST_KEY, Server

SHOWN = """() => [
    document.body.innerText,
    ...["aria-label", "placeholder", "data-tip", "label", "alt"].flatMap((name) =>
        [...document.querySelectorAll(`[${name}]`)].map((element) => element.getAttribute(name))),
].join(" ")"""
NAMES = re.compile(
    r"Tablehost|HeroQuest|Ashen Realms|ASHEN REALMS|Nimble|Shadowdark|Skirmish|English|Deutsch"
    r"|Ragna|Torvin|Ysmay|Quirin|GM|Watcher|Test table|Monster|http\S+"
)


def greek(text):
    """A made-up translation with no Latin letter outside its gaps, so that what escapes it stands out."""
    return re.sub(
        r"\{.*?\}|[A-Za-z]", lambda m: m[0] if len(m[0]) > 1 else chr(ord(m[0].lower()) + 848), text
    )


@pytest.fixture(scope="module")
def greek_server(tmp_path_factory):
    """A server whose client has one more file."""
    site = tmp_path_factory.mktemp("site")
    web = shutil.copytree(Path(tablehost_web.__file__).parent, site / "tablehost_web")
    made = Catalog("el", fuzzy=False)
    for entry in filter(lambda entry: entry.id, catalog("de")):
        made.add(entry.id, tuple(map(greek, entry.id)) if entry.pluralizable else greek(entry.id))
    with (web / "languages/el.po").open("wb") as file:
        write_po(file, made)
    with Server(tmp_path_factory.mktemp("server"), env={"PYTHONPATH": site}) as running:
        yield running


async def assert_all_translated(page):
    await drawn(page)
    assert re.findall("[A-Za-zäöüß]{3,}", NAMES.sub("", await page.evaluate(SHOWN))) == []


async def look_into(page, opener):
    await opener
    await expect(dialog(page)).to_be_visible()
    await assert_all_translated(page)
    await page.keyboard.press("Escape")


async def test_a_new_catalog_is_in_the_switch_and_no_text_escapes_it(browsers, greek_server, new_party):
    home = await browsers.open(f"{greek_server.url}/#host={HOST_KEY}")
    await button(home, "Language: English").click()
    await expect(home.get_by_role("menuitem")).to_have_text(["English", "Deutsch", "Ελληνικά"])
    await home.get_by_role("menuitem", name="Ελληνικά").click()
    await expect(home.locator("h1")).to_have_text(greek("Pull up a chair."))
    await assert_all_translated(home)

    party = await new_party(greek_server, "heroquest", "demo", players=0)
    page = await browsers.seat(party.gm, locale="el-GR")
    await button(page.locator(".hq-rolls"), greek("Attack")).click()
    await page.locator(".hq-kill").click()
    await button(page, greek("Potion of Healing: Drink")).click()
    await expect(dialog(page)).to_be_visible()
    await assert_all_translated(page)
    await button(dialog(page), greek("Drink")).click()
    await expect(page.locator(".card")).to_have_count(2)
    await look_into(page, page.locator(".hq-skull").click())
    await look_into(page, page.locator(".hq-name").click())
    await look_into(page, button(page, greek("New hero")).click())
    for item in ("People", "Notes and handouts", "History and replay", "Import files", "Settings"):
        await look_into(page, choose(page, greek("Table menu"), greek(item)))

    party = await new_party(greek_server, "travel", "demo", players=0)
    page = await browsers.seat(party.gm, locale="el-GR")
    road = page.locator(".ar-node", has_text=greek("Burned Road"))
    await road.click()
    await assert_all_translated(page)
    await button(page, greek("Edit world")).click()
    await look_into(page, road.click())


async def test_two_people_read_one_card_in_two_languages(browsers, server, new_party):
    party = await new_party(server, "heroquest", players=0)
    gm = await browsers.seat(party.gm, locale="de-AT", phone=True)
    mira = await browsers.join(party.link("player"), "Mira", locale="fr-FR", phone=True, dark=False)
    await expect(mira.locator("html")).to_have_attribute("lang", "en")
    await inspect(mira, "english-classes")
    await mira.locator(".hq-class", has_text="Wizard").click()
    await mira.get_by_label("Choose: Weapon").select_option("breitschwert")
    await button(mira, "Add Weapon").click()
    await expect(mira.get_by_role("alert")).to_have_text(
        "Broadsword is not for the Wizard class, only for: Barbarian, Berserker."
    )
    await mira.get_by_label("Choose: Item").select_option("staerketrank")
    await button(mira, "Add Item").click()
    await button(mira, "Potion of Strength: Drink").click()
    await button(mira.locator(".hq-rolls"), "Attack").click()
    await expect(mira.locator(".hq-last")).to_contain_text(re.compile("Attack.*Potion of Strength"))
    await expect(gm.locator(".hq-last")).to_contain_text(re.compile("Angriff.*Stärketrank"))
    await inspect(mira, "english-sheet")
    await inspect(gm, "german-sheet")
    assert [hero["class"] for hero in (await party.gm.view())["heroes"].values()] == ["Zauberer"]

    await drop_files(mira, {"x.json": json.dumps({"character": "Elf", "equippedArmor": ["eis"]})})
    await expect(dialog(mira)).to_contain_text("“eis” is unknown")
    await button(mira, "Done").click()
    for page, menu, history, recap, words in (
        (mira, "Table menu", "History and replay", "Recap", r"Average.*d6.*3\.5"),
        (gm, "Tischmenü", "Verlauf und Wiederholung", "Rückblick", r"Schnitt.*W6.*3,5"),
    ):
        await choose(page, menu, history)
        await button(dialog(page), re.compile(f"^{recap}")).first.click()
        await expect(dialog(page)).to_contain_text(re.compile(words))

    await gm.reload()
    await choose(gm, "Tischmenü", "Sprache: Deutsch")
    await inspect(gm, "german-switch")
    await gm.get_by_role("menuitem", name="English").click()
    await expect(gm.locator(".hq-last")).to_contain_text("Potion of Strength")
    await choose(gm, "Table menu", "History and replay")
    await button(dialog(gm), "Rewind").click()
    await expect(dialog(gm)).to_contain_text("Wizard: Potion of Strength added")


async def test_a_choice_at_the_door_lasts_and_the_demo_world_follows_it(browsers, server, new_party):
    party = await new_party(server, "travel", "demo", players=0)
    page = await browsers.open(party.link("player"), locale="de-DE", phone=True)
    await expect(button(page, "An den Tisch setzen")).to_be_visible()
    await expect(page.locator("link[rel=modulepreload][href$='languages/de.js']")).to_be_attached()
    await inspect(page, "german-door")
    await choose(page, "Sprache: Deutsch", "English")
    await page.get_by_label("Your name").fill("Mira")
    await button(page, "Join the table").click()
    await page.locator(".ar-node", has_text="Burned Road").click()
    await expect(page.locator(".ar-travel dd")).to_have_text(["Burned Road", "10 seconds", "Low"])
    await inspect(page, "english-travel")
    await button(page, "Set out").click()
    await expect(page.locator(".ar-travel")).to_contain_text(re.compile("Burned Road.*Arrives in"))

    await party.gm.do("place.save", place="20000000-0000-4000-8000-000000000002", set={"name": "Aschenweg"})
    await expect(page.locator(".ar-context")).to_contain_text(re.compile("Aschenweg.*The old trade road"))
    await choose(page, "Table menu", "Home")
    await expect(page.locator("h1")).to_have_text("Pull up a chair.")
    await choose(page, "Language: English", "Deutsch")
    await expect(page.locator("h1")).to_have_text("Nimm Platz.")
    await inspect(page, "german-home")


async def test_an_english_game_has_a_german_frame(browsers, server, new_party):
    party = await new_party(server, "nimble", "demo", players=0)
    await party.gm.do("combat.start")
    page = await browsers.seat(party.gm, locale="de-DE", phone=True)
    await expect(button(page, "Tischmenü")).to_be_visible()
    await expect(page.locator(".table-main")).to_have_attribute("lang", "en")
    await inspect(page, "german-nimble")


async def test_german_history_and_invites_fit_a_phone(browsers, server, new_party):
    party = await new_party(server, "nimble", "demo")
    await party.gm.do("combat.start")
    page = await browsers.seat(party.gm, phone=True, locale="de")
    await choose(page, "Tischmenü", "Verlauf und Wiederholung")
    assert (await page.locator(".chapter > .grow").first.bounding_box())["width"] > 120
    await inspect(page, "german-history-phone")
    await page.keyboard.press("Escape")
    await choose(page, "Tischmenü", re.compile("Einladen"))
    await expect(button(dialog(page), "Stream")).to_be_in_viewport(ratio=0.99)
    await inspect(page, "german-invite-phone")
