"""Pages: their live parts, passages, links, folders and search."""

import json

import pytest

from tablehost.kit.campaign import markup
from tablehost.tables.catalog import game_named
from tablehost.testing import Sim

CELLAR = """# Cellar

> Water drips on [[Crypt|the stairs]] and a @Goblin's cap. %%It is a mimic.%%
The trap is DC 12 Examination, for 2d6+1.

- > A second *passage*.

1d4 @Mudling Raiders, a @Healing Draught, 2 @Nobody Known and bob@example.org. See [[crypt#Altar]].

| d6 | Noise |
| --- | --- |
| 1–5 | Rats |
| 6 | 1d4 @Mudling Raider with 2d6 gold |

<script>alert(1)</script> [x](javascript:alert(1)) ![far](https://example.org/a.png) `1d8`
"""


@pytest.fixture
def sim():
    sim = Sim(game_named("nimble"), "demo")
    sim.mira, sim.bram = sim.join("player", "Mira"), sim.join("player", "Bram")
    sim.watcher = sim.join("spectator", "TV")
    return sim


def page(sim, title, text="", **more):
    return sim.do(sim.gm, "note.save", title=title, text=text, **more)["note"]


def parts(sim, note, *tags, member=None):
    body = sim.query(member or sim.gm, "note.read", note=note)["body"]
    return [
        (markup.words_in(one["children"]).strip(), one.get("data"))
        for one in markup.nodes_in(body)
        if one["tag"] in tags
    ]


def test_a_page_is_live(sim):
    crypt, cellar = page(sim, "Crypt"), page(sim, "Cellar", CELLAR)
    assert parts(sim, cellar, "passage") == [
        ("Water drips on the stairs and a Goblin's cap.", {"index": 0}),
        ("A second passage.", {"index": 1}),
    ]
    assert parts(sim, cellar, "check") == [("DC 12 Examination", {"dc": 12, "test": "Examination"})]
    assert [text for text, _ in parts(sim, cellar, "dice")] == ["2d6+1", "d6", "2d6"]
    assert parts(sim, cellar, "page") == [("Crypt", {"note": crypt})]
    assert [(data["count"], data["name"]) for _, data in parts(sim, cellar, "entry")] == [
        ("1d4", "Mudling Raider"),
        ("1", "Healing Draught"),
        ("1d4", "Mudling Raider"),
    ]
    assert parts(sim, cellar, "missing") == [("2 Nobody Known", None)]
    assert parts(sim, cellar, "a", "img", "script") == []


def test_a_handouts_comments_reach_neither_its_reader_nor_the_tv(sim):
    text = "Dear heroes. %%He is the vampire%%\n\n> Come to [[Crypt]]. %%vampire%%\n\n<!-- vampire -->"
    letter = page(sim, "Letter", text, share="chosen", to=[sim.mira])
    sim.do(sim.gm, "screen.show", note=letter)
    read = sim.query(sim.mira, "note.read", note=letter)
    for seen in (
        read,
        sim.view(sim.mira),
        sim.view(sim.watcher),
        sim.query(sim.mira, "note.search", q="dear"),
    ):
        assert "Dear heroes" in str(seen) and "vampire" not in str(seen)
    assert sim.query(sim.mira, "note.search", q="vampire")["total"] == 0
    assert "[[" not in str(sim.view(sim.watcher)["table"]["screen"])
    assert sim.view(sim.gm)["notes"][letter]["text"] == text


@pytest.mark.parametrize(
    ("written", "count"),
    [("Three", "3"), ("2-4", "1d3+1"), ("1–6", "1d6"), ("1d6-1", "1d6-1"), ("often", "1")],
)
def test_a_count_may_be_a_word_or_a_range(sim, written, count):
    ((_, data),) = parts(sim, page(sim, "Loft", f"{written} @Loft Spiders"), "entry")
    assert data["count"] == count


def test_a_hidden_monster_keeps_its_count_and_its_word(sim):
    loft = page(
        sim,
        "Loft",
        "Up there, 2 hidden @Loft Spiders.\n\n| d6 | Met |\n| - | - |\n| 1-6 | A hidden @Loft Spider |",
    )
    (text, data), _ = parts(sim, loft, "entry")
    assert (text, data["count"], data["hidden"]) == ("2 hidden Loft Spiders", "2", True)
    card = sim.do(sim.gm, "note.roll", note=loft, table=0)["card"]
    assert sim.view(sim.gm)["cards"][card]["text"] == "A hidden Loft Spider"


@pytest.mark.parametrize(
    ("written", "count", "hidden"),
    [
        ("3 **@Loft Spiders**", "3", False),
        ("**Three** *hidden* @Loft Spiders", "3", True),
        ("1d4 *hidden **@Loft Spiders***", "1d4", True),
        ("2 to 4 **@Loft Spiders**", "1d3+1", False),
        ("3 %%or 4%% @Loft Spiders", "3", False),
        ("Room 3 **2 @Loft Spiders**", "2", False),
        ("Room 3\n**@Loft Spider**", "1", False),
        ("2 @Healing Draughts **@Loft Spider**", "1", False),
        ("| d6 | Met |\n| - | - |\n| 1-6 | **@Loft Spider** |", "1", False),
    ],
)
def test_a_count_reaches_through_emphasis_and_no_further(sim, written, count, hidden):
    _, data = parts(sim, page(sim, "Loft", written), "entry")[-1]
    assert (data["count"], data.get("hidden", False)) == (count, hidden)


@pytest.mark.parametrize("written", ["DC 12 **DEX save**", "**DC 12** DEX save", "**A DC 12** **DEX save**"])
def test_a_check_reaches_through_emphasis(sim, written):
    trap = page(sim, "Trap", written)
    assert parts(sim, trap, "check") == [("DC 12 DEX save", {"dc": 12, "test": "DEX save"})]
    assert not set("*_") & set(parts(sim, trap, "p")[0][0])


def test_a_typed_table_reads_a_mention_through_emphasis(sim):
    table = sim.do(sim.gm, "table.save", name="Met", text="two hidden **@Loft Spiders** with 2*5 gp")
    card = sim.do(sim.gm, "table.roll", **table)["card"]
    assert sim.view(sim.gm)["cards"][card]["text"] == "2 hidden Loft Spiders with 2*5 gp"


def test_nothing_in_a_comment_is_live_or_is_rolled(sim):
    cut = "%%\n\n> The miller did it.\n\nLoot: 500 gp\n\n| d4 | Cut |\n| - | - |\n| 1-4 | Cut |\n\n%%"
    table = "| d2 %%or d4%% | Found |\n| - | - |\n| 1-2 | A ring %%it is cursed%% |"
    lab = page(
        sim,
        "Lab",
        f"&#x100009; 3 @Loft Spiders %%2 @Cellar Rats, 1d6%%\n\n{cut}\n\n> Hello \U00100007\n\n{table}",
    )
    assert [text for text, _ in parts(sim, lab, "entry", "dice", "loot")] == ["3 Loft Spiders", "d2"]
    assert parts(sim, lab, "passage") == [("Hello \ufffd", {"index": 0})]
    assert [text for text, _ in parts(sim, lab, "comment")][:2] == ["%%2 @Cellar Rats, 1d6%%", cut]
    card = sim.do(sim.gm, "note.roll", note=lab, table=0, secret=False)["card"]
    assert sim.view(sim.mira)["cards"][card]["text"] == "A ring"


def test_a_renamed_entry_answers_to_its_old_name_until_another_takes_it(sim):
    old = sim.do(sim.gm, "table.save", name="Noises", text="A rat")["entry"]
    hall = page(sim, "Hall", "Roll on @Noises.")
    for name in ("Sounds", "Echoes"):
        sim.do(sim.gm, "table.save", entry=old, name=name, text="A rat")
    assert [data["entry"] for _, data in parts(sim, hall, "entry")] == [old]
    new = sim.do(sim.gm, "table.save", name="Noises", text="A bat")["entry"]
    sim.do(sim.gm, "table.save", entry=old, name="Echoes", text="Two rats")
    assert [data["entry"] for _, data in parts(sim, hall, "entry")] == [new]


def test_a_passage_is_all_that_is_shown_and_its_readers_keep_it(sim):
    cellar = page(sim, "Cellar", CELLAR, folder="Mimics")
    card = sim.do(sim.gm, "note.reveal", note=cellar, passage=0, to=[sim.mira])["card"]
    said = "Water drips on the stairs and a Goblin's cap."
    assert sim.view(sim.mira)["cards"][card]["text"] == said
    assert [(note["text"], note["writable"]) for note in sim.view(sim.mira)["notes"].values()] == [
        (said, False)
    ]
    for secret in ("mimic", "Mimics", "Cellar", "Crypt", "DC 12", cellar):
        assert secret not in json.dumps(sim.view(sim.mira))
    for other in (sim.bram, sim.watcher):
        assert "drips" not in json.dumps(sim.view(other))

    before = sim.state.seq
    sim.do(sim.gm, "note.reveal", note=cellar, passage=0)
    assert "drips" in json.dumps(sim.view(sim.watcher)["table"]["screen"])
    sim.do(sim.gm, "table.rewind", to=before)
    sim.do(sim.gm, "note.delete", note=cellar)
    assert [[note["text"] for note in sim.view(one)["notes"].values()] for one in (sim.mira, sim.bram)] == [
        [said]
    ] * 2


def test_a_passage_is_not_shown_by_its_number_once_the_page_has_changed(sim):
    cellar = page(sim, "Cellar", "> Calm")
    seq = sim.view(sim.gm)["notes"][cellar]["seq"]
    sim.do(sim.gm, "note.edit", note=cellar, text="> The ending\n\n> Calm")
    assert sim.refused(sim.gm, "note.reveal", note=cellar, passage=0, expect=seq).code == "stale"
    assert sim.refused(sim.gm, "note.reveal", note=cellar, passage=2).code == "not_found"
    assert sim.refused(sim.mira, "note.reveal", note=cellar, passage=0).code == "not_allowed"


def test_a_link_survives_a_rename_and_tells_a_player_nothing(sim):
    hall = page(sim, "Hall", "[[Crypt]] and [[Nowhere]]", share="party")
    unwritten = parts(sim, hall, "page", member=sim.mira)
    crypt = page(sim, "Crypt")
    for title in ("T", "Hall", "Tomb"):
        sim.do(sim.gm, "note.edit", note=crypt, title=title)
    page(sim, "Crypt")
    assert parts(sim, hall, "page") == [("Tomb", {"note": crypt}), ("Nowhere", {"title": "Nowhere"})]
    assert parts(sim, hall, "page", member=sim.mira) == unwritten


def test_search_finds_only_what_may_be_read(sim):
    ring = page(sim, "Ring", "A ring of **cold** iron", share="party")
    plot = page(sim, "Plot", "The IRON ring is cursed")
    assert [one["note"] for one in sim.query(sim.gm, "note.search", q="iron Ring")["found"]] == [ring, plot]
    assert sim.query(sim.mira, "note.search", q="iron") == {
        "found": [{"note": ring, "excerpt": "A ring of cold iron"}],
        "total": 1,
    }


def test_a_folder_moves_and_goes_with_all_that_is_in_it(sim):
    notes = [page(sim, "A", folder=folder) for folder in ("Mill", " Mill / Cellar/", "Millpond")]
    sim.do(sim.gm, "note.folder", folder="Mill", to="Done/Mill")
    assert [sim.view(sim.gm)["notes"][id]["folder"] for id in notes] == [
        "Done/Mill",
        "Done/Mill/Cellar",
        "Millpond",
    ]
    sim.do(sim.gm, "note.folder", folder="Done", to=None)
    assert list(sim.view(sim.gm)["notes"]) == notes[2:]


def test_a_table_in_a_page_rolls_in_secret_until_it_is_shown(sim):
    card = sim.do(sim.gm, "note.roll", note=page(sim, "Cellar", CELLAR), table=0, faces=[6, 3, 2, 5])["card"]
    rolled = sim.view(sim.gm)["cards"][card]
    assert (rolled["title"], rolled["text"]) == ("Noise", "3 Mudling Raider with 7 (2d6) gold")
    assert [(met["name"], met["count"]) for met in rolled["monsters"]] == [("Mudling Raider", 3)]
    assert sim.view(sim.mira)["cards"] == {}
    sim.do(sim.gm, "card.show", card=card)
    (shown,) = sim.view(sim.mira)["cards"].values()
    assert (shown["text"], "monsters" in shown, len(sim.view(sim.gm)["cards"])) == (rolled["text"], False, 1)


def test_a_table_may_name_others_and_itself(sim):
    sim.do(sim.gm, "table.save", name="Mood", text="angry")
    lair = sim.do(sim.gm, "table.save", name="Lair", text="An ogre, @Mood")["entry"]
    again = sim.do(sim.gm, "table.save", name="Again", text="x @Again")["entry"]
    cards = [sim.do(sim.gm, "table.roll", entry=entry)["card"] for entry in (lair, again)]
    assert [sim.view(sim.gm)["cards"][card]["text"] for card in cards] == [
        "An ogre, angry",
        "x " * 21 + "Again",
    ]


@pytest.mark.parametrize(
    ("game", "test", "title"),
    [
        ("nimble", "dex save", "DEX save"),
        ("shadowdark", "Wisdom", "WIS check"),
        ("generic", "Nerve", "Nerve"),
    ],
)
def test_the_party_rolls_onto_one_card_and_the_dc_stays_secret(game, test, title):
    sim = Sim(game_named(game), "demo")
    mira = sim.join("player", "Mira")
    own, other, *_ = (id for id, one in sim.view(mira)["creatures"].items() if one["kind"] == "hero")
    sim.do(mira, "creature.claim", creature=own)
    card = sim.do(sim.gm, "check.ask", test=test, dc=14)["card"]
    assert sim.refused(mira, "check.answer", card=card, creatures=[other]).code == "not_allowed"
    sim.script(20, 20)
    sim.do(mira, "check.answer", card=card, creatures=[own])
    assert sim.refused(mira, "check.answer", card=card, creatures=[own]).code == "already_answered"
    (rest,) = sim.view(sim.gm)["cards"][card]["offers"]
    sim.do(sim.gm, rest["name"], **rest["args"])
    seen = sim.view(mira)["cards"][card]
    assert (seen["title"], "dc" in seen, sim.view(sim.gm)["cards"][card]["dc"]) == (title, False, 14)
    assert {row["creature"]: row["outcome"] for row in seen["rolls"]}[own] == "success"
    assert all((row["total"] >= 14) == (row["outcome"] == "success") for row in seen["rolls"])


def test_a_monster_belongs_to_the_room_that_it_stands_in_though_another_pin_is_nearer(sim):
    scene = sim.do(sim.gm, "scene.create", name="Keep", cols=30, rows=20)["scene"]
    hall, store = page(sim, "1. Hall", ""), page(sim, "2. Store", "")
    rooms = [
        [[x, 0], [x + width, 0], [x + width, 6], [x, 6], [x, 0]] for x, width in ((0, 8), (8, 3), (11, 2))
    ]
    doors = [{"kind": "door", "cuts": True, "points": [[x, 2], [x, 3]]} for x in (8, 11)]
    sim.do(sim.gm, "map.edit", scene=scene, walls=[*({"points": points} for points in rooms), *doors])
    sim.do(sim.gm, "pin.place", note=hall, scene=scene, at=[1, 2])
    sim.do(sim.gm, "pin.place", note=store, scene=scene, at=[8, 2])
    sim.do(sim.gm, "pin.place", note=hall, scene=scene, at=[28, 18], also=True)
    in_hall, in_closet, _outside, by_second_pin = (
        sim.do(sim.gm, "creature.create", name="Rat", max_hp=1, scene=scene, at=at)["creature"]
        for at in ([7, 2], [12, 2], [8, 6], [27, 17])
    )

    def waiting():
        return [sim.query(sim.gm, "room.waiting", note=note)["waiting"] for note in (hall, store)]

    assert waiting() == [True, True]
    assert sim.do(sim.gm, "room.fight", note=hall)["creatures"] == [in_hall, by_second_pin]
    assert waiting() == [False, True]
    assert sim.do(sim.gm, "room.fight", note=store)["creatures"] == [in_closet]


def test_a_rooms_fight_places_its_monsters_once_and_leaves_the_next_room_alone(sim):
    scene = sim.do(sim.gm, "scene.create", name="Mill", cols=40, rows=20)["scene"]
    cellar, loft = page(sim, "3. Cellar", "2 @Mudling Raider"), page(sim, "Loft", "@Mudling Raider")
    assert [
        sim.do(sim.gm, "pin.place", note=note, scene=scene, at=[x, 5])["number"]
        for note, x in ((cellar, 5), (loft, 30))
    ] == [3, 4]
    entry = parts(sim, loft, "entry")[0][1]["entry"]
    sim.do(sim.gm, "room.place", note=loft, entry=entry)
    rat = sim.do(sim.gm, "creature.create", name="Rat", max_hp=1, scene=scene, at=[7, 7], hidden=True)[
        "creature"
    ]

    foes = sim.do(sim.gm, "room.fight", note=cellar)["creatures"]
    view = sim.view(sim.gm)
    assert (len(foes), rat in foes, view["table"]["stage"]["scene"]) == (3, True, scene)
    assert all(view["tokens"][f"{scene}.{id}"]["at"][0] < 9 for id in foes)
    assert sim.do(sim.gm, "room.fight", note=cellar)["creatures"] == foes
    assert sim.view(sim.mira)["pins"] == {}
    sim.do(sim.gm, "creature.remove", creatures=foes)
    assert sim.refused(sim.gm, "room.fight", note=cellar).code == "no_targets"
