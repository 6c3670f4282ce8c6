"""When enemies waver, and the check that decides whether they run."""

from tablehost.games.shadowdark.checks import check_card
from tablehost.games.shadowdark.combatant import BY_PARTY, COMBATANTS, Combatant, combatant
from tablehost.games.shadowdark.rolls import roll
from tablehost.kit import Act, Json, msg, replace
from tablehost.kit.combat.order import ORDER
from tablehost.kit.common.cards import worded
from tablehost.kit.creatures.commands import AboutCreatures

MORALE_DC = 15


def _halved(group: list[Combatant]) -> bool:
    return len(group) > 1 and 2 * sum(not one.dead for one in group) <= len(group)


def _wavers(one: Combatant, side: list[Combatant]) -> bool:
    if len(side) == 1:
        return one.health == "bloodied"
    kin = [other for other in side if one.stem and other.stem == one.stem]
    return not one.dead and (_halved(side) or _halved(kin))


def keep_morale(act: Act) -> None:
    """Looked at only when an enemy's HP change, so that clearing away the dead heartens nobody."""
    changed = act.changed(COMBATANTS)
    if not any(old and new and old.hp != new.hp and not new.in_party for _, old, new in changed):
        return
    fighting = act.one(ORDER).creatures
    enemies = (one for one in act.find(BY_PARTY, False) if one.sheet.allegiance == "enemy")
    side = [one for one in enemies if not fighting or one.id in fighting]
    for one in side:
        if one.morale != "checked":
            act.edit(COMBATANTS, one.id, morale="due" if _wavers(one, side) else None)


class CheckMorale(AboutCreatures, frozen=True):
    command = "morale.check"
    gm_only = True

    def run(self, act: Act) -> Json:
        cards = (
            check_card(act, combatant(act, id), "wis", MORALE_DC) for id in dict.fromkeys(self.creatures)
        )
        ids = [roll(act, worded(act, replace(card, kind="morale"), title=msg("Morale"))) for card in cards]
        return {"card": ids[0], "cards": ids}
