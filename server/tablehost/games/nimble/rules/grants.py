"""Which of a hero's grant blocks are yet to be carried out."""

from collections.abc import Iterable, Iterator

from tablehost.games.nimble.rules.blocks import GrantItem, GrantSpells
from tablehost.games.nimble.rules.predicates import holds
from tablehost.games.nimble.rules.profile import Profile
from tablehost.games.nimble.rules.sheet import Owned


def due_grants(
    profile: Profile, besides: Iterable[str] = ()
) -> Iterator[tuple[str, Owned, GrantItem | GrantSpells]]:
    """Each with the key under which the hero notes that it is done."""
    done, places = {*profile.hero.grants, *besides}, dict[str, int]()
    for own, rule in profile.all_rules if profile.sheet.hero else ():
        if isinstance(rule, GrantItem | GrantSpells):
            places[own.id] = places.get(own.id, 0) + 1
            key = f"{own.entry or own.id}:{places[own.id]}"
            if key not in done and holds(rule.predicate, profile.facts):
                yield key, own, rule
