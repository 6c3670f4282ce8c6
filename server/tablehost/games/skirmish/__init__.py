"""Skirmish: two small teams on a grid, without dice. Hot-seat, online, or against the computer."""

from tablehost.games.skirmish import bundled, files, matches, orders, shelf, tactics, views
from tablehost.games.skirmish.model import BATTLEFIELD, HISTORY, MATCH, UNITS, SkirmishSettings
from tablehost.games.skirmish.report import OrderCard
from tablehost.kit import Game
from tablehost.kit.common.computer import Computer
from tablehost.kit.content.library import LIBRARY

GAME = Game(
    name="skirmish",
    title="Skirmish",
    blurb="Two squads, one grid, no dice. Share a screen, play online, or take on the computer.",
    collections=(
        MATCH.shown_by(views.show_match),
        BATTLEFIELD.shown_by(views.show_battlefield),
        UNITS.shown_by(views.show_unit),
        LIBRARY.shown_by(views.show_entry),
        HISTORY.unshown(),
        shelf.AUTHORS.unshown(),
    ),
    commands=(
        *(matches.Start, matches.Rematch, matches.Concede, matches.HandOver),
        *(orders.Deploy, orders.Move, orders.Attack, orders.UseAbility, orders.TakeBack, orders.EndTurn),
        *(shelf.Save, shelf.Duplicate, shelf.Delete),
    ),
    queries=(shelf.Rules, shelf.Recent, shelf.Check),
    cards=(OrderCard,),
    after=(matches.pace_computer,),
    joined=matches.seat_first_gm,
    computer=Computer(tactics.choose, reads=("table", "units")),
    settings=SkirmishSettings,
    content=bundled.content,
    read_file=files.read_file,
    export=files.export,
    templates={"demo": matches.demo, "hot_seat": matches.hot_seat},
    quick_start=("Play hot-seat", "hot_seat"),
)
