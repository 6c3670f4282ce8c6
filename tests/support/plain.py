"""The smallest game with a library, and a table of the example game with everyone seated."""

from tablehost.kit import Command, Game
from tablehost.kit.content import library
from tablehost.kit.content.importing import Reading
from tablehost.testing import Sim
from tablehost_liars import GAME as LIARS


class Recite(Command, frozen=True):
    command = "entry.recite"
    entry: str

    def run(self, act):
        return {"text": library.content(act, library.find_entry(act, self.entry), str)}


def _read(file, options):
    name = file.json["name"].text(None)
    entry = library.new_entry(name.lower(), file.json["kind"].text("spell"), name, file.json["text"].text())
    return Reading(entries=[entry])


PLAIN = Game(
    name="plain",
    title="Plain",
    blurb="",
    collections=(),
    commands=(Recite,),
    templates={},
    read_file=_read,
    content=lambda: [library.new_entry("light", "spell", "Light", "It glows.")],
)


def seated(**options):
    sim = Sim(LIARS, "demo", **options)
    sim.mira, sim.bram = sim.join("player", "Mira"), sim.join("player", "Bram the Bold")
    sim.watcher = sim.join("spectator", "Watcher")
    return sim
