"""The tuples that a game spliced into its `Game` before there were modules."""

from tablehost.kit.creatures.model import CREATURES
from tablehost.kit.engine.module import compose
from tablehost.kit.modules import TURNS

_ALL = compose([TURNS])

COLLECTIONS = tuple(shown for shown in _ALL.collections if shown.collection is not CREATURES)
COMMANDS = tuple(_ALL.commands)
QUERIES = tuple(_ALL.queries)
CARDS = tuple(_ALL.cards)
AFTER = tuple(_ALL.after)
