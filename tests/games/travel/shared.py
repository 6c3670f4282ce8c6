"""Travel's part in the tests that every game gets."""

from tablehost.games.travel.seed import BURNED_ROAD, SOUTH_GATE

exports = ("world",)


def moves(sim, member, random):
    place = random.choice([SOUTH_GATE, BURNED_ROAD]).id
    character = random.choice(sorted(sim.view(member)["characters"]))
    return [
        ("travel.report", {}),
        ("travel.start", {"target": place}),
        ("travel.turn_back", {}),
        ("character.move", {"character": character, "place": place}),
    ]


def secrets(sim, random):
    """Any chance up to 0.1 is the same low danger."""
    sim.do(
        sim.gm,
        "road.save",
        origin=SOUTH_GATE.id,
        target=BURNED_ROAD.id,
        seconds=10,
        ambush_chance=random.random() / 10,
    )
