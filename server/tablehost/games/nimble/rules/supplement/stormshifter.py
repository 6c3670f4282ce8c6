"""The Stormshifter."""

from tablehost.games.nimble.rules.content import Rule
from tablehost.games.nimble.rules.supplement.notation import (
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
    check,
    choice,
    cost,
    counter,
    free,
    gain,
    gives,
    grows,
    lacking,
    larger,
    moves,
    offer,
    once,
    option,
    own,
    part_of,
    rule,
    save,
    says,
    spend,
    strike,
    sure,
)

_CHARGES = "beastshift"
_SHIFTED = being("shifted")
_BOONS = "This form may have {value} Chimeric Boons"
_ENDS = ["onActorDying", "onCast"]
_DIRE = "with:fearsome-beast|with:beast-of-the-pack|with:beast-of-nightmares"


def _form(id: str, label: str, size: str, **more: object) -> Rule:
    return rule(
        "shapeshift", identifier=id, label=label, size=size, tags=["self:shifted"], turnOff=_ENDS, **more
    )


FEATURES: dict[str, Addition] = {
    "beastshift": add(
        counter(_CHARGES, "Beastshift", "max(@dexterity,0)", ("safeRest", "refresh")),
        spend(_CHARGES) | lacking("friend-of-beasts"),
        _form("harmless", "Harmless beast", "tiny"),
    ),
    "direbeast-form": part_of("the three forms"),
    "fearsome-beast": add(
        spend(_CHARGES),
        _form("fearsome", "Fearsome Beast", "large", tempHp="@dexterity+@level", endsTempHp=True),
        strike("Gore", "1d6+@level", "piercing") | being("fearsome"),
        gain("tempHp", "@level", on="onHit", only="with:gore"),
        choice("Fearsome") | being("fearsome"),
        cost("mana"),
        offer("onDefend"),
        offer("onInterpose"),
        card("reroll"),
    ),
    "beast-of-the-pack": add(
        spend(_CHARGES),
        _form("pack", "Beast of the Pack", "medium"),
        bonus("speedBonus", "@dexterity") | being("pack"),
        counter(
            "thunder", "Thunderfang dice", UNCAPPED, ("encounterEnd", "clear"), initial="zero", hidden=True
        ),
        gain("counter", 1, "thunder", "onCrit", "self:pack"),
        gain("counter", 1, "thunder", "onKill", "self:pack !roll:crit"),
        strike("Thunderfang", "1d4+@level", "piercing") | being("pack"),
        always("add", "(@counter.thunder)d4", "with:thunderfang", damageType="lightning"),
        choice("Supercharge") | being("pack"),
        amount("Mana", "@will"),
        cost("mana", "@n"),
        option("add", "(@n)d8", "with:thunderfang", damageType="lightning"),
        says("On a miss, its lightning hurts you"),
    ),
    "beast-of-nightmares": add(
        spend(_CHARGES),
        _form("nightmare", "Beast of Nightmares", "tiny"),
        bonus("speedBonus", -4) | being("nightmare"),
        *(
            rule("modifyReaction", reaction=barred, moreUses=-1) | being("nightmare")
            for barred in ("defend", "interpose")
        ),
        strike("Sting", "1d4", "piercing", ignoreArmor=True) | being("nightmare"),
        once("round"),
        own("add", "3*@level", damageType="acid"),
        own("add", "@level", "roll:crit", damageType="acid"),
    ),
    "expert-shifter": add(grows({6: 1, 9: 2, 12: 3}), larger(_CHARGES, "@scaled")),
    "stormborn-1": add(
        rule("resistance", damageTypes=["lightning"]),
        once("day"),
        check("naturecraft"),
        action("Hold Concentration", actions=0),
        spend("stormborn-1"),
        check("strength", save=True, dc="10"),
    ),
    "stormborn-2": add(
        spend(_CHARGES),
        option("maximize", 1, "school:wind attack"),
        choice("Cantrip on shifting back"),
        offer("onUnshift", aim="self"),
        free("cantrip"),
    ),
    "archdruid": add(
        once("encounter"),
        offer("onShift", aim="self"),
        offer("onUnshift", aim="self"),
        free("spell"),
        always("mana", -4, "via:archdruid"),
    ),
    "beast-of-the-sea": add(rule("grantMovement", mode="swim", speed=SPEED) | _SHIFTED),
    "climber": add(rule("grantMovement", mode="climb", speed=SPEED) | _SHIFTED),
    "earthwalker": add(
        rule("armorClass", formula="2") | _SHIFTED,
        rule("grantMovement", mode="burrow", speed=HALF_SPEED) | _SHIFTED,
    ),
    "fleet-footed": add(rule("skillRollMode", skills=["stealth"], value=1) | _SHIFTED, beside="speedBonus"),
    "keen-senses": add(
        rule("skillRollMode", skills=["perception"], value=1) | _SHIFTED,
        always("advantage", 1, "with:assess self:shifted"),
        rule("conditionImmunity", conditions=["blinded"]) | _SHIFTED,
    ),
    "leader-of-the-pack": add(
        check("will", save=True), by_hand("Against fear and charm, for allies within 6 spaces too.")
    ),
    "phasebeast": add(*(says("May teleport up to 6 spaces", on=on) for on in ("onShift", "onUnshift"))),
    "prehensile-tail": add(
        offer("onHit", "melee self:shifted"),
        gives("grappled"),
        by_hand("A larger foe is not held, but carries you along."),
    ),
    "friend-of-beasts": part_of("Beastshift"),
    "swiftshift": add(
        once("encounter"),
        offer("onInitiativeRolled", aim="self"),
        free(f"with:beastshift|{_DIRE}"),
        gain("setTempHp", 0, on="onAction", only="via:swiftshift"),
        action("Swap forms", actions=0) | _SHIFTED,
        gain("counter", 1, _CHARGES),
        free(_DIRE),
        by_hand("The new form gives no temporary HP. Out of turn it costs 1 mana."),
    ),
    "windborne-protector": add(
        once("encounter"),
        cost("mana", 2),
        offer("onAllyAttacked", "unanswered", "self", 12),
        gain("toggleOn", id="fearsome"),
        card("interpose"),
        card("defend", 0),
    ),
    "storm-wake": add(
        once("encounter"),
        cost("mana", 3),
        gain("toggleOn", id="pack"),
        says("Teleports up to 12 spaces in a line"),
        distance=12,
        targets=20,
        effects=(sure("(max(@will,1))d8", "lightning"),),
    ),
    "unleash-the-beast": add(once("encounter"), offer("onMiss"), card("crit")),
    "master-of-forms": add(
        says(_BOONS, 2, on="onShift") | lacking("master-of-forms-2"), by_hand("Choose which boons count.")
    ),
    "venomous-gaze": add(
        once("encounter"),
        cost("mana", 2),
        gain("toggleOn", id="nightmare"),
        says("Each failed save, rolled with disadvantage, draws it {value} spaces closer", "2*@will"),
        choice("Sting the enticed"),
        offer("onTargetFails", "with:venomous-gaze"),
        free("with:sting"),
        distance=12,
        effects=(save("will"),),
    ),
    "master-of-forms-2": add(
        larger(_CHARGES, 2),
        says(_BOONS, 3, on="onShift"),
        by_hand("Add two more Chimeric Boons, and choose which count."),
    ),
    "attuned-to-nature": add(once("day"), check("any", 0, bonus="@level")),
    "creature-of-the-fey": add(
        *(
            rule("modifyToggle", toggleIdentifier=id, suppressTurnOff=["onCast"], keepsSpells=True)
            for id in ("harmless", "fearsome", "pack", "nightmare")
        )
    ),
    "raging-tempest": add(
        offer("onCrit", "tiered"), free("cantrip"), by_hand("From a school that you have not used this turn.")
    ),
    "primordial-force": add(
        gain("tempHp", "@will", on="onCast", only="school:ice mana>=2"),
        always("add", "@will", "attack school:lightning mana>=2"),
        moves(6, on="onCast", only="school:wind mana>=2"),
        gives("airborne", 1, "fly", SPEED, "self", on="onCast", only="school:wind mana>=2"),
        choice("Primordial healing", effect="healing", formula="@will", reach=6),
        offer("onCast", "school:radiant mana>=2", "choose"),
    ),
    "master-of-storm": add(
        once("safeRest"),
        option("mana", -6, "with:ride-the-lightning"),
        by_hand("You can concentrate on a lightning and a wind spell at once."),
    ),
}
