import pytest

from tablehost.kit.common.roster import INVITES, LINK_SECONDS, Join, MakeLink, digest
from tablehost.kit.engine.limits import Limits
from tablehost_protocol import CloseCode
from tests.support.checks import refusal
from tests.support.plain import seated


@pytest.fixture
def sim():
    return seated()


def test_only_gms_see_invites_and_spectators_names(sim):
    assert set(sim.view(sim.gm)["table"]["invites"]) == {"gm", "player", "spectator"}
    assert sim.watcher in sim.view(sim.gm)["members"]
    assert "invites" not in sim.view(sim.mira)["table"]
    assert sim.watcher not in sim.view(sim.mira)["members"]


def test_renewing_the_invites_voids_the_old_ones(sim):
    old = sim.state.one(INVITES).codes["player"]
    sim.do(sim.gm, "invites.renew")
    with refusal("bad_invite"):
        sim.run("server", Join(old, "Late", "t"))


def test_a_personal_link_works_once_and_for_a_week(sim):
    for link in ("first", "second"):
        sim.run(sim.gm, MakeLink(sim.mira, digest(link)))
    assert sim.run("server", Join("first", "", "t1")) == {"member": sim.mira, "role": "player"}
    with refusal("bad_invite"):
        sim.run("server", Join("first", "", "t2"))
    sim.advance(LINK_SECONDS + 1)
    with refusal("bad_invite"):
        sim.run("server", Join("second", "", "t3"))


def test_a_player_cannot_make_a_link_for_someone_else(sim):
    with refusal("not_allowed"):
        sim.run(sim.mira, MakeLink(sim.gm, "x"))


@pytest.mark.parametrize("name", ["member.join", "member.link", "table.create", "timer.fire", "picture.add"])
def test_the_servers_own_commands_cannot_be_sent(sim, name):
    assert sim.refused(sim.gm, name).code == "unknown_command"


def test_removing_a_member_closes_their_socket(sim):
    assert sim.refused(sim.bram, "member.remove", member=sim.mira).code == "not_allowed"
    sim.do(sim.gm, "member.remove", member=sim.mira)
    assert sim.screens[sim.mira].closed == CloseCode.UNAUTHORIZED


def test_a_gm_who_steps_down_cannot_come_back_by_the_gms_invite(sim):
    sim.do(sim.gm, "member.role", member=sim.mira, role="gm")
    known = sim.view(sim.mira)["table"]["invites"]
    sim.do(sim.gm, "member.role", member=sim.mira, role="player")
    now = sim.view(sim.gm)["table"]["invites"]
    assert [role for role in known if known[role] != now[role]] == ["gm"]


def test_a_table_keeps_a_gm(sim):
    assert sim.refused(sim.gm, "member.remove", member=sim.gm).code == "last_gm"
    assert sim.refused(sim.gm, "member.role", member=sim.gm, role="player").code == "last_gm"


def test_a_new_role_brings_a_new_view(sim):
    sim.do(sim.gm, "member.role", member=sim.watcher, role="gm")
    sim.do(sim.watcher, "member.role", member=sim.gm, role="spectator")
    assert "invites" in sim.screens[sim.watcher].view["table"]
    assert "invites" not in sim.screens[sim.gm].view["table"]


def test_names_are_one_line_and_within_the_limit(sim):
    sim.do(sim.mira, "member.rename", member=sim.mira, name=" Mira\r\n Quick ")
    assert sim.view(sim.gm)["members"][sim.mira]["name"] == "Mira Quick"
    sim.do(sim.gm, "table.rename", name="x" * 100)
    assert "MAX_NAME_CHARS" in sim.refused(sim.gm, "table.rename", name="x" * 101).message
    assert "empty" in sim.refused(sim.gm, "table.rename", name=" ").message


def test_spectators_cannot_take_the_last_seats():
    sim = seated(limits=Limits(max_members=6, reserved_members=2))
    with refusal("limit", "MAX_MEMBERS"):
        sim.join("spectator")
    sim.join("player"), sim.join("gm")
    with refusal("limit", "MAX_MEMBERS"):
        sim.join("player")


@pytest.mark.parametrize(("role", "renewed"), [("player", {"player"}), ("gm", {"gm", "player", "spectator"})])
def test_someone_who_is_removed_cannot_come_back_by_an_invite_they_knew(role, renewed):
    sim = seated()
    unwelcome, before = sim.join(role), sim.view(sim.gm)["table"]["invites"]

    sim.do(sim.gm, "member.remove", member=unwelcome)

    assert {
        role for role, code in sim.view(sim.gm)["table"]["invites"].items() if code != before[role]
    } == renewed


def test_a_name_loses_its_control_characters():
    sim = seated()
    assert sim.member(sim.join(name="Mi\x07ra\u202e\x00")).name == "Mi ra"
    assert sim.member(sim.join(name="\x1b[1;32mBr\x1b[0mam [2m]")).name == "Bram [2m]"
