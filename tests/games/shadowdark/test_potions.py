"""Healing potions."""

import pytest

from tablehost.games.shadowdark.potions import doses_in
from tablehost_protocol import Rejected
from tests.games.shadowdark.test_characters import carry, make

POTION = "Potion of Healing"


def test_a_potion_heals_once(t):
    pc = make(t, "fighter", hp=(8,))
    carry(t, pc, POTION)
    t.do(t.gm, "creature.edit", creature=pc, set={"hp": 1})
    assert {one["name"]: one["heals"] for one in t.creature(pc)["gear"] if "heals" in one} == {POTION: "1d6"}

    card = t.do(t.player, "potion.drink", creature=pc, name=POTION, faces=[4])["card"]
    t.do(t.gm, "card.apply", card=card)

    assert t.creature(pc)["hp"] == 5
    with pytest.raises(Rejected, match="has no Potion of Healing"):
        t.do(t.player, "potion.drink", creature=pc, name=POTION)


@pytest.mark.parametrize(("level", "dice"), [(0, "1d6"), (3, "1d6"), (4, "2d8"), (9, "3d10"), (10, "4d12")])
def test_it_goes_by_the_level_of_a_typed_in_pc_too(t, level, dice):
    sheet = {"level": level, "gear": [{"name": "healing potion"}]}
    pc = t.do(t.gm, "creature.create", name="Ash", kind="hero", max_hp=9, sheet=sheet)["creature"]

    assert t.creature(pc)["gear"][0]["heals"] == dice


@pytest.mark.parametrize(
    ("text", "doses"),
    [
        ("Heals 1 HP", ((0, "1"),)),
        ("You regain 2d4 + 2 hit points.", ((0, "2d4 + 2"),)),
        ("You regain, at LV 1-4: 1d4 HP. At LV 5+: 3d4 HP.", ((1, "1d4"), (5, "3d4"))),
        ("You gain 1d8 HP for good.", ()),
    ],
)
def test_a_potions_text_gives_its_dice(text, doses):
    assert doses_in(text) == doses
