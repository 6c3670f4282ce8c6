"""Where the party went. Rooms have names only for a GM, who also learns which were never entered."""

from collections import defaultdict
from itertools import islice

from tablehost.kit.campaign.nearest_pin import ROOM_STEPS
from tablehost.kit.campaign.notes import NOTES
from tablehost.kit.campaign.rooms import PINS, PINS_BY_SCENE, STOCKS, Pin
from tablehost.kit.common.telling import Line, Moment, Story, Teller, Weight
from tablehost.kit.creatures.model import CREATURES, TOKENS, TOKENS_BY_SCENE, Token
from tablehost.kit.engine.state import State
from tablehost.kit.map.cells import Cells, Square
from tablehost.kit.map.ground import on_their_map
from tablehost.kit.map.model import SCENES, STAGE, Scene
from tablehost.kit.map.paths import STEPS, Passages
from tablehost.kit.map.walls import LAYOUTS
from tablehost_protocol import msg

STEPS_WITHOUT_WALLS = 3
SCENES_LISTED = 5


class Scenes(Teller):
    reads = shows_play = (STAGE,)

    def __init__(self, story: Story) -> None:
        super().__init__(story)
        self._visited: list[str] = []
        self._last: Line | None = None
        self._arrive(story.state.seq)

    def follow(self, moment: Moment) -> None:
        self._arrive(moment.seq)

    def _arrive(self, seq: int) -> None:
        scene = self.story.seen(SCENES, self.story.state.one(STAGE).scene or "")
        if scene is None or self._visited[-1:] == [scene["id"]]:
            return
        if len(self._visited) == 1 and self.story.lines == [self._last]:
            self.story.take_back(self._last)  # The GM only set the stage.
            self._visited.clear()
        if not self._visited and not self.story.lines:
            words = msg("It began at {place}.", place=scene["name"])
        elif scene["id"] in self._visited:
            words = msg("The party returned to {place}.", place=scene["name"])
        elif self.story.lines[-1:] == [self._last]:
            words = msg("From there they went on to {place}.", place=scene["name"])
        else:
            words = msg("The party came to {place}.", place=scene["name"])
        weight = Weight.SLIGHT if scene["id"] in self._visited else Weight.GREAT
        self._last = self.story.tell(Line(seq, "place", words, weight))
        self._visited.append(scene["id"])


class Rooms(Teller):
    """A room is entered when a hero stands in it, or a passage of its page is read out."""

    reads = (TOKENS, NOTES)

    def __init__(self, story: Story) -> None:
        super().__init__(story)
        self._steps: dict[str, dict[Square, int]] = defaultdict(dict)
        self._entered: dict[str, int] = {}
        self._earlier = _entered_by(story.state) if story.viewer.is_gm else set()

    def follow(self, moment: Moment) -> None:
        state = self.story.state
        for _, _, token in moment.changed(TOKENS):
            if token and token.scene == state.one(STAGE).scene and _is_a_hero(state, token):
                self._steps[token.scene].setdefault(token.at, moment.seq)
        for _, _, note in moment.changed(NOTES) if moment.command == "note.reveal" else ():
            if note and state.get(PINS, note.source):
                self._entered.setdefault(note.source, moment.seq)

    def finish(self) -> None:
        story, state = self.story, self.story.state
        if not story.viewer.is_gm:
            return
        for id, steps in self._steps.items():
            if scene := state.get(SCENES, id):
                for at, page in _rooms_of(state, scene, Cells.of(steps)).items():
                    self._entered[page] = min(steps[at], self._entered.get(page, steps[at]))
        for page, seq in self._entered.items():
            if page not in self._earlier and (note := story.seen(NOTES, page)):
                words, title = msg("The party entered {what}."), msg("“{text}”", text=note["title"])
                story.tell(Line(seq, "entered", words, Weight.SLIGHT, [title], page))
        left = []
        for scene in sorted(state.all(SCENES), key=lambda scene: (scene.id not in self._steps, scene.seq)):
            pins = sorted(state.find(PINS_BY_SCENE, scene.id), key=lambda pin: pin.number)
            pages = (
                story.seen(NOTES, p.id)
                for p in pins
                if p.id not in self._earlier and p.id not in self._entered
            )
            if titles := tuple(page["title"] for page in pages if page):
                left.append(msg("Never entered, at {place}: {what}", place=scene.name, what=titles))
        story.untold[:0] = left[:SCENES_LISTED]


def _is_a_hero(state: State, token: Token) -> bool:
    creature = state.get(CREATURES, token.creature)
    return creature is not None and creature.kind == "hero"


def _entered_by(state: State) -> set[str]:
    """Earlier nights are not read again, so these go by what they left: also a pin on uncovered ground."""
    pages = {note.source for note in state.all(NOTES)}
    pages |= {
        stock.id for stock in state.all(STOCKS) if any(_has_fallen(state, id) for id in stock.creatures)
    }
    for scene in state.all(SCENES):
        heroes = [token.at for token in state.find(TOKENS_BY_SCENE, scene.id) if _is_a_hero(state, token)]
        if heroes and (scene.sight or scene.fog):
            known = on_their_map(state, scene)
            pages |= {pin.id for pin in state.find(PINS_BY_SCENE, scene.id) if pin.at in known}
    return pages


def _has_fallen(state: State, id: str) -> bool:
    creature = state.get(CREATURES, id)
    return creature is None or creature.dead


def _rooms_of(state: State, scene: Scene, places: Cells) -> dict[Square, str]:
    """For each place, the page of the nearest pin that no wall or door parts it from."""
    pins: list[Pin] = state.find(PINS_BY_SCENE, scene.id)
    way, reach = Passages((scene.cells,) * len(STEPS)), STEPS_WITHOUT_WALLS
    if pins and scene.id in state.rows[LAYOUTS.name]:
        from tablehost.kit.map.survey import survey_of

        survey = survey_of(state, scene)
        way, reach = survey.passages(~survey.is_fixed), ROOM_STEPS
    met = [
        (steps, at, pin.id)
        for pin in pins
        for steps, ring in enumerate(islice(way.rings(Cells.of(pin.places), scene.cells), reach + 1))
        for at in ring & places
    ]
    return {at: page for _, at, page in sorted(met, reverse=True)}
