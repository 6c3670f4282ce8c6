"""Steps that the browser tests of Nimble and Shadowdark share."""

import json
import re

from playwright.async_api import expect

from tests.support.browser import button, dialog


def pack_monster(name, hp, attack, formula, armor="none"):
    """A monster as the official packs write one."""
    damage = {
        "type": "damage",
        "formula": formula,
        "damageType": "piercing",
        "canCrit": True,
        "canMiss": True,
    }
    damage["on"] = {"hit": [{"type": "damageOutcome", "outcome": "fullDamage"}]}
    action = {
        "subtype": "action",
        "description": "<p>Quick.<script>alert(1)</script></p>",
        "activation": {"effects": [damage]},
    }
    return json.dumps(
        {
            "_id": f"pack{name}",
            "name": name,
            "type": "npc",
            "system": {
                "attributes": {"hp": {"max": hp, "value": hp}, "armor": armor},
                "details": {"level": "1"},
            },
            "items": [{"_id": "a1", "name": f"{attack}.", "type": "monsterFeature", "system": action}],
        }
    )


def row(page, name):
    return page.locator(".creature-row").filter(has=page.get_by_text(name, exact=True))


def token(page, name):
    return page.locator(".token").filter(has=page.get_by_text(name, exact=True))


def last_card(page):
    return page.locator(".card").last


async def attack(page, scope, action, target, faces):
    """Clicks an action, picks a target, and types in real dice."""
    await scope.locator(".feature.usable button.plain", has_text=action).first.click()
    form = dialog(page)
    await button(form.locator(".target-picker"), target).click()
    await form.get_by_text("Modifiers and real dice").click()
    await form.get_by_label("Real dice").fill(faces)
    await button(form, "Roll").click()
    await expect(page.locator("dialog[open]")).to_have_count(0)


async def cell(page, x, y):
    """Where the middle of a grid cell is on the screen."""
    box = await page.locator(".ground").bounding_box()
    side = 64 * float(
        await page.locator(".world").evaluate("(world) => world.style.getPropertyValue('--zoom')")
    )
    return box["x"] + (x + 0.5) * side, box["y"] + (y + 0.5) * side


async def drag(page, start, end, *, release=True):
    await page.mouse.move(*await cell(page, *start))
    await page.mouse.down()
    await page.mouse.move(*await cell(page, *end), steps=4)
    if release:
        await page.mouse.up()


async def create(gm, name, kind="npc", **more):
    actions = [{"name": "Strike", "formula": "1d6+1"}]
    return (
        await gm.do(
            "creature.create", **{"name": name, "kind": kind, "max_hp": 20, "actions": actions, **more}
        )
    )["creature"]


def sides_in(text):
    return int(re.search(r"\d+d(\d+)", text)[1])
