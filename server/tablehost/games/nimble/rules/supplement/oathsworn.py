"""The Oathsworn."""

from tablehost.games.nimble.rules.supplement.notation import (
    HALF_SPEED,
    SAVED_FROM_FALLING,
    Addition,
    action,
    add,
    always,
    amount,
    bonus,
    by_hand,
    card,
    check,
    choice,
    cost,
    counter,
    gain,
    gives,
    having,
    heals,
    larger,
    level,
    moves,
    offer,
    once,
    option,
    own,
    passive,
    replaces,
    rule,
    says,
    spend,
    sure,
    teaches,
)

_AURA = "@aura"
_NO_DICE = "self:nojudgmentdice"
_DARK_SPELLS = ["tCWjGhhwNsxZ3uct", "aoCnJhoJji5s5Etf", "mdPEulO0vYNyuGIx"]
"""The packs' ids of Entice, Shadow Trap and Dread Visage."""
_HANDS = "lay-on-hands"
_MANA = amount("Mana", "@toptier"), cost("mana", "@n")

FEATURES: dict[str, Addition] = {
    "lay-on-hands": add(
        counter(_HANDS, "Lay on Hands", "5*@level", ("safeRest", "refresh")),
        amount("HP", "@counter.lay_on_hands"),
        spend(_HANDS, "@n"),
        own("add", "-floor(@n/2)", "!target:self") | having("torment"),
        over="5*@level",
        effects=(heals("@n"),),
        distance=1,
    ),
    "radiant-judgement": add(
        always("addPool", 1, "melee", identifier="judgment", damageType="radiant"),
        beside="dicePool modifyPool",
    ),
    "paragon-of-virtue": add(check("influence"), by_hand("For the plain truth. A lie has disadvantage.")),
    "zealot": add(
        choice("Condemning Strike"),
        *_MANA,
        option("add", "5*@n", "melee weapon", damageType="radiant"),
        choice("Blessed Aim"),
        *_MANA,
        option("lowerArmor", "@n", "melee weapon"),
    ),
    "my-life-for-my-friends": add(rule("modifyReaction", reaction="interpose", free=True)),
    "master-of-radiance": add(
        teaches("radiant", utility=True) | level(7), teaches("radiant", utility=True) | level(11)
    ),
    "glorious-paragon": add(rule("modifyReaction", free=True, only=["interposed"])),
    "blinding-aura": add(once("safeRest"), gives("blinded", 1, to="foes", within=_AURA)),
    "courage": add(
        once("encounter"),
        offer("onActorDying", aim="self"),
        offer("onAllyDying", aim="ally", within=_AURA),
        gain("setHp", to="targets"),
        SAVED_FROM_FALLING | {"to": "targets"},
    ),
    "explosive-judgment": add(
        once("encounter"),
        cost("pool", pool="judgment"),
        targets=20,
        effects=(sure("@pool.judgment", "radiant"),),
    ),
    "improved-aura": add(bonus("aura", 2)),
    "radiant-aura": add(
        once("safeRest", "@will"),
        says("One harmful condition or effect ends"),
        by_hand("Take it off the creature."),
    ),
    "reliable-justice": add(rule("modifyPool", poolIdentifier="judgment", advantage=1)),
    "shining-mandate": passive(
        once("round"),
        offer("onAttacked", f"!{_NO_DICE}", "choose"),
        gives("mandate", 0, "nextDamage", "1d(@die.judgment)"),
        action("See through an illusion", actions=0),
        check(),
    ),
    "stand-fast-friends": add(
        gain("tempHp", "@strength+@will", on="onInitiativeRolled", to="allies"),
        by_hand("Advantage in the aura against fear, being moved and falling Prone."),
    ),
    "well-armored": passive(gain("tempHp", "@strength", on="onInterpose")),
    "aura-of-refuge": add(
        bonus("aura", 4),
        beside="armorClass modifyIncomingAttack",
        amends={"modifyIncomingAttack": {"range": _AURA}},
    ),
    "face-me-foul-creature": add(gives("taunted", 2, on="onInterpose")),
    "glorious-reprieve": add(
        gain("setHp", on="onActorDying"), gain("setHp", on="onAllyDying", to="targets", within=_AURA)
    ),
    "divine-grace": add(offer("onInterpose"), card("halve")),
    "aura-of-zeal": add(
        bonus("aura", 4),
        larger("judgment"),
        gain("fillPool", 1, "judgment", "onAllyAttacked", _NO_DICE, within=_AURA),
    ),
    "avenger": add(
        *(
            one
            for on in ("onWound", "onAllyWound")
            for one in (
                gain("maxPoolDice", "@n", "judgment", on, within=_AURA),
                moves(HALF_SPEED, on=on, within=_AURA),
            )
        )
    ),
    "unerring-judgment": add(always("raisePrimary", 1, f"melee !{_NO_DICE}")),
    "maximum-judgment": add(gain("maxPoolDice", 1, "judgment", "onAttacked")),
    "aura-of-suffering": add(
        bonus("aura", 4),
        rule("modifyIncomingAttack", modifier="redirectToSelf", range=_AURA),
        rule("modifyPool", poolIdentifier="judgment", suppressRefills=["onAttacked"]),
        offer("onAllyAttacked", _NO_DICE, "self", _AURA),
        gain("fillPool", id="judgment"),
    ),
    "dark-benediction": add(
        *replaces("True Strike", "Heal", "Warding Bond"), rule("grantSpells", uuids=_DARK_SPELLS)
    ),
    "paragon-of-power": add(check("might"), *replaces("Paragon of Virtue")),
    "bring-me-your-pain": add(
        offer("onAllyDying", aim="ally", within=_AURA),
        gain("setHp", "@hp", to="targets"),
        SAVED_FROM_FALLING | {"to": "targets"},
        gain("setHp", 0),
        gain("wounds"),
        by_hand("HP beyond the ally's maximum become temporary HP."),
    ),
    "we-all-suffer": add(
        bonus("maxWounds", 2),
        offer("onAllyWound", aim="ally", within=_AURA),
        gain("wounds", -1, to="targets"),
        gain("wounds"),
        gain("fillPool", id="judgment"),
        choice("Suffer in their place"),
        offer("onAllyFailedSave", aim="ally", within=_AURA),
        card("passSave"),
        gain("fillPool", id="judgment"),
        by_hand("What failing does happens to you."),
    ),
    "torment": add(
        always("multiply", 2, "with:lay-on-hands target:self"),
        offer("onHit"),
        amount("Healing power", "@counter.lay_on_hands"),
        spend(_HANDS, "@n"),
        effects=(sure("@n", "radiant", ignore_armor=True),),
    ),
    "exploit": add(
        offer("onAllyDefends", aim="ally", within=_AURA),
        cost("pool", pool="judgment"),
        card("negate"),
        by_hand("Another foe in the aura takes this attack."),
    ),
    "bloody-terror": add(
        *(rule("modifyIncomingAttack", predicate={"wounds": {"min": wounds}}) for wounds in (1, 2, 3))
    ),
}
