"""A random player of any game: it clicks what its view offers, and uses the commands that games share."""

from collections import defaultdict
from collections.abc import Iterator
from random import Random

from tablehost_protocol import Json, View

Move = tuple[str, Json]


def offers_in(value: object) -> Iterator[Json]:
    if isinstance(value, dict) and {"label", "name", "args"} <= value.keys():
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from offers_in(item)


def offered(view: View) -> list[Move]:
    return [(offer["name"], offer["args"]) for offer in offers_in(view)]


def improvised(random: Random, view: View, member: str) -> list[Move]:
    """Public moves that a page builds from a form, not from an offer. The server may refuse them."""
    moves: list[Move] = [("chat.say", {"text": "Onward"}), ("dice.roll", {"formula": "2d6+1"})]
    creatures = list(view.get("creatures", {}).values())
    is_gm = view["members"].get(member, {}).get("role") == "gm"
    for creature in creatures:
        if creature.get("actions") and (is_gm or creature.get("owner") == member):
            action, target = random.choice(creature["actions"])["id"], random.choice(creatures)["id"]
            moves.append(("action.use", {"creature": creature["id"], "action": action, "targets": [target]}))
    return moves


def rearranging(random: Random, view: View, member: str) -> list[Move]:
    """Moving tokens, painting fog and editing the turn order, in a game that has the kit's."""
    table, creatures = view["table"], view.get("creatures", {})
    is_gm = view["members"].get(member, {}).get("role") == "gm"
    moves: list[Move] = []
    if scene := view.get("scenes", {}).get(table.get("stage", {}).get("scene", "")):
        x, y = random.randrange(scene["cols"]), random.randrange(scene["rows"])
        tokens = [
            id
            for id, token in view["tokens"].items()
            if is_gm or creatures.get(token["creature"], {}).get("owner") == member
        ]
        if tokens:
            moves.append(("token.move", {"moves": [{"token": random.choice(tokens), "to": [x, y]}]}))
        if is_gm:
            cells = [[x + dx, y + dy] for dx in range(3) for dy in range(3)]
            moves.append(
                ("fog.paint", {"scene": scene["id"], "cover": random.random() < 0.6, "cells": cells})
            )
    if is_gm and creatures and table.get("combat", {}).get("round"):
        one, other = random.choices(list(creatures), k=2)
        moves += [
            ("combat.move", {"creature": one, "to": random.randrange(len(creatures))}),
            ("combat.group", {"creatures": [one, other]}),
            ("combat.add", {"creatures": [one]}),
            ("combat.remove", {"creatures": [one]}),
        ]
    return moves


def pick(random: Random, moves: list[Move]) -> Move:
    """Each command is as likely as the next, so that two hundred Undo buttons do not crowd out the rest."""
    by_name: dict[str, list[Move]] = defaultdict(list)
    for move in moves:
        by_name[move[0]].append(move)
    names = sorted(by_name)
    # A fight that ends as readily as it moves on would never reach its second round.
    (name,) = random.choices(names, [0.1 if name == "combat.end" else 1 for name in names])
    return random.choice(by_name[name])
