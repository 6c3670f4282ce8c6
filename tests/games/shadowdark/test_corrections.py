"""Play off the straight path: resting, morale, the torch, typed dice, and two people on one PC."""

import pytest

from tests.games.shadowdark.test_fight import torch, wavering


def last_text(t, member):
    return list(t.view(member)["cards"].values())[-1]["text"]


def test_a_dying_pc_gains_nothing_from_a_rest_until_they_are_stable(t):
    wren, tam = t.pc(), t.pc("Tam")
    t.hit(wren, -99, 2)
    assert t.refused(t.player, "rest.take", creature=wren).code == "dying"

    card = t.card(t.do(t.gm, "rest.take")["card"])
    assert t.creature(wren)["hp"] == 0
    assert card["text"].splitlines() == [
        "Wren is dying, and must be stabilized or healed before a rest.",
        "Tam: nothing to regain",
    ]

    t.do(t.gm, "death.stabilize", creature=tam, target=wren, faces=[20])
    t.do(t.player, "rest.take", creature=wren)
    assert t.creature(wren)["hp"] == 8


def test_a_dead_pc_is_not_offered_to_players(t):
    wren = t.pc()
    t.hit(wren, -99, 1)
    t.do(t.gm, "creature.edit", creature=wren, set={"owner": None})
    t.script(10, 5)
    t.do(t.gm, "combat.start")

    assert t.creature(wren)["conditions"] == ["dead"]
    assert t.creature(wren, t.player)["offers"] == []


def pickers(t, count, **more):
    return t.do(t.gm, "creature.spawn", entry="starter-bone-picker", count=count, **more)["creatures"]


@pytest.mark.parametrize("clearing", ["no fight", "creature.remove", "combat.remove", "and switching"])
@pytest.mark.parametrize(("count", "deaths"), [(4, 2), (6, 3), (3, 2)])
def test_morale_is_due_at_half_though_each_corpse_was_cleared_away(t, clearing, count, deaths):
    group, first = pickers(t, count), t.view(t.gm)["table"]["encounter"]["id"]
    if clearing != "no fight":
        t.do(t.gm, "combat.start")
    for _ in range(deaths):
        assert not wavering(t)
        t.hit(corpse := group.pop(), -99)
        t.do(t.gm, "combat.remove" if clearing == "combat.remove" else "creature.remove", creatures=[corpse])
        if clearing == "and switching":
            t.do(t.gm, "encounter.create", name="Aside")
            t.do(t.gm, "encounter.open", encounter=first)
            group = list(t.view(t.gm)["creatures"])

    assert len(wavering(t)) == count - deaths


def test_the_dead_of_an_earlier_fight_or_another_scene_frighten_nobody(t):
    hall, crypt = (t.do(t.gm, "scene.create", name=name)["scene"] for name in ("Hall", "Crypt"))
    guard, sleepers = pickers(t, 3, scene=hall), pickers(t, 3, scene=crypt)
    t.hit(guard[0], -99)
    t.do(t.gm, "creature.remove", creatures=guard[:1])
    t.hit(sleepers[0], -99)
    assert not wavering(t)

    t.do(t.gm, "combat.start", creatures=[*guard[1:], sleepers[1]])
    t.hit(guard[1], -99)
    assert not wavering(t)


@pytest.mark.parametrize(
    ("trait", "immune"),
    [
        ("Immune to morale checks.", True),
        ("Never checks morale, and never yields.", True),
        ("Cannot swim. It is immune to fear and morale checks.", True),
        ("1/day, immune to morale checks for 3 rounds.", False),
        ("Immune to fire. Has disadvantage on morale checks.", False),
    ],
)
def test_whoever_is_immune_to_morale_never_wavers_or_flees(t, trait, immune):
    foe, other = (
        t.foe(abilities=[{"name": "Grim", "description": trait}]),
        t.foe("Other", allegiance="neutral"),
    )
    t.hit(foe, -5)
    assert bool(wavering(t)) is not immune

    t.do(t.gm, "morale.check", creatures=[foe, other], faces=[1, 1])
    assert t.creature(foe)["conditions"] == ([] if immune else ["fleeing"])


def test_a_player_s_torch_is_named_and_keeps_the_gm_s_pause(t):
    t.do(t.gm, "torch.light")
    t.advance(600)
    t.do(t.gm, "torch.pause")

    t.do(t.player, "torch.light")
    t.advance(9999)

    assert (torch(t, t.gm)["paused_with"], torch(t, t.gm)["ends"]) == (3600, None)
    assert last_text(t, t.gm) == "Mira lights a fresh torch."


@pytest.mark.parametrize(
    ("damage", "faces", "formula", "total"),
    [
        ("1d8 + DEX", [15, 5], "1d8 + 3", 8),
        ("1d8 + str", [20, 5, 4], "2d8 -1", 8),
        ("2W6+1", [20, 1, 2, 3, 4], "4d6+1", 11),
        ("d6 + W4", [20, 1, 2, 3, 4], "2d6 + 2d4", 10),
        ("(LVL)d6", [20, 1, 2, 3, 4], "4d6", 10),
    ],
)
def test_damage_is_rolled_as_it_is_typed_and_a_crit_doubles_every_die(t, damage, faces, formula, total):
    wren = t.pc(scores={"dex": 16, "str": 8}, level=2, attacks=[{"name": "Bow", "damage": damage}])
    card = t.use(wren, [t.foe()], *faces)

    assert (card["formula"], card["total"]) == (formula, total)


def test_a_stat_counts_in_a_modifier_and_in_a_pasted_attack(t):
    stats = "S +0, D +3, C +0, I +0, W +0, Ch +0"
    text = f"ARCHER\nAC 12, HP 9, ATK 1 bow +1 (1d8 + DEX), MV near, {stats}, AL N, LV 2"
    (archer,) = t.do(t.gm, "statblock.add", text=text, spawn=True)["creatures"]
    card = t.use(archer, [t.pc()], 10, 5, modifier="DEX")

    assert (card["check"], card["total"]) == (14, 8)


def test_an_edit_of_the_sheet_leaves_what_it_does_not_name(t):
    wren = t.pc(level=2, alignment="Lawful")
    t.do(t.player, "creature.edit", creature=wren, set={"coins": {"gp": 25}})
    t.do(t.player, "gear.change", creature=wren, name="Rope")

    t.do(t.gm, "creature.edit", creature=wren, set={"in_sheet": {"armor": 14, "level": None}})

    pc = t.creature(wren)
    assert (pc["armor"], pc["level"], pc["alignment"]) == (14, None, "Lawful")
    assert (pc["coins"]["gp"], [item["name"] for item in pc["gear"]]) == (25, ["Rope"])
    refusal = t.refused(t.gm, "creature.edit", creature=wren, set={"in_sheet": {"armor": 5000}})
    assert refusal.message == "“armor” can be at most 1,000."


def test_gear_is_counted_by_change_and_keeps_its_slots(t):
    wren = t.pc(gear=[{"name": "Arrows", "quantity": 20}, {"name": "Torch"}])
    for member, name, by in [(t.player, "arrows", -1), (t.gm, "Arrows", -1), (t.player, "Torch", -1)]:
        t.do(member, "gear.change", creature=wren, name=name, by=by)
    for _ in range(2):
        t.do(t.player, "gear.change", creature=wren, name="Greatsword", slots=2)

    assert [tuple(item.values()) for item in t.creature(wren)["gear"]] == [
        ("Arrows", 18, 1),
        ("Greatsword", 2, 4),
    ]
    assert t.refused(t.gm, "gear.change", creature=wren, name="Torch", by=-1).message == "Wren has no Torch."


def test_changes_of_coins_and_xp_add_up_and_never_go_below_nothing(t):
    wren = t.pc(coins={"gp": 25})
    for member, what, by in [(t.player, "gp", 10), (t.gm, "gp", -3), (t.gm, "xp", 2)]:
        t.do(member, "amount.change", creature=wren, what=what, by=by)

    assert (t.creature(wren)["coins"]["gp"], t.creature(wren)["xp"]) == (32, 2)
    assert t.refused(t.gm, "amount.change", creature=wren, what="xp", by=-3).message == "Wren has only 2 XP."


def test_a_pc_s_notes_are_private_and_outlast_a_rewind(t):
    wren, others = t.pc(), [t.join("player"), t.join("spectator")]
    before = t.seq
    t.do(t.player, "creature.edit", creature=wren, set={"notes": "I owe the guild."})
    t.rewind(before)

    assert t.creature(wren, t.player)["notes"] == t.creature(wren)["notes"] == "I owe the guild."
    assert not [member for member in others if "guild" in str(t.frames(member))]
