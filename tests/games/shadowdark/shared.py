"""Shadowdark's part in the tests that every game gets."""

exports = ("encounter", "party")
leave_out = ("encounter.open",)
"""Hidden combatants take ids from the twins' shared sequence, so the visible ones would get different ids."""


def moves(sim, member, random):
    own = [id for id, one in sim.screens[member].view["creatures"].items() if one["kind"] == "hero"]
    making = [("hero.create", {"level": random.choice([0, 1, 1]), "choose": random.random() < 0.5})]
    if not own:
        return making
    one, other = random.choice(own), random.choice(own)
    return [
        ("check.roll", {"creature": one, "stat": "dex", "dc": 12}),
        ("creature.adjust", {"creatures": [one], "change": random.choice([-9, 3])}),
        ("death.stabilize", {"creature": one, "target": other}),
        ("luck.give", {"creature": one, "to": other}),
        ("gear.change", {"creature": one, "name": "Torch", "by": random.choice([-1, 1])}),
        ("amount.change", {"creature": one, "what": "gp", "by": random.choice([-9, 3])}),
        ("rest.take", {"creature": one}),
        ("light.kindle", {"creature": one}),
        *making,
        ("hero.roll_scores", {}),
        ("hero.choose", {"creature": one}),
        ("amount.change", {"creature": one, "what": "xp", "by": 20}),
        ("hero.level_up", {"creature": one, "class": "starter-wizard"}),
        ("hero.level_down", {"creature": one}),
    ]


def secrets(sim, random):
    sim.do(sim.gm, "creature.spawn", entry="starter-bone-picker", hidden=True)
    sim.do(sim.gm, "party.save", name=f"Party {random.random()}")
