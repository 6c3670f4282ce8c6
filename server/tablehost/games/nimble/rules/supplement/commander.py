"""The Commander."""

from tablehost.games.nimble.rules.supplement.notation import (
    ARMOR,
    SAVED_FROM_FALLING,
    SPEED,
    Addition,
    add,
    always,
    amount,
    being,
    by_hand,
    card,
    cost,
    free,
    gain,
    gives,
    having,
    inflicts,
    level,
    offer,
    once,
    option,
    part_of,
    passive,
    replaces,
    rule,
    save,
    says,
    spend,
    sure,
    teaches,
)

_DIE = "1d(@die.combat_dice)"
_TACTIC = spend("combat-dice")
_TOGETHER = "via:coordinated-strike"
_SCHOOLS = "fire ice lightning necrotic radiant wind"
_COUNTED = "chargePool chargeConsumer"

FEATURES: dict[str, Addition] = {
    "commanding-presence": add(
        _TACTIC,
        over="10+@strength",
        effects=(save("will", "10+@strength"), inflicts("commanded", 1, branch="failed")),
    ),
    "heavy-strike": passive(
        _TACTIC,
        offer("onHit", "weapon"),
        card("add", _DIE),
        says("Pushes a Medium foe {value} spaces, a Small one double, a Large one half", "@strength"),
    ),
    "inerrant-strike": passive(
        _TACTIC, offer("onMiss"), card("reroll"), card("raisePrimary"), card("add", _DIE)
    ),
    "lunging-strike": passive(
        _TACTIC,
        option("add", f"2*{_DIE}", "melee weapon", group="tactic"),
        option("range", 1, "melee weapon"),
    ),
    "sweeping-strike": passive(
        _TACTIC,
        option("targets", 20, "melee weapon", group="tactic"),
        option("actions", 1, "melee weapon"),
        option("cannotMiss", 1, "melee weapon"),
    ),
    "1-max-combat-die": part_of("Fit for Any Battlefield"),
    "combat-tactics": part_of("Fit for Any Battlefield"),
    "unparalleled-tactics": part_of("Coordinated Strike"),
    "captain-of-legions": part_of("Coordinated Strike"),
    "fit-for-any-battlefield": add(beside="chargePool modifyPool", drops="grantItem"),
    "master-commander": add(always("noDisadvantage", only=_TOGETHER), beside="modifyPool"),
    "coordinated-strike": add(
        beside=f"{_COUNTED} grantActivation actionDelta",
        amends={"grantActivation": {"userToo": True}},
        effects=(),
        distance=6,
    ),
    "face-me": add(offer("onAllyCritReceived", within=12)),
    "hold-the-line": add(
        offer("onAllyDying", aim="ally"),
        gain("setHp", "3*@level", to="targets"),
        gain("tempHp", "3*@level", to="targets") | having("crystalline-armor"),
        beside=_COUNTED,
        effects=(),
    ),
    "i-can-do-this-all-day": add(
        offer("onActorDying", aim="self"),
        amount("Hit dice", "@hitdice"),
        cost("hitDice", "@n"),
        gain("setHp", "(@n)d(@hitdie)"),
        SAVED_FROM_FALLING,
        beside=_COUNTED,
        effects=(),
    ),
    "move-it-move-it": add(
        once("encounter"),
        offer("onInitiativeRolled", aim="choose"),
        gives("hurried", 1, "speed", 3),
        gives("hurried", 1, "speed", 3, "self"),
        gives("airborne", 1, "fly", f"{SPEED}+3") | having("borne-upon-the-wind"),
        gives("airborne", 1, "fly", f"{SPEED}+3", "self") | having("borne-upon-the-wind"),
        by_hand("You both may roll initiative again, with advantage."),
        effects=(),
    ),
    "reposition": add(
        says("One ally moves its speed, or two move half of it"),
        says("You may swap places with one of them") | having("flashstep"),
    ),
    "bludgeoning": add(always("ignoreHeavyArmor", only="weapon damage:bludgeoning roll:primary>=7")),
    "piercing": add(always("ignoreMediumArmor", only="weapon damage:piercing")),
    "slashing": add(always("cannotMiss", only="weapon damage:slashing foe:unarmored roll:miss")),
    "shield-expert": add(
        rule("modifyReaction", moreUses=1) | being("shield"),
        once("round"),
        offer("onDodged", "self:shield roll:hit"),
        free("melee weapon"),
        always("advantage", -1, "via:shield-expert"),
    ),
    "juggernaut": passive(always("add", ARMOR, _TOGETHER), always("raisePrimary", 1, _TOGETHER), over=ARMOR),
    "taunting-strike": add(offer("onHit"), gives("taunted", 1), beside=_COUNTED, effects=()),
    "shield-wall": add(
        offer("onAllyDefends", "self:shield", "ally", 2),
        says("The ally adds this shield's Armor"),
        by_hand("Take the shield's Armor off the damage."),
    ),
    "advance": add(
        once("round"),
        option("advantage", 1, "melee"),
        says(
            "You and allies within 12 may first move half your speed",
            on="onAction",
            only="with:coordinated-strike",
        ),
    ),
    "experienced-commander": add(always("targets", 1, "with:coordinated-strike"), beside="modifyPool"),
    "as-one": add(
        always("advantage", 1, _TOGETHER),
        gives("in-step", 1, "advantage", on="onAction", only="with:coordinated-strike"),
    ),
    "arcane-command": add(
        rule("combatMana", formula="@intelligence"),
        by_hand("In place of a Combat Tactic or Weapon Mastery, add an order or a spell."),
    ),
    "borne-upon-the-wind": passive(
        says("You both may move at no cost", on="onAction", only="with:move-it-move-it")
    ),
    "crystalline-armor": passive(
        says("Foes who chip these temporary HP in melee are Slowed", on="onAction", only="with:hold-the-line")
    ),
    "flashstep": part_of("Reposition"),
    "glimmering-decree": add(
        offer("onAllyCritReceived", within=12) | having("face-me"),
        says("The foe is pulled up to 4 spaces closer"),
        *replaces("Face Me!"),
        reaction=True,
        distance=12,
        effects=(sure("(max(@strength,1))d8", "radiant", ignore_armor=True), inflicts("taunted")),
    ),
    "rising-phoenix": passive(
        offer("onAction", "with:i-can-do-this-all-day", "choose"),
        distance=2,
        targets=20,
        effects=(sure("@hp", "fire"), inflicts("smoldering")),
    ),
    "withering-strike": passive(
        always("add", "max(@die.combat_dice,6)", _TOGETHER, damageType="necrotic"),
        gives("undead", 1, on="onHit", only=_TOGETHER),
    ),
    "deep-knowledge": add(
        *(
            one | level(at)
            for tier, at in enumerate((3, 7, 11, 15), 1)
            for one in (teaches(_SCHOOLS, *range(tier + 1)), teaches(_SCHOOLS, utility=True))
        )
    ),
    "firebrand": add(
        once("encounter"),
        offer("onInitiativeRolled", aim="self"),
        gives("enchanted", 10, "damage", "@key", "self"),
        gives("smoldering", on="onCrit", only="self:enchanted"),
        by_hand("More mana adds KEY damage each."),
    ),
}
