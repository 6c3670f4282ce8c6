"""A decision as the store takes it."""

from collections.abc import Callable
from random import Random

import msgspec

from tablehost.kit import State
from tablehost.kit.common.timers import TIMERS
from tablehost.kit.engine.events import Event
from tablehost.kit.game import Decision
from tablehost.store.contract import Commit

_encode = msgspec.json.Encoder().encode
# A commit's id must be unique, not secret. Asking the system for each would hand the interpreter lock
# to the store's thread in the middle of a command.
_COMMIT_IDS = Random()


def commit_of(
    state: State, decision: Decision, key: str, encode: Callable[[Event], bytes] = _encode
) -> Commit:
    """`state` is the one that it was decided on."""
    commit = Commit(state.seq + 1, _COMMIT_IDS.randbytes(6).hex(), encode(decision.event), key)
    if decision.shelved:
        commit.shelved = [(card.seq, _encode(card)) for card in decision.shelved]
    if timers := {id: timer for (name, id), timer in decision.writes.items() if name == TIMERS.name}:
        commit.wake = min((one.due for one in (state.rows[TIMERS.name] | timers).values() if one), default=0)
    return commit
