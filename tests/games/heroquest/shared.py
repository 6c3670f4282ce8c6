"""Moves for the tests that play every game."""

from tablehost.games.heroquest.data import GEAR


def moves(sim, member, random):
    heroes = sorted(sim.screens[member].view["heroes"])
    hero, item = {"hero": random.choice(heroes)}, random.choice(list(GEAR))
    held = [one["id"] for one in sim.screens[member].view["heroes"][hero["hero"]]["items"]] or [item]
    return [
        ("hero.equip", {**hero, "item": item}),
        ("hero.unequip", {**hero, "item": random.choice(held)}),
        ("hero.give", {**hero, "item": random.choice(held), "to": random.choice(heroes)}),
        ("hero.body", {**hero, "change": random.randint(-6, 2)}),
        ("hero.reset", hero),
        ("kill.add", hero),
        ("monster.roll", {"kind": "defense", "dice": 3}),
    ]
