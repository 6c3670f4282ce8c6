"""The past, less what a member may no longer learn from it."""

from collections.abc import Iterable
from typing import Any

from tablehost.kit import State, replace
from tablehost.kit.campaign.notes import NOTES, Note
from tablehost.kit.common.roster import Member
from tablehost.kit.creatures.model import CREATURES
from tablehost.kit.creatures.visibility import SIGHTS
from tablehost.kit.engine.state import Key
from tablehost.kit.map.model import SCENES, Scene
from tablehost.kit.sight.keeping import is_public


class Hindsight:
    """Follows a past state, and keeps `state` as the copy of it that `show` is given.

    The copy lacks the notes that are now withheld from the member. For the time before they joined,
    it has today's fog on top of that day's.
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
            if isinstance(scene, Scene) and scene.fog
        }
        self.state = State({name: dict(rows) for name, rows in past.rows.items()})
        self._censored = [] if member.role == "gm" else [NOTES.name]
        if self._censored and self._fogged and past.seq < member.seq:
            self._censored += [SCENES.name, SIGHTS.name]  # In this order: who is seen depends on the fog.
        self.follow(())

    def follow(self, changed: Iterable[Key]) -> list[Key]:
        """After these keys changed in the past: those that changed in the copy."""
        self.state.seq, self.state.time = self._past.seq, self._past.time
        keys = [key for key in changed if key[0] not in self._censored]
        for name, id in keys:
            self.state.store(name, id, self._past.rows[name].get(id))
        for name in self._censored:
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
            return {id: _under_both_fogs(scene, self._fogged.get(id)) for id, scene in rows.items()}
        creatures = self._past.rows[CREATURES.name]
        return {
            id: sight if is_public(self.state, creatures[id]) else replace(sight, public=False)
            for id, sight in rows.items()
        }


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
