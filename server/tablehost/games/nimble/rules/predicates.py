"""When a rule holds: a test of a creature's tags, such as `self:raging`, and numbers, such as `level`."""

import re
from typing import Any, NamedTuple


class Facts(NamedTuple):
    """All in lower case."""

    tags: frozenset[str]
    numbers: dict[str, int]


def holds(predicate: Any, facts: Facts) -> bool:
    if isinstance(predicate, str):
        tag = predicate.lower()
        key, _, value = tag.rpartition(":")
        return tag in facts.tags or str(facts.numbers.get(key)) == value
    if not isinstance(predicate, dict):
        return False
    return all(_entry_holds(key.lower(), test, facts) for key, test in predicate.items())


def _entry_holds(key: str, test: Any, facts: Facts) -> bool:
    tests = test if isinstance(test, list | tuple) else [test]
    if key in ("$and", "$or", "$not"):
        results = [holds(part, facts) for part in tests]
        return all(results) if key == "$and" else any(results) == (key == "$or")
    if isinstance(test, dict):
        value = facts.numbers.get(key, 0)
        try:
            low, high = (test.get(end, test.get("equal")) for end in ("min", "max"))
            return (low is None or value >= float(low)) and (high is None or value <= float(high))
        except (TypeError, ValueError):
            return False
    return any(holds(f"{key}:{value}", facts) for value in tests)


def in_words(predicate: Any) -> str:
    if not isinstance(predicate, dict):
        tag = re.sub(r"(Charge|Dice)Pool$", "", str(predicate).removeprefix("self:"))
        return re.sub(r"(?<=[a-z])(?=[A-Z])|[-:]", " ", tag).lower().replace("full hp", "at full HP")
    parts = []
    for key, test in predicate.items():
        tests = test if isinstance(test, list | tuple) else [test]
        if key.startswith("$"):
            joined = (" and " if key == "$and" else " or ").join(map(in_words, tests))
            parts.append(f"not {joined}" if key == "$not" else joined)
        elif isinstance(test, dict):
            ends = {"min": "at least ", "max": "at most ", "equal": ""}
            bounds = " and ".join(f"{ends[end]}{n}" for end, n in test.items() if end in ends)
            parts.append(f"{in_words(key)} is {bounds}")
        else:
            parts.append(" or ".join(in_words(f"{key}:{value}") for value in tests))
    return " and ".join(parts)
