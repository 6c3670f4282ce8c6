"""The other shapes that Nimble Nexus's monsters travel in, put into the shape of its API."""

import re
from collections.abc import Iterator

from tablehost.games.nimble.library.nexus import is_nexus, read_monsters, read_nexus
from tablehost.games.nimble.rules.tables import CELLS
from tablehost.kit import Json, msg
from tablehost.kit.content.importing import Reading
from tablehost.kit.content.loose import Loose
from tablehost.kit.creatures.model import slug

_ARMOR = {"m": "medium", "h": "heavy"}
_RATING = re.compile(rf"(?:(?:Level|Lvl) (\S+) ?)?(Solo ?)?(?:({'|'.join(CELLS)})\b ?)?(.*)", re.I | re.S)


def read_any(top: Loose) -> Reading | None:
    """None for a file of another kind."""
    if is_nexus(top):
        return read_nexus(top)
    if any(one["name"] for one in top["monsters"].items()[:1]):
        families = {slug(one["name"].text(None)): one for one in top["families"].items()}
        return read_monsters(
            [("", one, [*map(slug, one["family"].texts())]) for one in top["monsters"].items()], families
        )
    if any(one["type"].value == "nimblev2-monster" for one in top["documents"].items()):
        reading = read_monsters([("", _from_owlbear(one), []) for one in top["documents"].items()], {})
        reading.warnings.insert(
            0,
            msg(
                "An Owlbear pack holds no sizes, speeds, saves, families or Last Stands, and names no bosses."
            ),
        )
        return reading
    if isinstance(top.value, dict) and {"CR", "hp"} <= top.value.keys():
        return read_monsters([("", _from_nimbrew(top), [])], {})
    return None


def _from_owlbear(source: Loose) -> Loose:
    renamed = {"abilities": source["features"].value, "actions": source["attacks"].value}
    return Loose({key: field.value for key, field in source.fields().items()} | renamed, source.path)


def _from_nimbrew(source: Loose) -> Loose:
    level, solo, size, kind = _rating(source["CR"])
    groups = [one for one in source["actions"].items() if one["actions"]]
    speeds = re.findall(r"(?:([a-z]+) )?(\d+)", source["speed"].text()[:200].lower())
    saves = re.findall(r"([a-z]{3})([-+]*)", source["saves"].text()[:200].lower())
    return Loose(
        {
            "name": source["name"].value,
            "hp": source["hp"].value,
            "armor": _ARMOR.get(armor := source["armor"].text().lower(), armor),
            "level": level,
            "legendary": bool(solo),
            "size": size,
            "kind": kind,
            "movement": [{"mode": mode, "speed": speed} for mode, speed in speeds],
            "saves": {stat: signs.count("+") - signs.count("-") for stat, signs in saves if signs},
            "abilities": list(_described(source["passives"])),
            "actions": list(_described(source["actions"])),
            "actionsInstructions": " ".join(one["name"].text() for one in groups),
            "bloodied": source["bloodied"].value,
            "lastStand": source["laststand"].value,
        }
    )


def _rating(source: Loose) -> tuple[str, ...]:
    """The level, the word Solo, the size and the kind, from a line like `Level 3 Solo Large Drake`."""
    found = _RATING.match(source.text())
    return found.groups("") if found else ("",) * 4


def _described(listed: Loose) -> Iterator[Json]:
    for group in listed.items():
        for one in group["actions"].items() or [group]:
            yield {"name": one["name"].value, "description": one["desc"].value}
