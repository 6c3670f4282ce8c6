"""Bringing what the party sees, and has seen, in line with where it stands."""

from collections.abc import Sequence

from tablehost.kit.creatures.eyes import (
    EYES,
    EYES_BY_SCENE,
    GLIMPSES,
    LAST_SEEN,
    Eye,
    Glimpse,
    LastSeen,
    shares_sight,
)
from tablehost.kit.creatures.model import CREATURES, TOKENS_BY_SCENE
from tablehost.kit.creatures.visibility import SIGHTS
from tablehost.kit.engine.act import Act
from tablehost.kit.map.cells import Cells
from tablehost.kit.map.exploring import explore
from tablehost.kit.map.ground import explored_cells
from tablehost.kit.map.model import Scene
from tablehost.kit.map.outlines import area_of
from tablehost.kit.map.survey import Survey
from tablehost.kit.sight.doors import remember_doors
from tablehost.kit.sight.vision import View, Vision, eyes_on


def look_around(act: Act, scene: Scene, *, afresh: bool) -> None:
    """With `afresh`, even an eye that sees what it saw before takes in the ground and the doors."""
    vision, gone = (
        Vision(act, scene, shared=shares_sight(act)),
        {eye.id for eye in act.find(EYES_BY_SCENE, scene.id)},
    )
    views = []
    news: list[View] = []
    unmoved: list[View] = []
    for token, creature in eyes_on(act, scene):
        view, old = vision.of(token, creature), act.get(EYES, token.id)
        views.append((creature.owner, view.cells))
        gone.discard(token.id)
        same = old and old.outline == view.outline
        if not (old and same and (old.owner, Cells.unpacked(old.cells)) == (creature.owner, view.cells)):
            act.put(
                EYES, Eye(token.id, scene.id, creature.id, creature.owner, view.cells.packed, view.outline)
            )
        (news if afresh or not same else unmoved).append(view)
    for id in gone:
        act.drop(EYES, id)
    known = Cells.union((explored_cells(act, scene), *(view.cells for view in news)))
    take_in(act, scene, vision.site.survey, [*news, *(view for view in unmoved if view.cells - known)])
    _spot_tokens(act, scene, views)


def take_in(act: Act, scene: Scene, survey: Survey, views: Sequence[View]) -> None:
    if views := [view for view in views if view.outline]:
        outlines = dict.fromkeys(view.outline for view in views)
        explore(act, scene, Cells.union(view.cells for view in views), map(area_of, outlines))
        remember_doors(act, {id for one in outlines for id in survey.doors_beside(area_of(one))})


def _spot_tokens(act: Act, scene: Scene, views: list[tuple[str | None, Cells]]) -> None:
    seen = Cells.union(cells for _, cells in views)
    for token in act.find(TOKENS_BY_SCENE, scene.id):
        creature, glimpse = act.get(CREATURES, token.creature), act.get(GLIMPSES, token.id)
        if creature is None:
            continue
        if creature.in_party or seen.touches(token.at, creature.size):
            by = dict.fromkeys(owner for owner, cells in views if cells.touches(token.at, creature.size))
            if not creature.in_party and glimpse != (new := Glimpse(token.id, tuple(by))):
                act.put(GLIMPSES, new)
            if act.get(LAST_SEEN, creature.id):
                act.drop(LAST_SEEN, creature.id)
            continue
        if glimpse:
            act.drop(GLIMPSES, token.id)
        if (sight := act.get(SIGHTS, creature.id)) and sight.public and not act.get(LAST_SEEN, creature.id):
            act.put(
                LAST_SEEN, LastSeen(creature.id, (act.before.get(CREATURES, creature.id) or creature).vitals)
            )
