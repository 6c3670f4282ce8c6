"""Twenty spells in four schools."""

from tablehost.games.nimble.rules.content import Activation, Delta, Feature, Spell, Upcast
from tablehost.games.nimble.starter.shorthand import blast, gives, heal, hit, save, use, ward


def _spell(
    school: str, tier: int, name: str, text: str, does: Activation, *more: str, holds: bool = False
) -> Feature:
    """Each of `more` is one way to upcast: extra dice, a number, or `target`."""
    deltas = (
        Delta("addTargets", "1") if m == "target" else Delta("addDice" if "d" in m else "addFlatDamage", m)
        for m in more
    )
    upcasts = tuple(Upcast(deltas=(delta,)) for delta in deltas)
    if more:
        text += (
            "\nFor each extra mana: "
            + ", or ".join("one more target" if m == "target" else f"+{m}" for m in more)
            + "."
        )
    return Feature(
        name, "spell", text, activation=does, spell=Spell(school, tier, concentration=holds, upcasts=upcasts)
    )


ALL = (
    _spell(
        "flame",
        0,
        "Cinder Flick",
        "A spark leaps from your thumb. A crit leaves the target Smoldering.",
        use(hit("1d8+@key", "fire"), gives("smoldering", on="crit"), ranged=True, distance=8),
    ),
    _spell(
        "flame",
        1,
        "Fan of Embers",
        "Hot ash sweeps a cone. A DEX save halves it.",
        use(save("dexterity"), blast("2d6+@key", "fire"), actions=2, area="cone", area_size=3),
        "1d6",
    ),
    _spell(
        "flame",
        1,
        "Branding Lance",
        "A white-hot line that pays armor no mind.",
        use(
            hit("2d8+@key", "fire", ignore_armor=True), gives("smoldering", on="hit"), ranged=True, distance=8
        ),
        "4",
    ),
    _spell(
        "flame",
        2,
        "Kiln Burst",
        "The air itself catches. A DEX save halves it.",
        use(
            save("dexterity"),
            blast("4d8", "fire"),
            actions=2,
            ranged=True,
            distance=10,
            area="circle",
            area_size=2,
        ),
        "1d8",
    ),
    _spell(
        "flame",
        2,
        "Smoke Veil",
        "An ally fades into warm haze, and is Invisible for 3 rounds.",
        use(gives("invisible", 3), distance=4),
        "target",
        holds=True,
    ),
    _spell(
        "frost",
        0,
        "Rime Needle",
        "A sliver of ice that leaves its target Slowed for a round.",
        use(hit("1d6+@key", "cold"), gives("slowed", 1, on="hit"), ranged=True, distance=10),
    ),
    _spell(
        "frost",
        1,
        "Glaze",
        "The ground turns to glass. A failed DEX save means a fall.",
        use(
            save("dexterity"),
            gives("prone", branch="failed"),
            ranged=True,
            distance=8,
            area="square",
            area_size=3,
        ),
    ),
    _spell(
        "frost",
        1,
        "Hoarfrost Coat",
        "Plates of ice grow over you or an ally.",
        use(ward("1d8+@key"), distance=2),
        "4",
    ),
    _spell(
        "frost",
        2,
        "Winter's Grip",
        "Ice climbs a foe's legs. A failed STR save leaves it Restrained for 2 rounds.",
        use(
            save("strength"),
            blast("3d6+@key", "cold"),
            gives("restrained", 2, branch="failed"),
            ranged=True,
            distance=8,
        ),
        "1d6",
        "target",
    ),
    _spell(
        "frost",
        2,
        "Hail Line",
        "Fist-sized hail falls along a line.",
        use(hit("3d8", "cold"), actions=2, area="line", area_size=8),
        "1d8",
    ),
    _spell(
        "grove",
        0,
        "Briar Lash",
        "A thorned vine snaps out. A crit pulls the target down.",
        use(hit("1d6+@key", "piercing"), gives("prone", on="crit"), distance=3),
    ),
    _spell(
        "grove",
        1,
        "Snare Roots",
        "Roots seize whoever fails a STR save, for 2 rounds.",
        use(
            save("strength"),
            gives("restrained", 2, branch="failed"),
            actions=2,
            ranged=True,
            distance=8,
            area="circle",
            area_size=1,
        ),
        holds=True,
    ),
    _spell(
        "grove",
        1,
        "Wasp Cloud",
        "Stings find every gap, and leave the target Distracted.",
        use(
            hit("2d6+@key", "poison", ignore_armor=True),
            gives("distracted", 1, on="hit"),
            ranged=True,
            distance=6,
        ),
        "1d6",
    ),
    _spell("grove", 2, "Oakhide", "Bark closes over an ally's skin.", use(ward("2d8+@key"), distance=1), "5"),
    _spell(
        "grove",
        2,
        "Bitter Spores",
        "A puffball bursts. A failed STR save also means Poisoned for 3 rounds.",
        use(
            save("strength"),
            blast("3d6", "poison"),
            gives("poisoned", 3, branch="failed"),
            actions=2,
            ranged=True,
            distance=6,
            area="circle",
            area_size=2,
        ),
        "1d6",
    ),
    _spell(
        "spirit",
        0,
        "Wisp Light",
        "A pale light darts at a foe.",
        use(hit("1d6+@key", "radiant"), ranged=True, distance=8),
    ),
    _spell(
        "spirit",
        1,
        "Knit Flesh",
        "Wounds close under your hand.",
        use(heal("1d8+@key"), distance=1),
        "1d8",
        "target",
    ),
    _spell(
        "spirit",
        1,
        "Ancestor's Glare",
        "Something old looks out of your eyes. A failed WIL save means Frightened for 2 rounds.",
        use(save("will"), gives("frightened", 2, branch="failed"), ranged=True, distance=6),
        "target",
    ),
    _spell(
        "spirit",
        2,
        "Circle of Breath",
        "Every ally near you breathes easier.",
        use(heal("2d6+@key"), actions=2, area="emanation", area_size=2),
        "1d6",
    ),
    _spell(
        "spirit",
        2,
        "Borrowed Years",
        "You draw life from a foe, and keep some.",
        use(hit("3d8+@key", "necrotic"), heal("@key+@level"), ranged=True, distance=6),
        "1d8",
    ),
)
