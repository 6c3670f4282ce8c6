"""Someone whose browser has lost its seat asks for it back, and a GM lets them in."""

from typing import TypedDict

from tablehost.kit.common.roster import MEMBER_TOKENS, MEMBERS, Credential, Member, bad_invite, invited_role
from tablehost.kit.engine.act import Act
from tablehost.kit.engine.command import Command, Offer, offers
from tablehost.kit.engine.module import Module, when_written
from tablehost.kit.engine.state import Collection, Entity, State, not_found
from tablehost.kit.engine.viewer import Viewer
from tablehost_protocol import Json, Role, msg

KNOCK_SECONDS = 3600


class Knock(Entity, frozen=True):
    """Its id is the hash of a token, which becomes the member's once a GM agrees."""

    member: str
    expires: float

    @property
    def code(self) -> str:
        """Both sides see it, so that a GM can tell a friend's knock from a stranger's under the same name."""
        return f"{int(self.id[:8], 16) % 1000:03}"


KNOCKS = Collection("knocks", Knock, rewinds=False, credentials=True)


def seats_for(state: State, role: Role) -> list[Member]:
    """Whom the holder of this role's invite may claim to be."""
    claimable = {"gm": ("gm", "player"), "player": ("player",), "spectator": ()}[role]
    return sorted((one for one in state.all(MEMBERS) if one.role in claimable), key=lambda one: one.seq)


class AskBack(Command, frozen=True):
    """Sent by the server. A GM's invite needs nobody's word: its holder could join and let themselves in."""

    command = "member.knock"
    repairs = True
    invite: str
    member: str
    token_digest: str

    def run(self, act: Act) -> Json:
        role = invited_role(act, self.invite)
        if role is None:
            raise bad_invite()
        member = next((one for one in seats_for(act, role) if one.id == self.member), None)
        if member is None:
            raise not_found("member")
        for old in act.all(KNOCKS):
            if old.expires < act.time:
                act.drop(KNOCKS, old.id)
        knock = Knock(self.token_digest, member.id, act.time + KNOCK_SECONDS)
        if role == "gm":
            _admit(act, knock)
        else:
            act.limits.enforce("max_knocks", act.count(KNOCKS) + 1, "people waiting to be let in")
            act.put(KNOCKS, knock)
        return {"code": knock.code}


class Withdraw(Command, frozen=True):
    """Sent by the server, for whoever has the knock's token."""

    command = "member.withdraw"
    knock: str

    def run(self, act: Act) -> None:
        act.drop(KNOCKS, act.need(KNOCKS, self.knock, "request").id)


def _admit(act: Act, knock: Knock) -> None:
    act.put(MEMBER_TOKENS, Credential(knock.id, knock.member))
    act.log(msg("{name} came back", name=act.need(MEMBERS, knock.member, "member").name))


class Answer(Command, frozen=True):
    command = "member.admit"
    gm_only = True
    repairs = True
    knock: str
    admit: bool = True

    def check(self, state: State, who: Viewer) -> None:
        state.need(KNOCKS, self.knock, "request")

    def run(self, act: Act) -> None:
        knock = act.need(KNOCKS, self.knock, "request")
        act.drop(KNOCKS, knock.id)
        if self.admit:
            if knock.expires < act.time:
                raise not_found("request")
            _admit(act, knock)


@when_written(MEMBERS)
def forget_the_changed(act: Act) -> None:
    """A knock is for the seat as it was: not for one that is gone, or has become a GM's."""
    changed = {id for id, was, now in act.changed(MEMBERS) if was and (now is None or now.role != was.role)}
    for knock in act.all(KNOCKS) if changed else ():
        if knock.member in changed:
            act.drop(KNOCKS, knock.id)


class KnockView(TypedDict):
    id: str
    member: str
    code: str
    expires: float
    offers: list[Offer]


def show_knock(state: State, viewer: Viewer, knock: Knock) -> KnockView | None:
    if not viewer.is_gm:
        return None
    answers = offers(state, viewer, ("Let in", Answer(knock.id)), ("Turn away", Answer(knock.id, False)))
    return KnockView(id=knock.id, member=knock.member, code=knock.code, expires=knock.expires, offers=answers)


MODULE = Module(
    "knocks", collections=(KNOCKS.shown_by(show_knock),), commands=(Answer,), after=(forget_the_changed,)
)
