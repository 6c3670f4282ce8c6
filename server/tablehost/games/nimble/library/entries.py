"""Content as library entries."""

from typing import get_args

import msgspec

from tablehost.games.nimble.rules import words
from tablehost.games.nimble.rules.content import (
    Content,
    Feature,
    FeatureKind,
    StatBlock,
    require_storable,
)
from tablehost.kit import Act, replace
from tablehost.kit.campaign.random_tables import RollTable
from tablehost.kit.content.library import Entry, NewEntry, content, new_entry
from tablehost.kit.engine.act import one_line

KINDS: dict[str, type[Content]] = {
    **dict.fromkeys(get_args(FeatureKind), Feature),
    "monster": StatBlock,
    "table": RollTable,
}


def entry_for(id: str, thing: Content) -> NewEntry:
    thing = _plainly_named(thing)
    require_storable(thing, thing.name)
    if isinstance(thing, StatBlock):
        tags = (thing.kind, f"level:{thing.level}")
        return new_entry(id, "monster", thing.name, thing, caption=words.monster_caption(thing), tags=tags)
    if isinstance(thing, RollTable):
        caption = words.dotted(thing.formula, f"{len(thing.rows)} results")
        return new_entry(id, "table", thing.name, thing, caption=caption)
    found = [*thing.tags, *([thing.item.type] if thing.item else [])]
    if spell := thing.spell:
        found += [f"school:{spell.school}", f"tier:{spell.tier}"]
    if place := thing.progression:
        found.append(f"class:{place.of_class}")
    secret = bool(thing.spell and thing.spell.secret)
    caption = words.feature_caption(thing)
    return new_entry(id, thing.kind, thing.name, thing, secret=secret, caption=caption, tags=tuple(found))


def _plainly_named(thing: Content) -> Content:
    """Files bring control characters along."""
    thing = replace(thing, name=one_line(thing.name) or "Unnamed")
    if isinstance(thing, StatBlock):
        return replace(thing, features=tuple(map(_plainly_named, thing.features)))
    return thing


def read_entry(act: Act, entry: Entry) -> Content:
    return content(act, entry, KINDS[entry.kind])


def in_full(value: object) -> object:
    """Content with its defaults written out, for a form to fill in."""
    if isinstance(value, msgspec.Struct):
        return {name: in_full(field) for name, field in msgspec.structs.asdict(value).items()}
    return [in_full(item) for item in value] if isinstance(value, tuple) else value


def reference_id(reference: str) -> str:
    """`Compendium.nimble.nimble-items.Item.abc` names the entry `abc`."""
    return reference.rpartition(".")[2]
