"""The spells."""

from tablehost.games.nimble.rules.supplement.notation import (
    ARMOR,
    FREE_DEFEND,
    SPEED,
    UNCAPPED,
    Addition,
    action,
    add,
    always,
    being,
    by_hand,
    calls_for,
    card,
    choice,
    cost,
    counter,
    free,
    gain,
    gives,
    grows,
    having,
    hit,
    holding,
    offer,
    once,
    option,
    own,
    per_mana,
    rule,
    says,
    spend,
    state,
    strike,
    sure,
    text,
)

_FIFTHS = "floor(@level/5)"
_SPIRIT = "1d(max(@counter.spirit_die,6))+@will"
_GONE = ("safeRest", "clear")
_ENCHANTED = "@key*(1+@extra)"
_STORY = (
    "fire-step firebrand kindle chillcraft ice-disk wintry-scrying spark-buddy spark-step tempests-command "
    "false-face gravecraft thought-leech beautify bond-of-peace light feather-fall helpful-gust wind-whisper "
    "sparkfetch speak-with-dead radiant-bond revive redeem"
)
_BARRIER = (
    choice(
        "Flames strike back",
        effect="damage",
        formula="@counter.flames",
        damageType="fire",
        sure=True,
        ignoreArmor=True,
    ),
    offer("onAttacked", "melee self:aflame"),
    gives("smoldering"),
)
_FLAMES = (
    counter("flames", "Flames", "1000", initial="zero", hidden=True),
    state("aflame", 1),
)

_THAWS = ("onTurnStart", "encounterEnd", "safeRest")

SPELLS: dict[str, Addition] = {
    **dict.fromkeys(_STORY.split(), text("story: its button spends the mana and posts its text")),
    "hearts-fire": add(
        gain("actions", to="targets"),
        own("range", _FIFTHS),
        by_hand("Out of turn it costs 1 mana."),
        distance=4,
    ),
    "ignite": add(
        calls_for("target:smoldering"),
        gain("endCondition", id="smoldering", on="onAction", only="with:ignite roll:hit", to="targets"),
    ),
    "enchant-weapon": add(
        gives("enchanted", 10, "damage", _ENCHANTED),
        by_hand("The weapon's crits leave the foe Smoldering."),
        upcast=per_mana("+KEY damage"),
    ),
    "flame-barrier": add(
        *FREE_DEFEND,
        *_FLAMES,
        gain("setCounter", _ENCHANTED, "flames"),
        gain("endCondition", id="aflame", on="onTurnStart"),
        *_BARRIER,
        upcast=per_mana("+KEY damage"),
    ),
    "pyroclasm": add(by_hand("Smoldering creatures fail the save.")),
    "fiery-embrace": add(
        gives("enchanted", 10, "damage", "@key"),
        gives("smoldering", to="foes", within="8"),
        by_hand("Foes in reach lose their resistances, and only resist what they were immune to."),
    ),
    "living-inferno": add(
        *_FLAMES,
        gain("setCounter", "@key*(5+@extra)", "flames"),
        state("inferno", 2),
        gain("setCounter", "@extra", "inferno"),
        counter("inferno", "Inferno", "20", initial="zero", hidden=True),
        choice("Erupt"),
        offer("onTurnEnd", "self:inferno", "self"),
        free("with:pyroclasm"),
        always("mana", -20, "via:erupt"),
        always("castHigher", "@counter.inferno", "via:erupt"),
        upcast=per_mana("Flame Barrier and Pyroclasm rise a tier"),
    ),
    "dragonform": add(
        rule(
            "shapeshift",
            identifier="dragon",
            label="Dragonform",
            size="huge",
            tempHp="10*@level",
            turnOff=["onTempHpLost"],
        ),
        gain("actions", 3),
        rule("grantMovement", speed="12") | being("dragon"),
        rule("armorClass", formula="@level", mode="override") | being("dragon"),
        by_hand("When the form ends, you drop to 0 HP."),
        strike("Tooth and Claw", "1d20+@level", "slashing", reach=2, ignoreArmor=True) | being("dragon"),
        gives("smoldering"),
        strike(
            "Immolating Breath",
            "(@key)d20",
            "fire",
            actions=2,
            reach=8,
            targets=20,
            save="dexterity",
            saveDc="20",
        )
        | being("dragon"),
    ),
    "ice-lance": add(
        option("damageType", 1, "with:ice-lance", damageType="piercing", label="Deal piercing damage")
    ),
    "frost-shield": add(
        *FREE_DEFEND,
        gain("tempHp", "2*@key*(1+@extra)"),
        state("frosted", 1),
        *(gain("setTempHp", 0, on=end, only="self:frosted") for end in _THAWS),
        *(gain("endCondition", id="frosted", on=end) for end in _THAWS),
        over="2*@key",
        effects=(),
        upcast=per_mana("+2 × KEY temporary HP"),
    ),
    "shatter": add(
        own("raiseDie", "@extra"),
        own("crit", 1, "target:hampered roll:max"),
        own("add", "5*@extra", "roll:crit"),
        upcast=per_mana("+1 on a die, and +5 damage on a crit"),
    ),
    "cryosleep": add(upcast=per_mana(by_hand="one more turn asleep")),
    "rimeblades": add(upcast=per_mana(by_hand="one more space")),
    "arctic-blast": add(by_hand("A Hampered creature that fails is Incapacitated for a turn instead.")),
    "arctic-annihilation": add(once("safeRest"), by_hand("It comes back only after a week's rest.")),
    "overload": add(calls_for("self:charged"), gain("endCondition", id="charged"), targets=20),
    "zap": add(gives("charged", to="self", on="onMiss", only="with:zap")),
    "arc-lightning": add(gives("charged", to="self", on="onMiss", only="with:arc-lightning")),
    "alacrity": add(
        *FREE_DEFEND,
        gives("charged", to="self"),
        says("Then teleports up to {value} spaces", "4+4*@extra"),
        effects=(),
        reaction=True,
    ),
    "stormlash": add(by_hand("Incapacitated is only for those who fail by 5 or more.")),
    "electrickery": add(
        offer("onAllyAttacked", aim="choose"),
        own("actions", -2, "self:charged"),
        gain("endCondition", id="charged"),
        by_hand("One who fails swaps places with the ally, and takes the attack."),
    ),
    "electrocharge": add(
        gives("electrocharged", 10, "armor", 5),
        gives("electrocharged", 10, "actions"),
        gives("electrocharged", 10, "speed", 6),
        by_hand("It has advantage on DEX saves."),
    ),
    "seething-storm": add(
        once("safeRest"),
        gives("stormcloud", 10, "evasive", to="self"),
        gives("stormcloud", 10, "fly", SPEED, "self"),
        by_hand("Each round it takes 3 actions, and gains 2 reach and 2 bolts."),
        strike("Storm bolts", "1d88", "lightning", actions=0, sure=True, reach=4, targets=4)
        | being("stormcloud"),
        offer("onTurnEnd", aim="choose"),
    ),
    "entice": add(
        grows({1: "1d4", 5: "1d6", 10: "1d8", 15: "1d10", 20: "1d12"}),
        says("The target comes 2 spaces closer", on="onHit", only="with:entice"),
        over="1d4",
        effects=(hit("@scaled", "necrotic", ignore_armor=True),),
    ),
    "shadow-blast": add(once("round")),
    "summon-shadow": add(beside="summon", amends={"summon": {"leaves": True}}),
    "withering-touch": add(gives("undead", 1)),
    "shadow-trap": add(
        state("trap-set", 10),
        strike("Spring the trap", "3d12", "necrotic", actions=0, sure=True) | being("trap-set"),
        offer("onFoeNears", within=0),
        gain("endCondition", id="trap-set"),
        by_hand("A Small or Tiny foe is also Restrained."),
        upcast=per_mana(by_hand="it holds one size larger, and deals 1d12 more on escape"),
    ),
    "dread-visage": add(
        *FREE_DEFEND[:1],
        card("defend", "2*@extra"),
        own("mana", -2, "self:dying"),
        counter("dread", "Dread", "100", initial="zero", hidden=True),
        gain("setCounter", "2*@extra", "dread"),
        state("dreadful", 1),
        gain("endCondition", id="dreadful", on="onTurnStart"),
        choice(
            "Dread strikes back",
            effect="damage",
            formula="1d12+@counter.dread",
            damageType="necrotic",
            sure=True,
        ),
        offer("onAttacked", "melee self:dreadful"),
        gives("frightened", 1),
        over="1d12",
        effects=(),
        upcast=per_mana("+2 damage and +2 Armor"),
    ),
    "vampiric-greed": add(
        cost("wounds"),
        gain("wounds", on="onTargetSaves", only="with:vampiric-greed"),
        by_hand("Each further creature that saves gives one more Wound."),
        choice("Drink the damage"),
        offer("onHit", "with:vampiric-greed", "self"),
        gain("hp", "@damage"),
        targets=8,
    ),
    "greater-shadow": add(
        rule(
            "summon",
            name="Greater Shadow",
            max="1",
            dice="5+@extra",
            dieSize="d12",
            size="large",
            leaves=True,
        ),
        choice("Burst into shadows"),
        offer("onMinionDies", "foe:large", "self"),
        rule("summon", name="Shadow Minion", count="5", max="20", dieSize="d12", leaves=True),
        drops="summon",
        upcast=per_mana("+1d12 damage", "one more minion when it bursts"),
    ),
    "gangrenous-burst": add(
        by_hand("Only the damaged are hit, and the Bloodied save with disadvantage."), targets=20
    ),
    "unspeakable-word": add(
        by_hand("The Bloodied and Frightened save with disadvantage. On a pass you both take half.")
    ),
    "creeping-death": add(
        choice("Creep on", effect="damage", formula="@damage", damageType="necrotic", sure=True, reach=8),
        offer("onKill", "with:creeping-death|with:creep-on", "choose"),
    ),
    "rebuke": add(own("multiply", 2, "foe:undead|foe:frightened")),
    "true-strike": add(gives("true-strike", 1, "advantage"), own("range", _FIFTHS), distance=2),
    "heal": add(says("May also end one harmful condition, or heal a Wound", only="mana>=5")),
    "lifebinding-spirit": add(
        counter("spirit-heals", "Spirit's heals", UNCAPPED, _GONE, initial="zero"),
        counter("spirit-die", "Spirit's die", "20", _GONE, initial="zero", hidden=True),
        gain("setCounter", "@mana", "spirit-heals"),
        gain("setCounter", "min(12,4+2*@mana)", "spirit-die"),
        gain("setCounter", 20, "spirit-die", only="mana>=4") | having("empowered-companion"),
        strike("Spirit: strike", _SPIRIT, "radiant", reach=4, ignoreArmor=True) | holding("spirit-heals"),
        action("Spirit: heal", effect="healing", formula=_SPIRIT, reach=4) | holding("spirit-heals"),
        spend("spirit-heals"),
        upcast=per_mana("a larger die, up to d12, and one more heal"),
    ),
    "warding-bond": add(gives("warded", 10, "halved"), by_hand("The other half of the damage is yours.")),
    "shield-of-justice": add(
        *FREE_DEFEND[:1],
        card("defend", "5*@extra"),
        effects=(sure(f"min(@damage,{ARMOR}+5*@extra)", "radiant", ignore_armor=True),),
        upcast=per_mana("+5 Armor"),
    ),
    "condemn": add(
        gives("condemned", 0, "exposed", "1+@extra"),
        own("ignoreArmor"),
        by_hand("Only against a foe that has just dealt a crit. No resistance counts."),
        actions=2,
    ),
    "vengeance": add(
        own("advantage", "@extra"),
        by_hand("Only against a foe that has just felled an ally, or struck a Dying one."),
    ),
    "sacrifice": add(
        gain("setHp", 0), by_hand("Share the healing among the targets. You stay at 0 HP until a Safe Rest.")
    ),
    "breath-of-life": add(calls_for("target:dying"), own("range", f"2*{_FIFTHS}")),
    "razor-wind": add(own("vicious")),
    "blustery-gale": add(
        says("Moves a Medium target {value} spaces, a smaller one double, a Large one half", "2+@extra"),
        option("advantage", 1, "with:blustery-gale", label="The target flies, or is Small or Tiny"),
        upcast=per_mana("+1 space of movement"),
    ),
    "barrier-of-wind": add(
        offer("onAttacked", "unanswered !melee|ranged"),
        card("defend", "3*@extra"),
        gives("wind-barrier", 1, "evasiveAtRange", to="self"),
        gain("endCondition", id="wind-barrier", on="onTurnStart"),
        by_hand("This attack has disadvantage too."),
        upcast=per_mana("+3 Armor"),
    ),
    "fly": add(gives("flying", 100, "fly", 12)),
    "updraft": add(by_hand("Repeat the save until it is passed. Each failure is 1d6 of falling.")),
    "boisterous-winds": add(
        gives("windborne", 10, "fly", 12), gives("windborne", 10, "evasiveAtRange"), targets=13, area=""
    ),
    "cryotomb": add(upcast=per_mana(addDC="5")),
}
