"""A pack document's activation, with its tree of effects laid flat."""

import re
from collections.abc import Iterator
from typing import Any

from tablehost.games.nimble.rules import upcasting
from tablehost.games.nimble.rules.conditions import HAMPERING
from tablehost.games.nimble.rules.content import Activation, Delta, Effect, Upcast
from tablehost.games.nimble.rules.tables import count, stat_named
from tablehost.games.nimble.rules.validation import formula_problem, unknown_references
from tablehost.games.nimble.rules.words import condition_name
from tablehost.kit import Words, msg, replace
from tablehost.kit.content import richtext
from tablehost.kit.content.loose import Loose

_BRANCHES: dict[str, dict[str, Any]] = {
    "hit": {"on": "hit"},
    "criticalHit": {"on": "crit"},
    "miss": {"on": "miss"},
    "failedSave": {"branch": "failed"},
    "passedSave": {"branch": "passed"},
}
_ROUNDS = {"round": 1, "turn": 1, "minute": 10}
_HALF_ON_SAVE = re.compile(r"\bhalf (damage |as much )?on (a )?(successful )?(save|success)", re.IGNORECASE)
_TENS_AND_ONES = re.compile(r"1d[468]\s*\*\s*10\b", re.IGNORECASE)


def read(system: Loose, text: str, where: str, warnings: list[Words]) -> Activation:
    """`text` is the description, without markup."""
    source, properties = system["activation"], system["properties"]
    cost, duration, targets, template = (source[part] for part in ("cost", "duration", "targets", "template"))
    unit, amount = cost["type"].text("none").lower(), cost["quantity"].integer(1)
    selected, attack = properties["selected"].texts(), targets["attackType"].text().lower()
    ranged = "range" in selected or (attack == "range" and "thrown" not in selected)
    reach = properties["range" if ranged else "reach"]["max"].integer() * (ranged or "reach" in selected)
    shape, lasts = template["shape"].text().lower(), duration["type"].text().lower()
    span = duration["quantity"].integer(1)
    rounds = span * _ROUNDS.get(lasts, 0) or None
    reader = _Tree(where, warnings, rounds)
    effects = [effect for node in source["effects"].items() for effect in reader.walk(node, Effect("note"))]
    return Activation(
        actions=amount if unit in ("action", "reaction") else 0,
        time=count(amount, unit) if unit in ("minute", "hour", "day", "round") else "",
        reaction=cost["isReaction"].flag() or unit == "reaction",
        trigger=cost["details"].text(),
        ranged=ranged,
        distance=reach or (targets["distance"].integer() if attack else 0),
        targets=targets["count"].integer(1),
        area=shape,
        area_size=template[
            {"cone": "length", "line": "length", "square": "width"}.get(shape, "radius")
        ].integer()
        * bool(shape),
        duration=duration["details"].text()
        or (count(span, lasts) if lasts in (*_ROUNDS, "hour", "day") else ""),
        effects=tuple(_without_implied(_halved_by_text(effects, text))),
    )


def _halved_by_text(effects: list[Effect], text: str) -> list[Effect]:
    """Some trees hurt only on a failed save, and leave it to words that passing takes half."""
    passing = [effect for effect in effects if effect.branch == "passed"]
    if any(effect.kind == "damage" for effect in passing) or not any(
        map(_HALF_ON_SAVE.search, (text, *(effect.text for effect in passing)))
    ):
        return effects
    return [
        replace(effect, branch=None, half_on_pass=True)
        if effect.kind == "damage" and effect.branch == "failed"
        else effect
        for effect in effects
    ]


def _without_implied(effects: list[Effect]) -> list[Effect]:
    """Hampered follows from Grappled and its kin. Given as well, it would outlast them."""
    implying = {(effect.on, effect.branch) for effect in effects if effect.condition in HAMPERING}
    return [e for e in effects if e.condition != "hampered" or (e.on, e.branch) not in implying]


class _Tree:
    def __init__(self, where: str, warnings: list[Words], rounds: int | None) -> None:
        self.where, self.warnings, self.rounds = where, warnings, rounds

    def walk(self, node: Loose, context: Effect, *, under_save: bool = False) -> Iterator[Effect]:
        """`context` carries the branches that lead here."""
        kind = node["type"].text().lower()
        if effect := self._effect(node, kind, context, under_save):
            yield effect
        under_save |= kind == "savingthrow"
        for shared in node["sharedRolls"].items():
            yield from self.walk(shared, context, under_save=True)
        for name in sorted(node["on"].fields()):
            children = node["on"][name].items()
            if name not in _BRANCHES and children:
                self.warnings.append(
                    msg(
                        "{where}: the “{name}” branch is not automated. See the description.",
                        where=self.where,
                        name=name,
                    )
                )
            for child in children if name in _BRANCHES else ():
                yield from self.walk(child, replace(context, **_BRANCHES[name]), under_save=under_save)

    def _effect(self, node: Loose, kind: str, context: Effect, under_save: bool) -> Effect | None:
        formula = node[{"savingthrow": "saveDC", "pool": "value"}.get(kind, "formula")].text()
        if problem := formula_problem(formula):
            self.warnings.append(
                msg("{where}: {problem} It is shown as text.", where=self.where, problem=problem)
            )
            return replace(context, text=f"Roll by hand: {formula}")
        for name in unknown_references(formula):
            self.warnings.append(
                msg("{where}: {name} is not a known value, and counts as 0.", where=self.where, name=name)
            )
        base = replace(context, id=node["id"].text(), formula=formula)
        match kind:
            case "damage":
                return _damage(node, base, under_save)
            case "healing":
                return replace(
                    base, kind="temp_hp" if "temp" in node["healingType"].text().lower() else "healing"
                )
            case "savingthrow":
                # `savingThrowType` is a stale default, and good only where there is nothing else.
                named = node["saveType"] or node["savingThrowType"]
                if (stat := stat_named(named.text("strength"))) is None:
                    raise named.wrong("strength, dexterity, intelligence or will")
                return replace(base, kind="save", stat=stat)
            case "condition":
                name = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", node["condition"].text()).lower()
                if name in ("", "bloodied"):  # Bloodied follows from HP, and cannot be given.
                    return replace(context, text=condition_name(name)) if name else None
                return replace(context, kind="condition", condition=name, rounds=self.rounds)
            case "pool":
                predicate = {key: test.value for key, test in node["predicate"].fields().items()}
                action = node["action"].text("rollDie")
                return replace(
                    base, kind="pool", pool=node["poolIdentifier"].text(), action=action, predicate=predicate
                )
            case "note":
                text = richtext.to_plain(node["text"].text())
                return (
                    None if text.upper().strip("!. ") in ("", "MISS", "CRIT") else replace(context, text=text)
                )
        if kind != "damageoutcome":
            self.warnings.append(
                msg(
                    "{where}: an effect of type “{kind}” is not automated. See the description.",
                    where=self.where,
                    kind=kind,
                )
            )
        return None


def _damage(node: Loose, base: Effect, under_save: bool) -> Effect:
    def outcome(branch: str) -> str:
        children = node["on"][branch].items()
        return next(
            (
                child["outcome"].text()
                for child in children
                if child["type"].text().lower() == "damageoutcome"
            ),
            "",
        )

    failed, passed = outcome("failedSave"), outcome("passedSave")
    # The packs spell d66 as `(1d6*10)+1d6`.
    plain = not _TENS_AND_ONES.search(base.formula)
    # Full damage on a miss is how the packs write a backfire.
    on_miss: Any = {"halfDamage": "half", "fullDamage": "self"}.get(outcome("miss"), "none")
    return replace(
        base,
        kind="damage",
        branch="failed" if failed and not passed else base.branch,
        damage_type=node["damageType"].text().lower(),
        can_crit=node["canCrit"].flag(not under_save) and plain,
        can_miss=node["canMiss"].flag(not under_save) and plain,
        ignore_armor=node["ignoreArmor"].flag(),
        half_on_pass=passed == "halfDamage",
        on_miss=on_miss,
    )


def upcasts(scaling: Loose, where: str, warnings: list[Words]) -> tuple[Upcast, ...]:
    def deltas(source: Loose) -> Iterator[Delta]:
        for delta in source["deltas"].items():
            operation, dice = delta["operation"].text(), delta["dice"]
            value = (
                f"{dice['count'].integer(1)}d{dice['faces'].integer(6)}"
                if operation == "addDice"
                else delta["value"].text()
            )
            if operation not in upcasting.OPERATIONS or formula_problem(value):
                warnings.append(
                    msg(
                        "{where}: upcasting by “{operation}” is not automated. See the description.",
                        where=where,
                        operation=operation,
                    )
                )
            else:
                yield Delta(operation, value, delta["targetEffectId"].text())

    sources = {"upcast": [scaling], "upcastChoice": scaling["choices"].items()}.get(
        scaling["mode"].text(), []
    )
    return tuple(Upcast(source["label"].text(), tuple(deltas(source))) for source in sources)
