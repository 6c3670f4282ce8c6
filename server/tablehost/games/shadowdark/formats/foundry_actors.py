"""The Foundry system's actors: a monster, or a PC, whose sheet is derived anew."""

import re
from collections.abc import Iterator

import msgspec

from tablehost.games.shadowdark.characters import deriving
from tablehost.games.shadowdark.characters.content import Ancestry, Calling, Carried, Character, Level
from tablehost.games.shadowdark.characters.packing import Pack, find, packed, wearing
from tablehost.games.shadowdark.combatant import Combatant
from tablehost.games.shadowdark.formats import monsters
from tablehost.games.shadowdark.formats.foundry_items import GEAR, Documents, plain
from tablehost.games.shadowdark.formats.saved import checked, typed
from tablehost.games.shadowdark.sheet import STATS, Ability, Attack, Sheet
from tablehost.kit import replace
from tablehost.kit.content.loose import Loose
from tablehost.kit.creatures.model import slug

_ATTACK_LINE = re.compile(rf"\bATK:? (.{{1,{monsters.MAX_LINE}}}?),? MV\b")


def read_npc(actor: Loose, *, flagged: bool = True) -> Combatant:
    """`flagged` says that its `darkAdapted` was set on purpose."""
    system, traits = actor["system"], []
    casting = system["spellcasting"]
    for item in actor["items"].items():
        name, own = item["name"].text(None), item["system"]
        if item["type"].text() in ("Spell", "NPC Spell"):
            dc = own["dc"].integer(10 + own["tier"].integer(1))
            name = f"{name} ({casting['ability'].text('int').upper()} Spell)"
            traits.append(Ability(name, f"DC {dc}. {plain(own['description'])}"))
        elif words := plain(own["description"]):
            traits.append(Ability(name, words))
    adapted = system["darkAdapted"]
    sheet = Sheet(
        armor=system["attributes"]["ac"]["value"].integer(10),
        modifiers={stat: system["abilities"][stat]["mod"].integer() for stat in STATS},
        attacks=_in_options(list(_attacks(actor)), plain(system["notes"])),
        movement=_movement(system),
        level=system["level"]["value"].integer(),
        alignment=system["alignment"].text().capitalize(),
        dark_adapted=adapted.flag() if flagged and adapted.value is not None else None,
    )
    hp = system["attributes"]["hp"]
    return monsters.monster(actor["name"].text(None), max(hp["max"].integer(None), 1), sheet, traits)


def _movement(system: Loose) -> str:
    """As a stat block has it: `double near (fly)`."""
    distance, how = monsters.spaced(system["move"].text()), system["moveNote"].text().strip("() ")
    return (f"{distance} ({how})" if distance and how else distance or how).lower()


def _in_options(attacks: list[Attack], notes: str) -> tuple[Attack, ...]:
    """Only the stat block in its notes says which go together. One that it does not name stands alone."""

    def key(attack: Attack) -> str:
        return slug(attack.name.partition("(")[0]).removesuffix("s")

    line = _ATTACK_LINE.search(notes)
    written = monsters.read_attacks(line[1], unplaced=[]) if line else ()
    left, placed = list(attacks), []
    for named in written:
        if found := next((attack for attack in left if key(attack) == key(named)), None):
            left.remove(found)
            placed.append(replace(found, option=named.option))
    first = placed[-1].option + 1 if placed else 0
    return (*placed, *(replace(attack, option=min(at, 100)) for at, attack in enumerate(left, first)))


def _attacks(actor: Loose) -> Iterator[Attack]:
    for item in actor["items"].items():
        kind, own = item["type"].text(), item["system"]
        if kind not in ("NPC Attack", "NPC Special Attack"):
            continue
        count, extra = own["attack"]["num"].text("1"), own["bonuses"]["damageBonus"].integer()
        bonus = own["bonuses"]["attackBonus"].integer()
        yield Attack(
            item["name"].text(None),
            bonus,
            own["damage"]["value"].text() + f"{extra:+}" * bool(extra),
            int(count) if count.isdecimal() else 1,
            rolled_quantity="" if count.isdecimal() else count,
            range="/".join(own["ranges"].texts()),
            rider=own["damage"]["special"].text(),
            mode="attack" if kind == "NPC Attack" or bonus else "trait",
        )
    casting = actor["system"]["spellcasting"]
    if casting["attacks"].integer() or casting["bonus"].integer():
        yield Attack(
            "spell", casting["bonus"].integer(), quantity=casting["attacks"].integer(1), mode="casting"
        )


def read_pc(actor: Loose, documents: Documents, ancestry: Ancestry, calling: Calling | None) -> Combatant:
    """Its scores and HP are stored before effects. Its talents are its own items, not its class's."""
    system, items = actor["system"], actor["items"].items()

    def stored(part: Loose, newer: str, default: int) -> int:
        return part["base"].integer(part[newer].integer(default)) + part["bonus"].integer()

    talents = [
        t
        for one in items
        if one["type"].text() in ("Talent", "Class Ability")
        for t in documents.talents(one)
    ]
    spells = tuple(documents.spell(one) for one in items if one["type"].text() == "Spell")
    known = ("Talent", "Class Ability", "Spell", *GEAR)
    documents.by_hand |= {one["name"].text() for one in items if one["type"].text() not in known}
    level = min(max(system["level"]["value"].integer(), 0), 20)
    made = Character(
        {stat: stored(system["abilities"][stat], "value", 10) for stat in STATS},
        ancestry,
        (Level(0, tuple(talents), spells), *[Level(0)] * level),
        calling,
        system["alignment"].text("neutral").capitalize(),
        "".join(documents.named(system["background"])),
        "".join(documents.named(system["deity"])),
        documents.named(system["languages"]),
        extra_hp=stored(system["attributes"]["hp"], "max", 1),
    )
    coins = {coin: system["coins"][coin].integer() for coin in ("gp", "sp", "cp")}
    blank = Sheet(role="pc", allegiance="ally", movement="near", xp=system["level"]["xp"].integer())
    bare = Combatant(
        name=actor["name"].text(None), kind="hero", hp=1, max_hp=1, made=made, pack=_pack(items, documents)
    )
    # Bounds first, so that deriving meets nothing strange.
    one = typed(msgspec.to_builtins(replace(bare, sheet=replace(blank, coins=coins))), Combatant, bare.name)
    max_hp = deriving.max_hp(made, one.pack)
    hp = min(max(system["attributes"]["hp"]["value"].integer(max_hp), 1), max_hp)
    luck = int(system["luck"]["available"].flag())
    sheet = deriving.sheet_of(made, one.pack, one.sheet)
    return checked(replace(one, sheet=sheet, max_hp=max_hp, hp=hp, luck=luck, notes=plain(system["notes"])))


def _pack(items: list[Loose], documents: Documents) -> Pack:
    pack: Pack = ()
    for source in (one for one in items if one["type"].text() in GEAR):
        item, own = documents.gear(source), source["system"]
        if own["stashed"].flag():
            item = replace(
                item, name=f"{item.name[:280]} (stashed)", kind="gear", slots=0, effects=(), spell=None
            )
        pack = packed(pack, item, own["quantity"].integer(1))
        held: Carried | None = find(pack, item.name)
        if held and own["equipped"].flag() and not own["stashed"].flag():
            pack = wearing(pack, held, worn=True)
    return pack
