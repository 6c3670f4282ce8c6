"""A rest in the wild: eight hours and a ration each, unless something interrupts it."""

from typing import TypedDict

from tablehost.games.shadowdark import flames, torch
from tablehost.games.shadowdark.checks import check_card, take_rest
from tablehost.games.shadowdark.combatant import Combatant
from tablehost.games.shadowdark.crawling import supplies, wandering
from tablehost.games.shadowdark.crawling.model import CAMP, Camp, living_pcs
from tablehost.games.shadowdark.crawling.rounds import require_peace
from tablehost.games.shadowdark.rolls import RollCard, roll
from tablehost.kit import Act, Command, Json, Offer, Rejected, State, Viewer, joined, msg, offers, replace
from tablehost.kit.combat.order import in_combat
from tablehost.kit.common.cards import CARDS, announce, worded
from tablehost.kit.common.rewind import is_rewinding
from tablehost.kit.creatures.visibility import sees, sight_of
from tablehost.kit.map.lights import LIGHTS

HOURS = 8
INTERRUPTION_DC = 12
TORCHES_FOR_A_FIRE = 3
_FIRE = "campfire"


def _sleepers(state: State) -> list[Combatant]:
    return [one for one in living_pcs(state) if one.id in state.one(CAMP).sleepers]


class Begin(Command, frozen=True):
    """A PC without a ration gets one from whoever has the most. A `fire` takes three torches."""

    command = "rest.begin"
    gm_only = True
    fire: bool = False

    def check(self, state: State, who: Viewer) -> None:
        require_peace(state)
        party = living_pcs(state)
        if state.one(CAMP).hour is not None:
            raise Rejected("stale", "The party is resting already.")
        if dying := [one.name for one in party if one.dying]:
            words = msg("{name} is dying, and must be stabilized or healed before a rest.", name=dying[0])
            raise Rejected("dying", words)
        if not any(supplies.count(one, "ration") for one in party):
            raise Rejected("no_gear", "Nobody in the party has a ration.")
        if self.fire and sum(supplies.count(one, "torch") for one in party) < TORCHES_FOR_A_FIRE:
            raise Rejected("no_gear", "A campfire takes three torches, and the party has fewer.")

    def run(self, act: Act) -> None:
        act.log("The party made camp")
        party, fed, said = living_pcs(act), [], [msg("The party makes camp, and eats.")]
        for one in sorted(party, key=lambda one: not supplies.count(one, "ration")):
            giver = one if supplies.count(one, "ration") else _best_stocked(act, "ration")
            if supplies.count(giver, "ration"):
                supplies.use_up(act, giver.id, "ration")
                fed.append(one.id)
            elif sight_of(act, one.id).public:
                said.append(msg("There is no ration for {name}, who will regain nothing.", name=one.name))
        if self.fire:
            for _ in range(TORCHES_FOR_A_FIRE):
                supplies.use_up(act, _best_stocked(act, "torch").id, "torch")
            if light := flames.light_at(act, _FIRE, party[0].id, flames.NEAR):
                act.put(LIGHTS, light)
            said.append(msg("Three torches make a fire."))
        act.set(CAMP, Camp(0, tuple(fed), self.fire))
        announce(act, joined(said))


def _best_stocked(state: State, what: str) -> Combatant:
    return max(living_pcs(state), key=lambda one: supplies.count(one, what))


class _InCamp(Command, frozen=True):
    gm_only = True

    def check(self, state: State, who: Viewer) -> None:
        if state.one(CAMP).hour is None:
            raise Rejected("not_resting", "The party is not resting.")

    def step(self, state: State, who: Viewer) -> str:
        camp = state.one(CAMP)
        return f"{camp.hour}:{camp.interruptions}"


def _strike(act: Act) -> None:
    act.set(CAMP, Camp())
    act.drop(LIGHTS, _FIRE)


class Sleep(_InCamp, frozen=True):
    """The hours pass until something comes, or the rest is over. Torches do not last that long."""

    command = "rest.continue"

    def check(self, state: State, who: Viewer) -> None:
        super().check(state, who)
        require_peace(state)

    def run(self, act: Act) -> Json:
        act.log("The party slept")
        if torch.is_lit(act):
            torch.put_out(act, *act.all(flames.FLAMES))
            announce(act, "The lights burn down while the party rests.")
        for hour in range((act.one(CAMP).hour or 0) + 1, HOURS + 1):
            act.set(CAMP, replace(act.one(CAMP), hour=hour))
            if wandering.check_is_due(act) and (check := wandering.Check().run(act))["encounter"]:
                return check
        sleepers = _sleepers(act)
        _strike(act)
        if sleepers:
            take_rest(act, sleepers)
        else:
            announce(act, "Eight hours have passed, and nobody is rested.")
        return {"encounter": False}


class Interrupt(_InCamp, frozen=True):
    """Whoever fails a CON check has wasted the rest and the ration. A fight does this by itself."""

    command = "rest.interrupt"

    def run(self, act: Act) -> None:
        announce(act, "The rest is interrupted.")
        undisturbed, failed = [], []
        for one in _sleepers(act):
            card = check_card(act, one, "con", INTERRUPTION_DC)
            card = replace(card, advantage=one.sheet.edge("con", 0))
            rolled = act.need(CARDS, roll(act, worded(act, card, title=msg("CON check to rest"))), "card")
            if rolled.outcome == "success":
                undisturbed.append(one.id)
            else:
                failed.append(rolled.id)
        camp = act.one(CAMP)
        act.set(
            CAMP,
            replace(
                camp, sleepers=tuple(undisturbed), failed=tuple(failed), interruptions=camp.interruptions + 1
            ),
        )


class Abandon(_InCamp, frozen=True):
    command = "rest.abandon"

    def run(self, act: Act) -> None:
        _strike(act)
        announce(act, "The party breaks camp without a rest.")


def watch_the_camp(act: Act) -> None:
    """A fight interrupts the rest, and luck that turns a failed check saves it."""
    camp = act.one(CAMP)
    if camp.hour is None or is_rewinding(act):
        return
    for id, _, card in act.changed(CARDS):
        if isinstance(card, RollCard) and id in camp.failed and card.outcome == "success" and card.creature:
            camp = act.set(CAMP, replace(camp, sleepers=(*camp.sleepers, card.creature)))
    if in_combat(act) and not in_combat(act.before):
        Interrupt().run(act)


class CampView(TypedDict):
    hour: int | None
    sleepers: list[str]
    fire: bool
    offers: list[Offer]


def show_camp(state: State, viewer: Viewer, camp: Camp) -> CampView:
    found = offers(
        state,
        viewer,
        ("Make camp", Begin()),
        ("Camp with a fire", Begin(fire=True)),
        ("Sleep on" if camp.hour or camp.interruptions else "Sleep", Sleep()),
        ("Interrupt", Interrupt()),
        ("Break camp", Abandon()),
    )
    sleepers = [id for id in camp.sleepers if sees(state, viewer, id)]
    return {"hour": camp.hour, "sleepers": sleepers, "fire": camp.fire, "offers": found}
