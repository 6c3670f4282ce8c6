"""Which of the activation dialog's optional bonuses a hero ticks."""

from collections.abc import Collection
from typing import NamedTuple

from tablehost.games.nimble.rules import blocks as b
from tablehost.games.nimble.rules import odds
from tablehost.games.nimble.rules.deeds import ChangeRoll, Cost, Gain, Limit
from tablehost.games.nimble.rules.formulas import Forgiving, filled
from tablehost.games.nimble.rules.moments import is_late
from tablehost.games.nimble.rules.profile import Profile
from tablehost.games.nimble.rules.sheet import Owned
from tablehost.kit import Json, Rejected

_HURTING = ("multiply", "maximize", "add", "advantage")
"""The strongest first."""


class Option(NamedTuple):
    rank: int
    id: str
    name: str
    """The feature's, where the bonus is one of its choices."""
    group: str
    costs: bool


def has_options(profile: Profile) -> bool:
    return any(rule.timing == "optional" and rule.change in _HURTING for _, rule in profile.riders)


def ticked(profile: Profile, listed: list[Json], *, may_pay: bool) -> dict[str, str]:
    """Names by id, of a preview's `bonuses`: all that are free, and the best one that is not."""
    chosen = {one["id"]: one["name"] for one in listed if one["suggested"]}
    offered = {one["id"]: one for one in listed if one.get("lacking") is False}
    owners = {own.id: own for own, _ in profile.riders if own.id in offered}
    groups: set[str] = set()
    for option in sorted(filter(None, (_option(profile, own, offered[id]) for id, own in owners.items()))):
        if option.group not in groups and (may_pay or not option.costs):
            chosen[option.id] = option.name
            groups |= {option.group} - {""}
            may_pay &= not option.costs
    return chosen


def _option(profile: Profile, own: Owned, shown: Json) -> Option | None:
    """None if it adds no damage, costs blood or a further action, or names a circumstance or a catch."""
    rules = list(profile.each(b.Block, own))
    changes = [rule for rule in rules if isinstance(rule, ChangeRoll) and rule.timing == "optional"]
    ranks = [_HURTING.index(rule.change) for rule in changes if rule.change in _HURTING and rule.value != "0"]
    if (
        not ranks
        or any(rule.label or rule.change == "actions" for rule in changes)
        or any(isinstance(rule, Cost) and rule.resource in ("wounds", "hp") for rule in rules)
        or any(isinstance(rule, Gain) and rule.what == "reminder" for rule in rules)
    ):
        return None
    costs = any(isinstance(rule, b.ChargeConsumer | Limit | Cost) for rule in rules)
    whole = profile.playing.get(own.id.rpartition(".")[0], own) if own.id in profile.extras else own
    return Option(min(ranks), own.id, whole.feature.name, shown["group"], costs)


def added_by(profile: Profile, ids: Collection[str]) -> float:
    """The damage to expect of these bonuses, each at its smallest amount."""
    adding = (rule for own, rule in profile.riders if own.id in ids and rule.change == "add")
    references = Forgiving(profile.references, n=1)
    try:
        return sum(
            odds.average(filled(rule.value, references), 0) for rule in adding if not is_late(rule.only)
        )
    except Rejected:
        return 0


def mark_of(profile: Profile, own: Owned) -> str:
    """The condition that this action gives a foe, if the hero has an optional bonus against such a one."""
    wanted = {
        tag.removeprefix("target:")
        for _, rule in profile.riders
        if rule.timing == "optional"
        for term in rule.only
        for tag in term.split("|")
        if tag.startswith("target:")
    }
    given = (
        rule.identifier
        for rule in profile.each(Gain, own)
        if rule.acts and (rule.what, rule.to) == ("condition", "targets")
    )
    return next((id for id in given if id in wanted), "")
