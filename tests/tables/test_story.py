"""What a story says, and to whom."""

import pytest

from tablehost.games.travel.seed import BURNED_ROAD, SOUTH_GATE
from tablehost.tables.story import MOST_LINES
from tablehost.testing import Sim
from tests.support.stories import Mill


@pytest.fixture
def mill():
    return Mill()


def lines(sim, member, first=1, last=None):
    return sim.story(member, first, last).partition("## ")[0].strip().split("\n\n")[1:]


def test_a_night_is_told_in_its_order(mill):
    mill.play_a_night()

    place, yard, hall, fight, loot, rest = lines(mill, mill.bram)

    assert place == "It began at The Sleepless Mill."
    assert yard.startswith("“A cart stands in the walled yard") and yard.endswith("none run back.”")
    assert hall.startswith("“Sacks have been heaped")
    assert fight.startswith("The party beat 2 Mudling Runts and 2 Mudling Raiders in 1 round. It turned")
    assert fight.endswith("Pip's Needle Blade felled one Mudling Runt.")
    assert (loot, rest) == ("The party found 18 gp and Healing Draught.", "The party rested.")


def test_what_one_player_was_shown_is_in_their_story_alone(mill):
    mill.play_a_night()

    assert "For Mira alone: “The ledgers have been eaten" in mill.story(mill.mira)
    for reader in (mill.bram, mill.join("player", "Absent"), mill.join("spectator")):
        assert lines(mill, reader) == [line for line in lines(mill, mill.mira) if "ledgers" not in line]


def test_the_gm_also_gets_the_rooms_and_what_never_came_up(mill):
    mill.play_a_night()

    told, _, untold = mill.story(mill.gm).partition("## For the GM alone")

    assert "The party entered “2. Sack hall”." in told and "3. Office" in told
    assert (
        "Never entered, at The Sleepless Mill: 4. Hoist, 5. Grinding floor, 6. Old store, 7. Wheel" in untold
    )
    assert "Never shown, in 4. Hoist: “A narrow gallery, very clean.”" in untold
    assert "A cart stands" not in untold
    assert not any(word in mill.story(mill.mira) for word in ("Sack hall", "Hoist", "gallery", "GM alone"))


def test_a_room_of_an_earlier_night_is_not_called_unentered(mill):
    mill.play_a_night()
    first = mill.seq + 1
    mill.walk([10, 15])

    assert lines(mill, mill.gm, first)[-1] == "The party entered “6. Old store”."
    assert "Never entered, at The Sleepless Mill: 4. Hoist, 5. Grinding floor, 7." in mill.story(
        mill.gm, first
    )


def test_a_handout_is_told_until_it_is_withheld(mill):
    note = mill.do(mill.gm, "note.save", title="A letter", share="party")["note"]
    mill.do(mill.mira, "note.save", title="My diary", share="party")
    assert lines(mill, mill.bram)[1:] == ["The party was shown “A letter”."]

    mill.do(mill.gm, "note.edit", note=note, share="gm")
    assert lines(mill, mill.bram)[1:] == []


def test_what_was_rewound_never_happened(mill):
    before = mill.seq
    mill.do(mill.gm, "loot.give", text="5 gp")
    undo = mill.rewind(before)["undo"]
    assert "5 gp" not in mill.story(mill.mira)

    mill.rewind(undo)
    assert lines(mill, mill.mira)[1:] == ["The party found 5 gp."]


@pytest.fixture
def duel(mill):
    mill.hero, mill.ogre = mill.create("Ada", 8, "hero", "1d10"), mill.create("Ogre", 12, formula="1d10")
    mill.lurker = mill.create("Lurker", 5, hidden=True)
    mill.do(mill.gm, "combat.start", creatures=[mill.hero, mill.ogre, mill.lurker])
    return mill


def test_a_fight_turns_on_the_blow_that_felled_a_foe(duel):
    duel.hit(duel.hero, duel.ogre, 9)
    duel.hit(duel.hero, duel.ogre, 3)
    duel.do(duel.gm, "combat.end")

    assert lines(duel, duel.mira)[1:] == [
        "The party beat Ogre in 1 round. It turned when Ada's Club felled Ogre."
    ]
    assert "The party fought Ogre and Lurker for 1 round." in duel.story(duel.gm)


def test_a_fight_in_which_nobody_fell_has_no_turning_point(duel):
    duel.hit(duel.hero, duel.ogre, 3)
    duel.do(duel.gm, "combat.end")

    assert lines(duel, duel.mira)[1:] == ["The party fought Ogre for 1 round."]


def test_a_lost_fight_turns_on_the_first_fall(duel):
    duel.hit(duel.ogre, duel.hero, 10)
    duel.do(duel.gm, "combat.end")

    assert lines(duel, duel.mira)[1:] == [
        "The party fell to Ogre in 1 round. It turned when Ogre's Club felled Ada with a critical hit.",
        "Ada went down.",
    ]


def test_a_hero_who_dies_in_a_fight_is_named_once(duel):
    duel.hit(duel.ogre, duel.hero, 9)
    duel.do(duel.gm, "creature.edit", creature=duel.hero, set={"wounds": 6})

    assert lines(duel, duel.mira)[2:] == ["Ada died."]


def test_a_fight_against_the_unseen_is_told_without_them(mill):
    fighters = [mill.create("Ada", 8, "hero"), mill.create("Lurker", 5, hidden=True)]
    mill.do(mill.gm, "combat.start", creatures=fighters)
    for _ in range(2):
        mill.do(mill.gm, "combat.next")

    assert lines(mill, mill.mira)[1:] == ["The party was in a fight for 2 rounds."]


def test_a_blow_that_was_undone_felled_nobody(duel):
    duel.do(duel.gm, "card.undo", card=duel.hit(duel.ogre, duel.hero, 9))

    assert lines(duel, duel.mira)[1:] == ["The party was left fighting Ogre, in round 1."]


def test_a_fall_that_was_undone_after_the_hero_got_up_is_not_told(duel):
    blow = duel.hit(duel.ogre, duel.hero, 9)
    duel.do(duel.gm, "creature.adjust", creatures=[duel.hero], change=2)
    assert "Ada went down." in lines(duel, duel.mira)
    duel.do(duel.gm, "card.undo", card=blow)
    assert "Ada went down." not in lines(duel, duel.mira)


def test_a_fight_that_began_the_night_before_is_told(duel):
    first = duel.seq + 1
    duel.hit(duel.hero, duel.ogre, 10)
    duel.do(duel.gm, "creature.remove", creatures=[duel.ogre])
    duel.do(duel.gm, "combat.end")

    assert "The party beat Ogre in 1 round." in duel.story(duel.mira, first)


@pytest.mark.parametrize(
    ("one", "two"),
    [("Wolf", "Wolves"), ("Harpy", "Harpies"), ("Shaman", "Shamans"), ("Swarm of Rats", "Swarms of Rats")],
)
def test_foes_of_a_kind_are_counted(mill, one, two):
    mill.do(mill.gm, "combat.start", creatures=[mill.create(one, 5), mill.create(f"{one} 2", 5)])

    assert f"fighting 2 {two}," in mill.story(mill.mira)


def test_levels_and_rests_are_told_together():
    sim = Sim("shadowdark", verify=False)
    ada, bo = (
        sim.do(sim.gm, "hero.create", name=name, ancestry="starter-halfling", **{"class": "starter-fighter"})[
            "creature"
        ]
        for name in ("Ada", "Bo")
    )
    first = sim.seq + 1
    sim.do(sim.gm, "xp.award", amount=10)
    for hero in (ada, bo):
        sim.do(sim.gm, "hero.level_up", creature=hero)
    assert lines(sim, sim.gm, first) == ["Ada and Bo reached level 2."]

    sim.do(sim.gm, "hero.level_down", creature=bo)
    sim.do(sim.gm, "party.rest")
    assert lines(sim, sim.gm, first) == ["Ada reached level 2.", "The party rested."]


def test_a_long_night_keeps_its_weightiest_lines(duel):
    for number in range(1, 21):
        duel.do(duel.gm, "loot.give", text=f"{number} gp")
        duel.do(duel.gm, "story.add", text=f"Then came day {number}.")
    duel.hit(duel.hero, duel.ogre, 10)

    *told, rest = lines(duel, duel.mira)

    assert (len(told), rest) == (MOST_LINES + 20, "6 lesser moments are left out.")
    assert told[1].startswith("The party beat Ogre")
    assert "The party found 20 gp." in told and "The party found 1 gp." not in told


def test_typed_text_stays_text(mill):
    mill.do(mill.gm, "story.add", text="# <b>*Hi*</b> [a](http://b)")

    assert lines(mill, mill.mira)[-1] == r"\# \<b\>\*Hi\*\</b\> \[a\](http\://b)"


def test_a_match_is_told_with_its_winner():
    sim = Sim("skirmish", "hot_seat", verify=False)
    sim.do(sim.gm, "match.concede", team="bravo")

    (line,) = lines(sim, sim.gm)

    assert line.startswith("Alpha beat Bravo at ") and line.endswith("in round 1. Bravo conceded.")


def test_kills_are_counted_for_each_hero():
    sim = Sim("heroquest", "demo", verify=False)
    ragna = next(id for id, hero in sim.view(sim.gm)["heroes"].items() if hero["name"] == "Ragna")
    sim.do(sim.gm, "kill.add", hero=ragna)
    first = sim.seq + 1
    kills = [sim.do(sim.gm, "kill.add", hero=ragna)["kill"] for _ in range(3)]
    sim.do(sim.gm, "kill.remove", hero=ragna, kill=kills[0])
    sim.do(sim.gm, "hero.body", hero=ragna, change=-8)

    assert lines(sim, sim.gm, first) == ["Ragna erschlug 2 Monster.", "Zu Boden: Ragna."]


def test_journeys_are_told_as_one_way():
    sim = Sim("travel", "demo", verify=False)
    mira = sim.join("player", "Mira")
    for place in (BURNED_ROAD, SOUTH_GATE):
        sim.do(mira, "travel.start", target=place.id)
        sim.advance(10)
    sim.do(mira, "travel.start", target=BURNED_ROAD.id)

    assert lines(sim, mira) == [
        f"Mira reiste: von {SOUTH_GATE.name} über {BURNED_ROAD.name} nach {SOUTH_GATE.name}.",
        f"Mira war noch unterwegs. Das Ziel: {BURNED_ROAD.name}.",
    ]
