"""Skirmish's part in the tests that every game shares. Its board has no secrets."""


def moves(sim, member, random):
    team, seat = random.choice(["alpha", "bravo"]), random.choice([member, sim.gm, "computer"])
    return [
        ("match.seat", {"team": team, "member": seat}),
        ("match.start", {"scenario": random.choice(list(sim.game.builtin)), "seats": {team: seat}}),
        ("scenario.duplicate", {"scenario": "crossroads"}),
    ]
