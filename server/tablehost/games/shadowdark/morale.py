"""When enemies waver, and the check that decides whether they run."""

from collections import Counter

from tablehost.games.shadowdark.checks import check_card
from tablehost.games.shadowdark.combatant import BY_PARTY, COMBATANTS, Combatant, combatant
from tablehost.games.shadowdark.rolls import roll
from tablehost.kit import Act, Json, Rejected, State, Viewer, msg, replace
from tablehost.kit.combat.order import ORDER
from tablehost.kit.common.cards import worded
from tablehost.kit.common.rewind import is_rewinding
from tablehost.kit.creatures.commands import AboutCreatures
from tablehost.kit.sight.keeping import is_public

MORALE_DC = 15


def _sides(state: State) -> list[list[Combatant]]:
    """The enemies in the fight, or without one, those of each scene that the party has met."""
    enemies = [one for one in state.find(BY_PARTY, False) if one.sheet.allegiance == "enemy"]
    if fighting := set(state.one(ORDER).creatures):
        return [[one for one in enemies if one.id in fighting]]
    met = [one for one in enemies if is_public(state, one)]
    return [[one for one in met if one.scene == scene] for scene in {one.scene for one in met}]


def _halved(group: list[Combatant], gone: int) -> bool:
    size = len(group) + gone
    return size > 1 and 2 * sum(not one.dead for one in group) <= size


def _wavers(one: Combatant, side: list[Combatant]) -> bool:
    if one.dead or one.sheet.fearless:
        return False
    if len(side) == 1 and not one.fallen:
        return one.health == "bloodied"
    kin = [other for other in side if other.stem == one.stem]
    kin_halved = bool(one.stem) and _halved(kin, one.fallen.get(one.stem, 0))
    return kin_halved or _halved(side, sum(one.fallen.values()))


def _remember_the_fallen(act: Act) -> None:
    """A corpse that is cleared away, or taken out of the fight, still counts for its side."""
    was, now = act.before.one(ORDER).creatures, set(act.one(ORDER).creatures)
    gone = {id for id, _, after in act.changed(COMBATANTS) if after is None}
    if now:
        gone |= set(was) - now
    elif was:
        return
    for side in _sides(act.before) if gone else ():
        if fallen := Counter(one.stem for one in side if one.dead and one.id in gone):
            for one in side:
                if one.id not in gone:
                    act.edit(COMBATANTS, one.id, fallen=dict(fallen + Counter(one.fallen)))


def keep_morale(act: Act) -> None:
    """Judged only when an enemy's HP change, so that adding one to the table heartens nobody."""
    if not (changed := act.changed(COMBATANTS)) or is_rewinding(act):
        return
    _remember_the_fallen(act)
    hurt = {id for id, old, new in changed if old and new and old.hp != new.hp and not new.in_party}
    for side in _sides(act) if hurt else ():
        if any(one.id in hurt for one in side):
            for one in side:
                due = "due" if _wavers(one, side) else None
                if one.morale not in ("checked", due):
                    act.edit(COMBATANTS, one.id, morale=due)


class CheckMorale(AboutCreatures, frozen=True):
    """The dead, and those who are immune, are passed over."""

    command = "morale.check"
    gm_only = True

    def check(self, state: State, who: Viewer) -> None:
        super().check(state, who)
        if not self._checking(state):
            first = combatant(state, self.creatures[0])
            words = msg("{name} is dead." if first.dead else "{name} never checks morale.", name=first.name)
            raise Rejected("not_allowed", words)

    def _checking(self, state: State) -> list[Combatant]:
        named = (combatant(state, id) for id in dict.fromkeys(self.creatures))
        return [one for one in named if not (one.dead or one.sheet.fearless)]

    def run(self, act: Act) -> Json:
        cards = (check_card(act, one, "wis", MORALE_DC) for one in self._checking(act))
        ids = [roll(act, worded(act, replace(card, kind="morale"), title=msg("Morale"))) for card in cards]
        return {"card": ids[0], "cards": ids}
