"""Each fight in a line, with its turning point, and the heroes who fell."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from tablehost.kit.combat.order import COMBAT, ORDER
from tablehost.kit.common.cards import CARDS
from tablehost.kit.common.telling import Line, Moment, Story, Teller, Weight, listed
from tablehost.kit.creatures.effects import EffectCard
from tablehost.kit.creatures.model import CREATURES, Creature
from tablehost_protocol import Json, Message, Words, joined, msg, plural

_COPY = re.compile(r" (\d+|[A-Z])$")
_ENDINGS = (
    (r"(?<=[wW]ol|.[eE]l|war|hie)f$|(?<=^[eE]l)f$", "ves"),
    (r"(?<![hH]u)(?<!ha)man$", "men"),
    (r"(?<![aeiou])y$", "ies"),
    (r"(?<=ss|ch|sh|.x)$", "es"),
    (r"(?<=[^\Ws\d])$", "s"),
)


class Fighter(NamedTuple):
    name: str
    kind: str
    ally: bool
    down: bool
    gone: bool = False


class Blow(NamedTuple):
    """What a card did to one target, as far as the reader saw."""

    round: int
    card: Json
    by: str
    target: str
    turned: bool
    """It brought the target down, or back up."""


@dataclass
class Fight:
    began: int
    round: int
    fighters: dict[str, Fighter] = field(default_factory=dict)
    blows: dict[str, list[Blow]] = field(default_factory=dict)


class Fights(Teller):
    reads = (COMBAT, ORDER, CREATURES, CARDS)
    shows_play = (COMBAT,)

    def __init__(self, story: Story) -> None:
        super().__init__(story)
        self._fight: Fight | None = None
        self._keep_up(story.state.seq)

    def follow(self, moment: Moment) -> None:
        if self._fight:
            before = dict(self._fight.fighters)
            for id, old, new in moment.changed(CREATURES):
                if new is None and (gone := before.get(id)):
                    self._fight.fighters[id] = gone._replace(gone=True)
                elif id in before and old and new and (old.hp > 0) != (new.hp > 0):
                    self._look(self._fight, id)
            for id, was, card in moment.changed(CARDS):
                if isinstance(card, EffectCard) and card.applied != bool(was and was.in_effect):
                    self._fight.blows[id] = self._blows(self._fight, id, before) if card.applied else []
        if COMBAT.name in moment.changes or ORDER.name in moment.changes:
            self._keep_up(moment.seq)

    def finish(self) -> None:
        self._end(over=False)

    def _keep_up(self, seq: int) -> None:
        combat = self.story.state.one(COMBAT)
        if self._fight and (not combat.round or combat.began not in (0, self._fight.began)):
            self._end(over=True)
        if combat.round:
            fight = self._fight = self._fight or Fight(combat.began or seq, combat.round)
            fight.round = combat.round
            for id in self.story.state.one(ORDER).creatures:
                if id not in fight.fighters:
                    self._look(fight, id)

    def _look(self, fight: Fight, id: str) -> None:
        if seen := self.story.seen(CREATURES, id):
            ally = seen["kind"] == "hero" or seen["owner"] is not None
            name = seen.get("known_as") or seen["name"]
            fight.fighters[id] = Fighter(name, seen["kind"], ally, seen["health"] == "down")

    def _blows(self, fight: Fight, id: str, before: dict[str, Fighter]) -> list[Blow]:
        card = self.story.seen(CARDS, id)
        if card is None or card["creature"] not in before:
            return []
        return [
            Blow(fight.round, card, card["creature"], id, before[id].down != fight.fighters[id].down)
            for id in card["targets"]
            if id in before
        ]

    def _end(self, *, over: bool) -> None:
        fight, self._fight = self._fight, None
        if fight is None:
            return
        for id in list(fight.fighters):
            self._look(fight, id)
        foes = [one for one in fight.fighters.values() if not one.ally]
        heroes = [one for one in fight.fighters.values() if one.kind == "hero" and not one.gone]
        rounds = plural("{count} round", "{count} rounds", fight.round)
        if not foes:
            if fight.round > 1:
                words = msg("The party was in a fight for {rounds}.", rounds=rounds)
                self.story.tell(Line(fight.began, "fight", words))
            return
        won = any(one.down for one in foes) and all(one.down or one.gone for one in foes)
        lost = bool(heroes) and all(one.down for one in heroes)
        names = _band(foes)
        if lost:
            words = msg("The party fell to {foes} in {rounds}.", foes=names, rounds=rounds)
        elif won:
            words = msg("The party beat {foes} in {rounds}.", foes=names, rounds=rounds)
        elif over:
            words = msg("The party fought {foes} for {rounds}.", foes=names, rounds=rounds)
        else:
            words = msg(
                "The party was left fighting {foes}, in round {round}.", foes=names, round=fight.round
            )
        if turn := _turning_point(fight, won=won, lost=lost):
            words = joined([words, turn])
        self.story.tell(Line(fight.began, "fight", words, Weight.GREAT))


def _band(foes: list[Fighter]) -> Words:
    """Such as `3 Goblins and Ogre`."""
    counts = Counter(_COPY.sub("", one.name) for one in foes)
    return listed(
        name if count == 1 else msg("{count} {what}", count=count, what=_several(name))
        for name, count in counts.items()
    )


def _called(fight: Fight, id: str) -> Words:
    """`Goblin 3` does not read well aloud."""
    one, kind = fight.fighters[id], _COPY.sub("", fight.fighters[id].name)
    kin = sum(not other.ally and _COPY.sub("", other.name) == kind for other in fight.fighters.values())
    return one.name if one.ally or kin < 2 else msg("one {what}", what=kind)


def _several(name: str) -> str:
    noun, of, rest = name.partition(" of ")
    for ending, many in _ENDINGS:
        if re.search(ending, noun):
            return re.sub(ending, many, noun, count=1) + of + rest
    return name


def _turning_point(fight: Fight, *, won: bool, lost: bool) -> Message | None:
    """In a lost fight the first hero's fall. Else a boss's fall, a hero's rise, or the hardest blow."""
    who = fight.fighters
    blows = [blow for blows in fight.blows.values() for blow in blows]
    if lost:
        blows = [b for b in blows if b.turned and who[b.target].ally and not b.card.get("healing")][:1]
    else:
        blows = [
            b
            for b in blows
            if who[b.by].ally and (b.turned if b.card.get("healing") else not who[b.target].ally)
        ]

    def weight(blow: Blow) -> tuple[bool, bool, bool, bool, int]:
        card, boss = blow.card, blow.turned and who[blow.target].kind == "solo"
        return (
            boss,
            bool(card.get("healing")),
            blow.turned,
            card.get("outcome") == "crit",
            card.get("total", 0),
        )

    if (blow := max(blows, key=weight, default=None)) is None or not (won or blow.turned):
        return None
    card, name, target = blow.card, _called(fight, blow.by), _called(fight, blow.target)
    means = card.get("words", {}).get("title") or card.get("title", "")
    if card.get("healing"):
        deed = msg("{name}'s {means} got {target} back up", name=name, target=target, means=means)
    elif blow.turned:
        deed = msg("{name}'s {means} felled {target}", name=name, target=target, means=means)
    else:
        deed = msg("{name}'s {means} struck {target}", name=name, target=target, means=means)
    if card.get("outcome") == "crit" and not card.get("healing"):
        deed = msg("{deed} with a critical hit", deed=deed)
    if fight.round == 1:
        return msg("It turned when {deed}.", deed=deed)
    return msg("It turned in round {round}, when {deed}.", round=blow.round, deed=deed)


class Falls(Teller):
    """A hero who drops again and again in one fight is named once, and only for their death if they die.

    A fall that was undone is none.
    """

    reads = (CREATURES, CARDS)

    def __init__(self, story: Story) -> None:
        super().__init__(story)
        self._told: dict[tuple[str, int, int], Line] = {}

    def follow(self, moment: Moment) -> None:
        for id, old, new in moment.changed(CREATURES):
            if old and new and new.kind == "hero" and _plight(old) != _plight(new):
                self._note(moment, old, new, (id, self.story.state.one(COMBAT).began))
        for _, was, card in moment.changed(CARDS) if moment.command == "card.undo" else ():
            if isinstance(was, EffectCard) and was.applied and card and not card.in_effect:
                self._forget_falls_by(was)

    def _forget_falls_by(self, undone: EffectCard) -> None:
        """The hero may have been up again before the Undo."""
        blows = {(target.creature, target.applied.seq) for target in undone.targets if target.applied}
        for (id, fight, plight), line in list(self._told.items()):
            hero = self.story.state.get(CREATURES, id)
            if (id, line.seq) in blows and hero and _plight(hero) < plight:
                self.story.take_back(self._told.pop((id, fight, plight)))

    def finish(self) -> None:
        for (id, fight, plight), line in self._told.items():
            if plight == 1 and fight and (id, fight, 2) in self._told:
                self.story.take_back(line)

    def _note(self, moment: Moment, old: Creature, new: Creature, key: tuple[str, int]) -> None:
        story = self.story
        if _plight(new) < _plight(old):
            if moment.command in ("card.undo", "combat.previous"):
                for plight in range(_plight(new) + 1, _plight(old) + 1):
                    story.take_back(self._told.pop((*key, plight), None))
        elif (*key, _plight(new)) not in self._told and (seen := story.seen(CREATURES, new.id)):
            words = msg("{what} died.") if new.dead else msg("{what} went down.")
            line = Line(
                moment.seq, "fall", words, Weight.GREAT if new.dead else Weight.USUAL, [seen["name"]], new.id
            )
            self._told[*key, _plight(new)] = story.tell(line)


def _plight(hero: Creature) -> int:
    return 2 if hero.dead else int(hero.hp <= 0)
