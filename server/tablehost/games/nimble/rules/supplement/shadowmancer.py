"""The Shadowmancer. The packs count the uses of Pilfered Power as mana."""

from tablehost.games.nimble.rules.content import Rule
from tablehost.games.nimble.rules.supplement.notation import (
    MAX_HP,
    STORY,
    Addition,
    add,
    always,
    being,
    bonus,
    by_hand,
    card,
    check,
    choice,
    cost,
    counter,
    first,
    free,
    gain,
    gives,
    offer,
    once,
    option,
    own,
    replaces,
    rule,
    says,
    spend,
    state,
    strike,
    teaches,
)

_BLAST = "with:shadow-blast|with:bonescythe"
_DRAGONFORM = "Iz0S3otichUrGSfH"
_UNPILFERED = ("mana", -20)


def _shadows(count: int = 1) -> Rule:
    most = "min(@intelligence,@level)"
    return rule("summon", name="Shadow Minion", count=str(count), max=most, dieSize="d12", leaves=True)


FEATURES: dict[str, Addition] = {
    "pilfered-power": add(
        always("castHigher", "@toptier-@mana", "tiered"),
        always("mana", "1-@mana", "tiered"),
        always("overdraw", f"ceil({MAX_HP}/2)", "tiered"),
    ),
    "greedy-pact": add(
        check("strength", 0, save=True),
        says("From 10 the patron takes only 10 HP. From 20 it takes none, and the spell is a tier higher"),
        by_hand("Give back the HP that it spares."),
    ),
    "dire-shadows": add(
        rule("modifySummon", evasive=True), by_hand("Minions take nothing from a save that they pass.")
    ),
    "eldritch-usurper": add(
        rule("modifySummon", more=1), by_hand("A minion dies only of 12 damage or more at once.")
    ),
    "armor-of-shadows": add(bonus("damageReduction", "@minions")),
    "fiendish-boon": add(bonus("maxHitDice", -1), by_hand("Raise DEX or INT by 1 under Edit numbers.")),
    "hungering-shadows": add(
        counter("hunger", "Hungering Shadows", "1", ("encounterEnd", "clear"), initial="zero"),
        gain("counter", 1, "hunger", "onMinionCrit"),
        spend("hunger"),
        first(*_UNPILFERED, "tiered"),
    ),
    "one-with-shadows": add(
        gives("invisible", to="self"),
        gain("endCondition", id="invisible", on="onAttack"),
        by_hand("It needs dim light or darkness, and ends when you move."),
        actions=1,
    ),
    "repelling-blast": add(says("May push a Medium or smaller foe 2 spaces", on="onHit", only=_BLAST)),
    "shadow-magus": add(rule("modifySummon", dieSize="d10", reach=4)),
    "shadow-rush": add(offer("onMinionAttacks"), cost("minions"), card("maximizeDie")),
    "shadow-spear": add(
        always("range", "@range", _BLAST), always("advantage", 2, "with:shadow-blast target:prone")
    ),
    "shadow-warp": add(
        says("Swaps places with a creature that took necrotic damage this turn"), actions=1, distance=12
    ),
    "swarming-shadows": add(offer("onMinionCrit", aim="self"), _shadows()),
    "vengeful-blast": add(
        offer("onMinionDies", aim="self"),
        gain("counter", 1, "shadow-blast"),
        free(_BLAST),
        actions=1,
        reaction=True,
    ),
    "abhorrent-speech": STORY,
    "beguiling-influence": add(once("day"), check("influence", 0)),
    "blood-sight": add(once("day"), check("examination", 0)),
    "devoted-acolyte": add(check("lore"), by_hand("Add the two languages under Edit numbers.")),
    "eldritch-sense": STORY,
    "gaze-of-two-minds": add(gives("concentration", to="self")),
    "knowledge-from-beyond": add(cost("wounds"), says("The failed Insight or Arcana check succeeds")),
    "my-favored-pet": STORY,
    "voice-of-the-dark": STORY,
    "whispers-of-the-grave": add(once("day")),
    "master-of-nightfrost": add(
        option("damageType", 1, _BLAST, damageType="cold"),
        gain("tempHp", "@intelligence+@level", on="onCrit", only=_BLAST),
        gain("tempHp", "@intelligence+@level", on="onMinionCrit"),
    ),
    "shadowfrost": add(
        gives("slowed", 1, on="onHit", only=_BLAST),
        teaches("ice", utility=True),
        cost("tempHp", 10),
        option(*_UNPILFERED, "with:cryosleep|with:rimeblades"),
    ),
    "glacial-resilience": add(
        once("safeRest"),
        offer("onAttacked", aim="self"),
        gain("tempHp", "10*@level"),
        gain("endCondition"),
        state("glacial", 1),
        gain("setTempHp", 0, on="onTurnEnd", only="self:glacial"),
        actions=1,
        reaction=True,
    ),
    "cryomancers-reprisal": add(
        cost("hp", f"ceil({MAX_HP}/2)"),
        option(*_UNPILFERED, "school:ice tiered"),
        state("reprisal"),
        choice("Icy reprisal", effect="damage", formula=f"ceil({MAX_HP}/4)", damageType="cold", sure=True),
        offer("onAttacked", "melee self:reprisal"),
        gain("endCondition", id="reprisal"),
    ),
    "draconic-crimson-rite": add(
        option("damageType", 1, _BLAST, damageType="fire"),
        gives("smoldering", on="onCrit", only=_BLAST),
        gives("smoldering", on="onMinionCrit"),
    ),
    "well-all-burn": add(
        teaches("fire", utility=True),
        option(*_UNPILFERED, "with:pyroclasm"),
        says("You are among its targets, with advantage on the save"),
    ),
    "heart-of-burning-fire": add(gain("mana", on="onInitiativeRolled", expires=True)),
    "enveloped-by-the-master": add(
        gain("wounds", "1d4"),
        rule("grantSpells", uuids=[_DRAGONFORM]),
        free("with:dragonform"),
        always(*_UNPILFERED, "via:enveloped-by-the-master"),
        drops="maxWounds",
    ),
    "bonescythe": add(
        state("armed"),
        gain("endCondition", id="armed", on="onHit", only="with:bonescythe attack"),
        gain("endCondition", id="armed", on="encounterEnd"),
        strike("Bonescythe", "(2+floor(@level/5))d12", "slashing", reach=2) | being("armed"),
        own("add", "(2+floor(@level/5))*@dexterity", damageType="necrotic"),
    ),
    "hollow-one": add(
        bonus("maxMana", 0, mode="set"),
        *replaces("Shadow Blast"),
    ),
    "martyr-spawn": add(offer("onDefend"), cost("minions"), card("negate")),
    "shadow-exploit": add(
        counter("exploits", "Spells cast", "20", ("encounterEnd", "clear"), initial="zero", hidden=True),
        cost("minions", "1+@counter.exploits"),
        gain("counter", 1, "exploits"),
        option(*_UNPILFERED, "tiered"),
    ),
    "grim-harrow": add(
        says("Its dice may be shared among foes that stand together", on="onHit", only="with:bonescythe")
    ),
    "reap": add(
        offer("onCrit", "with:bonescythe", "self"), offer("onKill", "with:bonescythe", "self"), _shadows()
    ),
    "my-blood-my-power": add(cost("wounds"), option(*_UNPILFERED, "tiered")),
    "otherworldly-might": add(
        check("strength", save=True, dc="10"), by_hand("For Concentration, while you have a minion.")
    ),
    "im-the-patron-now": add(once("encounter"), offer("onInitiativeRolled", aim="self"), _shadows(2)),
}
