"""Nimble. `rules` is pure, `play` and `heroes` hold the commands, and `library` the compendium."""

from tablehost.games.nimble import starter, views
from tablehost.games.nimble.demo import adventure, demo
from tablehost.games.nimble.heroes import belongings, creation, levels, party, rest
from tablehost.games.nimble.library import files, homebrew
from tablehost.games.nimble.play import (
    chances,
    checks,
    editing,
    monsters,
    pools,
    preview,
    reactions,
    roller,
    use,
    wards,
)
from tablehost.games.nimble.play.creature import CREATURES, MOMENT_CAME
from tablehost.games.nimble.play.sheets import FEATURES, SHEETS
from tablehost.games.nimble.play.syncing import keep_numbers, keep_storable
from tablehost.games.nimble.rehearsal import tactics
from tablehost.games.nimble.settings import NimbleSettings
from tablehost.kit import Game, Module, unchanged
from tablehost.kit.creatures import commands, effects
from tablehost.kit.modules import TABLETOP, TURNS

SHEETS_AND_MONSTERS = Module(
    "nimble creatures",
    needs=(TURNS,),
    collections=(
        CREATURES.shown_by(views.show_creature),
        SHEETS.shown_by(views.show_sheet),
        FEATURES.shown_by(views.show_feature),
    ),
    commands=(monsters.Spawn, monsters.Create, editing.Edit, editing.Lock),
    after=(keep_numbers, keep_storable),
    settings=NimbleSettings,
    replaces=(CREATURES, commands.Edit),
)

ACTIONS = Module(
    "nimble actions",
    needs=(SHEETS_AND_MONSTERS,),
    commands=(
        *(use.Use, use.Answer, use.Batch, roller.RollAgain, roller.EditDice, wards.ForceReroll),
        *(reactions.Defend, reactions.Take, reactions.Interpose, reactions.SpendDice, reactions.Help),
        *(checks.RollSaves, checks.Apply, checks.RollCheck, checks.RollInitiative),
        *(pools.EditPool, pools.SetCounter, pools.SetToggle),
    ),
    queries=(preview.Preview,),
    cards=(use.UsedAction,),
    listeners=(MOMENT_CAME.calls(chances.moment_came),),
    after=(chances.keep_chances, chances.keep_passings),
    replaces=(effects.Apply,),
)

HEROES = Module(
    "nimble heroes",
    needs=(SHEETS_AND_MONSTERS,),
    commands=(creation.Create, levels.RollHp, levels.LevelUp, levels.LevelDown, levels.CatchUp, rest.Rest),
    queries=(creation.Options, creation.PreviewHero, levels.PreviewLevel, levels.PreviewCatchUp),
)

BELONGINGS = Module(
    "nimble belongings",
    needs=(SHEETS_AND_MONSTERS,),
    commands=(
        *(belongings.AddFeature, belongings.EditFeature, belongings.RemoveFeature, belongings.MoveFeature),
        *(belongings.Equip, belongings.GiveItem, belongings.GiveCoins),
    ),
    queries=(belongings.FeatureSource,),
)

HOMEBREW = Module(
    "nimble homebrew",
    needs=(SHEETS_AND_MONSTERS,),
    commands=(homebrew.SaveEntry,),
    queries=(homebrew.ReadEntry, homebrew.Forms),
)

GAME = Game(
    name="nimble",
    version=2,
    upgrades={1: unchanged},
    title="Nimble",
    blurb="Fast heroic fantasy: one roll to hit and hurt, exploding crits, and a battle map.",
    notice="Tablehost is an independent product published under the Nimble 3rd Party Creator License "
    "and is not affiliated with Nimble Co. Nimble © 2025 Nimble Co.",
    modules=(TABLETOP, ACTIONS, HEROES, BELONGINGS, HOMEBREW, tactics.MODULE),
    content=starter.content,
    read_file=files.read_file,
    export=files.export,
    entry_kinds=files.NimbleEntries(),
    belongings=party.NimbleBelongings(),
    templates={"demo": demo, "adventure": adventure},
)
