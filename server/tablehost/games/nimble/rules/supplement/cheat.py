"""The Cheat."""

from tablehost.games.nimble.rules.supplement.notation import (
    HALF_SPEED,
    MAX_HP,
    SPEED,
    Addition,
    action,
    add,
    always,
    amount,
    bonus,
    by_hand,
    card,
    check,
    counter,
    free,
    gain,
    gives,
    grows,
    having,
    inflicts,
    moves,
    offer,
    once,
    option,
    part_of,
    replaces,
    rule,
    save,
    says,
    state,
    sure,
)

_SNEAKED = "roll:sneak-attack"
_TWIST = (offer("onCrit", _SNEAKED), card("maximizeDie", identifier="Sneak Attack"))

FEATURES: dict[str, Addition] = {
    "sneak-attack": add(
        once("turn"),
        grows({1: "1d6", 3: "1d8", 7: "2d8", 9: "2d10", 11: "2d12", 15: "2d20", 17: "3d20"}),
        offer("onCrit"),
        card("add", "@scaled"),
    ),
    "vicious-opportunist": add(
        once("turn"),
        offer("onHit", "melee !roll:crit target:distracted|target:exploited"),
        offer("onHit", "melee weapon !roll:crit damage:piercing|damage:slashing")
        | having("supreme-execution"),
        card("crit"),
    ),
    "supreme-execution": part_of("Vicious Opportunist"),
    "cheat": add(
        bonus("minimumInitiative", 10),
        action("Move or hide for free", actions=0),
        once("round"),
        moves(SPEED),
        action("Fix a skill check", actions=0),
        once("day"),
        says("The check comes to {value}", "10+@intelligence"),
        action("Cheat at a game", actions=0),
        check(),
    ),
    "quick-read": add(
        once("encounter"),
        option("advantage", 1, "with:assess"),
        action("Examine with advantage", actions=0),
        once("day"),
        check("examination"),
    ),
    "twist-the-blade-1": add(*_TWIST),
    "twist-the-blade-2": add(once("turn"), *_TWIST),
    "thats-not-what-happened": add(
        once("safeRest"), offer("onAttacked", "target:distracted"), card("miss"), actions=1
    ),
    "creative-accounting": add(
        once("round"),
        amount("Actions", "@intelligence"),
        gain("actions", "@n"),
        gain("nextActions", "-@n"),
        by_hand("Not in two turns running."),
    ),
    "exploit-weakness": add(
        check("intelligence", 0),
        gives("exploited", 10),
        by_hand("The foe rolls INT too. If it wins, take Exploited off it."),
    ),
    "feinting-attack": add(
        counter(
            "misses",
            "Misses",
            "9",
            ("onRoundEnd", "clear"),
            ("encounterEnd", "clear"),
            initial="zero",
            hidden=True,
        ),
        gain("counter", 1, "misses", "onMiss"),
        offer("onMiss", "self:misseschargepool>=2"),
        card("crit"),
    ),
    "howd-you-get-here": add(
        moves(4), free("melee weapon"), moves(4, on="onCrit", only="via:howd-you-get-here")
    ),
    "im-outta-here": add(
        offer("onAllyCritReceived", aim="self", within=4),
        gives("invisible", 1, to="self"),
        moves(HALF_SPEED),
        effects=(),
    ),
    "misdirection": add(offer("onDefend"), card("halveInstead"), beside="armorClass"),
    "steal-tempo": add(
        counter(
            "crits",
            "Crits",
            "9",
            ("onTurnStart", "clear"),
            ("onTurnEnd", "clear"),
            initial="zero",
            hidden=True,
        ),
        gain("counter", 1, "crits", "onCrit"),
        once("turn"),
        offer("onCrit", "self:critschargepool>=2"),
        gain("actions"),
        gain("actions", -1, to="targets"),
    ),
    "sunder-armor-medium": add(
        offer("onCrit", "foe:medium-armor"),
        offer("onCrit", "foe:heavy-armor") | having("sunder-armor-heavy"),
        gives("sundered", 1, "sundered"),
    ),
    "sunder-armor-heavy": add(rule("requires", feature="Sunder Armor (Medium)")),
    "trickshot": add(
        offer("onHit", "with:dagger", "choose"), effects=(sure("ceil(@damage/2)", "piercing"),), distance=2
    ),
    "low-blow": add(
        offer("onCrit", _SNEAKED),
        actions=2,
        effects=(
            save("strength", "10+@intelligence"),
            inflicts("incapacitated", 1, branch="failed"),
            inflicts("taunted"),
        ),
    ),
    "sweet-talk": add(
        check("influence"), by_hand("With someone newly met. Later checks with them have disadvantage.")
    ),
    "pocket-sand": add(
        once("encounter", 2), beside="modifyIncomingAttack", effects=(inflicts("blinded", 1),)
    ),
    "escape-plan": add(
        once("safeRest"),
        offer("onAttacked", "lethal", "self"),
        card("negate"),
        gives("invisible", 10, to="self"),
        gain("endCondition", id="invisible", on="onAttack"),
        effects=(),
    ),
    "heads-i-win-tails-you-lose": add(
        once("encounter"),
        state("rigged", 1),
        gain("tempHp", "@level"),
        always("cannotMiss", only="attack self:rigged"),
        always("critRange", only="attack self:rigged"),
    ),
    "amidst-all-this-commotion": add(
        offer("onKill", _SNEAKED, "self"),
        gives("invisible", 2, to="self"),
        gain("endCondition", id="invisible", on="onAttack"),
        state("vanished", 2),
        *(
            gain("endCondition", id=id, on="onTurnStart", only="self:vanished")
            for id in ("invisible", "vanished")
        ),
        effects=(),
    ),
    "cunning-strike": add(
        once("encounter", 2),
        offer("onCrit", _SNEAKED),
        gain("counter", 1, "cunning-strike", "onTargetSaves", "with:cunning-strike"),
        by_hand("On a failed save, maximize the Sneak Attack dice on their card."),
        effects=(save("strength", "10+@intelligence"),),
    ),
    "professional-skulker": add(
        rule("skillRollMode", skills=["stealth"], value=1),
        *replaces("Leave No Trace"),
        beside="grantMovement",
    ),
    "kill": add(always("slay", MAX_HP, "attack roll:crit")),
}
