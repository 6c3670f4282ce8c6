"""Storing sheets and features, and finding a creature's profile without working it out again."""

from typing import Any

from tablehost.games.nimble.rules.basics import BASIC, BASICS
from tablehost.games.nimble.rules.blocks import Block
from tablehost.games.nimble.rules.content import Feature
from tablehost.games.nimble.rules.extras import in_play, sourced_blocks, without_replaced
from tablehost.games.nimble.rules.profile import Profile, Status
from tablehost.games.nimble.rules.sheet import Hero, Owned, Sheet
from tablehost.kit import Act, Collection, Rejected, State, derived, msg, replace

SHEETS = Collection("sheets", Sheet)
FEATURES = Collection("features", Owned)
MAX_FEATURES = 500
_CACHED_SHEETS = 4096
_CACHED_STATES = 32
_CACHED_COPIES = 512
_BASICS = sourced_blocks(Owned(BASIC, "", BASICS))


class _Parsed:
    """One revision of a sheet, with its profile in each state that has come up."""

    def __init__(self, state: State, sheet: Sheet) -> None:
        self.sheet = sheet
        self.copies = {id(sheet): sheet}
        """Those that are known to be the same. A restored table shares its revisions with the original."""
        self.owned = [state.need(FEATURES, id, "feature") for id in sheet.features]
        self.passives = [own.feature for own in self.owned if own.feature.role == "feature"]
        live = without_replaced([in_play(own, sheet.hero.level if sheet.hero else 1) for own in self.owned])
        sourced = [(own, found) for own in live for found in sourced_blocks(own)]
        self.rules: list[tuple[Owned, Block]] = [
            found
            for own, found in sourced
            if own.equipped or own.feature.item is None or _works_unequipped(found[1])
        ]
        self.rules += _BASICS if sheet.hero else ()
        self.playing = {own.id: own for own in (*live, *(source for source, _ in self.rules))}
        tests = [(own.feature.rules, own.feature.activation.effects) for own in live]
        self.wording = str(tests).lower()
        self.profiles: dict[Status, Profile] = {}

    def adopts(self, state: State, sheet: Sheet) -> bool:
        """Whether another copy of the revision is the same. Tables with seeded ids share revisions."""
        if sheet != self.sheet or any(state.get(FEATURES, own.id) != own for own in self.owned):
            return False
        if len(self.copies) >= _CACHED_COPIES:
            self.copies.clear()
        self.copies[id(sheet)] = sheet
        return True

    def profile(self, status: Status) -> Profile:
        if (found := self.profiles.get(status)) is None:
            if len(self.profiles) >= _CACHED_STATES:
                self.profiles.clear()
            # A tag that no rule mentions changes nothing, so a first scratch does not redo the sheet.
            tags = frozenset(tag for tag in status.tags if tag.removeprefix("self:") in self.wording)
            relevant = status._replace(tags=tags)
            found = self.profiles.get(relevant) or Profile(
                self.sheet, self.owned, self.rules, relevant, self.playing
            )
            self.profiles[status] = self.profiles[relevant] = found
        return found


def _works_unequipped(block: Block) -> bool:
    """A wand's charges must not come back by putting it away, and a potion is drunk from the pack."""
    return block.on_use or block.family == "Pools and counters"


_parsed: dict[str, _Parsed] = {}


def profile_in(state: State, creature: str, status: Status) -> Profile:
    return _parse(state, state.need(SHEETS, creature, "creature")).profile(status)


@derived
def action_of(state: State, creature: str, action: str) -> Owned | None:
    """A feature as it plays, or a further action."""
    sheet = state.get(SHEETS, creature)
    return _parse(state, sheet).playing.get(action) if sheet else None


def passives_of(state: State, creature: str) -> list[Feature]:
    return _parse(state, sheet_of(state, creature)).passives


def _parse(state: State, sheet: Sheet) -> _Parsed:
    parsed = _parsed.get(sheet.revision)
    if parsed is None or not (id(sheet) in parsed.copies or parsed.adopts(state, sheet)):
        if len(_parsed) >= _CACHED_SHEETS:
            _parsed.clear()
        parsed = _parsed[sheet.revision] = _Parsed(state, sheet)
    return parsed


def sheet_of(state: State, creature: str) -> Sheet:
    return state.need(SHEETS, creature, "creature")


def hero_of(state: State, creature: str) -> Hero:
    hero = sheet_of(state, creature).hero
    if hero is None:
        raise Rejected("bad_request", "Only a hero can do that.")
    return hero


def require_unlocked(state: State, creature: str) -> None:
    if sheet_of(state, creature).locked:
        raise Rejected("locked", "This sheet is locked. Unlock it to change that.")


def save_sheet(act: Act, sheet: Sheet) -> None:
    act.put(SHEETS, replace(sheet, revision=act.new_id("r") + act.new_id("")))


def edit_sheet(act: Act, creature: str, **fields: Any) -> None:
    save_sheet(act, replace(sheet_of(act, creature), **fields))


def edit_hero(act: Act, creature: str, **fields: Any) -> None:
    edit_sheet(act, creature, hero=replace(hero_of(act, creature), **fields))


def save_feature(act: Act, own: Owned) -> Owned:
    """Store a feature, changed or new. One without an id gets one."""
    own = act.put(FEATURES, own if own.id else replace(own, id=act.new_id("f")))
    listed = sheet_of(act, own.creature).features
    if own.id not in listed:
        if len(listed) >= MAX_FEATURES:
            raise Rejected(
                "limit",
                msg(
                    "A sheet holds at most {max_features} features, spells and items.",
                    max_features=MAX_FEATURES,
                ),
            )
        listed = (*listed, own.id)
    edit_sheet(act, own.creature, features=listed)
    return own


def drop_features(act: Act, creature: str, ids: list[str]) -> None:
    listed = sheet_of(act, creature).features
    for id in set(ids) & set(listed):
        act.drop(FEATURES, id)
    edit_sheet(act, creature, features=tuple(id for id in listed if id not in ids))


def take_some(act: Act, own: Owned, quantity: int) -> None:
    if quantity < own.quantity:
        save_feature(act, replace(own, quantity=own.quantity - quantity))
    else:
        drop_features(act, own.creature, [own.id])
