"""Loot, rests and levels. A game tells of the last two by cards of the kinds `rest` and `level`."""

from tablehost.kit.campaign.belongings import living_heroes
from tablehost.kit.common.cards import CARDS
from tablehost.kit.common.telling import Line, Moment, Story, Teller, Weight
from tablehost.kit.creatures.gear import stack
from tablehost.kit.creatures.model import CREATURES
from tablehost_protocol import Json, Message, msg


class Gains(Teller):
    reads = (CARDS, CREATURES)

    def __init__(self, story: Story) -> None:
        super().__init__(story)
        self._levels: list[Line] = []

    def follow(self, moment: Moment) -> None:
        story = self.story
        if moment.command == "party.rest":
            story.tell(Line(moment.seq, "rest", msg("The party rested."), Weight.SLIGHT))
        elif moment.command == "hero.level_down":
            names = [
                seen["name"] for id, _, _ in moment.changed(CREATURES) if (seen := story.seen(CREATURES, id))
            ]
            if own := [line for line in self._levels if line.items[0] in names]:
                self._levels.remove(own[-1])
                story.take_back(own[-1])
        else:
            for id, before, card in moment.changed(CARDS):
                if (
                    card
                    and not before
                    and card.kind in ("loot", "rest", "level")
                    and (seen := story.seen(CARDS, id))
                ):
                    self._card(moment.seq, seen)

    def _card(self, seq: int, card: Json) -> None:
        story, words = self.story, card.get("words", {})
        title = words["title"].values if "title" in words else {}
        if card["kind"] == "loot":
            found = [title["what"]] if "what" in title else []
            found += (stack(item["name"], item["found"]) for item in card["items"])
            if found:
                story.tell(Line(seq, "loot", msg("The party found {what}."), items=found))
        elif card["kind"] == "level" and "level" in title:
            said = msg("{what} reached level {level}.", level=title["level"])
            self._levels.append(story.tell(Line(seq, "level", said, Weight.GREAT, [title["name"]])))
        elif card["kind"] == "rest":
            names = _names(words)
            heroes = [
                seen["name"] for one in living_heroes(story.state) if (seen := story.seen(CREATURES, one.id))
            ]
            if len(heroes) > 1 and set(heroes) <= set(names):
                story.tell(Line(seq, "rest", msg("The party rested."), Weight.SLIGHT))
            elif names:
                story.tell(Line(seq, "rest", msg("{what} rested."), Weight.SLIGHT, names))


def _names(words: Json) -> list[str]:
    """Whom a card's title names, or else each part of its text."""
    for parts in ([words.get("title")], words["text"].values.values() if "text" in words else ()):
        if names := [str(p.values["name"]) for p in parts if isinstance(p, Message) and "name" in p.values]:
            return names
    return []
