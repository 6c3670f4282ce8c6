"""Putting creatures away with their scenes, places and fight, and laying them out again.

A creature gets a new id each time that it comes back, so the game names each by a key that lasts. The game
also stores the creatures themselves, and says how one is put on the table.
"""

from collections.abc import Callable, Mapping
from typing import TypeVar

from tablehost.kit.combat import commands as combat
from tablehost.kit.combat import turns
from tablehost.kit.combat.order import COMBAT, ORDER, active_turn, in_combat
from tablehost.kit.common.rewind import open_chapter
from tablehost.kit.creatures.commands import remove_creatures
from tablehost.kit.creatures.model import CREATURES, CREATURES_BY_PARTY, TOKENS, Creature, token_id
from tablehost.kit.creatures.tokens import enter_scene
from tablehost.kit.creatures.visibility import sight_of
from tablehost.kit.engine.act import Act
from tablehost.kit.engine.state import State, Value, replace
from tablehost.kit.map.model import SCENES, STAGE
from tablehost.kit.map.scenes import ShowScene
from tablehost_protocol import msg

C = TypeVar("C", bound=Creature)


class Layout(Value, frozen=True, kw_only=True):
    """Where creatures stood and how far their fight had come, by their keys."""

    scene: str | None = None
    """The scene that was shown."""
    elsewhere: dict[str, str] = {}  # noqa: RUF012
    """The scenes of those who were on another."""
    places: dict[str, tuple[int, int]] = {}  # noqa: RUF012
    secret: tuple[str, ...] = ()
    """Those whom only their scene or its fog kept from the players."""
    round: int = 0
    active: str | None = None
    """Whose turn it was. With nobody's, no fight was running."""
    order: tuple[str, ...] = ()


def layout_of(state: State, keys: Mapping[str, str]) -> Layout:
    """`keys` has a key for the id of each creature to put away, and so for everyone in the fight."""
    shown, turn = state.one(STAGE).scene, active_turn(state)
    scenes = {id: state.need(CREATURES, id, "creature").scene or shown or "" for id in keys}
    tokens = (state.get(TOKENS, token_id(scene, id)) for id, scene in scenes.items())
    return Layout(
        scene=shown,
        elsewhere={keys[id]: scene for id, scene in scenes.items() if scene and scene != shown},
        places={keys[token.creature]: token.at for token in tokens if token},
        secret=tuple(
            keys[id] for id in keys if not (sight := sight_of(state, id)).public and not sight.hidden
        ),
        round=state.one(COMBAT).round,
        active=keys[turn.creatures[0]] if turn else None,
        order=tuple(keys[id] for id in state.one(ORDER).creatures),
    )


def clear_for(act: Act, layout: Layout) -> None:
    """End the fight, remove everyone but the party, and show the layout's scene."""
    if in_combat(act):
        combat.End().run(act)
    remove_creatures(act, [one.id for one in act.find(CREATURES_BY_PARTY, False)])
    if layout.scene and act.get(SCENES, layout.scene):
        ShowScene(layout.scene).run(act)


def bring_back(
    act: Act,
    layout: Layout,
    key: str,
    creature: C,
    bring: Callable[[Act, C, str | None, tuple[int, int] | None], C] = enter_scene,
) -> C:
    """Put a creature where it stood. One that was secret on a scene which is gone comes back hidden."""
    scene = layout.elsewhere.get(key, layout.scene)
    if scene and act.get(SCENES, scene) is None:
        return bring(act, replace(creature, hidden=creature.hidden or key in layout.secret), None, None)
    return bring(act, creature, scene, layout.places.get(key))


def resume_fight(act: Act, layout: Layout, ids: Mapping[str, str]) -> None:
    """`ids` has an id for the key of each who is back. The turn of one who is not passes to the next."""
    order = [ids[key] for key in layout.order if key in ids]
    if layout.active is None or not order:
        return
    waiting = [ids[key] for key in layout.order[layout.order.index(layout.active) :] if key in ids]
    number = max(layout.round, 1) + (not waiting)
    open_chapter(act, msg("Fight, resumed in round {number}", number=number))
    turns.resume(act, order, number, (waiting or order)[0])
