import asyncio

import pytest

from tablehost_client import Member
from tablehost_protocol import Rejected
from tests.support.checks import refusal, texts


async def test_a_dropped_link_heals_and_catches_up(party):
    live = await party.connect(party.player)
    live.drop()
    await party.gm.do("chat.say", text="missed")
    await live.do("chat.say", text="back")
    assert texts(live.view) == ["missed", "back"]
    assert [frame["type"] for frame in live.frames].count("snapshot") == 2


async def test_a_command_whose_answer_was_lost_is_resent_and_not_repeated(party):
    live, gm = await party.connect(party.player), await party.connect(party.gm)
    deaf = asyncio.create_task(live.stall(60))
    rolling = asyncio.create_task(live.do("dice.roll", formula="d1000"))
    await gm.until(lambda view: view["cards"])
    assert not rolling.done()
    live.drop()
    deaf.cancel()
    assert [(await rolling)["card"]] == list((await party.gm.view())["cards"])


async def test_a_refusal_is_raised_with_its_code_and_values(party):
    live = await party.connect(party.player)
    with refusal("bad_faces") as caught:
        await live.do("dice.roll", formula="d6", faces=[7])
    assert caught.value.values == {"sides": 6, "face": 7}


async def test_a_wrong_token_is_not_retried(party):
    async with Member(party.server.url, f"{party.id}.guess") as stranger:
        with refusal("unauthorized", "not signed in"):
            await party.connect(stranger)


async def test_a_refusal_keeps_its_words_on_the_socket_and_over_http(party):
    async with party.gm.connect() as live:
        for sender in (live, party.gm):
            with pytest.raises(Rejected) as refused:
                await sender.do("chat.say", text="x" * 4001)
            refusal = refused.value
            assert refusal.words.key == "Too many {what}: the limit is {limit:,}."
            assert str(refusal.words) == "Too many characters in the message: the limit is 4,000."
            assert str(refusal) == refusal.message
            assert "TABLEHOST_" in refusal.message
            assert refusal.values["limit"] == 4000
