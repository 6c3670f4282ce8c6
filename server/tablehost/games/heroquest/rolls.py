"""Combat dice and movement, as cards."""

from typing import Annotated, Literal

from msgspec import Meta

from tablehost.games.heroquest.changes import HeroCommand, change, find_hero, require_alive
from tablehost.games.heroquest.data import GEAR
from tablehost.games.heroquest.model import Hero
from tablehost.kit import (
    Act,
    Command,
    Json,
    Module,
    State,
    Viewer,
    joined,
    msg,
    replace,
)
from tablehost.kit.common.cards import Card, post, worded

SYMBOLS = ("skull", "skull", "skull", "white", "white", "black")
"""What a combat die shows, for the faces 1 to 6."""
TITLES = {"attack": "Attack", "defense": "Defense", "movement": "Movement"}
SPENT_BY = {
    "attack": ("attack-potion", "extra-attack-same", "extra-attack-multi"),
    "defense": ("defense-potion",),
    "movement": ("movement-potion",),
}


class HeroCard(Card, frozen=True, kw_only=True, tag="heroquest"):
    hero: str = ""
    hero_name: str
    counts: str = ""
    """The symbol that `total` counts, if these are combat dice."""

    def details(self, state: State, viewer: Viewer) -> Json:
        symbols = {"counts": self.counts, "symbols": [SYMBOLS[die.face - 1] for die in self.dice]}
        return {"hero": self.hero, "creature_name": self.hero_name, **(symbols if self.counts else {})}


def roll_combat(act: Act, card: HeroCard, count: int, counts: str) -> HeroCard:
    dice = tuple(act.dice.die(6) for _ in range(count))
    total = sum(SYMBOLS[die.face - 1] == counts for die in dice)
    act.log(msg("{name}: {title} {total}", name=card.hero_name, title=card.heading, total=total))
    return post(act, replace(card, dice=dice, total=total, counts=counts))


class Roll(HeroCommand, frozen=True):
    """Spends the potions that waited for this roll. A second attack is without the first one's boost."""

    command = "hero.roll"
    kind: Literal["attack", "defense", "movement"] = "attack"

    def check_hero(self, state: State, hero: Hero) -> None:
        require_alive(hero)

    def run(self, act: Act) -> Json:
        hero, title = find_hero(act, self.hero), TITLES[self.kind]
        spent = [GEAR[id] for id in hero.active if GEAR[id].kind in SPENT_BY[self.kind]]
        after = replace(hero, active=tuple(id for id in hero.active if GEAR[id] not in spent))
        potions = joined((gear.title for gear in spent), ", ")
        card = worded(
            act, HeroCard(kind=self.kind, hero=hero.id, hero_name=hero.name), title=title, text=potions
        )
        if self.kind == "movement":
            dice = (act.dice.die(6), act.dice.die(6))
            total = sum(die.face for die in dice) + sum(gear.bonus for gear in spent)
            act.log(msg("{name}: {title} {total}", name=hero.name, title=card.heading, total=total))
            first = post(act, replace(card, dice=dice, total=total))
        else:
            first = roll_combat(
                act, card, hero.total(self.kind), "skull" if self.kind == "attack" else "white"
            )
        for gear in spent:
            if gear.kind.startswith("extra-attack"):
                again = worded(
                    act, card, title="Extra attack", text=joined((gear.title, gear.words["text"]), ": ")
                )
                roll_combat(act, again, after.total("attack"), "skull")
        change(act, after, msg("{potions} spent", potions=potions))
        return {"card": first.id}


class MonsterRoll(Command, frozen=True):
    command = "monster.roll"
    kind: Literal["attack", "defense"] = "attack"
    dice: Annotated[int, Meta(ge=1, le=12)] = 2

    def run(self, act: Act) -> Json:
        card = worded(act, HeroCard(kind=self.kind, hero_name="Monster"), title=TITLES[self.kind])
        return {"card": roll_combat(act, card, self.dice, "skull" if self.kind == "attack" else "black").id}


COMMANDS = (Roll, MonsterRoll)
MODULE = Module("combat dice", commands=COMMANDS, cards=(HeroCard,))
