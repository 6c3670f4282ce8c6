"""What every command on a hero shares: who may send it, and the way back from a slipped finger."""

from tablehost.games.heroquest.model import HEROES, KILLS, Hero, Kill
from tablehost.games.heroquest.wording import german, missing
from tablehost.kit import (
    Act,
    Collection,
    Command,
    Entity,
    Index,
    Message,
    Module,
    Rejected,
    State,
    Viewer,
    Words,
    derived,
    msg,
    replace,
)
from tablehost.kit.common.cards import announce
from tablehost_protocol.words import as_message

STEPS_KEPT = 20


class Step(Entity, frozen=True):
    """What it takes to undo one change to one hero."""

    before: Hero
    seq: int
    label: str
    added: tuple[str, ...] = ()
    removed: tuple[Kill, ...] = ()
    partner: str = ""
    """The other hero of a gift. Both are undone together."""
    words: Message | None = None
    """The label as a key with values."""

    @property
    def hero(self) -> str:
        return self.before.id

    @property
    def what(self) -> Words:
        return self.words or self.label


STEPS = Collection("steps", Step)
STEPS_BY_HERO = Index(STEPS, "hero")


def steps_of(state: State, hero: str) -> list[Step]:
    return sorted(state.find(STEPS_BY_HERO, hero), key=lambda step: step.seq)


@derived
def last_step(state: State, hero: str) -> Step | None:
    return next(reversed(steps_of(state, hero)), None)


def find_hero(state: State, id: str) -> Hero:
    if (hero := state.get(HEROES, id)) is None:
        raise missing(msg("hero"))
    return hero


def change(
    act: Act,
    hero: Hero,
    label: Words,
    *,
    added: tuple[Kill, ...] = (),
    removed: tuple[Kill, ...] = (),
    partner: str = "",
) -> None:
    """Store a changed hero, so that the change can be undone."""
    before = find_hero(act, hero.id)
    if hero == before and not added and not removed:
        return
    act.put(HEROES, hero)
    for kill in added:
        act.put(KILLS, kill)
    for kill in removed:
        act.drop(KILLS, kill.id)
    words, ids = as_message(label), tuple(kill.id for kill in added)
    act.put(STEPS, Step(act.new_id("s"), before, act.seq, german(label), ids, removed, partner, words))
    for step in steps_of(act, hero.id)[:-STEPS_KEPT]:
        act.drop(STEPS, step.id)
    act.log(msg("{name}: {change}", name=hero.name, change=words))


class _InAGame(Command, frozen=True, kw_only=True):
    game: int | None = None
    """The hero's, when this was tapped. A tap that has waited offline must not wound in the next game."""


class HeroCommand(_InAGame, frozen=True):
    hero: str

    def check(self, state: State, who: Viewer) -> None:
        hero = find_hero(state, self.hero)
        if not who.controls(hero.owner):
            raise Rejected("not_allowed", msg("{name} is not your hero.", name=hero.name))
        if self.game is not None and self.game < hero.game:
            raise Rejected("stale", "The GM has ended that game since.")
        self.check_hero(state, hero)

    def check_hero(self, state: State, hero: Hero) -> None:
        """Refuse what the rules do not let this hero do now."""


def require_alive(hero: Hero) -> None:
    if hero.dead:
        raise Rejected("dead", msg("{name} has fallen and must be revived first.", name=hero.name))


class Undo(HeroCommand, frozen=True):
    """The table is told, since undoing a potion's die would otherwise be a free second roll."""

    command = "hero.undo"

    def step(self, state: State, who: Viewer) -> int | None:
        last = last_step(state, self.hero)
        return last.seq if last else None

    def steps(self, state: State) -> list[Step]:
        last = last_step(state, self.hero)
        if last is None:
            raise Rejected("nothing_to_undo", "This sheet has nothing to undo.")
        if not last.partner or state.get(HEROES, last.partner) is None:
            return [last]
        theirs = last_step(state, last.partner)
        if theirs is None or theirs.seq != last.seq:
            raise Rejected("stale", "The other sheet has changed since. Hand the item back.")
        return [last, theirs]

    def check_hero(self, state: State, hero: Hero) -> None:
        self.steps(state)

    def run(self, act: Act) -> None:
        steps = self.steps(act)
        for step in steps:
            act.put(HEROES, replace(step.before, owner=find_hero(act, step.before.id).owner))
            for id in step.added:
                act.drop(KILLS, id)
            for kill in step.removed:
                act.put(KILLS, kill)
            act.drop(STEPS, step.id)
        announce(act, msg("{name} takes back: {change}", name=steps[0].before.name, change=steps[0].what))


MODULE = Module("undo", collections=(STEPS.unshown(),), commands=(Undo,))
