"""Showing one passage of a page, and nothing else of it."""

from tablehost.kit.campaign import markup
from tablehost.kit.campaign.notes import NOTES, AboutPage, Note
from tablehost.kit.common.cards import Audience, Card, post
from tablehost.kit.common.roster import require_seated
from tablehost.kit.common.screen import SCREEN, Handout
from tablehost.kit.engine.act import Act, one_line
from tablehost.kit.engine.module import Module
from tablehost.kit.engine.state import Index, State, not_found, replace
from tablehost.kit.engine.viewer import Viewer
from tablehost_protocol import Json, Rejected, msg

_BY_SOURCE = Index(NOTES, "source")
_TITLE_CHARS = 48


class PassageCard(Card, frozen=True, kw_only=True, tag="passage"):
    markdown: str

    def details(self, state: State, viewer: Viewer) -> Json:
        return {"body": markup.plain_tree(self.markdown)}


class Reveal(AboutPage, frozen=True):
    """To everyone, and so also on the TV, or `to` some players. They keep it in their notebook."""

    command = "note.reveal"
    passage: int
    to: tuple[str, ...] | None = None

    def run(self, act: Act) -> Json:
        if self.to == ():
            raise Rejected("bad_request", "Choose at least one player.")
        for member in self.to or ():
            require_seated(act, member)
        text = _passage(act, self.note, self.passage)
        words = markup.words_in(markup.plain_tree(text)).strip()
        title = one_line(words) or act.game.line("Picture")
        title = title if len(title) <= _TITLE_CHARS else title[:_TITLE_CHARS].rpartition(" ")[0] + "…"
        self._keep(act, title, text)
        if self.to is None:
            act.set(SCREEN, replace(act.one(SCREEN), handout=Handout("", markup.plain_tree(text))))
        act.log(msg("Read out: {title}", title=title))
        audience = Audience(tuple(sorted(set(self.to)))) if self.to else None
        return {
            "card": post(act, PassageCard(kind="passage", text=words, markdown=text, audience=audience)).id
        }

    def _keep(self, act: Act, title: str, text: str) -> None:
        kept = next((one for one in act.find(_BY_SOURCE, self.note) if one.text == text), None)
        if kept is None:
            act.limits.enforce("max_notes", act.count(NOTES) + 1, "pages in the notebook")
            kept = Note(
                act.new_id("n"), title, text, None, "chosen", (), act.who.id, act.seq, source=self.note
            )
        if self.to is None or kept.share == "party":
            act.put(NOTES, replace(kept, share="party", to=()))
        else:
            act.put(NOTES, replace(kept, share="chosen", to=tuple(dict.fromkeys((*kept.to, *self.to)))))


class PutOnScreen(AboutPage, frozen=True):
    """Puts a passage, or without one the whole page, on the TV alone. Every member can open the TV."""

    command = "screen.show"
    passage: int | None = None

    def run(self, act: Act) -> None:
        note = act.need(NOTES, self.note, "note")
        if self.passage is None:
            handout = Handout(note.title, markup.plain_tree(markup.for_the_table(note.text)), note.picture)
        else:
            handout = Handout("", markup.plain_tree(_passage(act, note.id, self.passage)))
        act.set(SCREEN, replace(act.one(SCREEN), handout=handout))


def _passage(state: State, note: str, index: int) -> str:
    found = markup.passages(state.need(NOTES, note, "note").text)
    if not 0 <= index < len(found) or not found[index]:
        raise not_found("passage")
    return found[index]


MODULE = Module("passages", commands=(Reveal, PutOnScreen), cards=(PassageCard,))
