"""What a creature could do now, as the activation dialog would describe it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tablehost.games.nimble.play.creature import Fighter
from tablehost.games.nimble.play.preview import Preview
from tablehost.games.nimble.rehearsal.options import added_by, has_options, mark_of, ticked
from tablehost.games.nimble.rules import blocks as b
from tablehost.games.nimble.rules.damage import Blow, Defenses, damage
from tablehost.games.nimble.rules.deeds import Limit, OfferOnCard
from tablehost.games.nimble.rules.formulas import flat_part
from tablehost.games.nimble.rules.profile import Profile
from tablehost.games.nimble.rules.sheet import Owned
from tablehost.kit import Json, Rejected
from tablehost.kit.content import richtext
from tablehost.kit.rehearsal.tactics import Bout, rest_after

MOST_REPEATS = 10
_REPEATS = re.compile(r"\((?:(\d+) ?[×x]|[×x] ?(\d+))\)")
_NEEDS_A_SETUP = re.compile(r"\((?:if |[^)]{0,60}(?:\bonly\b|(?:ed|prone|dying) target))", re.IGNORECASE)


class Move(NamedTuple):
    kind: str
    """`attack`, `heal`, `prepare` or `mark`."""
    action: str
    name: str
    actions: int
    mana: int | None
    price: float
    """What its mana, its being used up and a backfire weigh, in points of damage."""
    rest: int
    repeats: int
    targets: int | None
    """None for an area."""
    selfish: bool
    advantage: int
    has_bonuses: bool
    mark: str = ""
    """The condition that it gives its target."""
    dosed: bool = False
    """It heals as many points as its user chooses."""
    average: float = 0
    bonus: float = 0
    """What the optional bonuses add to that, whoever the target is."""
    blow: Blow = Blow(0, 0)
    hit: float = 1
    crit: float = 0


class Repertoires:
    """Previews cost more than the commands themselves, so each is asked for once."""

    def __init__(self) -> None:
        self._moves: dict[object, list[Move]] = {}
        self._allowed: dict[object, bool] = {}
        self._aims: dict[object, tuple[int, dict[str, str]]] = {}
        self._harm: dict[tuple[Move, Defenses], float] = {}

    def moves(self, bout: Bout[Fighter], me: Fighter, attacks: int) -> list[Move]:
        """`attacks` counts those that it has made in this turn."""
        profile = me.profile(bout.state)
        if (key := _situation(me, profile, attacks)) not in self._moves:
            self._moves[key] = _moves(bout, me, profile)
        left = me.actions_left(profile)
        return [move for move in self._moves[key] if move.actions <= left]

    def allowed(self, bout: Bout[Fighter], me: Fighter, move: Move) -> bool:
        """Whether a player would get no warning, such as for want of mana or uses."""
        profile = me.profile(bout.state)
        key = me.id, move.action, move.mana, profile.status, me.conditions, me.mana, me.actions_left(profile)
        if key not in self._allowed:
            self._allowed[key] = not bout.ask(Preview(me.id, move.action, mana=move.mana))["warnings"]
        return self._allowed[key]

    def aim(
        self, bout: Bout[Fighter], me: Fighter, attacks: int, move: Move, target: Fighter
    ) -> tuple[int, dict[str, str]]:
        """The advantage that the dialog suggests against one target, and the bonuses to tick, by id."""
        if not (move.has_bonuses or target.conditions or target.profile(bout.state).wards):
            return move.advantage, {}
        profile = me.profile(bout.state)
        may_pay = has_options(profile) and target.hp > move.average
        key = _situation(me, profile, attacks), move, target.id, target.conditions, target.health, may_pay
        if key not in self._aims:
            seen = bout.ask(Preview(me.id, move.action, (target.id,), mana=move.mana))
            free, bonuses = (ticked(profile, seen["bonuses"], may_pay=pay) for pay in (False, may_pay))
            paying = Preview(me.id, move.action, (target.id,), mana=move.mana, bonuses=tuple(bonuses))
            if bonuses != free and bout.ask(paying)["warnings"]:
                bonuses = free
            self._aims[key] = seen["suggested"]["advantage"], bonuses
        return self._aims[key]

    def harm(self, move: Move, defenses: Defenses) -> float:
        """Roughly what it takes off such a target, for choosing by."""
        if (found := self._harm.get((move, defenses))) is None:
            plain, crit = (
                damage([one], defenses)[0] for one in (move.blow, move.blow._replace(past_armor=True))
            )
            rounding = move.average / max(move.blow.dice + move.blow.flat, 1)
            found = ((move.hit - move.crit) * plain + 1.5 * move.crit * crit) * rounding * move.repeats
            found += move.hit * move.bonus
            self._harm[move, defenses] = found
        return found


def _situation(me: Fighter, profile: Profile, attacks: int) -> object:
    """What a preview's roll goes by."""
    held = me.conditions, tuple(me.pools.values()), tuple(me.marks.items()), min(me.mana, profile.top_tier)
    means = has_options(profile) and (me.mana, me.temp_hp, me.hit_dice_spent, tuple(me.counters.items()))
    return me.id, profile.status, profile.sheet.features, attacks, means, *held


def actions_of(profile: Profile) -> list[Owned]:
    """Its features as they play, and the further actions on its sheet."""
    further = (own for own, rule in profile.extras.values() if rule.listed)
    return [*(profile.playing[own.id] for own in profile.owned), *further]


def _moves(bout: Bout[Fighter], me: Fighter, profile: Profile) -> list[Move]:
    found = [
        (own, move)
        for own in actions_of(profile)
        if _on_a_turn(me, own)
        for move in _ways(bout, me, profile, own)
    ]
    likely = [move for own, move in found if not _is_a_last_resort(me, own)]
    return likely if any(move.kind == "attack" for move in likely) else [move for _, move in found]


def _on_a_turn(me: Fighter, own: Owned) -> bool:
    feature, does = own.feature, own.feature.activation
    if does.reaction or does.time or feature.role not in ("feature", "action"):
        return False
    return bool(does.effects or feature.rules) and (
        me.kind == "hero" or feature.role == "action" or bool(does.actions)
    )


def _is_a_last_resort(me: Fighter, own: Owned) -> bool:
    """A monster's trait that has dice, or an action such as `(Prone creatures only) 4d12`."""
    feature = own.feature
    return me.kind != "hero" and (feature.role != "action" or bool(_NEEDS_A_SETUP.search(_wording(own))))


def _wording(own: Owned) -> str:
    return f"{own.feature.name} {richtext.to_plain(own.feature.description)}"


def _ways(bout: Bout[Fighter], me: Fighter, profile: Profile, own: Owned) -> Iterator[Move]:
    """At its own cost, and for a spell also with all the mana that it takes."""
    feature, does = own.feature, own.feature.activation
    kinds = {effect.kind for effect in does.effects}
    rolls = bool(does.actions or me.kind != "hero")
    if rolls and kinds & {"damage", "healing"}:
        kind = "attack" if "damage" in kinds else "heal"
    elif _prepares(me, profile, own):
        kind = "prepare"
    elif mark_of(profile, own):
        kind = "mark"
    else:
        return
    tier, most = feature.spell.tier if feature.spell else 0, min(me.mana, profile.top_tier)
    if most < tier <= profile.top_tier and me.kind == "hero":
        return
    upcasts = feature.spell and feature.spell.upcasts and 0 < tier < most
    for mana in (None, most) if upcasts else (None,):
        try:
            seen = bout.ask(Preview(me.id, own.id, mana=mana))
        except Rejected:
            continue
        if kind in ("prepare", "mark") or seen["roll"]:
            yield _move(kind, me, profile, own, mana, seen)


def _prepares(me: Fighter, profile: Profile, own: Owned) -> bool:
    """It switches on something such as a rage, or gives more actions than it takes."""
    if any(profile.each(OfferOnCard, own)):
        return False
    if any(profile.each(b.GrantActivation, own)):
        return not own.feature.activation.actions
    for toggle in profile.resources.toggles.values():
        if toggle.feature == own.id:
            return toggle.id not in me.toggles and not isinstance(toggle.block, b.Shapeshift)
    more = (
        rule for rule in profile.each(b.ActionDelta, own) if (rule.target, rule.timing) == ("self", "now")
    )
    return sum(profile.value(rule.value) for rule in more) > own.feature.activation.actions


def _move(kind: str, me: Fighter, profile: Profile, own: Owned, mana: int | None, seen: Json) -> Move:
    feature, does, wording = own.feature, own.feature.activation, _wording(own)
    repeats = _REPEATS.search(wording) if me.kind != "hero" else None
    counted = [rule for rule in profile.each(b.Block, own) if isinstance(rule, b.ChargeConsumer | Limit)]
    scarce = any(not (isinstance(rule, Limit) and rule.per in ("turn", "round")) for rule in counted)
    used_up = scarce or (feature.item and feature.item.type == "consumable")
    reaches = feature.spell or feature.item or does.distance or me.kind != "hero"
    move = Move(
        kind,
        own.id,
        feature.name,
        does.actions,
        mana,
        price=(mana or (feature.spell.tier if feature.spell else 0)) + 2 * bool(used_up),
        rest=0 if counted else rest_after(wording),
        repeats=max(1, min(int(repeats[1] or repeats[2]), MOST_REPEATS)) if repeats else 1,
        targets=None if seen["area"] else seen["max_targets"] or 1,
        selfish=not any(profile.each(b.GrantActivation, own)) if kind == "prepare" else not reaches,
        advantage=seen["suggested"]["advantage"],
        has_bonuses=bool(seen["bonuses"]),
        mark=mark_of(profile, own) if kind == "mark" else "",
        dosed=kind == "heal" and bool(seen["amount"]),
    )
    if not (roll := seen["roll"]):
        return move
    effect = next((one for one in does.effects if one.kind == "damage"), None)
    flat = flat_part(roll["formula"])
    blow = Blow(
        round(roll["average"]) - flat, flat, roll["damage_type"], bool(effect and effect.ignore_armor)
    )
    saved = 0.75 if effect and effect.half_on_pass else 0.5 if effect and effect.branch else 1
    backfire = (1 - (roll["hit"] or 1)) * roll["average"] if effect and effect.on_miss == "self" else 0
    return move._replace(
        price=move.price + 2 * backfire,
        average=roll["average"],
        bonus=added_by(profile, ticked(profile, seen["bonuses"], may_pay=True)),
        blow=blow,
        hit=(roll["hit"] or 1) * saved,
        crit=roll["crit"] or 0,
    )
