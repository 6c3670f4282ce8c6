"""Talking and rolling: `chat.say` with its slash commands, and `dice.roll`."""

import re

from tablehost.kit.common.cards import Audience, Card, post, secret_to
from tablehost.kit.common.roster import MEMBERS, require_seated
from tablehost.kit.common.settings import SETTINGS
from tablehost.kit.dice.formula import labelled
from tablehost.kit.engine.act import Act
from tablehost.kit.engine.command import Command
from tablehost.kit.engine.module import Module
from tablehost.kit.engine.state import State
from tablehost.kit.engine.viewer import Viewer
from tablehost_protocol import Json, Rejected, msg

_SLASH = re.compile(r"/([a-z]+)(?:\s+|$|(?=\d))(.*)", re.IGNORECASE | re.DOTALL)


class RollDice(Command, frozen=True):
    """Words after the dice, or after a `#`, label the roll."""

    command = "dice.roll"
    formula: str
    secret: bool = False

    def run(self, act: Act) -> Json:
        act.limits.enforce("max_chat_chars", len(self.formula), "characters")
        formula, label = labelled(self.formula)
        roll = act.dice.roll(formula)
        audience = secret_to(act) if self.secret else None
        card = Card(
            kind="roll", text=label, formula=formula, dice=roll.dice, total=roll.total, audience=audience
        )
        card = post(act, card)
        act.log(
            msg(
                "{name} rolled {formula}: {total}",
                name=card.author_name,
                formula=formula,
                total=roll.total,
            )
        )
        return {"card": card.id}


class Say(Command, frozen=True):
    command = "chat.say"
    for_spectators = True
    text: str
    to: tuple[str, ...] | None = None

    def check(self, state: State, who: Viewer) -> None:
        if who.plays:
            return
        if not state.one(SETTINGS).spectator_chat:
            raise Rejected("not_allowed", "Spectators cannot chat at this table. The GM can allow it.")
        if self.to or _SLASH.match(self.text.strip()):
            raise Rejected("not_allowed", "Spectators can talk, but not roll or whisper.")

    def run(self, act: Act) -> Json:
        act.limits.enforce("max_chat_chars", len(self.text), "characters in the message")
        text, to = self.text.strip(), self.to
        # An addressed message is never read as a command: a whispered "/r" must not roll in public.
        if not to and (slash := _SLASH.match(text)):
            word, rest = slash[1].lower(), slash[2]
            if word in ("r", "roll", "gr", "gmroll"):
                return RollDice(rest, secret=word.startswith("g")).run(act)
            if word not in ("w", "whisper"):
                raise Rejected(
                    "bad_request",
                    msg("There is no /{word}. Use /r 2d6, /gr 2d6 or /w Name text.", word=word[:20]),
                )
            to, text = _addressed(act, rest)
        if not text:
            raise Rejected("bad_request", "The message is empty.")
        for member in to or ():
            require_seated(act, member)
        audience = Audience(tuple(sorted({act.who.id, *to})), gms=False) if to else None
        card = post(act, Card(kind="whisper" if to else "chat", text=text, audience=audience))
        if not to:
            act.log(msg("{name}: {text}", name=card.author_name, text=text[:80]))
        return {"card": card.id}


def _addressed(act: Act, rest: str) -> tuple[tuple[str, ...], str]:
    """Split `Name text` at the longest member name that fits; `gm` means every GM."""
    seated = [member for member in act.all(MEMBERS) if member.role != "spectator"]
    for name in sorted({"gm", *(member.name.lower() for member in seated)}, key=len, reverse=True):
        if found := re.match(rf"[\"\[]?{re.escape(name)}[\"\]]?[:,]?(\s+|$)", rest, re.IGNORECASE):
            to = [m.id for m in seated if (m.role == "gm" if name == "gm" else m.name.lower() == name)]
            if len(to) > 1 and name != "gm":
                raise Rejected(
                    "bad_request", msg("Several people are called {name}. Pick one from the list.", name=name)
                )
            if to:
                return tuple(to), rest[found.end() :]
    names = ", ".join(member.name for member in seated[:12])
    raise Rejected(
        "not_found", msg("Start a whisper with a name: /w Name text. At the table: {names}.", names=names)
    )


MODULE = Module("chat", commands=(Say, RollDice))
