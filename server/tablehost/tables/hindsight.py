"""The past, less what a member may no longer learn from it."""

from collections.abc import Iterable
from typing import Any

from tablehost.kit import State, replace
from tablehost.kit.campaign.notes import NOTES, Note
from tablehost.kit.common.roster import Member
from tablehost.kit.creatures.eyes import EYES, GLIMPSES, Eye, Glimpse
from tablehost.kit.creatures.model import CREATURES, TOKENS, Token, token_id
from tablehost.kit.creatures.tokens import size_of
from tablehost.kit.creatures.visibility import SIGHTS
from tablehost.kit.engine.state import Key
from tablehost.kit.map.cells import Cells
from tablehost.kit.map.ground import EXPLORED, PATCHES, PATCHES_BY_SCENE, Patch, on_their_map
from tablehost.kit.map.model import SCENES, Scene
from tablehost.kit.sight.doors import DOORS, Door
from tablehost.kit.sight.keeping import is_public

_GROUND = {PATCHES.name, SCENES.name}
_GOES_BY = {
    NOTES.name: {NOTES.name},
    PATCHES.name: _GROUND,
    SCENES.name: _GROUND,
    EYES.name: {EYES.name},
    DOORS.name: {DOORS.name},
}
"""What must change for these to need censoring again. The others are cheap, and go by more."""


class Hindsight:
    """Follows a past state, and keeps `state` as the copy of it that `show` is given.

    The copy lacks the notes that are now withheld from the member. For the time before they joined,
    it has today's fog on top of that day's, and lacks what the party has forgotten since.
    """

    def __init__(self, past: State, now: State, member: Member) -> None:
        self._past, self._member = past, member
        # The present is read here and never again, because `follow` may run in another thread.
        self._readable = {
            id
            for id, note in now.rows[NOTES.name].items()
            if not isinstance(note, Note) or note.readable(member.viewer)
        }
        self._fogged = {
            id: scene
            for id, scene in now.rows.get(SCENES.name, {}).items()
            if isinstance(scene, Scene) and (scene.fog or scene.sight)
        }
        self._known = {
            id: on_their_map(now, scene) for id, scene in self._fogged.items() if EXPLORED.name in now.rows
        }
        self._patches: dict[str, Patch] = dict(now.rows.get(PATCHES.name, {}))
        self._doors = set(now.rows.get(DOORS.name, ()))
        self.state = State({name: dict(rows) for name, rows in past.rows.items()})
        self._censored = [] if member.role == "gm" else [NOTES.name]
        if self._censored and self._fogged and past.seq < member.seq:
            # In this order: each depends on those before it.
            ordered = (PATCHES, SCENES, EYES, DOORS, GLIMPSES, SIGHTS)
            self._censored += [one.name for one in ordered if one.name in past.rows]
        self._censor_again(self._censored)

    def follow(self, changed: Iterable[Key]) -> list[Key]:
        """After these keys changed in the past: those that changed in the copy."""
        changed = list(changed)
        keys = [key for key in changed if key[0] not in self._censored]
        for name, id in keys:
            self.state.store(name, id, self._past.rows[name].get(id))
        touched, joins = {name for name, _ in changed}, self._past.seq == self._member.seq
        stale = [name for name in self._censored if joins or touched & _GOES_BY.get(name, touched)]
        return keys + self._censor_again(stale)

    def _censor_again(self, names: list[str]) -> list[Key]:
        self.state.seq, self.state.time = self._past.seq, self._past.time
        keys = []
        for name in names:
            old, new = self.state.rows[name], self._censor(name)
            for id in [id for id in old | new if old.get(id) != new.get(id)]:
                self.state.store(name, id, new.get(id))
                keys.append((name, id))
        return keys

    def _censor(self, name: str) -> dict[str, Any]:
        rows = self._past.rows[name]
        if name == NOTES.name:
            return {id: note for id, note in rows.items() if id in self._readable}
        if self._past.seq >= self._member.seq:
            return dict(rows)
        if name == SCENES.name:
            return {id: self._scene(scene) for id, scene in rows.items()}
        if name == SIGHTS.name:
            return {
                id: sight if self._may_know(id) else replace(sight, public=False)
                for id, sight in rows.items()
            }
        return {id: entity for id, entity in rows.items() if self._still_shows(entity)}

    def _scene(self, then: Scene) -> Scene:
        now = self._fogged.get(then.id)
        scene = _under_both_fogs(then, now if now and now.fog else None)
        if now is None or not now.sight:
            # Its address would draw the whole picture as it was explored then, under another day's fog.
            return replace(scene, picture=None, veil=None) if then.sight and scene is not then else scene
        kept, had = (len(state.find(PATCHES_BY_SCENE, then.id)) for state in (self.state, self._past))
        if then.sight and kept == had and scene is then:
            return then
        return replace(scene, sight=True, picture=None, veil=None)

    def _still_shows(self, entity: Patch | Eye | Door | Glimpse) -> bool:
        if isinstance(entity, Glimpse):
            return self._on_known_ground(self._past.need(TOKENS, entity.id, "token"))
        now = self._fogged.get(entity.scene)
        if now is None:
            return True
        if isinstance(entity, Eye):
            return not Cells.unpacked(entity.cells) - self._known[now.id]
        if isinstance(entity, Door) or not now.sight:
            return not now.sight or entity.id in self._doors
        from tablehost.kit.map.outlines import lies_within

        patch, then = self._patches.get(entity.id), self._past.need(SCENES, now.id, "scene")
        return then.sight and patch is not None and lies_within(entity.outline, patch.outline)

    def _on_known_ground(self, token: Token) -> bool:
        known = self._known.get(token.scene)
        return known is None or known.touches(token.at, size_of(self._past, token.creature))

    def _may_know(self, id: str) -> bool:
        creature = self._past.need(CREATURES, id, "creature")
        scene = self.state.get(SCENES, creature.scene or "")
        if scene is None or not scene.sight or creature.in_party:
            return is_public(self.state, creature)
        token = self._past.get(TOKENS, token_id(scene.id, id))
        return token is None or self._on_known_ground(token)


def _under_both_fogs(then: Scene, now: Scene | None) -> Scene:
    if now is None:
        return then
    whole = (1 << then.cols) - 1
    # Once the picture or its grid has changed, nobody can tell which of the old cells are covered now.
    same_ground = (then.picture, then.cell, then.offset) == (now.picture, now.cell, now.offset)
    old = _masks(then, then.rows)
    new = _masks(now, then.rows) if same_ground else [whole] * then.rows
    both = [(one | other) & whole for one, other in zip(old, new, strict=True)]
    if both == old:
        return then
    fog = tuple(f"{mask:x}" for mask in both)
    if same_ground and fog == now.fog:
        return replace(then, fog=fog, veil=now.veil)
    # No stored picture has just these cells blanked, so the scene is shown as a bare grid.
    return replace(then, fog=fog, picture=None, veil=None)


def _masks(scene: Scene, rows: int) -> list[int]:
    return [int(scene.fog[y], 16) if y < len(scene.fog) else 0 for y in range(rows)]
