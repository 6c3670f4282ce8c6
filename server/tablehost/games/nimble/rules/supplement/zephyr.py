"""The Zephyr."""

from tablehost.games.nimble.rules.supplement.notation import (
    FREE_DEFEND,
    HALF_SPEED,
    SPEED,
    UNCAPPED,
    Addition,
    action,
    add,
    always,
    amount,
    being,
    bonus,
    by_hand,
    card,
    choice,
    cost,
    counter,
    free,
    gain,
    gives,
    grows,
    having,
    heals,
    lacking,
    moves,
    offer,
    once,
    option,
    own,
    part_of,
    rule,
    says,
    spend,
    sure,
)

_BURST = (spend("bursts"), once("turn", id="burst-turn", label="Burst of Speed this turn"))
_FIRE = "@strength+@wounds"

FEATURES: dict[str, Addition] = {
    "swift-fists": add(always("noRush", only="unarmed")),
    "burst-of-speed": add(
        counter("bursts", "Bursts of Speed", UNCAPPED, ("encounterEnd", "clear"), initial="zero"),
        gain("setCounter", "@dexterity", "bursts", "onInitiativeRolled"),
        choice("Slipstream"),
        *_BURST,
        *FREE_DEFEND,
        card("miss"),
        choice("Whirling Defense"),
        *_BURST,
        *FREE_DEFEND,
        gives("whirling", 1, "armor", 0, "self"),
        gain("endCondition", id="whirling", on="onTurnStart"),
        choice("Keep whirling"),
        offer("onAttacked", "unanswered self:whirling"),
        card("defend", 0),
        choice("Swiftstrike"),
        *_BURST,
        option("actions", -1, "weapon"),
        option("noRush", 1, "weapon"),
        option("targets", 1, "weapon") | having("share-my-pain"),
        option("targets", 1, "weapon") | having("echoed-agony"),
        action("Windstep", actions=0),
        *_BURST,
        moves(SPEED) | lacking("blazing-speed"),
        moves(f"{SPEED}+2") | having("blazing-speed"),
    ),
    "ethereal-projection": add(once("day")),
    "kinetic-momentum": add(gain("counter", "@n", "bursts", "onWound")),
    "unyielding-resolve": add(
        grows({4: 1, 10: 2, 17: 3}),
        rule("resistWounds", first="@scaled"),
        rule("savingThrowRollMode", target="strength", predicate={"self": "dying", "level": {"min": 17}}),
    ),
    "reverberating-strikes": add(
        always("add", "@level", "melee weapon !damage:bludgeoning", damageType="bludgeoning"),
        beside="damageBonus",
    ),
    "infuse-strength": add(
        amount("Hit dice", "@hitdice"),
        cost("hitDice", "@n"),
        distance=1,
        effects=(heals("(@n)d(@hitdie)+@n*@strength"),),
    ),
    "windborne": add(
        gain("counter", 1, "bursts", "onInitiativeRolled"), bonus("maxActions"), bonus("dyingActionLimit", 2)
    ),
    "airshift": add(rule("conditionImmunity", conditions=["grappled"])),
    "blur": add(
        once("encounter"),
        offer("onDefend"),
        moves(HALF_SPEED),
        card("negate"),
        by_hand("Only if the move takes you out of range or behind full cover."),
    ),
    "bodily-discipline": add(says("One condition ends"), by_hand("Take it off yourself."), actions=1),
    "enduring-soul": add(gain("hitDice", "@actions", on="onInitiativeRolled", expires=True)),
    "i-jump-on-his-back": add(
        gives("riding", to="self"),
        always("advantage", 1, "melee self:riding"),
        by_hand("Damage that you avoid goes to your mount."),
    ),
    "kinetic-barrage": add(
        gives("barrage", 0, "damage", "@strength", "self", on="onMiss", adds=True),
        gain("endCondition", id="barrage", on="encounterEnd"),
    ),
    "mighty-soul": add(offer("onFailedSave", repeats=True), cost("wounds"), card("addToSave", "@strength")),
    "quickstrike": add(offer("onInterpose"), free("unarmed")),
    "use-momentum": add(
        offer("onDodged", "melee"),
        says("Swaps places with the attacker, whose blow hits another creature in its reach"),
        by_hand("The GM rolls the attack against the new target."),
    ),
    "vital-rejuvenation": add(
        once("turn"), offer("onHealed", aim="choose"), distance=6, effects=(heals("@strength"),)
    ),
    "windstrider": add(
        says("Willing creatures on the way may come along", on="onAction", only="with:windstep")
    ),
    "exploding-soul": add(
        once("round"),
        cost("wounds"),
        choice(
            "Explode",
            effect="damage",
            formula=_FIRE,
            damageType="fire",
            sure=True,
            ignoreArmor=True,
            reach=2,
            targets=20,
        ),
        offer("onWound", aim="choose"),
        gives("smoldering"),
    ),
    "blazing-speed": add(
        offer("onAction", "with:windstep", "choose"),
        own("multiply", 2, "target:smoldering"),
        targets=20,
        distance=12,
        effects=(sure("@strength+@dexterity", "fire"),),
    ),
    "chain-reaction": add(
        once("turn"), offer("onCrit", aim="choose"), targets=20, distance=12, effects=(sure(_FIRE, "fire"),)
    ),
    "burning-soul": add(always("multiply", 2, "damage:fire")),
    "bring-the-pain": add(
        once("round"),
        offer("onAttacked", "melee !roll:crit"),
        card("crit"),
        choice("Share the pain", effect="damage", formula="ceil(@damage/2)", sure=True, ignoreArmor=True),
        offer("onCritReceived"),
        card("halve"),
        choice(
            "Share it twice over", effect="damage", formula="2*ceil(@damage/2)", sure=True, ignoreArmor=True
        ),
        cost("wounds"),
        offer("onCritReceived"),
        card("halve"),
    ),
    "share-my-pain": part_of("Burst of Speed"),
    "echoed-agony": part_of("Burst of Speed"),
    "pain-sharpens-the-mind": add(
        always("advantage", 1, "attack first self:bloodied"),
        rule("savingThrowRollMode", target="all") | being("bloodied"),
    ),
}
