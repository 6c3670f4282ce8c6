"""Monsters from Nimble Nexus, in the shape of its API."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, get_args

from tablehost.games.nimble.library.action_words import DICE, MAX_READ, read_action
from tablehost.games.nimble.library.entries import entry_for
from tablehost.games.nimble.rules.content import Activation, Feature, MonsterRole, Rule, StatBlock
from tablehost.games.nimble.rules.tables import CELLS, DAMAGE_TYPES, STATS, Armor, Stat, stat_named
from tablehost.games.nimble.rules.validation import formula_problem
from tablehost.kit import Rejected, Words, joined, msg, replace
from tablehost.kit.content import richtext
from tablehost.kit.content.importing import Reading
from tablehost.kit.content.library import NewEntry
from tablehost.kit.content.loose import Loose, bad_file
from tablehost.kit.creatures.model import slug
from tablehost.kit.engine.act import one_line
from tablehost_protocol.words import as_message

MAX_MONSTERS = 2000
MAX_FAMILY_CHARS = 20_000
"""A family is copied into each of its members."""
PARTY_SIZE = 4

_BY_HAND = "{name}: apply some or all of {names} by hand."
_TYPE = "|".join((*DAMAGE_TYPES, "physical"))
_DEFENSE = re.compile(
    rf"[ ,.]*(?:and )?(resistant|immune|vulnerable) to ((?:{_TYPE})(?:(?:,|,? and| &) (?:{_TYPE}))*)"
    r"(?: damage)?(?=[,.]|$| and )",
    re.IGNORECASE,
)
_DEFENSES = {"resistant": "resistances", "immune": "immunities", "vulnerable": "vulnerabilities"}
_MORE_DAMAGE = re.compile(r"\b(\d{1,6}) (?:more|additional) damage and\b", re.IGNORECASE)
_LINK = re.compile(r"\[\[(?:[^\[\]|]{0,100}\|)?([^\[\]|]{1,100})\]\]")
_STRESS = re.compile(r"(\*\*?|\b_)([^*_\n]{1,300})\1")


def is_nexus(top: Loose) -> bool:
    return top["data"].value == [] or any(one["attributes"] for one in (top["data"] or top).items()[:1])


def read_nexus(top: Loose) -> Reading:
    families = {
        one["id"].text(): one["attributes"]
        for one in top["included"].items()
        if one["type"].text().lower() == "families"
    }
    monsters = []
    for one in (top if top["data"].value is None else top["data"]).items():
        if one["type"].text("monsters").lower() != "monsters":
            raise one["type"].wrong("monsters")
        links = (*one["relationships"]["families"]["data"].items(), one["relationships"]["family"]["data"])
        monsters.append((one["id"].text(), one["attributes"], [link["id"].text() for link in links if link]))
    return read_monsters(monsters, families)


def read_monsters(monsters: list[tuple[str, Loose, list[str]]], families: dict[str, Loose]) -> Reading:
    """Each monster is its id, its attributes and its families' keys. One that is bad refuses the file."""
    if len(monsters) > MAX_MONSTERS:
        raise bad_file(msg("A file holds at most {most} monsters.", most=MAX_MONSTERS))
    sizes = {key: len(str(family["abilities"].value)) for key, family in families.items()}
    reading, seen = Reading(), Counter[str]()
    for id, source, keys in monsters:
        name = one_line(source["name"].text(None))
        if sum(sizes.get(key, 0) for key in set(keys)) > MAX_FAMILY_CHARS:
            said = "{name}: its families' abilities are longer than {most} characters."
            raise bad_file(msg(said, name=name[:60], most=MAX_FAMILY_CHARS))
        shared = [
            one
            for key in dict.fromkeys(keys)
            if key in families
            for one in families[key]["abilities"].items()
        ]
        if set(keys) - families.keys():
            reading.warnings.append(
                msg(
                    "{name}: its family is not in the file, so the family's abilities are missing.", name=name
                )
            )
        try:
            for block in _blocks(source, shared, reading.warnings):
                key = f"nexus-{slug(f'{id} {block.name}' if source['members'] else id or name)[:150]}"
                seen[key] += 1
                reading.entries.append(_entry(key + f"--{seen[key]}" * (seen[key] > 1), block))
        except Rejected as refusal:
            raise bad_file(msg("{name}: {cause}", name=name[:60], cause=refusal.words)) from None
    reading.warnings.sort(key=lambda warning: as_message(warning).key == _BY_HAND)
    return reading


def _entry(id: str, block: StatBlock) -> NewEntry:
    """The official packs have many of the same names."""
    new = entry_for(id, block)
    return replace(new, entry=replace(new.entry, caption=f"{new.entry.caption} · Nexus"))


def _blocks(source: Loose, shared: list[Loose], warnings: list[Words]) -> Iterator[StatBlock]:
    members = source["members"].items()
    if len(members) > 20:
        raise source["members"].wrong("at most 20 members")
    if not members:
        yield _Monster(source, warnings).block(shared)
        return
    names = tuple(member["name"].text(None) for member in members)
    warnings.append(msg("{name} is a team, and comes as {names}.", name=source["name"].text(), names=names))
    team = {key: value for key, value in source.value.items() if key not in ("abilities", "hpPerHero")}
    for member in members:
        own = {key: field.value for key, field in member.fields().items() if field}
        whole = Loose(team | own, member.path)
        yield _Monster(whole, warnings).block([*shared, *source["abilities"].items()])


class _Monster:
    def __init__(self, source: Loose, warnings: list[Words]) -> None:
        self.source, self.warnings, self.name = source, warnings, one_line(source["name"].text(None))
        self.by_hand: list[str] = []
        self.defenses: dict[str, Any] = dict.fromkeys(_DEFENSES.values(), ())

    def block(self, shared: list[Loose]) -> StatBlock:
        source = self.source
        kind: Any = "solo" if source["legendary"].flag() else "minion" if source["minion"].flag() else "npc"
        abilities = [self._ability(one) for one in (*shared, *source["abilities"].items())]
        abilities += map(self._trigger, source["effects"].items())
        features = (
            *abilities,
            *self._texts("attackSequence", "Actions", source["actionsInstructions"]),
            *(feature for one in source["actions"].items() for feature in self._actions(one)),
            *self._texts("bloodied", "Bloodied", source["bloodied"]),
            *self._texts("lastStand", "Last Stand", source["lastStand"]),
        )
        speeds = {
            one["mode"].text("walk").lower(): one["speed"].integer(None) for one in source["movement"].items()
        }
        size = _one_of(source["size"], tuple(CELLS), "medium")
        block = StatBlock(
            self.name,
            kind,
            1 if kind == "minion" else self._hp(),
            _one_of(source["armor"], get_args(Armor), "none"),
            level=source["level"].text().removesuffix(".0"),
            creature_type=source["kind"]
            .text("Hazard" * source["hazard"].flag())
            .removeprefix(f"{size.title()} "),
            size=size,
            speed=speeds.pop("walk", 0 if source["hazard"].flag() else 6),
            movement=speeds,
            save_advantage=_saves(source["saves"]),
            flunky=any(one.name.lower() == "flunky" for one in abilities),
            brutal=any(one.name.lower() == "brutal" for one in abilities),
            last_stand_hp=self._last_stand_hp(),
            description=_markup(source["description"].text()),
            features=features,
            **self.defenses,
        )
        if self.by_hand:
            names = tuple(f"“{name}”" for name in dict.fromkeys(self.by_hand))
            self.warnings.append(msg(_BY_HAND, name=self.name, names=names))
        return block

    def _hp(self) -> int:
        hp = self.source["hp"]
        if (each := self.source["hpPerHero"].integer()) > 0:
            self.warnings.append(
                msg(
                    "{name} has {hp} HP for each hero, and comes with those for four.",
                    name=self.name,
                    hp=each,
                )
            )
            return each * PARTY_SIZE
        if self.source["hazard"].flag() and not hp.integer():
            self.warnings.append(msg("{name} is a hazard without HP, and comes with 1.", name=self.name))
            return 1
        if hp.integer(None) < 1:
            raise hp.wrong("at least 1")
        return hp.integer()

    def _last_stand_hp(self) -> int:
        stand = self.source["lastStand"]
        said = _MORE_DAMAGE.search(_plain(_text_of(stand)))
        hp = stand["hp"].integer(int(said[1]) if said else 0)
        if _text_of(stand) and not hp:
            self.warnings.append(msg("{name}: its Last Stand names no HP, so it dies at 0.", name=self.name))
        return hp

    def _texts(self, role: MonsterRole, name: str, source: Loose) -> Iterator[Feature]:
        if text := _text_of(source):
            self.by_hand += [name] * (role != "attackSequence")
            yield Feature(name, description=_markup(text), role=role)

    def _trigger(self, source: Loose) -> Feature:
        name = f"On {source['trigger'].text('its turn')}"
        return self._ability(Loose({"name": name, "description": source["description"].text()}))

    def _ability(self, source: Loose) -> Feature:
        name, text = _name_of(source, "Ability"), source["description"].text()
        left = _plain(text)
        while len(left) <= MAX_READ and (found := _DEFENSE.match(left)):
            self.defenses[_DEFENSES[found[1].lower()]] += tuple(re.findall(_TYPE, found[2].lower()))
            left = left[found.end() :]
        if left.strip(" .") and name.lower() not in ("brutal", "flunky"):
            self.by_hand.append(name)
        return Feature(name, description=_markup(text))

    def _actions(self, source: Loose) -> Iterator[Feature]:
        name, text = _name_of(source, "Attack"), source["description"].text()
        if (times := source["attackCount"].integer(1)) > 1 and not re.search(r"\(\d+ ?[x×]\)", name):
            name += f" ({times}×)"
        attack = next((part for part in source["parts"].items() if part["damage"]), source)
        damage, target = attack["damage"], attack["target"]
        roll = (damage["roll"] if isinstance(damage.value, dict) else damage).text()
        distance = (target["range"] or target["reach"]).integer()
        given = Activation(actions=1, ranged=bool(target["range"]), distance=distance)
        if shape := attack["area"]["shape"].text().lower():
            given = replace(given, area=shape, area_size=attack["area"]["size"].integer())
        read = read_action(roll, _plain(text), given)
        self.by_hand += [name] * (not read.whole)
        if not (read.whole or roll in text or any(one.formula == roll for one in read.activation.effects)):
            text = f"{roll}. {text}"  # It says more than was read.
        rules = _limited(name, source["uses"].integer(read.uses))
        markup = _markup(text, rolls=not read.activation.effects)
        feature = Feature(name, description=markup, activation=read.activation, rules=rules, role="action")
        yield feature
        if read.other:
            count = re.search(r" ?\(\d+ ?[x×]\)", name)
            afar = replace(read.activation, ranged=True, distance=read.other[1])
            yield replace(feature, name=read.other[0] + (count[0] if count else ""), activation=afar)


def _limited(name: str, uses: int) -> tuple[Rule, ...]:
    id = slug(name) or "uses"
    counter = {"type": "chargePool", "identifier": id, "max": str(uses)}
    return (counter, {"type": "chargeConsumer", "poolIdentifier": id}) if uses > 0 else ()


def _saves(source: Loose) -> dict[Stat, int]:
    """Each plus is a step of advantage."""
    steps = dict.fromkeys(STATS, source["all"].integer())
    for key, field in source.fields().items():
        if stat := stat_named(key):
            steps[stat] = field.integer() or steps[stat]
        elif key != "all":
            raise field.wrong("a save named str, dex, int, wil or all")
    return {stat: step for stat, step in steps.items() if step}


def _one_of(source: Loose, known: tuple[str, ...], default: str) -> Any:
    if (word := source.text(default).lower()) not in known:
        raise source.wrong(joined(known, ", "))
    return word


def _name_of(source: Loose, default: str) -> str:
    name = one_line(_plain(source["name"].text()))
    return (name if name.endswith("..") else name.rstrip(".:").strip()) or default


def _text_of(source: Loose) -> str:
    return (source["description"] if isinstance(source.value, dict) else source).text()


def _plain(text: str) -> str:
    return " ".join(_STRESS.sub(r"\2", _LINK.sub(r"\1", text)).split())


def _markup(text: str, *, rolls: bool = True) -> str:
    """The site's emphasis is kept, and dice become buttons."""

    def stressed(found: re.Match[str]) -> str:
        tag = "strong" if found[1] == "**" else "em"
        return f"<{tag}>{found[2]}</{tag}>"

    def rollable(found: re.Match[str]) -> str:
        plain = (
            found[0][0].isdecimal() and not re.search("[abvxm^]", found[0]) and not formula_problem(found[0])
        )
        return f'<span data-roll="{html.escape(found[0])}">{found[0]}</span>' if plain else found[0]

    marked = _STRESS.sub(stressed, richtext.from_plain(_LINK.sub(r"\1", text)))
    return richtext.clean(re.sub(DICE, rollable, marked) if rolls else marked)
