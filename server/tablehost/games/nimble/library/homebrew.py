"""Reading and writing library entries at the table."""

import inspect
from functools import cache
from typing import Any, get_args

import msgspec

from tablehost.games.nimble.library.entries import KINDS, entry_for, in_full, read_entry
from tablehost.games.nimble.library.files import stat_block_of
from tablehost.games.nimble.rules import moments, tables, upcasting, words
from tablehost.games.nimble.rules.conditions import CATALOG
from tablehost.games.nimble.rules.content import Feature, StatBlock
from tablehost.games.nimble.rules.deeds import Change, ChangeRoll
from tablehost.games.nimble.rules.profile import Profile, Status
from tablehost.games.nimble.rules.registry import REGISTRY
from tablehost.games.nimble.rules.sheet import Sheet
from tablehost.games.nimble.rules.summary import describe_feature, describe_sheet
from tablehost.games.nimble.rules.supplement import supplemented
from tablehost.games.nimble.rules.validation import checked
from tablehost.kit import Act, Command, Json, Query, Rejected, msg, replace
from tablehost.kit.campaign.random_tables import RollTable
from tablehost.kit.content.importing import ask_about_namesakes
from tablehost.kit.content.library import entries, find_entry, save_entry
from tablehost.kit.engine.validation import parse


class SaveEntry(Command, frozen=True):
    """Makes an entry, or with `entry` changes one. With `creature`, a monster at the table is the content."""

    command = "library.save"
    heavy = True
    gm_only = True
    kind: str = "monster"
    content: Json = {}  # noqa: RUF012
    entry: str | None = None
    creature: str | None = None
    namesake: str = "keep"

    def run(self, act: Act) -> Json:
        if self.kind not in KINDS:
            raise Rejected(
                "bad_request",
                msg("There is no such kind of entry. Choose from: {kinds}.", kinds=tuple(KINDS)),
            )
        thing: Any = (
            stat_block_of(act, self.creature)
            if self.creature
            else parse(self.content, KINDS[self.kind], self.kind)
        )
        if isinstance(thing, StatBlock) and (thing.kind == "hero" or thing.hp < 1):
            raise Rejected("bad_request", "A monster is an npc, a minion or a solo, with at least 1 HP.")
        if isinstance(thing, Feature):
            thing = replace(thing, kind=self.kind, settled=True)
        id = find_entry(act, self.entry, self.kind).id if self.entry else act.new_id("homebrew-")
        name = act.name(thing.name)
        alike = (
            [] if self.entry else [e for e in entries(act, self.kind) if e.name.casefold() == name.casefold()]
        )
        ask_about_namesakes(self.namesake, [entry.name for entry in alike])
        if alike and self.namesake == "replace":
            id = max(alike, key=lambda entry: entry.time).id
        new = entry_for(id, checked(replace(thing, name=name)))
        save_entry(act, new)
        act.log(msg("{name} was saved to the library", name=new.entry.name))
        return {"entry": id}


class ReadEntry(Query, frozen=True):
    query = "library.entry"
    entry: str

    def answer(self, act: Act) -> Json:
        entry = find_entry(act, self.entry)
        thing = read_entry(act, entry)
        if isinstance(thing, Feature):
            thing = supplemented(thing, entry.id)
            shown: Json = {**describe_feature(thing, None, secrets=act.who.is_gm)}
        elif isinstance(thing, StatBlock):
            profile = Profile(Sheet(entry.id, thing), [], [], Status())
            features = [
                describe_feature(feature, profile.references, secrets=True) for feature in thing.features
            ]
            shown = {
                **describe_sheet(profile),
                "max_hp": profile.max_hp,
                "armor": thing.armor,
                "features": features,
            }
        else:
            rows = [
                {
                    "range": f"{r.low}–{r.high}" if r.high > r.low else str(r.low),
                    "name": r.name,
                    "description": r.description,
                }
                for r in thing.rows
            ]
            shown = {"formula": thing.formula, "description": thing.description, "rows": rows}
        listed = entry.shown()
        listed["gm_only"] = listed.pop("secret")
        return shown | listed | ({"content": in_full(thing)} if act.who.is_gm else {})


class Forms(Query, frozen=True):
    """What the page builds its homebrew forms and its menu of automation blocks from."""

    query = "library.forms"

    def answer(self, act: Act) -> Json:
        return _forms()


@cache
def _forms() -> Json:
    return {
        "blocks": [
            {
                "type": name,
                "title": kind.title,
                "family": kind.family,
                "description": inspect.getdoc(kind),
                "schema": _schema(kind),
            }
            for name, kind in REGISTRY.items()
        ],
        "content": {"feature": _schema(Feature), "monster": _schema(StatBlock), "table": _schema(RollTable)},
        "damage_types": tables.DAMAGE_TYPES,
        "skills": list(tables.SKILLS),
        "stats": tables.STATS,
        "conditions": list(CATALOG),
        "upcasts": upcasting.OPERATIONS,
        "wording": {
            **{name: text[0].upper() + text[1:] for name, text in moments.WORDING.items()},
            **{name: moments.circumstances_text([name]).capitalize() for name in moments.CIRCUMSTANCES},
        },
        "changes": {name: words.change_text(ChangeRoll(change=name), "X") for name in get_args(Change)},
    }


def _schema(kind: type) -> Json:
    """A JSON Schema without references, in which every field has a title."""
    (root,), known = msgspec.json.schema_components([kind], ref_template="{name}")

    def inline(schema: Any) -> Any:
        if isinstance(schema, list):
            return list(map(inline, schema))
        if not isinstance(schema, dict):
            return schema
        whole = {**known.get(schema.get("$ref", ""), {}), **schema}
        fields = whole.pop("properties", None)
        whole = {key: inline(value) for key, value in whole.items() if key != "$ref"}
        if fields:
            whole["properties"] = {
                name: inline(field) | {"title": field.get("title") or words.spaced(name)}
                for name, field in fields.items()
            }
        return whole

    found: Json = inline(root)
    return found
