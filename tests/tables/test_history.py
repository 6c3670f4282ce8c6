import re

from tablehost.kit.common.cards import WINDOW
from tablehost.tables.log import CHECKPOINT_EVERY
from tablehost_protocol import apply_changes
from tests.support.checks import texts


async def paged(member):
    found, before = [], 10**9
    while cards := (await member.get("cards", before=before))["cards"]:
        found += [card.get("text") for card in cards]
        before = cards[-1]["seq"]
    return found[::-1]


async def test_a_long_table_pages_rewinds_and_reopens(either_server, new_party):
    party = await new_party(either_server, "liars")
    live = await party.connect(party.player)
    await live.do("chat.say", text="psst", to=[party.players[1].id])
    said = [str(number) for number in range(CHECKPOINT_EVERY + 50)]
    seqs = [(await live.send("chat.say", {"text": text}))["seq"] for text in said]
    assert texts(await party.gm.view()) == said[-WINDOW:]
    assert (await paged(party.gm), await paged(party.player)) == (said, ["psst", *said])
    assert texts(await party.gm.view(at=seqs[-20])) == said[:-19][-WINDOW:]

    undo = (await party.gm.do("table.rewind", to=seqs[299]))["undo"]
    assert await paged(party.gm) == said[:300]
    await party.gm.do("table.rewind", to=undo)
    either_server.restart()
    assert await paged(party.gm) == said


async def test_a_replay_holds_the_frames_that_the_member_got(party):
    live = await party.connect(party.player)
    start = live.seq
    await party.gm.do("dice.roll", formula="d20 # secret", secret=True)
    await party.gm.do("liars.bid", count=2, face=2)
    await live.do("liars.call")
    replay = await party.player.get("replay", **{"from": start})
    snapshot, *updates = replay["frames"]
    assert [u["changes"] for u in updates] == [f["changes"] for f in live.frames if f["type"] == "update"]
    for update in updates:
        apply_changes(snapshot["view"], update["changes"])
    assert (snapshot["view"], replay["next"]) == (live.view, None)


async def test_a_promotion_does_not_open_the_past(party):
    seq = (await party.gm.send("dice.roll", {"formula": "d20 # plot", "secret": True}))["seq"]
    late = await party.join("player", "Late")
    await party.gm.do("member.role", member=late.id, role="gm")
    assert texts(await late.view(at=seq)) == []
    assert "plot" not in str(await late.get("replay", to=seq + 1))
    assert texts(await party.gm.view(at=seq)) == ["plot"]


async def test_the_timeline_marks_what_a_rewind_undid_and_hides_whispers(party):
    seq = (await party.player.send("chat.say", {"text": "kept"}))["seq"]
    await party.player.do("chat.say", text="psst", to=[party.players[1].id])
    await party.player.do("chat.say", text="lost")
    await party.gm.do("table.rewind", to=seq)
    moments = [(m["summary"], m["undone"]) for m in (await party.gm.get("timeline"))["moments"][:3]]
    assert moments == [("The table was rewound", False), ("Mira: lost", True), ("Mira: kept", False)]


async def test_the_timeline_does_not_promise_to_rewind_a_hand_over(server, new_party):
    party = await new_party(server, "generic")
    hero = await party.gm.do("creature.create", name="Wren", kind="hero", max_hp=9)
    await party.gm.do("creature.edit", **hero, set={"owner": party.player.id})
    await party.gm.do("creature.edit", **hero, set={"owner": None, "name": "Robin"})
    moments = (await party.gm.get("timeline"))["moments"][:3]
    assert [moment["rewindable"] for moment in moments] == [True, False, True]


async def recap(member, **params):
    return (await member.request("GET", f"{member.path}/recap", params=params)).text


async def test_a_recap_compares_the_dice_that_its_reader_saw(party):
    await party.player.do("dice.roll", formula="4d20", faces=[20, 19, 18, 19])
    await party.gm.do("dice.roll", formula="d12", secret=True)
    seen = await recap(party.player)
    assert "| Mira | d20 | 4 | 19.0 | 10.5 ± 5.8 | hot |" in seen
    assert "d12" not in seen and "| GM | d12 | 1 |" in await recap(party.gm)


async def test_typed_text_stays_text_in_a_recap_and_a_file_name(party):
    typed = '<img src=x> [a](http://b) | **c** "d"\r\n# e'
    await party.gm.do("table.rename", name=typed)
    await party.player.do("member.rename", member=party.player.id, name=typed)
    await party.player.do("dice.roll", formula="d6")
    unescaped = re.sub(r"\\.", "", await recap(party.gm, title=typed))
    assert not set("<>[]*") & set(unescaped)
    assert [line.count("|") for line in unescaped.splitlines()] == [0, 0, 0, 0, 7, 7, 7]
    header = (await party.gm.request("GET", f"{party.gm.path}/export")).headers["content-disposition"]
    assert re.fullmatch(r"attachment; filename\*=UTF-8''[\w%.-]+", header)
