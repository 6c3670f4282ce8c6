"""Any game's part in the tests that every game gets."""


def moves(sim, member, random):
    seen = [one for one in sim.screens[member].view["creatures"].values() if one["kind"] == "hero"]
    if not seen:
        return []
    one = random.choice(seen)
    counters = [counter["name"] for counter in one["counters"]] or ["Luck"]
    return [
        ("counter.adjust", {"creature": one["id"], "counter": random.choice(counters), "change": -1}),
        ("creature.adjust", {"creatures": [one["id"]], "change": random.choice([-9, 3])}),
        ("creature.edit", {"creature": one["id"], "set": {"counters": [{"name": "Luck", "max": 2}]}}),
        ("initiative.roll", {"creature": one["id"]}),
    ]


def secrets(sim, random):
    sheet = {
        "name": f"Lurker {random.random()}",
        "max_hp": random.randint(1, 99),
        "notes": str(random.random()),
    }
    entry = sim.do(sim.gm, "monster.save", set=sheet)["entry"]
    sim.do(sim.gm, "creature.spawn", entry=entry, hidden=True)
    for one in sim.view(sim.gm)["creatures"].values():
        if one["kind"] != "hero":
            counters = [{"name": "Heat", "value": random.randint(0, 99)}]
            sim.do(
                sim.gm,
                "creature.edit",
                creature=one["id"],
                set={"counters": counters, "notes": sheet["notes"]},
            )
