"""Who would be in a fight that began now."""

from tablehost.kit.creatures.eyes import last_seen
from tablehost.kit.creatures.model import CREATURES, Creature, by_arrival
from tablehost.kit.creatures.visibility import sight_of
from tablehost.kit.engine.state import State, derived


def foes_in_view(state: State) -> list[Creature]:
    """The living ones that the party sees now. Those that were only seen earlier are not among them."""
    foes = (one for one in state.all(CREATURES) if not (one.dead or one.in_party))
    seen = (one for one in foes if sight_of(state, one.id).public and not last_seen(state, one.id))
    return sorted(seen, key=by_arrival)


@derived
def facing_off(state: State) -> tuple[str, ...]:
    """The party, and the foes in view. Those without a map count only while there is none on the map."""
    party, foes = [one for one in state.all(CREATURES) if one.in_party and not one.dead], foes_in_view(state)
    return tuple(
        one.id for one in sorted(party + ([one for one in foes if one.scene] or foes), key=by_arrival)
    )
