"""The Mage."""

from tablehost.games.nimble.rules.supplement.notation import (
    Addition,
    action,
    add,
    amount,
    by_hand,
    card,
    check,
    choice,
    cost,
    first,
    gain,
    grows,
    inflicts,
    offer,
    once,
    option,
    save,
    says,
)

_CHAOS = gain("tableRoll", id="Chaos Table")
_CONTROL = says("Demand Control: take an option of the Control Table that is still unused")
_ELEMENTS = {
    "fire": "fire",
    "ice": "cold",
    "lightning": "lightning",
    "necrotic": "necrotic",
    "radiant": "radiant",
}

FEATURES: dict[str, Addition] = {
    "talented-researcher": add(
        action("Research Arcana", actions=0),
        check("arcana"),
        action("Research Lore", actions=0),
        check("lore"),
    ),
    "elemental-surge": add(
        grows({5: "@will", 10: "@will+1d4", 17: "@will+2d4"}),
        gain("mana", "@scaled", on="onInitiativeRolled", expires=True),
    ),
    "archmage": add(once("encounter"), first("actions", -1, "tiered"), first("mana", -5, "tiered")),
    "dimensional-compression": add(
        amount("Mana", "@toptier"), cost("mana", "@n"), option("range", "4*@n", "spell")
    ),
    "echo-casting": add(option("targets", 1, "tiered single"), cost("mana", "max(@mana,1)")),
    "elemental-destruction": add(
        offer("onHit", "spell"), amount("Mana", "@will"), cost("mana", "@n"), card("rerollDie", "@n")
    ),
    "elemental-transmutation": add(
        *(
            one
            for name, kind in _ELEMENTS.items()
            for one in (
                choice(f"Transmute to {name}"),
                cost("mana"),
                option("damageType", 1, f"spell attack !damage:{kind}", damageType=kind, group="element"),
            )
        )
    ),
    "extra-dimensional-vision": add(
        cost("mana", 2), option("add", 0, "spell"), says("It needs no line of sight")
    ),
    "methodical-spellweaver": add(
        option("actions", 1, "mana>=2"), option("mana", "-min(2,@mana-1)", "mana>=2")
    ),
    "precise-casting": add(
        amount("Creatures", "@toptier"),
        cost("mana", "@n"),
        option("add", 0, "spell !single"),
        says("Spares {value} of those in its way", "@n"),
    ),
    "stretch-time": add(cost("mana", 2), option("actions", "-min(1,@actions-1)", "tiered")),
    "force-of-chaos": add(option("mana", -1, "tiered"), _CHAOS, _CHAOS | {"trigger": "onCrit"}),
    "chaos-lash": add(
        once("encounter"),
        offer("onFoeNears", within=0),
        says("The foe is pushed back 2 spaces"),
        _CHAOS,
        actions=1,
        reaction=True,
        effects=(save("will"), inflicts("prone", branch="failed")),
    ),
    "thrive-in-chaos": add(
        _CHAOS,
        says("Both results happen"),
        action("Choose your chaos", actions=0),
        once("safeRest"),
        _CHAOS,
        says("Keep one of the two results"),
    ),
    "master-of-chaos": add(_CHAOS, says("Keep the higher of the two results")),
    "deny-fate": add(
        _CONTROL | {"trigger": "onMiss", "only": ["spell"]}, _CONTROL | {"trigger": "onTargetSaves"}
    ),
    "force-of-will": add(once("round"), _CONTROL),
    "nullify": add(once("encounter"), option("noDisadvantage", 1, ""), _CONTROL),
    "steel-will": add(
        once("safeRest"),
        offer("onFailedSave"),
        card("passSave"),
        by_hand("A 1 on an Elemental Surge die may be rolled again."),
    ),
    "supreme-control": add(_CONTROL, says("The option may happen twice"), actions=1, reaction=True),
}
