"""Skirmish: two small teams on a grid, without dice. Hot-seat, online, or against the computer."""

from tablehost.games.skirmish import bundled, files, matches, orders, shelf, story, tactics, views
from tablehost.games.skirmish.model import BATTLEFIELD as BATTLEFIELD
from tablehost.games.skirmish.model import HISTORY as HISTORY
from tablehost.games.skirmish.model import MATCH as MATCH
from tablehost.games.skirmish.model import UNITS as UNITS
from tablehost.games.skirmish.model import SkirmishSettings as SkirmishSettings
from tablehost.games.skirmish.report import OrderCard as OrderCard
from tablehost.kit import Game, unchanged
from tablehost.kit.common.computer import Computer
from tablehost.kit.content.library import LIBRARY as LIBRARY

GAME = Game(
    name="skirmish",
    version=2,
    upgrades={1: unchanged},
    title="Skirmish",
    blurb="Two squads, one grid, no dice. Share a screen, play online, or take on the computer.",
    modules=(views.MODULE, matches.MODULE, orders.MODULE, shelf.MODULE, story.MODULE),
    computer=Computer(tactics.choose, reads=("table", "units")),
    content=bundled.content,
    read_file=files.read_file,
    export=files.export,
    templates={"demo": matches.demo, "hot_seat": matches.hot_seat},
    quick_start=("Play hot-seat", "hot_seat"),
)
