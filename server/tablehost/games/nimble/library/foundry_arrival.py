"""Fitting a hero from Foundry to this table, so that their next level goes on where the last one ended."""

from tablehost.games.nimble.library.foundry_hero import read_hero
from tablehost.games.nimble.library.hero_file import HeroFile, add_hero
from tablehost.games.nimble.play.creature import CREATURES, fighter
from tablehost.games.nimble.play.sheets import edit_hero, hero_of
from tablehost.games.nimble.rules import words
from tablehost.games.nimble.rules.grants import due_grants
from tablehost.games.nimble.rules.sheet import Owned
from tablehost.games.nimble.rules.tables import SHORT, STATS
from tablehost.kit import Act, Words, msg, replace
from tablehost.kit.content.importing import Imported
from tablehost.kit.content.library import entries, lookup
from tablehost.kit.content.loose import Loose


class Arrival:
    def __init__(self, actor: Loose, namesake: str | None, warnings: list[Words]) -> None:
        self.saved, self.namesake = read_hero(actor, warnings), namesake
        attributes, saves = actor["system"]["attributes"], actor["system"]["savingThrows"]
        dice = attributes["hitDice"].fields().values()
        self.hit_dice = sum(one["current"].integer() for one in dice) if dice else None
        self.max_wounds = attributes["wounds"]["max"].integer()
        self.save_modes = {stat: saves[stat]["defaultRollMode"].integer() for stat in STATS}

    def __call__(self, act: Act) -> Imported:
        added = add_hero(_linked(act, self.saved), self.namesake, act)
        _count_grants_as_done(act, added.id)
        profile = fighter(act, added.id).profile(act)
        if self.hit_dice is not None:
            act.edit(CREATURES, added.id, hit_dice_spent=max(profile.hit_dice - max(self.hit_dice, 0), 0))
        differing: list[Words] = [
            msg("the advantage on {stat} saves", stat=SHORT[stat])
            for stat, mode in self.save_modes.items()
            if mode not in (0, profile.saves[stat].advantage, profile.hero.hero_class.saves.get(stat))
        ]
        differing += [msg("the most Wounds")] * (self.max_wounds not in (0, profile.max_wounds))
        differing += [msg("the most HP")] * ((self.saved.hp or 0) > profile.max_hp)
        said = msg(
            "{name}: by the rules, these differ from Foundry's: {what}.",
            name=added.name,
            what=tuple(differing),
        )
        return replace(added, warnings=[*added.warnings, *[said] * bool(differing)])


def _linked(act: Act, saved: HeroFile) -> HeroFile:
    """An export need not say where a feature came from. A level would then give it a second time."""
    alike = {(entry.kind, entry.name, entry.caption): entry.id for entry in entries(act)}

    def linked(own: Owned) -> Owned:
        key = (own.feature.kind, own.feature.name, words.feature_caption(own.feature))
        return own if lookup(act, own.entry) else replace(own, entry=alike.get(key, own.entry))

    return replace(saved, features=tuple(map(linked, saved.features)))


def _count_grants_as_done(act: Act, creature: str) -> None:
    """Foundry has handed out the gear and spells. Each grant is noted with its level, for undoing that."""
    hero = hero_of(act, creature)
    gains, done = list(hero.gains), list[str]()
    for level in range(1 if gains else hero.level, hero.level + 1):
        edit_hero(act, creature, level=level, grants=tuple(done))
        later = {id for gain in gains[level - 1 :] for id in gain.features}
        due = tuple(
            key for key, own, _ in due_grants(fighter(act, creature).profile(act)) if own.id not in later
        )
        done += due
        if gains and level > 1:
            gains[level - 2] = replace(gains[level - 2], grants=due)
    edit_hero(act, creature, grants=tuple(done), gains=tuple(gains))
