"""Each traveller's way, in a line."""

from tablehost.games.travel.characters import CHARACTERS
from tablehost.games.travel.world import PLACES
from tablehost.kit import Module, Words, msg
from tablehost.kit.common.telling import Line, Moment, Story, Teller, Weight, listed


class Journeys(Teller):
    reads = (CHARACTERS,)

    def __init__(self, story: Story) -> None:
        super().__init__(story)
        self._ways: dict[str, tuple[int, list[Words]]] = {}

    def follow(self, moment: Moment) -> None:
        for id, old, new in moment.changed(CHARACTERS):
            if old and new and old.journey and old.journey.target == new.location != old.location:
                _, way = self._ways.setdefault(id, (moment.seq, self._place(old.location)))
                way += self._place(new.location)

    def _place(self, id: str) -> list[Words]:
        place = self.story.seen(PLACES, id)
        return [place["words"].get("name", place["name"])] if place else []

    def finish(self) -> None:
        story = self.story
        for id, (seq, way) in self._ways.items():
            if len(way) > 1 and (seen := story.seen(CHARACTERS, id)):
                ends = {"name": seen["name"], "origin": way[0], "target": way[-1]}
                words = msg("{name} travelled from {origin} to {target}.", **ends)
                if stops := [one for at, one in enumerate(way[1:-1], 1) if one not in way[1:at]]:
                    words = msg(
                        "{name} travelled from {origin} by way of {stops} to {target}.",
                        stops=listed(stops),
                        **ends,
                    )
                story.tell(Line(seq, "journey", words, Weight.GREAT, about=id))
        for character in sorted(story.state.all(CHARACTERS), key=lambda one: one.name):
            if character.journey and (seen := story.seen(CHARACTERS, character.id)):
                for target in self._place(seen["travel"]["targetLocation"]["id"]):
                    words = msg("{name} was still on the road to {target}.", name=seen["name"], target=target)
                    story.tell(Line(story.state.seq, "road", words, about=character.id))


MODULE = Module("journey stories", tellers=(Journeys,))
