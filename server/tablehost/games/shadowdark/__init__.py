"""Shadowdark: d20 fights by torchlight. `formats` reads and writes files; the rest is play."""

from tablehost.games.shadowdark import actions, arrivals, checks, encounters, library, morale, torch
from tablehost.games.shadowdark.combatant import COMBATANTS, keep_death_timers
from tablehost.games.shadowdark.demo import blank, demo
from tablehost.games.shadowdark.formats import files
from tablehost.games.shadowdark.rolls import RollCard
from tablehost.games.shadowdark.settings import ShadowdarkSettings
from tablehost.games.shadowdark.views import show_combatant
from tablehost.kit import Game, encounter
from tablehost.kit.map.tokens import allows_signal

GAME = Game(
    name="shadowdark",
    title="Shadowdark",
    blurb="Old-school dungeon fights: one click to attack, and a torch that burns down in real time.",
    collections=(
        *encounter.COLLECTIONS,
        COMBATANTS.shown_by(show_combatant),
        *encounters.COLLECTIONS,
        torch.TORCH.shown_by(torch.show_torch),
    ),
    commands=(
        *encounter.COMMANDS,
        *(actions.Use, morale.CheckMorale),
        *(
            command
            for module in (arrivals, checks, encounters, library, torch)
            for command in module.COMMANDS
        ),
    ),
    queries=(*encounter.QUERIES, *library.QUERIES),
    cards=(*encounter.CARDS, RollCard, arrivals.UpdateCard),
    after=(keep_death_timers, morale.keep_morale, *encounter.AFTER),
    settings=ShadowdarkSettings,
    content=library.starter_monsters,
    read_file=files.read_file,
    export=files.export,
    allows_signal=allows_signal,
    templates={"blank": blank, "demo": demo},
    notice="Tablehost is an independent product published under the Shadowdark RPG Third-Party License "
    "and is not affiliated with The Arcane Library, LLC. Shadowdark RPG © 2023 The Arcane Library, LLC.",
)
