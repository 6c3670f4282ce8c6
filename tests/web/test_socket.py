import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.asyncio.client import connect

from tablehost.kit.engine.limits import DEFAULT_LIMITS
from tablehost.web.socket import decode_frame
from tablehost_protocol import CloseCode
from tablehost_protocol.messages import ClientFrame, CommandFrame, Refusal
from tests.support.checks import eventually, refusal, texts
from tests.support.sockets import address, greeted, next_frame


@pytest.mark.parametrize(
    ("hello", "code", "close"),
    [
        ({"type": "hello", "protocol": 1, "token": "guess"}, "unauthorized", CloseCode.UNAUTHORIZED),
        ({"type": "hello", "protocol": 2, "token": "guess"}, "bad_protocol", CloseCode.BAD_HELLO),
        ({"type": "ping"}, "bad_request", CloseCode.BAD_HELLO),
    ],
)
async def test_a_bad_hello_gets_its_reason_and_nothing_else(party, hello, code, close):
    async with connect(address(party)) as socket:
        await socket.send(json.dumps(hello))
        assert json.loads(await socket.recv())["code"] == code
        await socket.wait_closed()
    assert socket.close_code == close


async def test_a_bad_frame_is_refused_and_the_socket_lives_on(party):
    async with greeted(party, party.player) as socket:
        for frame in (
            "",
            "[]",
            b"\xff\0",
            '{"type": "dance"}',
            '{"type": "hello", "protocol": 1, "token": ""}',
        ):
            await socket.send(frame)
            assert (await next_frame(socket, "rejected"))["code"] == "bad_request"
        await socket.send('{"type": "command", "id": "mine", "name": 7}')
        assert (await next_frame(socket, "rejected"))["id"] == "mine"
        await socket.send('{"type": "ping"}')
        assert (await next_frame(socket, "pong"))["time"] > 0


async def test_a_burst_of_commands_is_answered_in_order_and_the_socket_reads_on(party):
    async with greeted(party, party.player) as socket:
        for burst in (range(60), range(60, 61), range(61, 63)):
            for number in burst:
                said = {"name": "chat.say", "args": {"text": "x" * 3000}}
                await socket.send(json.dumps({"type": "command", "id": f"say-{number}", **said}))
            for number in burst:
                assert (await next_frame(socket, "ack"))["id"] == f"say-{number}"


async def test_the_sender_gets_the_update_before_the_ack(party):
    live = await party.connect(party.player)
    ack = await live.send("chat.say", {"text": "hi"})
    numbered = [(frame["type"], frame["seq"]) for frame in live.frames if "seq" in frame]
    assert numbered[1:] == [("update", ack["seq"]), ("ack", ack["seq"])]


async def test_a_double_tap_on_an_offer_counts_once(party):
    live = await party.connect(party.player)
    await party.gm.do("liars.bid", count=1, face=1)
    await live.until(lambda view: view["table"]["round"]["bid"])
    call = live.view["table"]["round"]["offers"][-1]
    await live.send(call["name"], call["args"])
    await party.gm.do("liars.bid", count=1, face=1)
    with refusal("stale"):
        await live.send(call["name"], call["args"])


async def test_presence_follows_who_is_connected(party):
    gm, player = await party.connect(party.gm), await party.connect(party.player)
    await party.connect(party.spectator)

    def present():
        last = [frame for frame in gm.frames if frame["type"] == "presence"][-1:]
        return [(set(frame["online"]), frame["spectators"]) for frame in last]

    await eventually(lambda: present() == [({party.gm.id, party.player.id}, 1)])
    await player.close()
    await eventually(lambda: present() == [({party.gm.id}, 1)])
    await party.gm.do("member.role", member=party.spectator.id, role="player")
    await eventually(lambda: present() == [({party.gm.id, party.spectator.id}, 0)])


async def test_a_hook_reaches_only_its_subscribers(party):
    bot, plain = await party.connect(party.spectator, hooks=("called",)), await party.connect(party.player)
    await party.gm.do("liars.bid", count=1, face=1)
    ack = await plain.send("liars.call")
    hook = await bot.hooks.get()
    assert (hook["name"], hook["version"], hook["seq"]) == ("called", 1, ack["seq"])
    assert hook["data"] == {"card": bot.view["cards"][ack["result"]["card"]]}
    assert plain.hooks.empty()


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=10,
)
FRAMES = st.fixed_dictionaries(
    {"type": st.sampled_from(["hello", "command", "ping", "signal"]) | VALUES},
    optional=dict.fromkeys(("id", "name", "args", "token", "protocol", "kind", "scene", "at"), VALUES),
)


@given(st.binary() | (FRAMES | VALUES).map(lambda value: json.dumps(value).encode()), st.integers(0, 400))
def test_any_bytes_decode_to_a_frame_or_a_refusal(data, cut):
    for sent in (data, data[:cut]):
        assert isinstance(decode_frame(sent, DEFAULT_LIMITS), ClientFrame | Refusal)


@given(st.text(min_size=1, max_size=200), st.text(st.sampled_from('[]{}"\\a'), min_size=80))
def test_brackets_inside_text_do_not_count_as_nesting(id, text):
    sent = {"type": "command", "id": id, "name": "chat.say", "args": {"text": text}}
    assert decode_frame(json.dumps(sent).encode(), DEFAULT_LIMITS) == CommandFrame(
        id, "chat.say", sent["args"]
    )


async def test_a_brief_socket_gets_notes_without_their_text_and_others_get_it_all(party):
    first = (await party.gm.do("note.save", title="Old", text="Rats"))["note"]
    whole = await party.connect(party.gm)
    async with connect(f"{party.gm.url.replace('http', 'ws')}/ws/tables/{party.id}", proxy=None) as brief:
        await brief.send(json.dumps({"type": "hello", "protocol": 1, "token": party.gm.token, "brief": True}))
        assert json.loads(await brief.recv())["view"]["notes"][first].keys() == whole.view["notes"][
            first
        ].keys() - {"text"}
        await whole.do("note.edit", note=first, text="Bats")
        while (frame := json.loads(await brief.recv()))["type"] != "update":
            pass
        assert ("text" in frame["changes"]["notes"][first], whole.view["notes"][first]["text"]) == (
            False,
            "Bats",
        )


@pytest.mark.parametrize("compression", ["deflate", None])
async def test_long_frames_arrive_whole_with_or_without_compression(party, compression):
    lines = [str(number) * 3000 for number in range(4)]
    for line in lines:
        await party.gm.do("chat.say", text=line)
    async with connect(address(party), compression=compression) as socket:
        assert bool(socket.protocol.extensions) == bool(compression)
        await socket.send(json.dumps({"type": "hello", "protocol": 1, "token": party.player.token}))
        assert texts((await next_frame(socket, "snapshot"))["view"]) == lines
        await party.gm.do("chat.say", text="short")
        assert "short" in json.dumps(await next_frame(socket, "update"))
