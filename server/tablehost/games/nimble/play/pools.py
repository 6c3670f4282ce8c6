"""Handling dice pools, counters and toggles by hand."""

from typing import Literal

from tablehost.games.nimble.play import triggers
from tablehost.games.nimble.play.creature import CREATURES, Fighter, fighter
from tablehost.games.nimble.play.plan import chosen_faces
from tablehost.games.nimble.rules import blocks as b
from tablehost.games.nimble.rules.content import Small
from tablehost.games.nimble.rules.formulas import Forgiving, plus
from tablehost.kit import Act, Rejected, State, Viewer, msg, replace
from tablehost.kit.common.cards import announce
from tablehost.kit.creatures.commands import AboutCreature
from tablehost.kit.creatures.visibility import audience_of, sight_of
from tablehost.kit.engine.command import Amount
from tablehost.kit.engine.state import not_found


def without(creature: Fighter, pool: str, places: tuple[int, ...]) -> Fighter:
    faces = creature.pools.get(pool, ())
    return creature.with_pool(pool, tuple(face for place, face in enumerate(faces) if place not in places))


def spend_dice(
    act: Act, creature: Fighter, rule: b.DiceConsumer, places: tuple[int, ...]
) -> tuple[Fighter, list[int], int]:
    """The creature afterwards, the faces that were chosen, and what they are worth."""
    profile, id = creature.profile(act), rule.pool_identifier
    faces, pool = chosen_faces(creature, id, places), profile.resources.pools.get(id)
    if pool is None:
        raise not_found("dice pool")
    if rule.selection_outcome == "maximize":
        raised = (pool.sides if place in places else face for place, face in enumerate(creature.pools[id]))
        return creature.with_pool(id, tuple(raised)), faces, 0
    formula = rule.effect_formula or "@sum"
    for more in profile.each(b.ModifyConsumer):
        if more.pool_identifier == id and more.effect_type_filter in ("", rule.effect_type):
            formula = plus(formula, more.append_formula)
    value = act.dice.roll(formula, Forgiving(profile.references, n=len(faces), sum=sum(faces))).total
    return without(creature, id, places), faces, max(value, 0)


class EditPool(AboutCreature, frozen=True):
    """The table sees every change on a card."""

    command = "pool.edit"
    pool: str
    op: Literal["add", "remove", "reroll", "maximize", "set", "clear"]
    die: Small = 0
    face: Small = 1

    def run(self, act: Act) -> None:
        creature = fighter(act, self.creature)
        pool = creature.profile(act).resources.pools.get(self.pool)
        if pool is None:
            raise not_found("dice pool")
        faces = list(creature.pools.get(pool.id, ()))
        if self.op == "add":
            if len(faces) >= pool.max:
                raise Rejected(
                    "pool_full",
                    msg("{name} holds at most {max}. Remove a die first.", name=pool.name, max=pool.max),
                )
            faces.append(triggers.pool_die(act, pool))
            said = msg("Added a {face}", face=faces[-1])
        elif self.op == "clear":
            faces, said = [], msg("Emptied")
        elif self.op == "remove":
            said = msg("Removed a {face}", face=chosen_faces(creature, pool.id, (self.die,))[0])
            del faces[self.die]
        else:
            (old,) = chosen_faces(creature, pool.id, (self.die,))
            if self.op == "set" and not 1 <= self.face <= pool.sides:
                raise Rejected(
                    "bad_faces", msg("A d{sides} cannot show {face}.", sides=pool.sides, face=self.face)
                )
            fixed = {"maximize": pool.sides, "set": self.face}.get(self.op)
            faces[self.die] = fixed or triggers.pool_die(act, pool)
            change = {"old": old, "new": faces[self.die]}
            said = {
                "reroll": msg("Rerolled {old} → {new}", **change),
                "maximize": msg("Maximized {old} → {new}", **change),
                "set": msg("Changed {old} → {new}", **change),
            }[self.op]
        act.put(CREATURES, creature.with_pool(pool.id, tuple(faces)))
        sight = sight_of(act, creature.id)
        act.log(text := msg("{name}, {pool}: {change}", name=creature.name, pool=pool.name, change=said))
        if sight.party:
            announce(act, text, audience_of(act, sight.id))


class SetCounter(AboutCreature, frozen=True):
    command = "counter.set"
    counter: str
    value: Amount

    def run(self, act: Act) -> None:
        creature = fighter(act, self.creature)
        counter = creature.profile(act).resources.counters.get(self.counter)
        if counter is None:
            raise not_found("counter")
        if self.value > counter.max:
            raise Rejected("bad_request", msg("{name} goes up to {max}.", name=counter.name, max=counter.max))
        act.put(CREATURES, replace(creature, counters=creature.counters | {counter.id: self.value}))
        act.log(msg("{name}, {counter}: {value}", name=creature.name, counter=counter.name, value=self.value))


class SetToggle(AboutCreature, frozen=True):
    """Flips the switch at no cost. Using its feature turns it on and pays for it."""

    command = "toggle.set"
    toggle: str
    on: bool

    def check(self, state: State, who: Viewer) -> None:
        super().check(state, who)
        if self.toggle not in fighter(state, self.creature).profile(state).resources.toggles:
            raise not_found("toggle")

    def run(self, act: Act) -> None:
        creature = fighter(act, self.creature)
        toggle = creature.profile(act).resources.toggles[self.toggle]
        act.put(CREATURES, triggers.switch(act, creature, toggle, on=self.on))
        act.log(
            msg(
                "{name}: {toggle} on" if self.on else "{name}: {toggle} off",
                name=creature.name,
                toggle=toggle.name,
            )
        )
