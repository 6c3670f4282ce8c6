"""Asking for a seat back."""

import httpx
import pytest

from tablehost_client import Member
from tests.support.checks import refusal


@pytest.fixture
async def door(party):
    async with httpx.AsyncClient(base_url=f"{party.gm.url}/api/tables/{party.id}") as client:

        async def knock(role, member):
            return (
                await client.post("knock", json={"invite": party.invites[role], "member": member.id})
            ).json()

        async def state(knocked):
            headers = {"authorization": f"Bearer {knocked['token']}"}
            return (await client.get("knock", headers=headers)).json()["state"]

        client.knock, client.state_of = knock, state
        yield client


async def test_a_knock_gives_nothing_until_a_gm_agrees(party, door):
    knocked = await door.knock("player", party.player)
    async with Member(party.gm.url, knocked["token"]) as again:
        with refusal("unauthorized"):
            await again.view()
        assert (await door.state_of(knocked), (await party.player.view())["knocks"]) == ("waiting", {})
        (knock,) = (await party.gm.view())["knocks"].values()
        assert knock["code"] == knocked["code"]
        with refusal("not_allowed"):
            await party.player.do("member.admit", knock=knock["id"])
        await party.gm.do("member.admit", knock=knock["id"])
        assert await door.state_of(knocked) == "admitted"
        assert await again.view() == await party.player.view()
    assert "Mira came back" in [moment["summary"] for moment in (await party.gm.get("timeline"))["moments"]]


async def test_an_invite_claims_no_seat_above_its_own(party, door):
    for role, names in (("spectator", []), ("player", ["Mira", "Bram"]), ("gm", ["GM", "Mira", "Bram"])):
        seats = (await door.post("door", json={"invite": party.invites[role]})).json()["seats"]
        assert [seat["name"] for seat in seats] == names
    assert (await door.knock("player", party.gm))["code"] == "not_found"
    assert (await door.knock("spectator", party.player))["code"] == "not_found"
    assert await door.state_of(await door.knock("gm", party.gm)) == "admitted"


async def test_a_knock_ends_when_its_seat_changes_and_only_so_many_wait(party, door):
    knocks = [await door.knock("player", party.player) for _ in range(21)]
    assert knocks[-1]["code"] == "limit"
    await party.gm.do("member.role", member=party.player.id, role="gm")
    assert (await door.state_of(knocks[0]), (await party.gm.view())["knocks"]) == ("refused", {})
