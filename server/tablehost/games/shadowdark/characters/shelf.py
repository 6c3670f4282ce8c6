"""The library's ancestries, classes, spells and gear."""

from typing import Literal, TypeVar

from tablehost.games.shadowdark.characters.content import Ancestry, Calling, Item, Magic
from tablehost.kit import Act
from tablehost.kit.content.library import Entry, NewEntry, content, entries, new_entry

Thing = Ancestry | Calling | Magic | Item
T = TypeVar("T", Ancestry, Calling, Magic, Item)
KINDS: dict[type, str] = {Ancestry: "ancestry", Calling: "class", Magic: "spell", Item: "item"}
TYPES: dict[str, type[Thing]] = {name: kind for kind, name in KINDS.items()}


def price(item: Item) -> str:
    coins = (("gp", 100), ("sp", 10), ("cp", 1))
    return next(
        (
            f"{item.copper // worth} {coin}"
            for coin, worth in coins
            if item.copper and not item.copper % worth
        ),
        "",
    )


def entry_for(id: str, thing: Thing) -> NewEntry:
    caption, tags = thing.text[:120], list[str]()
    if isinstance(thing, Magic):
        lists = [name.capitalize() for name in thing.lists]
        caption = " · ".join(
            filter(None, (f"Tier {thing.tier}", ", ".join(lists), thing.range, "focus" * thing.focus))
        )
        tags = [*(f"{name} {thing.tier}" for name in thing.lists)]
    elif isinstance(thing, Item):
        dice = "/".join(f"d{die}" for die in (thing.die, thing.two_handed_die) if die)
        armor = f"AC {thing.armor:{'+' if thing.kind == 'shield' else ''}}" * bool(thing.armor)
        bundle = f" for {thing.per_slot}" * (thing.per_slot > 1 and thing.copper > 0)
        caption, tags = " · ".join(filter(None, (dice, armor, price(thing) + bundle))), [thing.kind]
        tags += ["for sale"] * (thing.copper > 0)
    elif isinstance(thing, Calling):
        caption = f"d{thing.hit_die} HP · {caption}"
    return new_entry(id, KINDS[type(thing)], thing.name, thing, caption=caption, tags=tuple(tags))


def listed(act: Act, kind: str) -> list[Entry]:
    """By name. An imported one stands in for the starter set's of the same name."""
    newest = sorted(entries(act, kind), key=lambda entry: (entry.time, entry.id))
    return sorted({entry.name.casefold(): entry for entry in newest}.values(), key=lambda entry: entry.name)


def named(act: Act, kind: type[T], name: str) -> T | None:
    """Also in the singular or the plural."""
    name = name.strip().casefold()
    forms = (name, f"{name}s", name.removesuffix("s"))
    found = (entry for entry in entries(act, KINDS[kind]) if entry.name.casefold() in forms)
    entry = max(found, key=lambda one: (-forms.index(one.name.casefold()), one.time, one.id), default=None)
    return content(act, entry, kind) if entry else None


def item_called(act: Act, name: str) -> Item | None:
    """The library's, or a `Scroll of` or `Wand of` one of its spells."""
    form, _, rest = name.casefold().partition(" of ")
    item = named(act, Item, name)
    if form not in ("scroll", "wand") or (item and item.spell) or not (spell := named(act, Magic, rest)):
        return item
    kind: Literal["scroll", "wand"] = "scroll" if form == "scroll" else "wand"
    return Item(f"{form.title()} of {spell.name}"[:300], kind, spell=spell, text=spell.text)
