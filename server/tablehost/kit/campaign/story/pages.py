"""Passages that were read out and handouts that were given, and for a GM the passages that were not."""

from tablehost.kit.campaign import markup
from tablehost.kit.campaign.notes import NOTES, Note
from tablehost.kit.campaign.passages import PassageCard
from tablehost.kit.campaign.rooms import PINS
from tablehost.kit.common.cards import CARDS
from tablehost.kit.common.roster import MEMBERS
from tablehost.kit.common.screen import SCREEN
from tablehost.kit.common.telling import Line, Moment, Story, Teller, Weight, listed, opening
from tablehost.kit.map.model import STAGE
from tablehost_protocol import msg, plural

PASSAGE_CHARS = 170
UNSHOWN_CHARS = 70
PAGES_LISTED = 10


class Pages(Teller):
    reads = (CARDS, NOTES, SCREEN)

    def __init__(self, story: Story) -> None:
        super().__init__(story)
        self._told: set[object] = set()
        self._opened: set[str] = set()

    def follow(self, moment: Moment) -> None:
        for id, before, card in moment.changed(CARDS):
            if isinstance(card, PassageCard) and not before and (seen := self.story.seen(CARDS, id)):
                self._passage(moment.seq, seen.get("text", ""), seen.get("to", ()))
        for id, old, note in moment.changed(NOTES):
            if note and note.source:
                self._opened.add(note.source)
            elif note and self._is_given(note) and not (old and self._is_given(old)):
                self._handout(moment.seq, (self.story.seen(NOTES, id) or {}).get("title"), id)
        if moment.command == "screen.show" and (
            shown := (self.story.seen(SCREEN, SCREEN.id) or {})["handout"]
        ):
            if shown["title"]:
                self._handout(moment.seq, shown["title"], "")
            else:
                self._passage(moment.seq, markup.words_in(shown["body"]), ())

    def _is_given(self, note: Note) -> bool:
        return note.share != "gm" and not note.by_a_player and note.readable(self.story.viewer)

    def _is_new(self, *what: object) -> bool:
        new = what not in self._told
        self._told.add(what)
        return new

    def _handout(self, seq: int, title: str | None, id: str) -> None:
        if title and self._is_new("handout", title):
            quoted = [msg("“{text}”", text=title)]
            self.story.tell(Line(seq, "handout", msg("The party was shown {what}."), items=quoted, about=id))

    def _passage(self, seq: int, text: str, to: tuple[str, ...]) -> None:
        if (text := opening(text, PASSAGE_CHARS)) and self._is_new("passage", text, to):
            names = [member["name"] for id in to if (member := self.story.seen(MEMBERS, id))]
            words = msg("“{text}”", text=text)
            if names:
                words = msg("For {names} alone: “{text}”", names=listed(names), text=text)
            self.story.tell(Line(seq, "passage", words, Weight.USUAL))

    def finish(self) -> None:
        if not self.story.viewer.is_gm:
            return
        notes = list(self.story.state.all(NOTES))
        shown = {(note.source, note.text) for note in notes if note.source}
        pages = [note for note in notes if note.share == "gm" and not note.source and ">" in note.text]
        pages.sort(key=self._nearness)
        listed_pages = 0
        for index, page in enumerate(pages):
            if listed_pages == PAGES_LISTED:
                self.story.untold.append(
                    plural(
                        "{count} more page may have passages.",
                        "{count} more pages may have passages.",
                        len(pages) - index,
                    )
                )
                return
            texts = [text for text in markup.passages(page.text) if (page.id, text) not in shown]
            starts = [opening(markup.words_in(markup.plain_tree(text)), UNSHOWN_CHARS) for text in texts]
            if quoted := [msg("“{text}”", text=start) for start in starts if start]:
                listed_pages += 1
                self.story.untold.append(
                    msg("Never shown, in {page}: {what}", page=page.title, what=listed(quoted))
                )

    def _nearness(self, page: Note) -> tuple[bool, bool, int, str]:
        """Pages that were read from come first, and then those of the scene where the party is."""
        state = self.story.state
        pin = state.get(PINS, page.id) if PINS.name in state.rows else None
        here = pin is not None and pin.scene == state.one(STAGE).scene
        return page.id not in self._opened, not here, pin.number if pin else 0, page.title
