"""The torch: an hour of real time, kept by the server's stored timers."""

from typing import Annotated, NotRequired, TypedDict

from msgspec import Meta

from tablehost.kit import Act, Command, Offer, Rejected, Single, State, Value, Viewer, msg, offers, replace
from tablehost.kit.common.cards import GM_ONLY, announce
from tablehost.kit.common.roster import member_name
from tablehost.kit.common.timers import TIMERS, cancel_timer, set_timer
from tablehost.kit.creatures.model import CREATURES_BY_PARTY, by_arrival
from tablehost.kit.sight.senses import SENSES, set_senses

HOUR = 3600
WARNING_SECONDS = 600
NEAR = 6
"""How far it shines, in squares."""
_END, _WARNING = "torch", "torch-warning"


class Torch(Value, frozen=True):
    """While it burns, its end is a timer."""

    paused_with: float | None = None
    """The seconds that are left while it is paused."""
    hidden: bool = False


TORCH = Single("torch", Torch)


def _lit(state: State) -> bool:
    return state.one(TORCH).paused_with is not None or state.get(TIMERS, _END) is not None


def _burn(act: Act, seconds: float) -> None:
    _stop(act)
    set_timer(act, _END, seconds, BurnOut())
    if seconds > WARNING_SECONDS:
        set_timer(act, _WARNING, seconds - WARNING_SECONDS, Gutter())


def _stop(act: Act, paused_with: float | None = None) -> None:
    act.set(TORCH, replace(act.one(TORCH), paused_with=paused_with))
    cancel_timer(act, _END)
    cancel_timer(act, _WARNING)


def _bearers(state: State) -> list[str]:
    """A light of another reach is a lantern or a spell, and outlasts the torch."""
    party = state.find(CREATURES_BY_PARTY, True)
    return [one.id for one in party if (senses := state.get(SENSES, one.id)) and senses.light == NEAR]


def _hand_out(act: Act) -> None:
    """Unless someone holds one, it shines from the token of whoever lit it, or of the first in the party."""
    party = sorted((one for one in act.find(CREATURES_BY_PARTY, True) if not one.dead), key=by_arrival)
    free = [one for one in party if not one.hidden and not getattr(act.get(SENSES, one.id), "light", 0)]
    if free and not _bearers(act):
        set_senses(act, next((one for one in free if act.who.is_(one.owner)), free[0]).id, light=NEAR)


class Light(Command, frozen=True):
    """Anyone lights a fresh torch. A GM may give it another length, and only a GM ends a pause."""

    command = "torch.light"
    seconds: Annotated[float, Meta(gt=0, le=24 * HOUR)] = HOUR

    def check(self, state: State, who: Viewer) -> None:
        if self.seconds != HOUR:
            who.require_gm()

    def run(self, act: Act) -> None:
        if act.who.is_gm or act.one(TORCH).paused_with is None:
            _burn(act, self.seconds)
        else:
            _stop(act, paused_with=self.seconds)
        _hand_out(act)
        name = member_name(act, act.who.id)
        announce(act, msg("{name} lights a fresh torch.", name=name) if name else "A fresh torch flares up.")


class Pause(Command, frozen=True):
    command = "torch.pause"
    gm_only = True

    def check(self, state: State, who: Viewer) -> None:
        if state.get(TIMERS, _END) is None:
            raise Rejected("not_burning", "No torch is burning.")

    def run(self, act: Act) -> None:
        _stop(act, max(0, act.need(TIMERS, _END, "torch").due - act.time))
        act.log("The torch was paused")


class Resume(Command, frozen=True):
    command = "torch.resume"
    gm_only = True

    def check(self, state: State, who: Viewer) -> None:
        if state.one(TORCH).paused_with is None:
            raise Rejected("not_paused", "The torch is not paused.")

    def run(self, act: Act) -> None:
        _burn(act, act.one(TORCH).paused_with or 0)
        act.log("The torch burns on")


class Douse(Command, frozen=True):
    command = "torch.douse"
    gm_only = True

    def check(self, state: State, who: Viewer) -> None:
        if not _lit(state):
            raise Rejected("not_burning", "No torch is burning.")

    def run(self, act: Act) -> None:
        _stop(act)
        for bearer in _bearers(act):
            set_senses(act, bearer, light=0)
        announce(act, "The torch goes out. It is dark.")


class Hide(Command, frozen=True):
    command = "torch.hide"
    gm_only = True
    hidden: bool = True

    def run(self, act: Act) -> None:
        act.set(TORCH, replace(act.one(TORCH), hidden=self.hidden))


class BurnOut(Douse, frozen=True):
    command = "torch.burn_out"

    def check(self, state: State, who: Viewer) -> None:
        who.require_server()


class Gutter(BurnOut, frozen=True):
    command = "torch.gutter"

    def run(self, act: Act) -> None:
        announce(
            act,
            "The torch gutters. Ten minutes of light are left.",
            GM_ONLY if act.one(TORCH).hidden else None,
        )


class TorchView(TypedDict):
    lit: bool
    hidden: bool
    offers: list[Offer]
    ends: NotRequired[float | None]
    paused_with: NotRequired[float | None]


def show_torch(state: State, viewer: Viewer, torch: Torch) -> TorchView:
    """Players always know whether there is light. A hidden torch keeps the rest from them."""
    hide = ("Show the timer" if torch.hidden else "Hide the timer", Hide(not torch.hidden))
    found = offers(
        state,
        viewer,
        ("Light a torch", Light()),
        ("Pause", Pause()),
        ("Resume", Resume()),
        hide,
        ("Put it out", Douse()),
    )
    shown: TorchView = {"lit": _lit(state), "hidden": torch.hidden, "offers": found}
    if viewer.is_gm or not torch.hidden:
        timer = state.get(TIMERS, _END)
        shown |= {"ends": timer.due if timer else None, "paused_with": torch.paused_with}
    return shown


COMMANDS = (Light, Pause, Resume, Douse, Hide, BurnOut, Gutter)
