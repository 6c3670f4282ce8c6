"""Who sits at the table, and how they got in."""

from hashlib import sha256
from hmac import compare_digest
from secrets import token_urlsafe
from typing import TypedDict, get_args

from tablehost.kit.engine.act import Act, Occasion
from tablehost.kit.engine.command import Command, Name
from tablehost.kit.engine.module import Module
from tablehost.kit.engine.state import Collection, Entity, Single, State, Value, derived, not_found, replace
from tablehost.kit.engine.viewer import SPECTATOR, Viewer
from tablehost_protocol import Json, Rejected, Role, msg

LINK_SECONDS = 7 * 24 * 3600


class Member(Entity, frozen=True):
    name: str
    role: Role
    first_role: Role
    seq: int

    @property
    def viewer(self) -> Viewer:
        return SPECTATOR if self.role == "spectator" else Viewer(self.id, self.role)


class Credential(Entity, frozen=True):
    """A member token or a personal link. Its id is the hash of the secret."""

    member: str
    expires: float | None = None


class Info(Value, frozen=True):
    name: str = ""
    game: str = ""
    template: str = ""


class Invites(Value, frozen=True):
    codes: dict[Role, str] = {}  # noqa: RUF012


MEMBERS = Collection("members", Member, rewinds=False)
MEMBER_TOKENS = Collection("member_tokens", Credential, rewinds=False, credentials=True)
LINKS = Collection("links", Credential, rewinds=False, credentials=True)
INFO = Single("info", Info, rewinds=False)
INVITES = Single("invites", Invites, rewinds=False, credentials=True)
MEMBER_JOINED = Occasion[Member]("a new member joined")


def digest(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()


def fresh_invites() -> Invites:
    return Invites({role: token_urlsafe(16) for role in get_args(Role)})


def _renew_invites(act: Act, *roles: Role) -> None:
    fresh = fresh_invites().codes
    act.set(INVITES, Invites(act.one(INVITES).codes | {role: fresh[role] for role in roles}))


def member_for(state: State, token: str) -> Member | None:
    credential = state.get(MEMBER_TOKENS, digest(token))
    return state.get(MEMBERS, credential.member) if credential else None


@derived
def member_name(state: State, member: str | None) -> str | None:
    """None if the seat is free: nobody holds it, or its holder has left or only watches."""
    found = state.get(MEMBERS, member or "")
    return found.name if found and found.role != "spectator" else None


def require_seated(state: State, member: str) -> None:
    if member_name(state, member) is None:
        raise not_found("GM or player")


class MemberView(TypedDict):
    id: str
    name: str
    role: Role
    seq: int


class InfoView(TypedDict):
    name: str
    game: str
    template: str


def show_member(state: State, viewer: Viewer, member: Member) -> MemberView | None:
    # A thousand spectators would otherwise each be sent the other 999.
    if member.role == "spectator" and not viewer.is_gm:
        return None
    return {"id": member.id, "name": member.name, "role": member.role, "seq": member.seq}


def show_info(state: State, viewer: Viewer, info: Info) -> InfoView:
    return {"name": info.name, "game": info.game, "template": info.template}


def show_invites(state: State, viewer: Viewer, invites: Invites) -> dict[Role, str] | None:
    return invites.codes if viewer.is_gm else None


class CreateTable(Command, frozen=True):
    command = "table.create"
    name: str
    template: str | None

    def run(self, act: Act) -> None:
        templates = act.game.templates
        template = self.template or "blank"
        if template not in (*templates, "blank"):
            known = ", ".join(sorted({*templates, "blank"}))
            raise Rejected(
                "bad_request",
                msg(
                    "There is no template “{template}”. Choose from: {known}.",
                    template=template[:60],
                    known=known,
                ),
            )
        act.log("The table was set up")
        act.set(INFO, Info(act.name(self.name), act.game.name, template))
        act.set(INVITES, fresh_invites())
        if template in templates:
            templates[template](act)


class Join(Command, frozen=True):
    """Sent by the server for someone with an invite or a personal link."""

    command = "member.join"
    invite: str
    name: str
    token_digest: str

    def run(self, act: Act) -> Json:
        link = act.get(LINKS, digest(self.invite))
        member = self._returning(act, link) if link else self._newcomer(act)
        act.put(MEMBER_TOKENS, Credential(self.token_digest, member.id))
        act.log(msg("{name} came back by a personal link" if link else "{name} joined", name=member.name))
        return {"member": member.id, "role": member.role}

    def _returning(self, act: Act, link: Credential) -> Member:
        member = act.get(MEMBERS, link.member)
        if member is None or (link.expires or 0) < act.time:
            raise bad_invite()
        act.drop(LINKS, link.id)
        return member

    def _newcomer(self, act: Act) -> Member:
        role = invited_role(act, self.invite)
        if role is None:
            raise bad_invite()
        kept_free = act.limits.reserved_members if role == "spectator" else 0
        act.limits.enforce("max_members", act.count(MEMBERS) + 1 + kept_free, "members")
        member = act.put(MEMBERS, Member(act.new_id("m"), act.name(self.name), role, role, act.seq))
        act.tell(MEMBER_JOINED, member)
        return member


def invited_role(state: State, invite: str) -> Role | None:
    codes = state.one(INVITES).codes
    return next((role for role in codes if compare_digest(digest(codes[role]), digest(invite))), None)


def bad_invite() -> Rejected:
    return Rejected("bad_invite", "This link is not valid, or not any more. Ask the GM for a new one.")


class _AboutMember(Command, frozen=True):
    for_spectators = True
    member: str

    def check(self, state: State, who: Viewer) -> None:
        if not who.controls(self.member):
            raise Rejected("not_allowed", "Only a GM can do that for another member.")
        state.need(MEMBERS, self.member, "member")

    def require_another_gm(self, state: State) -> None:
        if [member.id for member in state.all(MEMBERS) if member.role == "gm"] == [self.member]:
            raise Rejected("last_gm", "The table needs a GM. Make someone else a GM first.")


class MakeLink(_AboutMember, frozen=True):
    """Sent by the server, which alone knows the secret behind the digest."""

    command = "member.link"
    repairs = True
    link_digest: str

    def run(self, act: Act) -> None:
        for link in act.all(LINKS):
            if (link.expires or 0) < act.time:
                act.drop(LINKS, link.id)
        act.put(LINKS, Credential(self.link_digest, self.member, act.time + LINK_SECONDS))


class RemoveMember(_AboutMember, frozen=True):
    """The invites that they could know are renewed, or they would walk back in."""

    command = "member.remove"
    gm_only = True
    repairs = True

    def run(self, act: Act) -> None:
        self.require_another_gm(act)
        gone = act.need(MEMBERS, self.member, "member")
        act.log(msg("{name} was removed", name=gone.name))
        known = get_args(Role) if "gm" in (gone.role, gone.first_role) else (gone.first_role,)
        _renew_invites(act, *known)
        act.drop(MEMBERS, self.member)
        for collection in (MEMBER_TOKENS, LINKS):
            for credential in act.all(collection):
                if credential.member == self.member:
                    act.drop(collection, credential.id)


class RenameMember(_AboutMember, frozen=True):
    command = "member.rename"
    name: Name

    def run(self, act: Act) -> None:
        act.edit(MEMBERS, self.member, name=act.name(self.name))


class ChangeRole(_AboutMember, frozen=True):
    """A GM has seen the GM's invite, so it is renewed when they step down."""

    command = "member.role"
    repairs = True
    gm_only = True
    role: Role

    def run(self, act: Act) -> None:
        if self.role != "gm":
            self.require_another_gm(act)
            if act.need(MEMBERS, self.member, "member").role == "gm":
                _renew_invites(act, "gm")
        act.edit(MEMBERS, self.member, role=self.role)


class RenewInvites(Command, frozen=True):
    command = "invites.renew"
    repairs = True
    gm_only = True

    def run(self, act: Act) -> None:
        act.set(INVITES, fresh_invites())


class RenameTable(Command, frozen=True):
    command = "table.rename"
    gm_only = True
    name: Name

    def run(self, act: Act) -> None:
        act.set(INFO, replace(act.one(INFO), name=act.name(self.name)))


MODULE = Module(
    "roster",
    collections=(
        MEMBERS.shown_by(show_member),
        INFO.shown_by(show_info),
        INVITES.shown_by(show_invites),
        MEMBER_TOKENS.unshown(),
        LINKS.unshown(),
    ),
    commands=(RemoveMember, RenameMember, ChangeRole, RenewInvites, RenameTable),
)
