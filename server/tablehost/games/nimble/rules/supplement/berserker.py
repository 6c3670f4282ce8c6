"""The Berserker."""

from tablehost.games.nimble.rules.supplement.notation import (
    SPEED,
    Addition,
    add,
    always,
    being,
    by_hand,
    calls_for,
    card,
    check,
    choice,
    cost,
    counter,
    free,
    gain,
    holding,
    moves,
    offer,
    once,
    option,
    rule,
)

_FREE_RAGE = (gain("toggleOn", id="rage"), gain("poolDice", "1+min(1,floor(@level/5))", "fury"))

FEATURES: dict[str, Addition] = {
    "rage": add(once("turn", id="rage-turn"), beside="toggleEffect dicePool diceConsumer"),
    "enduring-rage": add(
        gain("poolDice", "1+min(1,floor(@level/5))", "fury", "onTurnStart", "self:dying"),
        beside="modifyToggle dyingActionLimit",
    ),
    "deathless-rage": add(
        calls_for("self:dying"),
        cost("wounds"),
        gain("actions"),
        beside="chargePool chargeConsumer",
        effects=(),
    ),
    "into-the-fray": add(
        moves("2*@dexterity"),
        free("melee weapon"),
        by_hand("The free attack needs two foes next to where you land."),
    ),
    "rampage": add(
        once("turn"),
        offer("onHit"),
        gain("setCounter", "@damage", "rampage-roll"),
        counter("rampage-roll", "Last roll", "1000", ("onTurnEnd", "clear"), initial="zero", hidden=True),
        choice("Repeat the last roll") | holding("rampage-roll"),
        option("repeat", "@counter.rampage_roll"),
        gain("setCounter", 0, "rampage-roll"),
    ),
    "unstoppable-force": add(rule("resistWounds", whileDying="1") | being("raging")),
    "whirlwind": add(free("melee weapon"), always("targets", 20, "via:whirlwind"), effects=()),
    "youre-next": add(
        calls_for("self:raging"),
        check("might", 0),
        by_hand("The GM compares it with the foe's HP. If it is as high, the foe runs."),
        effects=(),
    ),
    "mountainous-tenacity": add(
        offer("fieldRest", "self:wounded", "self", repeats=True),
        cost("hp", 10),
        gain("wounds", -1),
        by_hand("Once for every 10 HP that the hit dice gave back."),
    ),
    "unbreakable": add(
        offer("onWound", "self:raging", "self"),
        gain("wounds", -1),
        by_hand("It is for the last Wound. To shake off a condition, take that off and the Wound back on."),
        beside="chargePool chargeConsumer",
        effects=(),
    ),
    "titans-fury": add(
        *(one | {"trigger": "onMiss"} for one in _FREE_RAGE),
        _FREE_RAGE[1] | {"trigger": "onCritReceived"},
        beside="modifyToggle",
    ),
    "blood-frenzy": add(
        offer("onCrit", "self:raging", "self"),
        offer("onKill", "self:raging", "self"),
        gain("maxPoolDice", 1, "fury"),
        beside="chargePool chargeConsumer",
        drops="diceConsumer",
    ),
    "savage-awareness": add(
        rule("conditionImmunity", conditions=["blinded"]) | being("raging"), beside="skillRollMode"
    ),
    "unstoppable-brutality": add(
        offer("onAttack", "self:raging"),
        offer("onFailedSave", "self:raging"),
        cost("wounds"),
        card("reroll"),
        effects=(),
    ),
    "opportunistic-frenzy": add(
        always("advantage", 1, "opportunity self:raging"),
        choice("Strike as it nears", actions=1, reaction=True),
        offer("onFoeNears", "self:raging", within=1),
        free("melee weapon"),
    ),
    "onslaught": add(once("round"), calls_for("self:raging"), moves(SPEED), beside="speedBonus"),
}
