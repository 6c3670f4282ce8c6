"""A monster's attack line and traits, as stat blocks and monster JSON both write them."""

import re

from tablehost.games.shadowdark.combatant import Combatant
from tablehost.games.shadowdark.formats.saved import checked
from tablehost.games.shadowdark.sheet import STAT_NAMES, STATS, Ability, Attack, Sheet, Spell, damage_in
from tablehost.kit import Rejected, Words, msg, replace
from tablehost.kit.content.loose import Loose, bad_file

MAX_LINE = 600
_JOINT = re.compile(
    r",? (and|or) (?=\d)|(?<=[)\d]),? (and|or) (?=[a-z][^()]*(?:\(|$))|, (?=\d+ [a-z][^()]*(?:\(|$))",
    re.IGNORECASE,
)
_ATTACK = re.compile(
    r"(?:(?P<count>\d{1,2}(?:d\d{1,2})?) )?(?P<name>[^()]+?) ?(?:\((?P<range>[a-z][^()]*)\))? ?"
    r"(?P<bonus>[+-] ?\d{1,3})? ?(?:\((?P<effect>[^()]*)\))?",
    re.IGNORECASE,
)
_DAMAGE = re.compile(
    rf"\d+(?:[dw]\d+)?(?: ?[+-] ?(?:\d+(?:[dw]\d+)?|{'|'.join(STATS)})(?= ?[+,;-]|$))*", re.IGNORECASE
)
_SPELL = re.compile(r"(.+?) ?\(\w+ spell\)", re.IGNORECASE)
_HEALING = re.compile(
    r"\b(?:heal|regain|restore)\w{0,3} [^.]{0,80}?(\d{1,3}d\d{1,3}(?: ?[+-] ?\d{1,3})?) (?:HP|hit points)",
    re.IGNORECASE,
)
_ALIGNMENTS = {"L": "Lawful", "N": "Neutral", "C": "Chaotic"}


def one_line(text: str) -> str:
    """With single spaces, and a plain minus for each of the dashes that typesetters use."""
    return " ".join(re.sub(r"[−–‒‑](?=\s*\d)", "-", text).split())


def spaced(name: str) -> str:
    """A program's `WeaponMastery` as words."""
    return re.sub(r"(?<=[a-z])(?=[A-Z\d])|(?<=\d)(?=[A-Z])", " ", name)


def read_attacks(line: str, unplaced: list[Words] | None = None) -> tuple[Attack, ...]:
    """`A and B or C` is two options: A with B, or else C. With `unplaced`, a bad one is only listed there."""
    line = re.sub(r" ?/ ?", "/", one_line(line))
    if len(line) > MAX_LINE:
        raise bad_file(msg("The attack line has more than {max_line} characters.", max_line=MAX_LINE))
    if line.lower() in ("", "-", "none"):
        return ()
    parts, attacks, option = _JOINT.split(line), [], 0
    joints = [counted or bare for counted, bare in zip(parts[1::3], parts[2::3], strict=True)]
    for joint, text in zip([None, *joints], parts[::3], strict=True):
        option += (joint or "").lower() == "or"
        try:
            attacks.append(_attack(text.strip(), option))
        except Rejected as refusal:
            if unplaced is None:
                raise
            unplaced.append(refusal.words)
    return tuple(attacks)


def _attack(text: str, option: int) -> Attack:
    found = _ATTACK.fullmatch(text)
    if found is None or "*" in text:
        raise bad_file(
            msg(
                "Cannot read the attack “{text}”. Expected the like of “2 spear (near) +2 (1d6)”.",
                text=text[:80],
            )
        )
    count, name, effect = (
        (found["count"] or "1").lower(),
        found["name"].strip(),
        re.sub(r"\b(?=[dw]\d)", "1", (found["effect"] or "").strip()),
    )
    damage = _DAMAGE.match(effect)
    casting = name.lower() in ("spell", "spells")
    return Attack(
        name,
        int((found["bonus"] or "0").replace(" ", "")),
        damage[0].replace(" ", "").lower() if damage else "",
        1 if "d" in count else int(count),
        rolled_quantity=count if "d" in count else "",
        range=found["range"] or "",
        rider=effect[damage.end() if damage else 0 :].strip(" +,;"),
        option=option,
        mode="casting" if casting else "attack" if found["bonus"] else "trait",
    )


def monster(name: str, hp: int, sheet: Sheet, traits: list[Ability]) -> Combatant:
    """A trait named like `Snuff (WIS Spell)` is a spell, cast with the bonus of the `spell` attack."""
    spells, abilities = [], []
    for trait in traits:
        named, dc = _SPELL.fullmatch(trait.name), re.search(r"\bDC ?(\d{1,3})", trait.description)
        if named and dc:
            damage, heals = damage_in(trait.description), _HEALING.search(trait.description)
            dice, healing = damage or (heals[1].replace(" ", "") if heals else ""), bool(heals and not damage)
            spells.append(Spell(named[1], int(dc[1]), dice, description=trait.description, healing=healing))
        else:
            abilities.append(trait)
    sheet = replace(
        sheet,
        spells=tuple(spells),
        abilities=tuple(abilities),
        spell_bonus=next((attack.bonus for attack in sheet.attacks if attack.mode == "casting"), 0),
        alignment=_ALIGNMENTS.get(sheet.alignment.upper(), sheet.alignment),
    )
    return checked(Combatant(name=name, kind="npc", hp=hp, max_hp=hp, sheet=sheet))


def read_json(source: Loose) -> Combatant:
    """In the words of the shadowdark-resources bestiary, or of open-shadowdark."""

    def either(*keys: str) -> Loose:
        return next((source[key] for key in keys if source[key].value is not None), source[keys[0]])

    spelled = {name: source[name] for name in STAT_NAMES.values() if source[name].value is not None}
    stats = {name[:3].lower(): value for name, value in (spelled | source["stats"].fields()).items()}
    sheet = Sheet(
        armor=either("ac", "armor_class").integer(None),
        armor_note=source["armor_type"].text(),
        modifiers={stat: stats[stat].integer() for stat in STATS if stat in stats},
        attacks=read_attacks(either("attack", "attacks").text()),
        movement=source["movement"].text(),
        level=source["level"].integer() if source["level"] else None,
        alignment=source["alignment"].text(),
        description=source["description"].text(),
    )
    traits = [
        Ability(one["name"].text(None), one["description"].text())
        for one in either("actions", "traits").items()
    ]
    return monster(source["name"].text(None), either("hp", "hit_points").integer(None), sheet, traits)
