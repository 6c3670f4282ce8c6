"""On a scene with sight a player's token walks, where a GM's is put."""

from typing import TypedDict

from tablehost.kit.creatures.model import CREATURES, TOKENS, TOKENS_BY_SCENE, Token
from tablehost.kit.creatures.tokens import MoveTokens, Step, size_of
from tablehost.kit.engine.act import Act
from tablehost.kit.engine.command import Query
from tablehost.kit.engine.state import State, replace
from tablehost.kit.map.cells import Cells, Square
from tablehost.kit.map.geometry import Cell
from tablehost.kit.map.ground import on_their_map
from tablehost.kit.map.model import SCENES, Scene, clamp
from tablehost_protocol import Json, Rejected

MOST_STEPS = 120
"""That one command walks, for all its tokens together. The party looks around at each."""


def route(state: State, scene: Scene, token: Token, to: Square) -> list[Square] | None:
    """The token's places along the shortest free way through explored squares."""
    from tablehost.kit.map.survey import site_of
    from tablehost.kit.sight.vision import eye_square

    size = size_of(state, token.creature)
    start, goal = (eye_square(scene, at, size) for at in (token.at, clamp(scene, to, size)))
    path = [] if start == goal else site_of(state, scene).path(start, goal, on_their_map(state, scene))
    return path and [(x - (size - 1) // 2, y - (size - 1) // 2) for x, y in path]


class Walk(MoveTokens, frozen=True):
    """The result names the tokens that `stopped` early, each with `foe` or `far` for the reason."""

    def run(self, act: Act) -> Json | None:
        tokens = [act.need(TOKENS, move.token, "token") for move in self.moves]
        scene = act.need(SCENES, tokens[0].scene, "scene")
        if act.who.is_gm or not scene.sight:
            return super().run(act)
        stopped, left = {}, MOST_STEPS
        for move in self.moves:
            token = act.need(TOKENS, move.token, "token")
            path = route(act, scene, token, move.to)
            if path is None:
                # The same words for a wall, a closed door and the unknown: any other would tell which.
                raise Rejected("no_path", "You know of no way there. Open a door, or explore further first.")
            walked = _walk(act, scene, token, path[:left])
            if walked < len(path):
                stopped[token.id] = "foe" if walked < left else "far"
            left -= walked
            self.log(act, token)
        return {"stopped": stopped} if stopped else None


def _walk(act: Act, scene: Scene, token: Token, path: list[Square]) -> int:
    """Returns how many steps it took before a foe came into view."""
    from tablehost.kit.map.survey import survey_of
    from tablehost.kit.sight.looking import take_in
    from tablehost.kit.sight.vision import View, Vision, eyes_on

    size, views = size_of(act, token.creature), dict[View, None]()

    def look() -> Cells:
        vision = Vision(act, scene, shared=True)
        now = [vision.of(*eye) for eye in eyes_on(act, scene)]
        views.update(dict.fromkeys(now))
        return Cells.union(view.cells for view in now)

    unseen = _foes(act, scene) - _foes(act, scene, seen=look()) if len(path) > 1 else Cells()
    steps = 0
    for steps, at in enumerate(path, 1):
        act.put(TOKENS, replace(token, at=clamp(scene, at, size), seq=act.seq))
        if steps < len(path) and look() & unseen:
            break
    take_in(act, scene, survey_of(act, scene), list(views))
    return steps


def _foes(state: State, scene: Scene, seen: Cells | None = None) -> Cells:
    """The squares of the foes that the party could notice, or of those that it sees."""
    return Cells.union(
        Cells.box(*token.at, token.at[0] + foe.size, token.at[1] + foe.size)
        for token in state.find(TOKENS_BY_SCENE, scene.id)
        if (foe := state.get(CREATURES, token.creature)) and not (foe.in_party or foe.hidden or foe.dead)
        if seen is None or seen.touches(token.at, foe.size)
    )


class PathView(TypedDict):
    path: list[Square] | None


class FindPath(Query, frozen=True):
    """The way that `token.move` would take, if no foe showed."""

    query = "token.path"
    token: str
    to: Cell

    def answer(self, act: Act) -> PathView:
        MoveTokens((Step(self.token, self.to),)).authorize(act, act.who)
        token = act.need(TOKENS, self.token, "token")
        scene = act.need(SCENES, token.scene, "scene")
        return PathView(path=route(act, scene, token, self.to) if scene.sight else [self.to])
