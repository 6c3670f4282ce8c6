"""Each match in a line."""

from tablehost.games.skirmish.catalog import other
from tablehost.games.skirmish.model import BATTLEFIELD, MATCH
from tablehost.games.skirmish.report import OrderCard
from tablehost.kit import Json, Message, Module, Words, joined, msg
from tablehost.kit.common.cards import CARDS
from tablehost.kit.common.roster import MEMBERS
from tablehost.kit.common.telling import Line, Moment, Story, Teller, Weight


class Matches(Teller):
    reads = (MATCH, CARDS)

    def __init__(self, story: Story) -> None:
        super().__init__(story)
        self._kills: dict[str, tuple[int, Json]] = {}

    def follow(self, moment: Moment) -> None:
        match = self.story.seen(MATCH, MATCH.id)
        for id, _, card in moment.changed(CARDS):
            if match and isinstance(card, OrderCard) and (seen := self.story.seen(CARDS, id)):
                self._kills.pop(id, None)
                if seen["applied"] and _felled(seen):
                    self._kills[id] = match["round"], seen
        for _, old, new in moment.changed(MATCH):
            if old and new and old.number != new.number:
                self._kills.clear()
            elif match and match["winner"] and old and not old.winner:
                self._tell(self._result(match))

    def finish(self) -> None:
        match = self.story.seen(MATCH, MATCH.id)
        if match and match["step"] and not match["winner"]:
            self._tell(msg("{match} was left in round {round}.", match=self._name, round=match["round"]))

    @property
    def _name(self) -> str:
        return str((self.story.seen(BATTLEFIELD, BATTLEFIELD.id) or {})["name"])

    def _tell(self, words: Message) -> None:
        self.story.tell(Line(self.story.state.seq, "match", words, Weight.GREAT))

    def _result(self, match: Json) -> Message:
        winner, round = match["winner"], match["round"]
        if winner == "draw":
            parts = [msg("{match} was drawn in round {round}.", match=self._name, round=round)]
        else:
            sides = {"winner": self._side(match, winner), "loser": self._side(match, other(winner))}
            parts = [
                msg(
                    "{winner} beat {loser} at {match}, in round {round}.",
                    match=self._name,
                    round=round,
                    **sides,
                )
            ]
        parts.append(match["words"].get("reason") or msg("{text}", text=match["reason"]))
        return joined([*parts, *self._turning_point(winner)])

    def _side(self, match: Json, team: str) -> Words:
        seat = match["seats"][team]
        member = self.story.seen(MEMBERS, seat or "")
        if member is None or len(set(match["seats"].values())) == 1:
            return team.title()
        return msg("{team} ({name})", team=team.title(), name=member["name"])

    def _turning_point(self, winner: str) -> list[Message]:
        """The blow after which the winners stayed ahead in units taken."""
        lead, turn = 0, None
        for round, card in self._kills.values():
            ahead = lead > 0
            lead += len(_felled(card)) * (1 if card["team"] == winner else -1)
            turn = None if lead <= 0 else turn if ahead else (round, card)
        if turn is None:
            return []
        deed = msg("{name} took out {target}", name=turn[1]["creature_name"], target=tuple(_felled(turn[1])))
        return [msg("It turned in round {round}, when {deed}.", round=turn[0], deed=deed)]


def _felled(card: Json) -> list[str]:
    return [hit["name"] for hit in card["targets"].values() if hit["after"] <= 0]


MODULE = Module("match stories", tellers=(Matches,))
