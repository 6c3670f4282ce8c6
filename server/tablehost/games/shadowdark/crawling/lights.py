"""Lighting a torch, a lantern or the Light spell, handing it over, dropping it and putting it out."""

from math import dist
from typing import Literal, TypedDict

from tablehost.games.shadowdark import flames, torch
from tablehost.games.shadowdark.combatant import COMBATANTS, Combatant, combatant, party_of
from tablehost.games.shadowdark.crawling import supplies
from tablehost.games.shadowdark.flames import BY_BEARER, FLAMES, NEAR, Flame, Source
from tablehost.games.shadowdark.rolls import RollCard
from tablehost.kit import Act, Command, Json, Message, Offer, Rejected, State, Viewer, msg, offers
from tablehost.kit.combat.turns import admit_arrivals
from tablehost.kit.common.cards import CARDS, Card, announce
from tablehost.kit.common.rewind import is_rewinding
from tablehost.kit.creatures.commands import AboutCreature
from tablehost.kit.creatures.tokens import distance, position
from tablehost.kit.creatures.visibility import require_control, require_seen, sees, sight_of
from tablehost.kit.engine.state import not_found
from tablehost.kit.map.lights import LIGHTS
from tablehost.kit.map.model import STAGE
from tablehost.kit.sight import senses
from tablehost.kit.sight.watching import keep_watch


def _ignite(act: Act, bearer: str, kind: Source, *, fresh: bool = False) -> Flame:
    """It takes the place of the bearer's last of its kind, and shares the timer of any that still burn."""
    for old in act.all(FLAMES):
        if fresh or (old.bearer, old.kind) == (bearer, kind):
            flames.remove(act, old)
    if not act.all(FLAMES):
        torch.restart(act)
    flames.carry(act, flame := Flame(act.new_id("f"), kind), bearer)
    return flame


def _require_hands(one: Combatant) -> None:
    if not one.in_party:
        raise Rejected("not_allowed", msg("{name} is not in the party.", name=one.name))
    if one.hp <= 0:
        raise Rejected("not_allowed", msg("{name} is down, and cannot hold a light.", name=one.name))


class Kindle(AboutCreature, frozen=True):
    """With `fresh`, a GM puts out every other light, and the hour begins again."""

    command = "light.kindle"
    kind: Literal["torch", "lantern"] = "torch"
    fresh: bool = False

    @property
    def fuel(self) -> str:
        return "oil" if self.kind == "lantern" else "torch"

    def check(self, state: State, who: Viewer) -> None:
        super().check(state, who)
        if self.fresh:
            who.require_gm()
        _require_hands(one := combatant(state, self.creature))
        for needed in (self.kind, self.fuel):
            if not supplies.count(one, needed):
                raise Rejected("no_gear", msg("{name} has no {item}.", name=one.name, item=Message(needed)))

    def step(self, state: State, who: Viewer) -> int:
        return supplies.count(combatant(state, require_control(state, who, self.creature).id), self.fuel)

    def run(self, act: Act) -> Json:
        bearer = sight_of(act, self.creature)
        words = msg("{name} lights a {light}.", name=bearer.name, light=Message(self.kind))
        announce(act, words, bearer.audience)
        supplies.use_up(act, bearer.id, self.fuel)
        return {"light": _ignite(act, bearer.id, self.kind, fresh=self.fresh).id}


class _AboutLight(Command, frozen=True):
    """A light that is held is its bearer's to handle. One on the ground is anyone's."""

    light: str

    def flame(self, state: State) -> Flame:
        return state.need(FLAMES, self.light, "light")

    def check(self, state: State, who: Viewer) -> None:
        if not _is_known(state, who, flame := self.flame(state)):
            raise not_found("light")
        if flame.bearer:
            require_control(state, who, flame.bearer)


class Pass(_AboutLight, frozen=True):
    """Hands it over, or picks it up. On a map, a player's must be near. A lantern moves between packs too."""

    command = "light.pass"
    to: str

    def check(self, state: State, who: Viewer) -> None:
        super().check(state, who)
        flame, taker = self.flame(state), combatant(state, require_seen(state, who, self.to).id)
        _require_hands(taker)
        if flame.bearer == taker.id:
            raise Rejected("stale", msg("{name} holds it already.", name=taker.name))
        if not flame.bearer:
            require_control(state, who, taker.id)
        if not who.is_gm and self._squares_away(state, flame) > NEAR:
            raise Rejected("too_far", msg("{name} is too far from the light.", name=taker.name))

    def run(self, act: Act) -> None:
        flame, taker = self.flame(act), sight_of(act, self.to)
        words = msg("{name} takes the {light}.", name=taker.name, light=Message(flame.name))
        announce(act, words, taker.audience)
        giver = act.get(COMBATANTS, flame.last_bearer)
        if flame.kind == "lantern" and giver and giver.id != taker.id:
            supplies.hand_over(act, giver.id, taker.id, "lantern")
        flames.carry(act, flame, taker.id)

    def _squares_away(self, state: State, flame: Flame) -> float:
        if flame.bearer:
            return distance(state, flame.bearer, self.to) or 0
        lying, at = state.get(LIGHTS, flame.id), position(state, self.to)
        return dist(lying.at, (at[0] + 0.5, at[1] + 0.5)) if lying and at else 0


class Drop(_AboutLight, frozen=True):
    command = "light.drop"

    def check(self, state: State, who: Viewer) -> None:
        super().check(state, who)
        if not self.flame(state).bearer:
            raise Rejected("stale", "That light is on the ground already.")

    def run(self, act: Act) -> None:
        _let_fall(act, self.flame(act))


def _let_fall(act: Act, flame: Flame) -> None:
    bearer = sight_of(act.before, flame.bearer or "")
    announce(
        act, msg("{name} drops the {light}.", name=bearer.name, light=Message(flame.name)), bearer.audience
    )
    flames.drop(act, flame)


class Snuff(_AboutLight, frozen=True):
    command = "light.snuff"

    def run(self, act: Act) -> None:
        torch.put_out(act, flame := self.flame(act))
        if torch.is_lit(act):
            audience = sight_of(act, flame.bearer).audience if flame.bearer else None
            announce(act, msg("A {light} goes out.", light=Message(flame.name)), audience)
        else:
            announce(act, "The last light goes out. It is dark.")


class SetSenses(senses.SetSenses, frozen=True):
    """A player's PC gets light only from their gear. A GM still gives any, which does not burn down."""

    def run(self, act: Act) -> None:
        pcs = [one.id for id in dict.fromkeys(self.creatures) if (one := combatant(act, id)).adventures]
        if self.light and pcs and not act.who.is_gm:
            if not any(act.find(BY_BEARER, id) for id in pcs):
                ways = [Kindle(id, kind) for id in pcs for kind in ("torch", "lantern")]
                way = next((way for way in ways if offers(act, act.who, ("", way))), ways[0])
                way.check(act, act.who)
                way.run(act)
            return
        if self.light == 0:
            for flame in [flame for id in set(self.creatures) for flame in act.find(BY_BEARER, id)]:
                Snuff(flame.id).run(act)
        super().run(act)


def _casts_light(card: Card | None) -> bool:
    if card is None or card.kind != "spell" or card.outcome not in ("success", "crit"):
        return False
    return card.title.casefold() in ("light", "scroll of light", "wand of light")


def tend_the_lights(act: Act) -> None:
    """The Light spell shines once it is cast, the dead drop their lights, and one that is erased is out."""
    if is_rewinding(act):
        return
    before = act.changed(FLAMES)
    for _, old, card in act.changed(CARDS):
        if isinstance(card, RollCard) and _casts_light(card) and not _casts_light(old):
            caster = act.get(COMBATANTS, card.creature or "")
            if caster and caster.in_party:
                _ignite(act, caster.id, "spell")
    for id, was, now in act.changed(COMBATANTS) if act.rows[FLAMES.name] else ():
        if now is None or now.dead:
            for flame in act.find(BY_BEARER, id):
                _let_fall(act, flame)
        elif was and was.dead:
            _pick_up_again(act, id)
    for id, _, light in act.changed(LIGHTS):
        if light is None and (erased := act.get(FLAMES, id)) and erased.scene:
            torch.put_out(act, erased)
    if act.changed(FLAMES) != before:
        keep_watch(act)
        admit_arrivals(act, None)


def _pick_up_again(act: Act, bearer: str) -> None:
    """A death was undone. What lies where they fell is in their hands again."""
    for flame in act.find(BY_BEARER, None):
        here = flames.light_at(act, flame.id, bearer, flame.reach)
        if flame.last_bearer == bearer and act.get(LIGHTS, flame.id) == here:
            flames.carry(act, flame, bearer)


def _is_known(state: State, viewer: Viewer, flame: Flame) -> bool:
    if flame.bearer:
        return sees(state, viewer, flame.bearer)
    return viewer.is_gm or flame.scene in (None, state.one(STAGE).scene)


def kindling(state: State, viewer: Viewer) -> list[Offer]:
    """Each light that the viewer could light now."""
    ways = (
        Kindle(one.id, kind)
        for one in party_of(state)
        if viewer.controls(one.owner)
        for kind in ("torch", "lantern")
    )
    return offers(state, viewer, *((msg("Light a {light}", light=Message(way.kind)), way) for way in ways))


class FlameView(TypedDict):
    id: str
    kind: Source
    bearer: str | None
    offers: list[Offer]


def show_flame(state: State, viewer: Viewer, flame: Flame) -> FlameView | None:
    if not _is_known(state, viewer, flame):
        return None
    taking = "Hand to {name}" if flame.bearer else "{name} picks it up"
    found = offers(
        state,
        viewer,
        *((msg(taking, name=one.name), Pass(flame.id, one.id)) for one in party_of(state)),
        ("Drop it", Drop(flame.id)),
        ("Put it out", Snuff(flame.id)),
    )
    return {"id": flame.id, "kind": flame.kind, "bearer": flame.bearer, "offers": found}
