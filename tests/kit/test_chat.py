import pytest

from tablehost.kit.common.cards import WINDOW
from tests.support.checks import texts
from tests.support.plain import seated


@pytest.fixture
def sim():
    return seated()


def readers(sim, card):
    return {member for member in sim.screens if card in sim.view(member)["cards"]}


def test_a_message_reaches_everyone_as_it_was_typed(sim):
    card = sim.do(sim.mira, "chat.say", text="<b>hi</b> & *all*")["card"]
    shown = sim.view(sim.watcher)["cards"][card]
    assert (shown["text"], shown["author"], shown["author_name"]) == ("<b>hi</b> & *all*", sim.mira, "Mira")


@pytest.mark.parametrize(
    "text", ["/w Bram the Bold psst", "/W bram the bold: psst", '/whisper "Bram the Bold" psst']
)
def test_a_whisper_reaches_only_its_two_ends(sim, text):
    card = sim.do(sim.mira, "chat.say", text=text)["card"]
    assert readers(sim, card) == {sim.mira, sim.bram}
    assert texts(sim.view(sim.bram)) == ["psst"]
    assert sim.events[-1].summary == ""


def test_a_whisper_to_nobody_is_not_said_aloud(sim):
    assert "At the table: GM, Mira" in sim.refused(sim.mira, "chat.say", text="/w Brom psst").message
    assert sim.refused(sim.mira, "chat.say", text="psst", to=["gone"]).code == "not_found"


def test_a_whispered_roll_command_stays_text(sim):
    card = sim.do(sim.mira, "chat.say", text="/r d20", to=[sim.gm])["card"]
    assert readers(sim, card) == {sim.mira, sim.gm}
    assert "dice" not in sim.view(sim.gm)["cards"][card]


@pytest.mark.parametrize(
    ("name", "args"),
    [
        ("chat.say", {"text": "/gr d20"}),
        ("chat.say", {"text": "/GMROLL 1d20"}),
        ("dice.roll", {"formula": "d20", "secret": True}),
    ],
)
def test_a_secret_roll_reaches_the_roller_and_the_gm(sim, name, args):
    before = len(sim.frames(sim.bram))
    assert readers(sim, sim.do(sim.mira, name, **args)["card"]) == {sim.mira, sim.gm}
    assert len(sim.frames(sim.bram)) == before


def test_a_roll_shows_its_dice_and_label(sim):
    sim.script(4, 5)
    card = sim.do(sim.mira, "chat.say", text="/r2d6+3 # climbing")["card"]
    shown = sim.view(sim.bram)["cards"][card]
    assert (shown["total"], shown["text"], [die["face"] for die in shown["dice"]]) == (12, "climbing", [4, 5])
    assert "entered" not in shown


@pytest.mark.parametrize(
    ("typed", "total"),
    [
        ("1d20 adv", 15),
        ("d20 + 3 with Advantage, sneaking", 18),
        ("2+W20 Nachteil", 6),
        ("d20+1d4 dis", 6),
        ("d20 disarm", 4),
        ("d20 # advantage", 4),
    ],
)
def test_advantage_in_words_rolls_a_second_d20(sim, typed, total):
    sim.script(4, 15, 2)
    card = sim.do(sim.mira, "chat.say", text=f"/r {typed}")["card"]
    assert sim.view(sim.bram)["cards"][card]["total"] == total


@pytest.mark.parametrize("typed", ["2d6 adv", "2d20 adv", "d20+d20 dis", "d20 adv +3", "d20 adv+3"])
def test_advantage_that_is_not_clear_is_refused(sim, typed):
    assert "one d20" in sim.refused(sim.mira, "chat.say", text=f"/r {typed}").message


def test_typed_dice_are_marked_and_the_setting_says_who_may(sim):
    card = sim.do(sim.mira, "dice.roll", formula="d20", faces=[20])["card"]
    assert sim.view(sim.gm)["cards"][card]["entered"] is True
    sim.do(sim.gm, "settings.change", set={"entered_dice": "gm"})
    assert sim.refused(sim.mira, "dice.roll", formula="d20", faces=[20]).code == "not_allowed"
    sim.do(sim.gm, "dice.roll", formula="d20", faces=[20])
    sim.do(sim.gm, "settings.change", set={"entered_dice": "nobody"})
    assert sim.refused(sim.gm, "dice.roll", formula="d20", faces=[20]).code == "not_allowed"


def test_spectators_talk_only_when_allowed_and_never_roll(sim):
    assert sim.refused(sim.watcher, "chat.say", text="hi").code == "not_allowed"
    sim.do(sim.gm, "settings.change", set={"spectator_chat": True})
    sim.do(sim.watcher, "chat.say", text="hi")
    assert sim.refused(sim.watcher, "chat.say", text=" /r d6").code == "not_allowed"
    assert sim.refused(sim.watcher, "dice.roll", formula="d6").code == "not_allowed"


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ({"text": "  "}, "empty"),
        ({"text": "/dance"}, "There is no /dance"),
        ({"text": "x" * 4001}, "4,000 (TABLEHOST_MAX_CHAT_CHARS)"),
        ({"text": 3}, "expected `str`, got `int` at `text`"),
        ({"text": "hi", "txet": "hi"}, "unknown field `txet`"),
    ],
)
def test_a_bad_message_names_its_cause(sim, args, cause):
    assert cause in sim.refused(sim.mira, "chat.say", **args).message


def test_a_bad_setting_is_refused(sim):
    assert "entered_dice" in sim.refused(sim.gm, "settings.change", set={"entered_dice": "some"}).message
    assert sim.refused(sim.mira, "settings.change", set={}).code == "not_allowed"


def test_the_view_keeps_the_newest_public_cards_and_secrets_push_none_out():
    sim = seated(verify=False)
    for number in range(WINDOW + 5):
        sim.do(sim.mira, "chat.say", text=str(number))
    for _ in range(WINDOW + 5):
        sim.do(sim.gm, "dice.roll", formula="d6", secret=True)
    assert texts(sim.screens[sim.bram].view) == [str(number) for number in range(5, WINDOW + 5)]
    assert len(sim.view(sim.gm)["cards"]) == 2 * WINDOW
