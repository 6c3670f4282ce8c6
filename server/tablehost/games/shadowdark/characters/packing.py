"""A character's gear."""

from tablehost.games.shadowdark.characters.content import Carried, Item
from tablehost.games.shadowdark.sheet import MAX_GEAR
from tablehost.kit import Rejected, msg, replace

Pack = tuple[Carried, ...]


def find(pack: Pack, name: str) -> Carried | None:
    return next((one for one in pack if one.item.name.casefold() == name.casefold()), None)


def packed(pack: Pack, item: Item, by: int) -> Pack:
    """With `by` more of it, or fewer."""
    held = find(pack, item.name)
    if held is None:
        if len(pack) >= MAX_GEAR:
            raise Rejected("limit", msg("A PC carries at most {limit} kinds of gear.", limit=MAX_GEAR))
        return (*pack, Carried(item, min(by, 1_000_000))) if by > 0 else pack
    now = replace(held, quantity=min(held.quantity + by, 1_000_000))
    return tuple(now if one is held else one for one in pack if one is not held or now.quantity > 0)


def wearing(pack: Pack, chosen: Carried, *, worn: bool) -> Pack:
    """One armor and one shield at a time."""
    alone = worn and chosen.item.kind in ("armor", "shield")
    return tuple(
        replace(
            one,
            worn=worn if one is chosen else one.worn and not (alone and one.item.kind == chosen.item.kind),
        )
        for one in pack
    )


def with_armor_on(pack: Pack) -> Pack:
    """The best armor, a shield, and the first weapon."""
    for kind in ("armor", "shield", "weapon"):
        if best := max(
            (one for one in pack if one.item.kind == kind), key=lambda one: one.item.armor, default=None
        ):
            pack = wearing(pack, best, worn=True)
    return pack
