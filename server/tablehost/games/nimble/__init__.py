"""Nimble."""

from tablehost.kit import Game, encounter
from tablehost.kit.creatures.model import CREATURES
from tablehost.kit.creatures.show import show_creature
from tablehost.kit.map.tokens import allows_signal

GAME = Game(
    name="nimble",
    title="Nimble",
    blurb="Fast heroic fantasy: one roll to hit and hurt, exploding crits, and a battle map.",
    collections=(*encounter.COLLECTIONS, CREATURES.shown_by(show_creature)),
    commands=encounter.COMMANDS,
    queries=encounter.QUERIES,
    cards=encounter.CARDS,
    after=encounter.AFTER,
    settings=encounter.EncounterSettings,
    allows_signal=allows_signal,
    templates={},
)
