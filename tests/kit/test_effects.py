import pytest

from tests.kit.field import Field


@pytest.fixture
def f():
    field = Field()
    field.make("hero", "hero", owner=field.player, temp_hp=2)
    field.make("ogre")
    return field


def adjust(f, creature, change):
    return f.as_gm("creature.adjust", creatures=[creature], change=change)["card"]


def vitals(f):
    return f.creature("hero")["hp"], f.creature("hero")["temp_hp"]


def test_undo_restores_a_target_that_has_not_changed(f):
    card = adjust(f, "hero", -30)

    assert (f.as_gm("card.undo", card=card), vitals(f)) == ({"mode": "restored"}, (10, 2))


@pytest.mark.parametrize(
    ("mode", "said", "expected"), [(None, "reversed", (9, 0)), ("snapshot", "restored", (10, 2))]
)
def test_undo_after_a_later_blow_keeps_the_later_one_unless_forced(f, mode, said, expected):
    card = adjust(f, "hero", -6)
    adjust(f, "hero", -3)

    assert (f.as_gm("card.undo", card=card, mode=mode), vitals(f)) == ({"mode": said}, expected)


def test_a_card_is_applied_once(f):
    card = adjust(f, "hero", -6)

    assert f.refused(f.gm, "card.apply", card=card).code == "already_applied"
    assert vitals(f) == (6, 0)


def test_players_see_a_monsters_health_but_no_number(f):
    adjust(f, "ogre", -5)

    assert f.view(f.player)["cards"] == {}
    assert (f.creature("ogre", f.player)["health"], "hp" in f.creature("ogre", f.player)) == (
        "bloodied",
        False,
    )


def test_a_hidden_target_leaves_no_trace_on_a_public_card(f):
    f.make("lurker", hidden=True)
    card = adjust(f, "hero", -1)
    f.as_gm("card.undo", card=card)
    before = len(f.frames(f.player))
    f.as_gm("card.targets", card=card, add=["lurker"])

    assert len(f.frames(f.player)) == before
    f.as_gm("card.apply", card=card)
    assert (f.creature("lurker")["hp"], "lurker" in str(f.frames(f.player))) == (9, False)


def test_a_hidden_creature_is_refused_like_one_that_does_not_exist(f):
    f.make("lurker", hidden=True)
    hidden, missing = (f.refused(f.player, "aim.set", creatures=[id]) for id in ("lurker", "nobody"))

    assert (hidden.code, hidden.message) == (missing.code, missing.message)


def test_numbered_copies_do_not_count_hidden_ones(f):
    for id, hidden in (("one", False), ("two", True), ("three", False)):
        f.make(id, stem="Rat", hidden=hidden)
    f.as_gm("creature.edit", creature="two", set={"hidden": False})

    assert [f.creature(id, f.player)["name"] for id in ("one", "three", "two")] == ["Rat", "Rat 2", "Rat 3"]


def test_a_revealed_copy_keeps_the_gm_s_name_for_it(f):
    for id, hidden in (("one", False), ("two", True)):
        f.make(id, stem="Rat", hidden=hidden)
    f.as_gm("creature.edit", creature="two", set={"hidden": False})
    f.make("three", stem="Rat", hidden=True)

    assert [f.creature(id)["name"] for id in ("two", "three")] == ["Rat A", "Rat B"]
    assert f.creature("two")["known_as"] == f.creature("two", f.player)["name"] == "Rat 2"
    assert "Rat A" not in str(f.frames(f.player))


def test_a_hero_is_claimed_once(f):
    f.make("free", "hero")
    f.do(f.player, "creature.claim", creature="free")

    assert f.refused(f.join("player"), "creature.claim", creature="free").code == "taken"
