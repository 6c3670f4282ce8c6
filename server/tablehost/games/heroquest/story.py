"""Who joined, who fell, what they found, and each hero's kills."""

from collections import Counter

from tablehost.games.heroquest.data import GEAR
from tablehost.games.heroquest.model import HEROES, KILLS, SLOTS, Hero
from tablehost.kit import Module, msg, plural
from tablehost.kit.common.telling import Line, Moment, Story, Teller, Weight


class Deeds(Teller):
    reads = shows_play = (HEROES, KILLS)

    def __init__(self, story: Story) -> None:
        super().__init__(story)
        self._kills: dict[str, tuple[str, int]] = {}
        self._standing: set[str] = set()
        self._lines: dict[tuple[str, str], Line] = {}

    def follow(self, moment: Moment) -> None:
        for id, _, kill in moment.changed(KILLS):
            if kill and (moment.command == "kill.add" or id in self._kills):
                self._kills.setdefault(id, (kill.hero, moment.seq))
                self._standing.add(id)
            elif moment.command in ("kill.remove", "hero.undo"):
                self._standing.discard(id)
        for _, old, new in moment.changed(HEROES):
            if old and new:
                self._change(moment, old, new)
            elif new and moment.command != "table.create" and (seen := self.story.seen(HEROES, new.id)):
                words = msg("The party was joined by {what}.")
                self.story.tell(Line(moment.seq, "joined", words, items=[seen["name"]], about=new.id))

    def _change(self, moment: Moment, old: Hero, new: Hero) -> None:
        story, had, has = self.story, _gear(old), _gear(new)
        if moment.command in ("hero.undo", "hero.unequip"):
            for id in [*(had - has), *["death"] * (old.dead and not new.dead)]:
                story.take_back(self._lines.pop((new.id, id), None))
        elif new.dead and not old.dead and (seen := story.seen(HEROES, new.id)):
            line = Line(moment.seq, "fall", msg("{what} went down."), Weight.GREAT, [seen["name"]], new.id)
            self._lines[new.id, "death"] = story.tell(line)
        elif moment.command == "hero.equip" and (seen := story.seen(HEROES, new.id)):
            for id in has - had:
                line = Line(
                    moment.seq,
                    "loot",
                    msg("{name} gained {what}.", name=seen["name"]),
                    items=[GEAR[id].title],
                )
                self._lines[new.id, id] = story.tell(line)

    def finish(self) -> None:
        kills = [kill for id, kill in self._kills.items() if id in self._standing]
        latest = dict(kills)
        for hero, count in Counter(hero for hero, _ in kills).items():
            if seen := self.story.seen(HEROES, hero):
                words = plural(
                    "{name} slew {count} monster.", "{name} slew {count} monsters.", count, name=seen["name"]
                )
                self.story.tell(Line(latest[hero], "kills", words, Weight.GREAT, about=hero))


def _gear(hero: Hero) -> set[str]:
    return {id for slot in SLOTS for id in hero.slot(slot) if id in GEAR}


MODULE = Module("deeds", tellers=(Deeds,))
