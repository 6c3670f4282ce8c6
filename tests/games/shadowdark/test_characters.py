"""Rolling up a PC, what their choices make of the sheet, and levels."""

import pytest

from tablehost.kit import Rejected

SCORES = {"str": 16, "dex": 14, "con": 14, "int": 16, "wis": 16, "cha": 8}
NO_TALENT = {"fighter": (5, 6), "thief": (1, 1), "wizard": (4, 4), "priest": (1, 1)}
"""Talent rolls that change no number until a pick is made."""


def make(t, calling, ancestry="goblin", hp=(4,), **more):
    args = {"class": f"starter-{calling}", "ancestry": f"starter-{ancestry}", "scores": SCORES, "shop": False}
    faces = [*hp, *NO_TALENT[calling], 6, 6]
    return t.do(t.gm, "hero.create", **args, owner=t.player, choose=True, faces=faces, **more)["creature"]


def pick(t, pc, *names):
    for name in names:
        t.do(t.player, "hero.choose", creature=pc, pick=name)


def pick_first(t, pc, *rather):
    while names := [one["name"] for one in t.query(t.player, "hero.options", creature=pc)["options"]]:
        pick(t, pc, next((name for name in rather if name in names), names[0]))


def carry(t, pc, *names, by=1):
    for name in names:
        t.do(t.player, "gear.change", creature=pc, name=name, by=by)


def action(t, pc, name):
    return next(one for one in t.creature(pc)["actions"] if one["name"] == name)


def use(t, pc, name, *faces, **more):
    args = {"creature": pc, "action": action(t, pc, name)["id"], "faces": faces}
    return t.card(t.do(t.player, "action.use", **args, **more)["card"], t.player)


def refusal(t, who, command, **args):
    with pytest.raises(Rejected) as caught:
        t.do(who, command, **args)
    return caught.value.code


@pytest.mark.parametrize("level", [0, 1])
def test_one_command_rolls_a_whole_pc_who_can_act(t, level):
    for _ in range(15):
        pc = t.creature(t.do(t.player, "hero.create", level=level)["creature"], t.player)
        assert (pc["level"], pc["owner"], pc["character"]["picks"]) == (level, t.player, 0)
        assert pc["gear"] and pc["hp"] == pc["max_hp"] >= 1
        if level:
            assert sum(item["slots"] for item in pc["gear"]) <= pc["gear_slots"]
            assert "Torch" in pc["character"]["carried"] and pc["character"]["cautions"] == []
            t.do(t.player, "action.use", creature=pc["id"], action="a0")
    assert len(t.named()) == 15


def test_scores_are_rolled_in_the_open_once_and_only_a_gm_sets_them(t):
    t.do(t.player, "hero.roll_scores", faces=[1] * 18)
    scores = t.do(t.player, "hero.roll_scores", faces=[6, 6, 6, *[2] * 15])["scores"]

    assert refusal(t, t.player, "hero.roll_scores") == "already_rolled"
    assert refusal(t, t.player, "hero.create", scores=SCORES) == "not_allowed"
    pc = t.do(t.player, "hero.create", level=0, ancestry="starter-goblin")["creature"]
    assert {stat: one["score"] for stat, one in t.creature(pc)["stats"].items()} == scores


def test_a_fighters_sheet_follows_mastery_gear_and_level(t):
    pc = make(t, "fighter", "dwarf", hp=(3, 7))
    pick_first(t, pc, "Longbow", "Chainmail")
    carry(t, pc, "Longbow", "Dagger", "Chainmail", "Shield")
    for name in ("Chainmail", "Shield"):
        t.do(t.player, "gear.wear", creature=pc, name=name)

    sheet = t.creature(pc)
    assert (sheet["max_hp"], sheet["armor"], sheet["gear_slots"]) == (7 + 2 + 2, 13 + 2 + 2 + 1, 18)
    assert [(one["name"], one["bonus"], one["dice"]) for one in sheet["actions"]] == [
        ("Longbow", 3, "1d8+1"),
        ("Dagger", 3, "1d4"),
        ("Dagger, thrown", 3, "1d4"),
    ]
    assert refusal(t, t.player, "hero.level_up", creature=pc) == "no_xp"
    t.do(t.gm, "xp.award", amount=12)
    t.do(t.player, "hero.level_up", creature=pc, faces=[2, 5])
    assert (t.creature(pc)["max_hp"], t.creature(pc)["xp"], action(t, pc, "Longbow")["dice"]) == (
        16,
        0,
        "1d8+2",
    )

    t.do(t.gm, "hero.level_down", creature=pc)
    assert t.creature(pc) == sheet | {"xp": 12}


def test_a_bow_spends_an_arrow_a_shot_and_needs_one(t):
    pc = make(t, "fighter")
    carry(t, pc, "Shortbow", "Arrows")
    use(t, pc, "Shortbow")

    assert refusal(t, t.player, "action.use", creature=pc, action="a0") == "not_found"


def test_backstab_counts_only_when_it_is_named(t):
    pc = make(t, "thief")
    carry(t, pc, "Shortsword")

    assert use(t, pc, "Shortsword", 15, 3)["total"] == 3
    assert use(t, pc, "Shortsword", 15, 3, 4, talents=["Backstab"])["total"] == 7


def test_a_priests_natural_1_takes_penance_and_a_rest(t):
    pc = make(t, "priest")
    pick_first(t, pc, "Turn Undead")
    assert use(t, pc, "Turn Undead", 1, 1)["barred"]
    t.do(t.player, "rest.take", creature=pc)
    assert action(t, pc, "Turn Undead")["lost"]

    t.do(t.player, "spell.penance", creature=pc, name="Turn Undead")
    assert (action(t, pc, "Turn Undead")["lost"], t.creature(pc)["coins"]["gp"]) == (False, 55)


def test_a_wizards_natural_1_offers_the_mishap_once(t):
    pc = make(t, "wizard")
    pick_first(t, pc, "Ember Dart")
    card = use(t, pc, "Ember Dart", 1, 1)
    assert (card["advantage"], [offer["name"] for offer in card["offers"]]) == (1, ["spell.mishap"])

    mishap = t.do(t.player, "spell.mishap", card=card["id"], faces=[3])["card"]
    assert t.card(mishap, t.player)["text"] == "Every flame near you goes out."
    assert refusal(t, t.player, "spell.mishap", card=card["id"]) == "stale"


def test_being_hurt_asks_for_focus_and_a_failure_ends_the_spell_without_losing_it(t):
    pc = make(t, "wizard")
    pick_first(t, pc, "Ember Dart", "Witch Sight")
    use(t, pc, "Witch Sight", 19, 19)
    t.hit(pc, -1)
    assert t.creature(pc)["character"]["focus_due"]

    t.do(t.player, "spell.focus", creature=pc, faces=[2, 2])
    assert (t.creature(pc)["character"]["focus"], action(t, pc, "Witch Sight")["lost"]) == ("", False)


def test_scores_and_ac_set_by_hand_stay_and_other_edits_make_the_sheet_typed_in(t):
    pc = make(t, "fighter")
    t.do(t.gm, "creature.edit", creature=pc, set={"armor": 15, "max_hp": 20})
    t.do(t.gm, "creature.edit", creature=pc, set={"in_sheet": {"scores": SCORES | {"str": 18}}})
    carry(t, pc, "Mace")
    assert (t.creature(pc)["armor"], t.creature(pc)["max_hp"], action(t, pc, "Mace")["bonus"]) == (15, 20, 4)

    t.do(t.gm, "creature.edit", creature=pc, set={"in_sheet": {"spell_bonus": 3}})
    assert "character" not in t.creature(pc) and action(t, pc, "Mace")["bonus"] == 4


def test_a_typed_in_pc_converts_with_the_same_numbers(t):
    attacks = [{"name": "Longsword", "bonus": 5, "damage": "1d8+2"}, {"name": "Bite", "damage": "1d2"}]
    spells = [{"name": "Ember Dart", "damage": "2d8"}]
    pc = t.pc(hp=13, calling="Fighter", level=2, armor=16, scores=SCORES, attacks=attacks, spells=spells)
    before = t.creature(pc)
    t.do(t.player, "hero.convert", creature=pc)

    def numbers(one):
        return one["max_hp"], one["armor"], [(it["name"], it["bonus"], it["dice"]) for it in one["actions"]]

    assert numbers(t.creature(pc)) == numbers(before) and t.creature(pc)["character"]["xp_needed"] == 20
    assert (
        refusal(t, t.player, "hero.convert", creature=t.pc("Odd", calling="Juggler", level=1))
        == "unknown_class"
    )


def test_buying_pays_the_price_and_brings_a_bundle(t):
    pc = make(t, "fighter")
    t.do(t.player, "item.buy", creature=pc, entry="starter-arrows")

    assert (t.creature(pc)["gear"], t.creature(pc)["coins"]["gp"]) == (
        [{"name": "Arrows", "quantity": 20, "slots": 1}],
        59,
    )


def test_a_scroll_is_spent_or_studied_and_a_wand_fails_until_a_rest_or_breaks(t):
    pc = make(t, "wizard")
    pick_first(t, pc, "Light", "Ember Dart", "Drowse", "+1 to casting")
    carry(t, pc, "scroll of fan of flame", "Wand of Light", "Scroll of Mending Touch")
    carry(t, pc, "Scroll of Fan of Flame")
    assert "Scroll of Mending Touch" not in [one["name"] for one in t.creature(pc)["actions"]]

    use(t, pc, "Scroll of Fan of Flame", 2)
    assert not action(t, pc, "Scroll of Fan of Flame")["lost"]
    t.do(t.player, "scroll.study", creature=pc, name="Scroll of Fan of Flame", faces=[18])
    assert action(t, pc, "Fan of Flame")["dice"] == "1d6"
    assert "Scroll of Fan of Flame" not in t.creature(pc)["character"]["carried"]

    for face, broken in ((2, False), (1, True)):
        use(t, pc, "Wand of Light", face, face)
        assert (action(t, pc, "Wand of Light")["lost"], action(t, pc, "Light")["lost"]) == (True, False)
        t.do(t.player, "rest.take", creature=pc)
        assert action(t, pc, "Wand of Light")["lost"] == broken


def test_a_shadowdarklings_file_becomes_a_character_when_asked_and_stays_one_after_an_update(t):
    file = {
        "name": "Ash",
        "class": "Thief",
        "level": 1,
        "maxHitPoints": 4,
        "armorClass": 12,
        "stats": {stat.upper(): score for stat, score in SCORES.items()},
    }
    pc = t.import_file(t.player, "ash.json", file, convert="true")["imported"][0]["id"]
    t.import_file(t.player, "ash.json", file | {"level": 2, "maxHitPoints": 7}, update="true")

    sheet = t.creature(pc)
    assert (sheet["max_hp"], sheet["armor"], sheet["character"]["xp_needed"]) == (7, 12, 20)
    assert sheet["character"]["situational"] == ["Backstab", "Thievery"]
