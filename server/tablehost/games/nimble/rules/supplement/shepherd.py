"""The Shepherd. The spirit's own actions are with its spell."""

from tablehost.games.nimble.rules.supplement.notation import (
    SAVED_FROM_FALLING,
    STORY,
    Addition,
    action,
    add,
    always,
    by_hand,
    calls_for,
    choice,
    counter,
    first,
    free,
    gain,
    gives,
    holding,
    offer,
    once,
    option,
    part_of,
    save,
    spend,
    strike,
    sure,
)

SPIRIT = "1d(max(@counter.spirit_die,6))+@will"
_STRIKE, _ACTS = "with:spirit-strike", "with:spirit-strike|with:spirit-heal"
_HERE = "self:spirit-healschargepool>=1"
_LIGHT = "searing-light"
_ONE_BACK = gain("counter", 1, _LIGHT, "onInitiativeRolled", expires=True)

FEATURES: dict[str, Addition] = {
    "searing-light": add(
        once("safeRest", "@will"),
        action("Searing Light: heal", effect="healing", formula="(max(@will,1))d8", reach=6),
        spend(_LIGHT),
        calls_for("target:dying"),
        over="(@will)d8",
        effects=(sure("(max(@will,1))d8", "radiant"),),
        distance=6,
    ),
    "lifebinding-spirit": part_of("the spell of that name"),
    "revitalizing-blessing": add(
        once("round"), offer("onHeal", "roll:highest>=6"), gain("wounds", -1, to="targets")
    ),
    "twilight-sage": add(always("doubleDice", 1, _ACTS)),
    "assist-me-my-friend": add(
        once("round"), option("add", SPIRIT, f"melee weapon {_HERE}", damageType="radiant")
    ),
    "empowered-companion": add(always("castHigher", 1, "with:lifebinding-spirit")),
    "guiding-spirit": add(gives("glowing", 0, "exposed", on="onAction", only=f"{_STRIKE} roll:highest>=6")),
    "hasty-companion": add(
        always("range", 4, _ACTS), offer("onCast", "with:lifebinding-spirit", "self"), free(_ACTS)
    ),
    "illuminate-soul": add(
        once("safeRest", "@will"),
        gives("illuminated", 1, "glowing"),
        action("Illuminate Soul: shield", reach=6),
        spend("illuminate-soul"),
        gives("haloed", 1, "evasive"),
        distance=6,
    ),
    "light-bearer": add(_ONE_BACK),
    "not-beyond-my-reach": add(
        offer("onHeal", "target:dead", repeats=True),
        gain("wounds", -1, to="targets"),
        by_hand("Each Wound takes 10 HP of the healing."),
    ),
    "vengeful-spirit": add(
        calls_for(_HERE),
        gain("setCounter", "@counter.spirit_heals", "vortex"),
        gain("setCounter", 0, "spirit-heals"),
        counter("vortex", "Vortex rounds", "20", ("encounterEnd", "clear"), initial="zero"),
        strike("Vortex", SPIRIT, "radiant", actions=0, sure=True, ignoreArmor=True, reach=3, targets=20)
        | holding("vortex"),
        spend("vortex"),
        offer("onTurnEnd", aim="choose"),
    ),
    "harbinger-of-decay": add(option("damageType", 1, _STRIKE, damageType="necrotic")),
    "soul-reaper": add(always("targets", 1, f"with:{_LIGHT}"), always("ignoreArmor", 1, f"with:{_LIGHT}")),
    "veilwalkers-blessing": add(
        once("safeRest", id="veilwalker"),
        offer("onActorDying", aim="choose"),
        gain("setHp"),
        SAVED_FROM_FALLING,
        by_hand("A foe that fails becomes Bloodied, or drops to 0 HP if it was."),
        actions=1,
        reaction=True,
        distance=6,
        effects=(save("strength"),),
    ),
    "deathbringers-touch": add(
        once("round"), first("crit", 1, "melee target:bloodied"), always("add", "@strength", _STRIKE)
    ),
    "conduit-of-death": add(gain("counter", 1, "veilwalker", "onInitiativeRolled", expires=True)),
    "life-is-beautiful": STORY,
    "merciful-healing": add(
        always("multiply", 2, "healing target:dying"),
        once("round"),
        first("actions", -1, f"{_ACTS} self:dying"),
    ),
    "conduit-of-light": add(
        choice("Conduit: heal another", effect="healing", formula="@damage", reach=6),
        spend(_LIGHT),
        offer("onHeal", "!with:conduit-heal-another", "choose"),
        choice(
            "Conduit: harm another",
            effect="damage",
            formula="@damage",
            damageType="radiant",
            sure=True,
            ignoreArmor=True,
            reach=6,
        ),
        spend(_LIGHT),
        offer("onHeal", "!with:conduit-heal-another", "choose"),
    ),
    "powerful-healer": add(
        once("safeRest", "@will"),
        option("maximize", 1, "healing", group="powerful"),
        choice("Powerful Healer: temporary HP"),
        spend("powerful-healer"),
        option("maximize", 1, "healing", group="powerful"),
        option("asTempHp", 1, "healing"),
    ),
    "empowered-conduit": add(
        always("targets", 1, "with:conduit-heal-another|with:conduit-harm-another"), _ONE_BACK
    ),
}
