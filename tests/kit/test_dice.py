from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablehost.kit import Rejected
from tablehost.kit.dice import formula
from tablehost.kit.dice.rolling import Dice, total_of
from tablehost.kit.engine.limits import DEFAULT_LIMITS
from tablehost.kit.engine.rolls import roll_fairly
from tests.support.checks import refusal


def roll(text, *faces, references=None, **options):
    """Fails on a missing face or a spare one."""
    left = list(faces)
    rolled = Dice(lambda sides: left.pop(0), DEFAULT_LIMITS).roll(text, references, **options)
    assert left == []
    return rolled


def seeded(seed=0):
    random = Random(seed)
    return Dice(lambda sides: random.randint(1, sides), DEFAULT_LIMITS)


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2d6+3", (4, 5), 12),
        ("d20", (17,), 17),
        (" 2 D 6  +  3 ", (4, 5), 12),
        ("4d6kh3", (1, 6, 3, 4), 13),
        ("4d6dl1", (1, 6, 3, 4), 13),
        ("2d20kl", (15, 4), 4),
        ("3d6dh2", (2, 6, 3), 2),
        ("3d6dh1dl1", (6, 2, 4), 4),
        ("5d6kh3kl1", (1, 6, 3, 5, 2), 3),
        ("4d6d1", (1, 4, 5, 6), 15),
        ("2W6+1", (2, 3), 6),
        ("w20", (7,), 7),
        ("2d6x10", (3, 4), 70),
        ("(1d6 + 1) x 10", (6,), 70),
        ("2d6x", (6, 4, 1), 11),
        ("2d6x+10", (6, 4, 1), 21),
        ("max(1d4, 2)x2", (1,), 4),
        ("d66", (3, 5), 35),
        ("d%", (100,), 100),
        ("1d6!", (6, 6, 2), 14),
        ("2d4x", (4, 1, 3), 8),
        ("1d8 − 1d4 × 2", (7, 2), 3),
        ("(1d4)d6", (2, 3, 3), 6),
        ("1d6 / 2", (5,), 2),
        ("max(1, 1d4 - 3)", (1,), 1),
        ("0d6 + 2", (), 2),
    ],
)
def test_notation_gives_its_total(text, faces, total):
    assert roll(text, *faces).total == total


def test_advantage_adds_dice_to_the_first_term_and_drops_the_lowest():
    rolled = roll("1d8 + 1d4", 2, 7, 5, 1, advantage=2)
    assert (rolled.total, [die.dropped for die in rolled.dice]) == (8, [True, False, True, False])


def test_disadvantage_drops_the_highest():
    assert roll("1d20", 19, 3, advantage=-1).total == 3


def test_doubling_the_dice_leaves_the_modifier_alone():
    assert roll("1d6 + 1", 2, 3, times=2).total == 6


def test_references_are_filled_in():
    assert roll("(floor(@level / 5))d12 + @str", 9, 1, references={"level": 11, "str": -1}).total == 9


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("2d", "it ends"),
        ("2d6 fire", "expected an operator"),
        ("1d8 + FOO", "found “FOO”"),
        ("1d8 + Dolch + 2", "found “Dolch”"),
        ("2W6 + Stärke", "found “Stärke”"),
        ("1d8 + ?", "found “?”"),
        ("(1d6", "closing bracket"),
        ("1/0", "divides by zero"),
        ("1d0", "at least one side"),
        ("1d1!", "explode forever"),
        ("1d8 + WIL", "WIL has no value here"),
        ("@luck", "@luck is not a known value"),
        ("__import__('os')", "expected a number"),
        ("(" * 33 + "1" + ")" * 33, "nests more than 32"),
        ("999999999*999999999", "too large"),
        ("1+" * 500 + "1", "at most 1000 characters"),
    ],
)
def test_a_bad_formula_is_refused_with_its_cause(text, cause):
    with refusal("bad_formula", cause):
        seeded().roll(text)


@pytest.mark.parametrize(
    ("within", "beyond", "setting"),
    [
        ("200d6", "201d6", "MAX_DICE"),
        ("100d6+100d4", "100d6+101d4", "MAX_DICE"),
        ("d1000", "d1001", "MAX_SIDES"),
    ],
)
def test_dice_limits_hold_to_the_die(within, beyond, setting):
    assert seeded().roll(within).dice
    with refusal("limit", setting):
        seeded().roll(beyond)


def test_a_die_that_keeps_exploding_stops_at_the_limit():
    assert len(Dice(lambda sides: sides, DEFAULT_LIMITS).roll("1d6!").dice) == 200


def test_typed_faces_come_first_and_are_marked():
    dice = Dice(lambda sides: 1, DEFAULT_LIMITS, [6]).roll("2d6").dice
    assert [(die.face, die.entered) for die in dice] == [(6, True), (1, False)]


@pytest.mark.parametrize("face", [0, 7, -1])
def test_an_impossible_face_is_refused(face):
    with refusal("bad_faces", "from 1 to 6"):
        Dice(roll_fairly, DEFAULT_LIMITS, [face]).roll("d6")


def test_the_servers_dice_are_fair():
    counts = Counter(roll_fairly(20) for _ in range(40_000))
    assert sorted(counts) == list(range(1, 21))
    # With 19 degrees of freedom a fair die scores over 85 less than once in a billion runs.
    assert sum((count - 2000) ** 2 / 2000 for count in counts.values()) < 85


@given(st.integers(1, 30), st.integers(1, 43), st.integers(0, 30), st.integers(-50, 50), st.integers())
def test_keeping_the_highest_sums_the_highest(count, sides, keep, bonus, seed):
    text = f"{count}d{sides}kh{keep}{bonus:+}"
    rolled = seeded(seed).roll(text)
    faces = sorted((die.face for die in rolled.dice), reverse=True)
    assert len(faces) == count and all(1 <= face <= sides for face in faces)
    assert rolled.total == sum(faces[:keep]) + bonus == total_of(text, rolled.dice)


PIECES = ["1", "6", "20", "66", "0.5", "d", "kh", "dl", "x", "!", "%", "+", "-", "*", "/", "(", ")", ",", " "]


@given(st.text() | st.lists(st.sampled_from([*PIECES, "floor(", "min(", "@a", "٣"])).map("".join))
def test_any_text_rolls_or_is_refused(text):
    try:
        assert isinstance(seeded().roll(text, {"a": 2}).total, int)
    except Rejected as refused:
        assert refused.code in ("bad_formula", "limit")


def _combined(inner):
    def join(left, operator, right):
        value = {"+": left[1] + right[1], "-": left[1] - right[1], "*": left[1] * right[1]}[operator]
        return f"({left[0]} {operator} {right[0]})", value

    return st.builds(join, inner, st.sampled_from("+-*"), inner) | inner.map(
        lambda e: (f"abs ({e[0]})", abs(e[1]))
    )


LEAVES = st.integers(0, 9).map(lambda n: (str(n), n)) | st.sampled_from([("@up", 3), ("@down", -2)])


@given(st.recursive(LEAVES, _combined, max_leaves=8))
def test_arithmetic_is_right_before_and_after_references_are_filled_in(expression):
    text, value = expression
    references = {"up": 3, "down": -2}
    assert formula.constant(text, references) == value
    assert formula.constant(formula.substitute(text, references), {}) == value


def test_a_value_may_be_named_as_a_compendium_prints_it():
    references = {"dexterity": 3, "level": 10}
    assert roll("1d8 + DEX + floor(LVL / 5)", 4, references=references).total == 9
    assert formula.substitute("1d8 + dex", references) == "1d8 + 3"


@pytest.mark.parametrize(
    ("typed", "parts"),
    [
        ("2d6+3 fire damage", ("2d6+3", "fire damage")),
        ("1d20 + 5 Dex save", ("1d20 + 5", "Dex save")),
        ("4d6 kh3 Würfe für Kraft # oben", ("4d6 kh3", "Würfe für Kraft oben")),
        ("2d6 x 10 gold", ("2d6 x 10", "gold")),
        ("2 d 6 wolves", ("2 d 6", "wolves")),
        ("1d8 + DEX", ("1d8 + DEX", "")),
    ],
)
def test_words_after_a_roll_are_its_label(typed, parts):
    assert formula.labelled(typed) == parts


@pytest.mark.parametrize("typed", ["1d20 d4", "2d6 + fire", "2d6 3", "fire 2d6"])
def test_a_roll_that_could_mean_two_things_is_refused_with_an_example(typed):
    with refusal("bad_formula", "2d6+3"):
        seeded().roll(formula.labelled(typed)[0])
