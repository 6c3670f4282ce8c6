"""Reading a page, with its live parts, and searching the notebook."""

import re
from collections import Counter
from hashlib import sha256

from tablehost.kit.campaign import markup
from tablehost.kit.campaign.belongings import belongings
from tablehost.kit.campaign.loot_text import Find, in_sentence
from tablehost.kit.campaign.markup import DICE, INLINE, LINK, Node
from tablehost.kit.campaign.mentions import LONGEST_LEAD, MENTION, Names, as_dice, lead_of
from tablehost.kit.campaign.notes import NOTES, Note, linked, readable_note
from tablehost.kit.creatures.model import CREATURES
from tablehost.kit.engine.act import Act
from tablehost.kit.engine.command import Name, Query
from tablehost.kit.engine.module import Module
from tablehost_protocol import Json

FOUND_LISTED = 50
_CHECK = r"\bDC ?(?P<dc>\d{1,2}) (?P<test>[^\W\d]+(?: save\b)?)"
_SPLIT_CHECK = re.compile(r"\b(DC ?\d{1,2})([*_]{0,3}) ([*_]{0,3})([^\W\d_]+(?: save)?)")
"""In `DC 12 **DEX save**`, the marks move outwards, so that the check is one run of text."""
_LIVE = re.compile(rf"{LINK.pattern}|{_CHECK}|{MENTION}|(?<!\w)(?P<dice>{DICE})(?!\w)")


def live_tree(act: Act, note: Note) -> list[Node | str]:
    """As `act.who` may know it: a link to a page that is withheld from them is bare words."""
    names, creatures = Names(act), act.game.schema.get(CREATURES.name)

    def part(text: str, found: re.Match[str]) -> tuple[Node | str, int]:
        if found[1]:
            return _link(act, note, found[1].rstrip("\\"), found[2]), found.end()
        if found["dice"]:
            return Node(tag="dice", children=[found[0]], data={"formula": found[0]}), found.end()
        if found["dc"]:
            if not (act.who.is_gm and creatures and creatures.kind.test_called(found["test"])):
                return found[0], found.end()
            check = {"dc": int(found["dc"]), "test": found["test"]}
            return Node(tag="check", children=[found[0]], data=check), found.end()
        mention = names.at(text, found)
        label = f"{found['count'] or ''} {found['hidden'] or ''}{mention.name}".strip()
        if mention.entry is None:
            return (Node(tag="missing", children=[label]) if act.who.is_gm else label), mention.end
        data: Json = {"entry": mention.entry.id, "kind": mention.entry.kind, "name": mention.entry.name}
        data["lead"] = found[0].removesuffix("@")
        return Node(tag="entry", children=[label], data=data), mention.end

    def enliven(text: str) -> list[Node | str]:
        parts: list[Node | str] = []
        at = 0
        while found := _LIVE.search(text, at):
            before = text[at : found.start()]
            live, at = part(text, found)
            parts += [before, live]
        return [one for one in (*parts, text[at:]) if one]

    body = markup.tree(_SPLIT_CHECK.sub(r"\3\1 \4\2", note.text_for(act.who)), enliven)
    _count_entries(body)
    hoards = [node["data"] for node in markup.nodes_in(body) if node["tag"] == "loot"]
    for data, (key, finds) in zip(
        hoards, loot_in(act, note) if hoards and act.who.is_gm else (), strict=False
    ):
        data |= {"key": key, "finds": [find._asdict() for find in finds]}
    return body


def _count_entries(parts: list[Node | str], words: str = "") -> str:
    """By the words before each, through any emphasis: `3 **@Goblins**`. Returns the words since the last."""
    for part in parts:
        if isinstance(part, str):
            words = (words + part)[-LONGEST_LEAD:]
        elif part["tag"] == "comment":
            words = words.removesuffix(" ")
        elif part["tag"] in (*INLINE, "dice"):
            words = _count_entries(part["children"], words)
        elif part["tag"] == "entry":
            amount, hidden = lead_of(words + part["data"].pop("lead"))
            part["data"] |= {"count": as_dice(amount) or "1"} | ({"hidden": True} if hidden else {})
            words = ""
        else:
            _count_entries(part["children"])
            words = ""
    return words


def loot_in(act: Act, note: Note) -> list[tuple[str, list[Find]]]:
    """What each `Loot:` paragraph holds, under a key that stays as long as it holds just that."""
    names, counts_xp, hoards, seen = Names(act), belongings(act).counts_xp, [], Counter[str]()
    for text in markup.loot_texts(note.text):
        finds = [find for find in in_sentence(text, names) if counts_xp or find.what != "xp"]
        digest = sha256(repr([find[:3] for find in finds]).encode()).hexdigest()[:12]
        seen[digest] += 1
        hoards.append((f"{digest}-{seen[digest]}", finds))
    return hoards


def _link(act: Act, note: Note, written: str, label: str | None) -> Node | str:
    title = written.partition("#")[0].strip()
    if target := linked(act, note, title, act.who):
        return Node(tag="page", children=[label or target.title], data={"note": target.id})
    if note.writable(act.who):
        return Node(tag="page", children=[label or title], data={"title": title})
    return label or title


class ReadNote(Query, frozen=True):
    query = "note.read"
    note: str

    def answer(self, act: Act) -> Json:
        note = readable_note(act, act.who, self.note)
        return {"id": note.id, "seq": note.seq, "text": note.text_for(act.who), "body": live_tree(act, note)}


class SearchNotes(Query, frozen=True):
    """The pages that have all the words. Those with them in the title come first."""

    query = "note.search"
    q: Name

    def answer(self, act: Act) -> Json:
        words = self.q.lower().split()[:10]
        found = []
        for note in (one for one in act.all(NOTES) if one.readable(act.who)):
            title, text = note.title.lower(), note.text_for(act.who).lower()
            if words and all(word in title or word in text for word in words):
                found.append((sum(word not in title for word in words), title, note.id, text.find(words[0])))
        listed = sorted(found)[:FOUND_LISTED]
        pages = [
            {"note": id, "excerpt": _excerpt(act.need(NOTES, id, "note").text_for(act.who), at)}
            for *_, id, at in listed
        ]
        return {"found": pages, "total": len(found)}


def _excerpt(text: str, at: int) -> str:
    start = max(at - 30, 0)
    words = re.sub(r"!\[[^\]]*\]\([^)]*\)?|[*_#>|@\[\]]", "", text[start : start + 120]).split()
    return "…" * bool(start) + " ".join(words[bool(start) :])


MODULE = Module("reading", queries=(ReadNote, SearchNotes))
