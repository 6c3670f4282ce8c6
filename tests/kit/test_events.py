from typing import Annotated

import msgspec
from msgspec import Meta

from tablehost.kit import Collection, Entity, State, Value, replace
from tablehost.kit.engine.events import Event, change_between, evolve

Small = Annotated[int, Meta(le=9)]


class Coin(Value, frozen=True, tag=True):
    worth: Small


class Gem(Value, frozen=True, tag=True):
    name: Annotated[str, Meta(max_length=3)]
    at: tuple[Small, Small] | None = None


class Purse(Entity, frozen=True):
    things: Annotated[tuple[Coin | Gem, ...], Meta(max_length=1)]
    by_day: dict[int, Coin | None]


def test_a_value_past_its_own_bounds_is_still_read_from_the_log():
    first = Purse("p", (Coin(10), Gem("emerald", (1, 99)), Gem("jet")), {1: Coin(50), 2: None})
    second = replace(first, things=(Coin(-1), Coin(11)))
    state, schema = State({"purses": {}}), {"purses": Collection("purses", Purse)}
    for old, new in ((None, first), (first, second)):
        event = Event(1, "test", "m", "c", 0, [change_between(("purses", "p"), old, new)])
        evolve(state, schema, msgspec.json.decode(msgspec.json.encode(event), type=Event))

        assert state.rows["purses"]["p"] == new
