"""All of a hero as a file, and a hero from such a file."""

from typing import Annotated

from msgspec import Meta

from tablehost.games.nimble.play.creature import CREATURES, Fighter, fighter
from tablehost.games.nimble.play.monsters import bring
from tablehost.games.nimble.play.sheets import MAX_FEATURES, edit_hero, edit_sheet, save_feature, save_sheet
from tablehost.games.nimble.play.syncing import change_form, synced
from tablehost.games.nimble.rules.content import Small, StatBlock, Word
from tablehost.games.nimble.rules.resources import MAX_POOL_DICE
from tablehost.games.nimble.rules.sheet import Hero, Owned, Sheet
from tablehost.games.nimble.rules.tables import CELLS
from tablehost.games.nimble.rules.validation import checked
from tablehost.kit import Act, Message, Value, Words, msg, replace
from tablehost.kit.content.importing import Imported, ask_about_namesakes, name_apart
from tablehost.kit.content.pictures import PICTURES
from tablehost.kit.creatures.commands import MAX_CONDITIONS, Rounds, owner_for
from tablehost.kit.creatures.model import CREATURES_BY_PARTY
from tablehost.kit.creatures.visibility import sees
from tablehost.kit.engine.command import Amount

Faces = Annotated[tuple[Annotated[int, Meta(ge=1, le=1000)], ...], Meta(max_length=MAX_POOL_DICE)]


class SavedCondition(Value, frozen=True):
    name: Word
    rounds: Rounds | None = None


class HeroFile(Value, frozen=True):
    format: str
    version: int
    block: StatBlock
    hero: Hero
    features: Annotated[tuple[Owned, ...], Meta(max_length=MAX_FEATURES)] = ()
    hp: Amount | None = None
    temp_hp: Amount = 0
    mana: Amount = 0
    wounds: Small = 0
    hit_dice_spent: Small = 0
    counters: dict[str, Amount] = {}  # noqa: RUF012
    locked: bool = False
    portrait: str | None = None
    token: str | None = None
    """Picture ids. The server packs the pictures themselves into the file."""
    conditions: Annotated[tuple[SavedCondition, ...], Meta(max_length=MAX_CONDITIONS)] = ()
    toggles: Annotated[tuple[str, ...], Meta(max_length=MAX_FEATURES)] = ()
    pools: Annotated[dict[str, Faces], Meta(max_length=MAX_FEATURES)] = {}  # noqa: RUF012

    def cleaned(self) -> "HeroFile":
        features = tuple(replace(own, feature=checked(own.feature, strict=False)) for own in self.features)
        block = checked(replace(self.block, kind="hero", features=()), strict=False)
        return replace(self, block=block, features=features)


def file_of(act: Act, creature: Fighter, features: list[Owned], format: str, version: int) -> HeroFile:
    profile = creature.profile(act)
    return HeroFile(
        *(format, version, replace(profile.block, name=creature.name), profile.hero, tuple(features)),
        *(creature.hp, creature.temp_hp, creature.mana, creature.wounds, creature.hit_dice_spent),
        counters=creature.counters,
        locked=profile.sheet.locked,
        portrait=creature.portrait,
        token=creature.token,
        conditions=tuple(SavedCondition(held.name, held.rounds) for held in creature.conditions),
        toggles=creature.toggles,
        pools=creature.pools,
    )


def add_hero(saved: HeroFile, namesake: str | None, act: Act) -> Imported:
    id = _make_room(act, saved, namesake)
    _fill_sheet(act, id, saved)
    hero, warnings = _as_saved(act, fighter(act, id), saved), list[Words]()
    for slot, picture in (("portrait", saved.portrait), ("token", saved.token)):
        if picture and act.get(PICTURES, picture):
            hero = replace(hero, **{slot: picture})
        elif picture:
            warnings.append(
                msg(
                    "{name}: the {slot} did not come along. Upload it under Portrait and token.",
                    name=hero.name,
                    slot=Message(slot),
                )
            )
    act.put(CREATURES, change_form(act, hero))
    return Imported(id, "hero", hero.name, warnings)


def _make_room(act: Act, saved: HeroFile, namesake: str | None) -> str:
    """A creature with a sheet without features. One that is replaced keeps its player, token and turn."""
    name = act.name(saved.block.name)
    party = [one for one in act.find(CREATURES_BY_PARTY, True) if sees(act, act.who, one.id)]
    alike = (one for one in party if one.kind == "hero" and one.name.casefold() == name.casefold())
    old = max((one for one in alike if act.who.controls(one.owner)), key=lambda one: one.seq, default=None)
    ask_about_namesakes(namesake, [old.name] if old else [])
    if old and namesake == "replace":
        old.removed(act)
        save_sheet(act, Sheet(old.id, replace(saved.block, name=name), saved.hero))
        act.edit(CREATURES, old.id, size=CELLS[saved.block.size])
        return old.id
    name = name_apart(act, name, (one.name for one in party)) if namesake else name
    return bring(act, replace(saved.block, name=name), hero=saved.hero, owner=owner_for(act, None)).id


def _fill_sheet(act: Act, id: str, saved: HeroFile) -> None:
    ids = {own.id: save_feature(act, replace(own, id="", creature=id, form="")).id for own in saved.features}

    def renamed(key: str) -> str:
        source, colon, place = key.rpartition(":")
        return ids.get(source, source) + colon + place

    gains = tuple(
        replace(
            gain,
            features=tuple(ids[old] for old in gain.features if old in ids),
            grants=tuple(map(renamed, gain.grants)),
        )
        for gain in saved.hero.gains
    )
    edit_hero(act, id, gains=gains, grants=tuple(map(renamed, saved.hero.grants)))
    edit_sheet(act, id, locked=saved.locked)


def _as_saved(act: Act, hero: Fighter, saved: HeroFile) -> Fighter:
    hero = replace(hero, conditions=(), counters=saved.counters, toggles=saved.toggles, pools=saved.pools)
    for held in saved.conditions:
        hero = hero.with_condition(act.name(held.name), held.rounds)
    for id, pool in hero.profile(act).resources.pools.items():
        if id in hero.pools:
            hero = hero.with_pool(id, tuple(min(face, pool.sides) for face in hero.pools[id]))
    hero = synced(act, replace(hero, mana=saved.mana))
    hp = hero.max_hp if saved.hp is None else saved.hp
    hero = replace(hero, hp=hp, temp_hp=saved.temp_hp, hit_dice_spent=saved.hit_dice_spent)
    return hero.marked(wounds=min(saved.wounds, hero.max_wounds)).settled()
