"""A hero's life: creation, seats, numbers, death and the end of a game."""

from typing import Annotated

from msgspec import Meta, field

from tablehost.games.heroquest.changes import STEPS, HeroCommand, change, find_hero, require_alive, steps_of
from tablehost.games.heroquest.data import CLASS_TITLES
from tablehost.games.heroquest.model import HEROES, KILLS, Hero, Stat, bounds, class_named, kills_of, new_hero
from tablehost.kit import (
    Act,
    Command,
    Json,
    Message,
    Module,
    Rejected,
    State,
    Viewer,
    msg,
    replace,
)
from tablehost.kit.common.cards import announce
from tablehost.kit.common.roster import member_name
from tablehost.kit.engine.command import Signed

STAT_NAMES = {"attack": "Attack dice", "defense": "Defend dice", "intelligence": "Mind Points"}


class Create(Command, frozen=True):
    command = "hero.create"
    name: str
    hero_class: str = field(name="class")

    def run(self, act: Act) -> Json:
        hero = act.put(HEROES, new_hero(act, self.name, self.hero_class))
        act.log(msg("{name} joins the party", name=hero.name))
        return {"hero": hero.id}


class Edit(HeroCommand, frozen=True):
    """Another class brings its own numbers, and must be able to carry what the hero has."""

    command = "hero.edit"
    name: str | None = None
    hero_class: str | None = field(name="class", default=None)

    def run(self, act: Act) -> None:
        hero = find_hero(act, self.hero)
        if self.name is not None:
            hero = replace(hero, name=act.name(self.name))
        if self.hero_class is not None and class_named(self.hero_class) != hero.hero_class:
            hero = replace(hero, hero_class=class_named(self.hero_class)).refreshed()
            if barred := [gear.title for gear in hero.barred()]:
                raise Rejected(
                    "restricted",
                    msg(
                        "Not for the {hero_class} class: {barred}. Drop that first.",
                        hero_class=CLASS_TITLES[hero.hero_class],
                        barred=tuple(barred),
                    ),
                )
        change(act, hero, "Name or class changed")


class Claim(Command, frozen=True):
    command = "hero.claim"
    hero: str

    def check(self, state: State, who: Viewer) -> None:
        hero = find_hero(state, self.hero)
        if holder := member_name(state, hero.owner):
            raise Rejected(
                "not_allowed", msg("{holder} is already playing {name}.", holder=holder, name=hero.name)
            )

    def run(self, act: Act) -> None:
        act.edit(HEROES, self.hero, owner=act.who.id)


class Release(HeroCommand, frozen=True):
    command = "hero.release"

    def run(self, act: Act) -> None:
        act.edit(HEROES, self.hero, owner=None)


class Remove(HeroCommand, frozen=True):
    command = "hero.remove"

    def run(self, act: Act) -> None:
        announce(act, msg("{name} leaves the party", name=find_hero(act, self.hero).name))
        for kill in kills_of(act, self.hero):
            act.drop(KILLS, kill.id)
        for step in steps_of(act, self.hero):
            act.drop(STEPS, step.id)
        act.drop(HEROES, self.hero)


class Body(HeroCommand, frozen=True):
    """`revive` lets it raise a fallen hero, for a + that corrects a − which is still on its way."""

    command = "hero.body"
    change: Signed
    revive: bool = False

    def check_hero(self, state: State, hero: Hero) -> None:
        if not (self.revive and self.change > 0):
            require_alive(hero)

    def run(self, act: Act) -> None:
        before = find_hero(act, self.hero)
        hero = before.with_body(before.body + self.change)
        change(act, hero, msg("Body Points {before} → {after}", before=before.body, after=hero.body))
        if hero.dead:
            announce(act, msg("{name} has fallen.", name=hero.name))
        elif before.dead:
            _tell_of_return(act, hero)


def _tell_of_return(act: Act, hero: Hero) -> None:
    announce(act, msg("{name} rises again. Body Points: {body}.", name=hero.name, body=hero.body))


class Adjust(HeroCommand, frozen=True):
    """Moves the number that the pass shows. Bonuses stay bonuses."""

    command = "hero.adjust"
    stat: Stat
    change: Signed

    def run(self, act: Act) -> None:
        hero, (low, high) = find_hero(act, self.hero), bounds(self.stat)
        shown = hero.total(self.stat)
        wanted = max(low, min(shown + self.change, high))
        if wanted != shown:
            changed = hero.showing(self.stat, wanted)
            change(
                act,
                changed,
                msg(
                    "{stat} {before} → {after}",
                    stat=Message(STAT_NAMES[self.stat]),
                    before=shown,
                    after=wanted,
                ),
            )


class Revive(HeroCommand, frozen=True):
    command = "hero.revive"
    body: Annotated[int, Meta(ge=1)]

    def check_hero(self, state: State, hero: Hero) -> None:
        if not (hero.dead or hero.reviving):
            raise Rejected("alive", msg("{name} is still alive.", name=hero.name))
        if self.body > hero.start.body:
            raise Rejected("bad_request", msg("Choose from 1 to {body} Body Points.", body=hero.start.body))

    def run(self, act: Act) -> None:
        hero = find_hero(act, self.hero).with_body(self.body)
        change(act, hero, msg("Revived, with Body Points at {body}", body=self.body))
        _tell_of_return(act, hero)


class Shapeshift(HeroCommand, frozen=True):
    command = "hero.shapeshift"

    def check_hero(self, state: State, hero: Hero) -> None:
        if hero.hero_class != "Druide":
            raise Rejected("restricted", "Only the Druid can shapeshift.")
        if not hero.shifted and hero.body < hero.start.body:
            raise Rejected("wounded", "Shapeshifting takes full Body Points.")

    def run(self, act: Act) -> None:
        hero = find_hero(act, self.hero)
        change(act, replace(hero, shifted=not hero.shifted), "Shapeshifting")


class Reset(HeroCommand, frozen=True):
    command = "hero.reset"

    def run(self, act: Act) -> None:
        hero = find_hero(act, self.hero)
        # Its player's own taps arrive in order, so those that follow this one are of the next game.
        game = hero.game + (hero.owner != act.who.id)
        change(act, replace(hero.refreshed(), game=game), "End of game")


class ResetParty(Command, frozen=True):
    command = "party.reset"
    gm_only = True

    def run(self, act: Act) -> None:
        act.log("End of game for the whole party")
        for hero in act.all(HEROES):
            Reset(hero.id).run(act)
        announce(act, "The game is over. All heroes are back at full strength.")


COMMANDS = (Create, Edit, Claim, Release, Remove, Body, Adjust, Revive, Shapeshift, Reset, ResetParty)
MODULE = Module("heroes", commands=COMMANDS)
