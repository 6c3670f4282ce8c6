"""An adventure from the Foundry system's packs, with its journal, scenes, monsters and tables inline."""

import math
import re

import msgspec

from tablehost.games.shadowdark.combatant import Combatant, uuid_for
from tablehost.games.shadowdark.formats.foundry_actors import read_npc
from tablehost.games.shadowdark.formats.foundry_text import markdown
from tablehost.games.shadowdark.formats.saved import Template
from tablehost.kit import Words, msg
from tablehost.kit.campaign import adventure_format as file
from tablehost.kit.campaign.markup import bare
from tablehost.kit.campaign.random_tables import RollTable, Row
from tablehost.kit.content.loose import Loose
from tablehost.kit.map.geometry import Point
from tablehost.kit.map.lights import Light
from tablehost.kit.map.walls import Wall, WallKind

_DOORS: dict[int, WallKind] = {1: "door", 2: "secret"}
_LOCKED = 2
_COUNT_BEHIND = re.compile(r"(@\w+) of (\d{1,2}d\d{1,2})\b")
"""As in “the Ghosts of 1d4 sailors”."""


def read(source: Loose, warnings: list[Words]) -> file.Adventure:
    reader = _Reader(source, warnings)
    pages = [
        file.Page(page["name"].text(None), reader.text(page["text"]["content"])) for page in reader.pages
    ]
    entries = [
        *(file.Needed("monster", one.name, _stored(one)) for one in reader.monsters.values()),
        *(
            file.Needed("table", table["name"].text(None), reader.table(table))
            for table in source["tables"].items()
        ),
    ]
    scenes = [reader.scene(scene) for scene in source["scenes"].items()]
    whole = file.Adventure(
        file.FORMAT, file.VERSION, "shadowdark", source["name"].text(None), (*pages,), (*scenes,), (*entries,)
    )
    # Made in code, it has not met the format's limits yet.
    return Loose(msgspec.json.decode(msgspec.json.encode(whole))).typed(file.Adventure)


def _stored(one: Combatant) -> dict[str, object]:
    stored: dict[str, object] = msgspec.to_builtins(Template(uuid_for(one.name), one.name, one))
    return stored


class _Reader:
    def __init__(self, source: Loose, warnings: list[Words]) -> None:
        self.warnings = warnings
        pages = [page for journal in source["journal"].items() for page in journal["pages"].items()]
        self.pages = sorted(pages, key=lambda page: page["sort"].integer())
        self.numbers = {page["_id"].text(): number for number, page in enumerate(self.pages)}
        actors = [actor for actor in source["actors"].items() if actor["type"].text() == "NPC"]
        self.monsters = {actor["_id"].text(): read_npc(actor) for actor in actors}
        self.tables = {table["_id"].text(): table["name"].text() for table in source["tables"].items()}
        self.placed = {
            t["actorId"].text() for scene in source["scenes"].items() for t in scene["tokens"].items()
        }

    def text(self, html: Loose) -> str:
        return markdown(html.text(), self._refer)

    def _refer(self, uuid: str, label: str, counted: bool) -> str:
        """Someone who stands on the map is only named, or every room that speaks of them would get a copy."""
        id = uuid.rpartition(".")[2]
        if id in self.numbers:
            return f"[[{self.pages[self.numbers[id]]['name'].text()}]]"
        if id in self.tables:
            return f"@{self.tables[id]}"
        if id in self.monsters and (counted or id not in self.placed):
            return f"@{self.monsters[id].name}"
        if counted and label and ".monsters." in uuid:
            return f"@{label}"
        return f"**{label}**" if label else ""

    def _refer_in_row(self, uuid: str, label: str, counted: bool) -> str:
        """A bestiary's monster in a table's row is there to be placed, with a count or without."""
        return self._refer(uuid, label, counted or ".monsters." in uuid)

    def table(self, table: Loose) -> dict[str, object]:
        rows = []
        for result in table["results"].items():
            low, high = result["range"].typed(tuple[int, int])
            linked = self._refer(result["documentUuid"].text(), "", counted=True)
            text = markdown(result["description"].text(), self._refer_in_row)
            words = linked or _COUNT_BEHIND.sub(r"\2 \1 of", text) or result["name"].text()
            rows.append(Row(low, high, bare(words.replace("\n", " "))))
        made = RollTable(table["name"].text(None), table["formula"].text(None), tuple(rows))
        stored: dict[str, object] = msgspec.to_builtins(made)
        return stored

    def scene(self, scene: Loose) -> file.Place:
        size = max(scene["grid"]["size"].number(None), 1)
        width, height = scene["width"].number(None) / size, scene["height"].number(None) / size
        left, top = (math.ceil(side * scene["padding"].number()) for side in (width, height))

        def point(x: float, y: float) -> Point:
            return x / size - left, y / size - top

        def place(thing: Loose) -> Point:
            return point(thing["x"].number(None), thing["y"].number(None))

        def square(thing: Loose, shift: float = 0) -> tuple[int, int]:
            x, y = place(thing)
            return max(math.floor(x + shift), 0), max(math.floor(y + shift), 0)

        walls = []
        for wall in scene["walls"].items():
            x1, y1, x2, y2 = wall["c"].typed(tuple[float, float, float, float])
            kind = _DOORS.get(wall["door"].integer(), "wall" if wall["sight"].integer(20) else "window")
            points = point(x1, y1), point(x2, y2)
            walls.append(
                Wall(points=points, kind=kind, locked=kind != "wall" and wall["ds"].integer() == _LOCKED)
            )
        feet = max(scene["grid"]["distance"].number(5), 0.1)
        lights = [
            Light(at=place(light), radius=round(reach / feet, 1))
            for light in scene["lights"].items()
            if (reach := max(light["config"][kind].number() for kind in ("dim", "bright")))
            and not light["hidden"].flag()
        ]
        pins = [
            file.PagePin(page, square(note), _number_in(self.pages[page]["name"].text()))
            for note in scene["notes"].items()
            if (page := self.numbers.get(note["pageId"].text())) is not None
        ]
        tokens = [
            file.Monster(
                one.name if one else token["name"].text(None),
                square(token, 0.5),
                hidden=token["hidden"].flag(),
            )
            for token in scene["tokens"].items()
            for one in [self.monsters.get(token["actorId"].text())]
        ]
        if scene["background"]["src"].text():
            words = msg(
                "{name}: its picture is not in the packs, so it has a plain floor.", name=scene["name"].text()
            )
            self.warnings.append(words)
        first = min((pin for pin in pins if pin.number), key=lambda pin: pin.number or 0, default=None)
        return file.Place(
            scene["name"].text(None),
            math.ceil(width),
            math.ceil(height),
            sight=scene["tokenVision"].flag(True),
            dark=not scene["environment"]["globalLight"]["enabled"].flag(),
            entrance=(first.at[0] + 0.5, first.at[1] + 0.5) if first else None,
            walls=tuple(walls),
            lights=tuple(lights),
            pins=tuple(pins),
            monsters=tuple(tokens),
        )


def _number_in(title: str) -> int:
    """`Room 12: Armory` is 12. A page without a number of its own, such as `Areas 1-27`, is 0."""
    found = re.match(r"\D{0,20}(\d{1,3})(?![\d–-])", title)
    return int(found[1]) if found else 0
