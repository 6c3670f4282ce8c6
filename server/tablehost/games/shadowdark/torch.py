"""The hour of real time that all of the party's lights share, kept by the server's stored timers."""

from typing import Annotated, NotRequired, TypedDict

from msgspec import Meta

from tablehost.games.shadowdark import flames
from tablehost.games.shadowdark.combatant import party_of
from tablehost.games.shadowdark.flames import FLAMES, Flame
from tablehost.kit import Act, Command, Offer, Rejected, Single, State, Value, Viewer, msg, offers, replace
from tablehost.kit.common.cards import GM_ONLY, announce
from tablehost.kit.common.roster import member_name
from tablehost.kit.common.timers import TIMERS, cancel_timer, set_timer

HOUR = 3600
WARNING_SECONDS = 600
_END, _WARNING = "torch", "torch-warning"


class Torch(Value, frozen=True):
    """While it burns, its end is a timer."""

    paused_with: float | None = None
    """The seconds that are left while it is paused."""
    hidden: bool = False


TORCH = Single("torch", Torch)


def is_lit(state: State) -> bool:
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


def restart(act: Act, seconds: float = HOUR) -> None:
    """Only a GM ends a pause."""
    if act.who.is_gm or act.one(TORCH).paused_with is None:
        _burn(act, seconds)
    else:
        _stop(act, paused_with=seconds)


def put_out(act: Act, *lights: Flame) -> None:
    """The timer ends with the last light."""
    for light in lights:
        flames.remove(act, light)
    if not act.all(FLAMES):
        _stop(act)


def _hand_out(act: Act) -> None:
    """Unless someone holds a light, it is held by whoever lit it, or by the first in the party."""
    party = [one for one in party_of(act) if not (one.dead or one.hidden)]
    if party and not any(flame.bearer for flame in act.all(FLAMES)):
        bearer = next((one for one in party if act.who.is_(one.owner)), party[0])
        flames.carry(act, Flame(act.new_id("f"), "torch"), bearer.id)


class Light(Command, frozen=True):
    """Anyone lights a fresh torch, which comes out of nobody's gear. A GM may give it another length."""

    command = "torch.light"
    seconds: Annotated[float, Meta(gt=0, le=24 * HOUR)] = HOUR

    def check(self, state: State, who: Viewer) -> None:
        if self.seconds != HOUR:
            who.require_gm()

    def run(self, act: Act) -> None:
        restart(act, self.seconds)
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
        if not is_lit(state):
            raise Rejected("not_burning", "No torch is burning.")

    def run(self, act: Act) -> None:
        lights = act.all(FLAMES)
        put_out(act, *lights)
        only_a_torch = [light.kind for light in lights] in ([], ["torch"])
        announce(
            act, "The torch goes out. It is dark." if only_a_torch else "The light goes out. It is dark."
        )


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
    shown: TorchView = {"lit": is_lit(state), "hidden": torch.hidden, "offers": found}
    if viewer.is_gm or not torch.hidden:
        timer = state.get(TIMERS, _END)
        shown |= {"ends": timer.due if timer else None, "paused_with": torch.paused_with}
    return shown


COMMANDS = (Light, Pause, Resume, Douse, Hide, BurnOut, Gutter)
