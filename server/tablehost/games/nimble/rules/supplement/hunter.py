"""The Hunter."""

from tablehost.games.nimble.rules.content import Effect, Rule
from tablehost.games.nimble.rules.supplement.notation import (
    HALF_SPEED,
    SPEED,
    STORY,
    UNCAPPED,
    Addition,
    add,
    always,
    by_hand,
    calls_for,
    card,
    check,
    choice,
    counter,
    first,
    free,
    gain,
    gives,
    grows,
    having,
    hit,
    larger,
    level,
    moves,
    offer,
    once,
    option,
    part_of,
    passive,
    rule,
    says,
    spend,
    state,
    sure,
)

_THRILL = spend("thrill")
_BOW = "ranged weapon"
_QUARRY = "target:quarry"
_HALF_RANGE = option("range", "-floor(@range/2)", _BOW)
_PREY = f"attack {_QUARRY}|self:resolute {_QUARRY}|melee"
_TRAP = (_THRILL, once("encounter"), offer("onFoeNears", within=6))
_HIGH_GROUND = having("i-have-the-high-ground")


def _charge(on: str, only: str = "", times: object = 1) -> tuple[Rule, Rule]:
    return gain("counter", times, "thrill", on, only), moves(HALF_SPEED, on=on, only=only) | _HIGH_GROUND


def _companion(size: str) -> Rule:
    return rule("alternative", question="Choose a companion", answer=size)


def _bite(formula: str) -> tuple[Effect, ...]:
    return (hit(formula, "piercing", ignore_armor=True),)


FEATURES: dict[str, Addition] = {
    "forager": add(check("naturecraft")),
    "hunters-mark": add(
        gain("endCondition", id="quarry", to="foes") | level(most=19),
        gives("quarry"),
        choice("Mark for advantage"),
        option("advantage", 1, _PREY, group="mark"),
        choice("Mark for damage"),
        option("add", "@level", _PREY, group="mark"),
        drops="markTarget conditionalBonus",
        distance=0,
    ),
    "nemesis": add(always("targets", 20, "with:hunters-mark"), drops="markTarget"),
    "roll-and-strike": add(calls_for("!self:thrillchargepool>=1"), moves(SPEED), free("melee weapon")),
    "thrill-of-the-hunt": add(
        counter("thrill", "Thrill of the Hunt", UNCAPPED, ("encounterEnd", "clear"), initial="zero"),
        *_charge("onFoeDies", _QUARRY),
        *_charge("onHit", "melee target:quarry|self:resolute"),
        *_charge("onCrit", f"ranged {_QUARRY}"),
    ),
    "trackers-intuition": STORY,
    "final-takedown": passive(
        _THRILL,
        option("crit", 1, f"melee {_QUARRY} target:bloodied"),
        option("add", "@level", f"melee {_QUARRY} target:bloodied"),
        says("If it lives, it crits you in return"),
    ),
    "hunters-resolve": add(state("resolute", 1, on="onTurnStart", only="!self:thrillchargepool>=1")),
    "versatile-bowmaster": add(option("dice", "2d4", "with:longbow"), option("dice", "2d8", "with:crossbow")),
    "no-escape": add(
        offer("onAllyAttacks", "opportunity"),
        free(_BOW),
        always("advantage", -1, "via:no-escape"),
        actions=1,
        reaction=True,
    ),
    "veteran-stalker": add(
        counter("first-blood", "First blood", "1", ("encounterStart", "refresh"), hidden=True),
        *_charge("onBloodied", "self:first-bloodchargepool>=1"),
        gain("setCounter", 0, "first-blood", "onBloodied"),
        *_charge("onWound", times="@n"),
    ),
    "keen-sight": add(rule("skillRollMode", skills=["perception"], value=1)),
    "peerless-hunter": add(rule("modifyReaction", free=True, only=[_QUARRY])),
    "wild-endurance": add(*_charge("onTurnStart")),
    "addling-arrow": passive(
        _THRILL,
        option("add", 0, _BOW),
        gives("addled", 1),
        says("Its next attack goes for the nearest other creature"),
    ),
    "come-get-some": passive(_THRILL, option("add", 0), gives("taunted", 1)),
    "decoy": add(_THRILL, offer("onDefend"), card("miss"), moves(HALF_SPEED)),
    "fleet-feet": add(_THRILL, moves(SPEED)),
    "grease-trap": add(
        *_TRAP, gives("prone"), gives("smoldering"), by_hand("It is vulnerable to the next fire damage.")
    ),
    "hail-of-arrows": passive(
        _THRILL, option("targets", 8, _BOW), option("actions", 1, _BOW), _HALF_RANGE, gives("slowed", 1)
    ),
    "heavy-shot": passive(
        _THRILL, _HALF_RANGE, says("Pushes a Small foe 4 spaces, a Medium one 2, a Large one 1")
    ),
    "incendiary-shot": passive(
        _THRILL, option("add", "(max(@will,0))d8", _BOW, damageType="fire"), _HALF_RANGE
    ),
    "multishot": passive(_THRILL, option("targets", 1, _BOW), _HALF_RANGE),
    "pinning-shot": passive(
        _THRILL,
        option("actions", 2, f"{_BOW} {_QUARRY}"),
        gives("restrained"),
        says("It breaks free at DC {value}", "10+@will"),
    ),
    "sharpshooter": passive(
        _THRILL,
        option("multiply", 2, f"ranged {_QUARRY}"),
        says("From 4 spaces or more, and without having moved"),
    ),
    "snare-trap": add(
        *_TRAP, gives("restrained"), says("It goes back 1 space, and breaks free at DC {value}", "10+@will")
    ),
    "vital-shot": passive(
        _THRILL,
        option("ignoreArmor", 1, f"{_BOW} {_QUARRY} target:hampered"),
        option("add", "@level", f"{_BOW} {_QUARRY} target:hampered foe:unarmored"),
        _HALF_RANGE | {"only": [*_BOW.split(), _QUARRY, "target:hampered"]},
    ),
    "wild-instinct": add(
        once("round"),
        spend("thrill", "min(1,@counter.thrill)"),
        option("advantage", 1, "with:assess"),
        option("actions", -1, "with:assess"),
    ),
    "beastmaster": part_of("the choice of a companion"),
    "small-go-for-the-throat": add(
        _companion("Small"),
        grows({1: 1, 11: 2, 15: 3}),
        once("encounter", "@scaled"),
        once("round", id="throat-round"),
        _THRILL,
        calls_for(_QUARRY),
        effects=_bite("1d4+@level"),
    ),
    "small-keen-eyes": add(
        _companion("Small"),
        grows({1: 1, 7: 2, 11: 3}),
        once("encounter", "@scaled"),
        option("actions", -1, "with:hunters-mark"),
    ),
    "small-protect-me": add(
        _companion("Small"),
        grows({1: 1, 7: 2}),
        once("encounter", "@scaled"),
        offer("onDefend"),
        card("miss"),
        moves(HALF_SPEED),
    ),
    "large-alpha-protector": add(_companion("Large"), once("round"), offer("onAttacked"), card("halve")),
    "large-go-for-the-throat": add(
        _companion("Large"),
        grows({1: 1, 11: 2}),
        once("encounter", "@scaled"),
        spend("thrill", 2),
        calls_for(_QUARRY),
        choice(
            "Maul another", effect="damage", formula="ceil(@damage/2)", sure=True, ignoreArmor=True, reach=4
        ),
        offer("onKill", "with:large-go-for-the-throat", "choose"),
        actions=2,
        effects=_bite("1d12+4*@level"),
    ),
    "large-protect-me": add(
        _companion("Large"),
        grows({1: 1, 15: 2}),
        once("encounter", "@scaled"),
        offer("onWound", aim="self"),
        moves(12),
        gain("wounds", -1) | level(7),
    ),
    "medium-ferocious": add(
        _companion("Medium"),
        grows({1: 2, 7: 4, 15: 6}),
        offer("onCrit", _QUARRY),
        moves("@scaled"),
        effects=(sure("@level", "piercing", ignore_armor=True),),
    ),
    "medium-go-for-the-throat": add(
        _companion("Medium"),
        grows({1: 1, 11: 2}),
        once("encounter", "@scaled"),
        _THRILL,
        calls_for(_QUARRY),
        actions=1,
        effects=_bite("1d8+3*@level"),
    ),
    "medium-protect-me": add(
        _companion("Medium"), offer("onDefend"), effects=(hit("1d4+@level", "piercing"),)
    ),
    "ambusher": add(
        once("encounter"),
        first("advantage"),
        choice("Mark for free"),
        offer("onInitiativeRolled"),
        free("with:hunters-mark"),
    ),
    "skilled-navigator": STORY,
    "skilled-tracker": add(check()),
    "primal-predator": add(
        once("encounter"), state("predator", 1), always("ignoreArmor", only="weapon self:predator")
    ),
    "pack-hunter": add(always("targets", 1, "with:hunters-mark")),
    "apex-predator": add(larger("primal-predator"), *_charge("onInitiativeRolled")),
    "i-have-the-high-ground": add(moves(HALF_SPEED, on="onInitiativeRolled")),
    "healing-salve": add(spend("salves")),
    "resourceful-herbalist": add(
        counter("salves", "Healing Salves", "max(@will,0)", ("safeRest", "clear")),
        offer("safeRest", aim="self"),
        gain("setCounter", "@will", "salves"),
        by_hand("It takes a day, and a place where plants grow."),
    ),
    "ha-im-over-here": add(once("safeRest"), offer("onAttacked", "lethal"), card("negate"), moves(SPEED)),
    "unparalleled-survivalist": add(
        rule("armorClass", formula="@will"), moves(HALF_SPEED, on="onAttack", only=_BOW)
    ),
}
