"""The lights that burn, and their shine on the map."""

from typing import Literal

from tablehost.kit import Act, Collection, Entity, Index, State, replace
from tablehost.kit.creatures.tokens import position
from tablehost.kit.map.lights import LIGHTS, Light
from tablehost.kit.map.model import STAGE
from tablehost.kit.sight.senses import set_senses

NEAR = 6
"""In squares."""
Source = Literal["torch", "lantern", "spell"]


class Flame(Entity, frozen=True):
    """One that lies on a scene is also one of that scene's lights, under the same id."""

    kind: Source
    bearer: str | None = None
    scene: str | None = None
    last_bearer: str = ""
    """Whose gear still lists it, if it is a lantern."""

    @property
    def reach(self) -> int:
        return 2 * NEAR if self.kind == "lantern" else NEAR

    @property
    def name(self) -> str:
        return "Light spell" if self.kind == "spell" else self.kind


FLAMES = Collection("flames", Flame)
BY_BEARER = Index(FLAMES, "bearer")


def _shine(act: Act, bearer: str) -> None:
    set_senses(act, bearer, light=max((flame.reach for flame in act.find(BY_BEARER, bearer)), default=0))


def remove(act: Act, flame: Flame) -> None:
    act.drop(FLAMES, flame.id)
    if flame.bearer:
        _shine(act, flame.bearer)
    elif flame.scene:
        act.drop(LIGHTS, flame.id)


def carry(act: Act, flame: Flame, bearer: str) -> None:
    remove(act, flame)
    act.put(FLAMES, replace(flame, bearer=bearer, last_bearer=bearer, scene=None))
    _shine(act, bearer)


def light_at(state: State, id: str, creature: str, reach: int) -> Light | None:
    """A light on the ground where a creature stands, if it is on the shown map."""
    scene, at = state.one(STAGE).scene, position(state, creature)
    return Light(id=id, scene=scene, at=(at[0] + 0.5, at[1] + 0.5), radius=reach) if scene and at else None


def drop(act: Act, flame: Flame) -> None:
    light = light_at(act.before, flame.id, flame.bearer or "", flame.reach)
    remove(act, flame)
    act.put(FLAMES, replace(flame, bearer=None, scene=light.scene if light else None))
    if light:
        act.put(LIGHTS, light)
