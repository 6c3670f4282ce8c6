"""The Songweaver."""

from tablehost.games.nimble.rules.supplement.notation import (
    Addition,
    add,
    always,
    by_hand,
    card,
    check,
    choice,
    free,
    gain,
    gives,
    having,
    heals,
    inflicts,
    larger,
    level,
    offer,
    once,
    own,
    part_of,
    passive,
    save,
    says,
    spend,
    teaches,
)

_INSPIRATION = "inspiration"
_MOCKERY = "with:vicious-mockery"
_KNOWN = teaches("known", utility=True)

FEATURES: dict[str, Addition] = {
    "songweavers-inspiration": passive(
        once("safeRest", "2*@will", _INSPIRATION),
        offer("onAllyAttacks", aim="ally"),
        offer("onAllyFailedSave", aim="ally"),
        card("rerollDie"),
        card("add", "@will", "attack") | having("heroic-ballad"),
        card("passSave") | having("im-so-famous"),
        card("cannotMiss") | having("im-so-famous"),
        own("advantage") | having("unfailing-courage"),
        gain("tempHp", "@will", to="allies", within="12") | having("inspiring-presence"),
        gain("actions", to="targets") | having("fire-in-my-bones"),
    ),
    "jack-of-all-trades": passive(says("May move a skill point, under Edit numbers", on="safeRest")),
    "mana-and-unlock-tier-1-spells": passive(),
    "song-of-rest": passive(
        once("day"), offer("fieldRest", aim="choose"), targets=12, effects=(heals("max(@will,0)"),)
    ),
    "quick-wit": passive(gain("counter", 2, _INSPIRATION, "onInitiativeRolled", expires=True)),
    "windbag": passive(*(_KNOWN | {"count": 2} | level(at) for at in (3, 6)), beside="grantSpells"),
    "im-so-famous": part_of("Songweaver's Inspiration", passive()),
    "heroic-ballad": add(larger(_INSPIRATION, 2)),
    "inspiring-anthem": add(
        once("encounter"), gain("actions", to="dyingAllies"), gain("hp", to="dyingAllies")
    ),
    "not-my-beautiful-faaace": add(
        once("encounter"),
        offer("onDefend"),
        by_hand(
            "Failing turns the attack on another target, and by 5 or more on the attacker. "
            "Passing gives it disadvantage."
        ),
        effects=(save("will"),),
    ),
    "rhapsody-of-the-normal": add(
        offer("onHit", f"{_MOCKERY} roll:primary>=4"),
        spend(_INSPIRATION),
        gives("ordinary", 1),
        by_hand("It has one 1d4 attack, speed 6, no armor and no features."),
    ),
    "song-of-domination": add(
        once("encounter"),
        says("Those who fail are moved up to 6 spaces"),
        actions=2,
        distance=6,
        targets=20,
        effects=(save("will"), inflicts("rooted", 1, branch="failed")),
    ),
    "gran-gran-not-a-hag": add(
        once("safeRest"), says("{value} pastries, each worth 1 mana, hit die or Wound", "@will+@intelligence")
    ),
    "linos-the-everfriendly": add(once("safeRest")),
    "mal-the-malevolent-imp": add(once("safeRest"), check("influence", 0)),
    "stompy": add(
        once("safeRest"),
        check("influence", 0, dc="10"),
        choice(
            "Stomp",
            effect="damage",
            formula="@level+@damage",
            damageType="bludgeoning",
            sure=True,
            targets=20,
        ),
        offer("onAction", "with:stompy", "choose"),
    ),
    "inspiring-presence": part_of("Songweaver's Inspiration"),
    "unfailing-courage": part_of("Songweaver's Inspiration"),
    "fire-in-my-bones": part_of("Songweaver's Inspiration"),
    "chorus-of-champions": add(once("encounter"), gain("actions", to="party")),
    "opportunistic-snark": add(
        offer("onFoeMisses", within=12),
        free(_MOCKERY),
        always("multiply", 2, "via:opportunistic-snark"),
        actions=1,
    ),
    "fight-picker": add(
        once("turn"), offer("onHit", _MOCKERY), says("An ally of your choice is its taunter")
    ),
    "chord-of-chaos": add(once("encounter"), says("Moves all who hear it up to 3 spaces"), actions=1),
    "words-like-swords": add(always("dice", "1d6", _MOCKERY), always("add", "@will", _MOCKERY)),
}
