"""Shadowdark: d20 fights by torchlight. `formats` reads and writes files; the rest is play."""

from itertools import chain

from tablehost.games.shadowdark import (
    actions,
    arrivals,
    belongings,
    checks,
    editing,
    encounters,
    files,
    library,
    morale,
    packs,
    potions,
    tactics,
    updates,
)
from tablehost.games.shadowdark.careers import creation, levels, playing
from tablehost.games.shadowdark.characters import starter
from tablehost.games.shadowdark.combatant import COMBATANTS, GRAVES, keep_death_timers
from tablehost.games.shadowdark.crawling.module import MODULE as CRAWLING
from tablehost.games.shadowdark.demo import adventure, blank, demo
from tablehost.games.shadowdark.rolls import RollCard
from tablehost.games.shadowdark.settings import ShadowdarkSettings
from tablehost.games.shadowdark.views import show_combatant
from tablehost.kit import Game, Module, unchanged
from tablehost.kit.creatures.commands import Claim, Edit
from tablehost.kit.creatures.effects import ChangeTargets
from tablehost.kit.modules import TABLETOP, TURNS

CHARACTERS = Module(
    "shadowdark characters",
    needs=(TURNS,),
    collections=(COMBATANTS.shown_by(show_combatant), GRAVES.unshown()),
    commands=(
        *arrivals.COMMANDS,
        *library.COMMANDS,
        editing.Edit,
        editing.ChangeGear,
        editing.ChangeAmount,
        updates.TakeUpdate,
    ),
    queries=library.QUERIES,
    cards=(updates.UpdateCard,),
    after=(keep_death_timers,),
    settings=ShadowdarkSettings,
    replaces=(COMBATANTS, Claim, Edit),
)

ROLLS = Module(
    "shadowdark rolls",
    needs=(CHARACTERS,),
    commands=(actions.Use, *checks.COMMANDS, morale.CheckMorale),
    cards=(RollCard,),
    after=(morale.keep_morale,),
    replaces=(ChangeTargets,),
)

BUILDING = Module(
    "shadowdark character building",
    collections=(creation.ROLLED.shown_by(creation.show_rolled),),
    commands=(
        *(
            creation.RollScores,
            creation.Create,
            levels.AwardXp,
            levels.LevelUp,
            levels.LevelDown,
            levels.Choose,
        ),
        *(
            playing.Convert,
            playing.Wear,
            playing.UseTalent,
            playing.DoPenance,
            playing.Study,
            actions.KeepFocus,
            potions.Drink,
        ),
    ),
    queries=(creation.Catalogue, creation.EntryText, levels.Options),
    gatherers=(packs.read_packs,),
    after=(playing.keep_sheets,),
)

ENCOUNTERS = Module(
    "shadowdark encounters",
    needs=(CHARACTERS,),
    collections=encounters.COLLECTIONS,
    commands=encounters.COMMANDS,
)

GAME = Game(
    name="shadowdark",
    version=2,
    upgrades={1: unchanged},
    title="Shadowdark",
    blurb="Old-school dungeon fights: one click to attack, and a torch that burns down in real time.",
    modules=(TABLETOP, ROLLS, BUILDING, ENCOUNTERS, tactics.MODULE, CRAWLING),
    content=lambda: chain(library.starter_monsters(), starter.entries()),
    read_file=files.read_file,
    export=files.export,
    entry_kinds=files.ShadowdarkEntries(),
    belongings=belongings.ShadowdarkBelongings(),
    templates={"blank": blank, "demo": demo, "adventure": adventure},
    notice="Tablehost is an independent product published under the Shadowdark RPG Third-Party License "
    "and is not affiliated with The Arcane Library, LLC. Shadowdark RPG © 2023 The Arcane Library, LLC.",
)
