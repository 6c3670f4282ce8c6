"""A feature as it is at one level, with the further actions that its blocks define."""

import html
from typing import Any

from tablehost.games.nimble.rules.blocks import Block
from tablehost.games.nimble.rules.content import Activation, Effect, Feature, Rule
from tablehost.games.nimble.rules.deeds import ByLevel, ExtraAction
from tablehost.games.nimble.rules.registry import blocks_of
from tablehost.games.nimble.rules.sheet import Owned
from tablehost.games.nimble.rules.supplement import supplemented
from tablehost.games.nimble.rules.tables import identifier
from tablehost.kit import replace


def at_level(feature: Feature, level: int) -> Feature:
    """With `@scaled` written out."""
    growing = blocks_of(tuple(rule for rule in feature.rules if rule.get("type") == "byLevel"))
    if not growing or not isinstance(growing[0], ByLevel):
        return feature
    value = growing[0].at(level)

    def written(field: Any) -> Any:
        if not isinstance(field, str):
            return field
        return value if field == "@scaled" else field.replace("@scaled", f"({value})")

    effects = tuple(replace(e, formula=written(e.formula)) for e in feature.activation.effects)
    return replace(
        feature,
        rules=tuple({name: written(field) for name, field in rule.items()} for rule in feature.rules),
        activation=replace(feature.activation, effects=effects),
    )


def in_play(own: Owned, level: int) -> Owned:
    feature = at_level(supplemented(own.feature, own.entry), level)
    return own if feature is own.feature else replace(own, feature=feature)


def without_replaced(live: list[Owned]) -> list[Owned]:
    """What another feature replaces stays on the sheet as text."""
    by = {
        identifier(str(rule.get("feature"))): own.feature.name
        for own in live
        for rule in own.feature.rules
        if rule.get("type") == "replaces"
    }

    def idle(feature: Feature) -> Feature:
        said = f"<p><em>Replaced by {html.escape(by[identifier(feature.name)])}.</em></p>"
        return Feature(feature.name, description=said + feature.description, progression=feature.progression)

    return [
        replace(own, feature=idle(own.feature))
        if by and not own.feature.item and identifier(own.feature.name) in by
        else own
        for own in live
    ]


def own_rules(feature: Feature) -> tuple[Rule, ...]:
    """Those that belong to no further action."""
    first = next((i for i, rule in enumerate(feature.rules) if rule.get("type") == "extraAction"), None)
    return feature.rules[:first]


def sourced_blocks(own: Owned) -> list[tuple[Owned, Block]]:
    """Each block with the action it belongs to. A further action is not stored, and has an id of its own."""
    found, source = [], own
    for place, rule in enumerate(own.feature.rules):
        for block in blocks_of((rule,)):
            if isinstance(block, ExtraAction):
                below = own_rules(replace(own.feature, rules=own.feature.rules[place + 1 :]))
                id = f"{own.id}.{identifier(block.name)}"
                source = Owned(id, own.creature, _feature_of(block, own.feature, below), own.entry)
            found.append((source, block))
    return found


def _feature_of(block: ExtraAction, parent: Feature, rules: tuple[Rule, ...]) -> Feature:
    effects, saved = [], block.save != "none"
    if block.effect != "none":
        effects.append(
            Effect(
                block.effect,
                formula=block.formula,
                damage_type=block.damage_type,
                can_crit=not (block.sure or saved),
                can_miss=not (block.sure or saved),
                ignore_armor=block.ignore_armor,
                half_on_pass=saved,
                on_miss="self" if block.backfires else "none",
            )
        )
    if block.save != "none":
        effects.append(Effect("save", stat=block.save, formula=block.save_dc))
    activation = Activation(
        block.actions,
        reaction=block.reaction,
        ranged=block.ranged,
        distance=block.reach,
        targets=block.targets,
        effects=tuple(effects),
    )
    return Feature(
        block.name,
        description=f"<p>{html.escape(block.text)}</p>" if block.text else parent.description,
        activation=activation,
        rules=rules,
        progression=parent.progression,
        settled=True,
    )
