"""Seeing a card through: its crit chain, the answers that heroes give to it, and Apply."""

from collections.abc import Iterator
from typing import cast

from tablehost.games.nimble.play.card import ActionCard
from tablehost.games.nimble.play.checks import Apply
from tablehost.games.nimble.play.creature import Fighter
from tablehost.games.nimble.play.reactions import Defend, SpendDice
from tablehost.games.nimble.play.roller import RollAgain
from tablehost.games.nimble.rules.conditions import HELPLESS
from tablehost.games.nimble.rules.deeds import ChangeRoll, Cost
from tablehost.kit import Json
from tablehost.kit.common.cards import CARDS
from tablehost.kit.rehearsal.tactics import Bout

MOST_ANSWERS = 4
"""To one card, and to those that they bring."""
_OF_AN_ATTACK = frozenset(("onAttack", "onHit", "onCrit", "onMiss", "onKill"))
_IN_DANGER = frozenset(("onAttacked", "onCritReceived", "onDefend", "onAllyAttacked", "onAllyCritReceived"))
Fight = Bout[Fighter]


def is_able(one: Fighter) -> bool:
    return not one.dead and not (one.conditions and any(map(one.has, HELPLESS)))


class Answering:
    """For one action's card."""

    def __init__(self, bout: Fight) -> None:
        self._bout, self._left = bout, MOST_ANSWERS
        self._open: set[str] = set()

    def settle(self, id: str) -> None:
        bout = self._bout
        self._open.add(id)
        card = self._rolled_out(id)
        if card.creature in bout.cast.party:
            self._take_chances(id, _OF_AN_ATTACK)
        elif card.harms and card.has_effect:
            for hero in bout.each(row.creature for row in card.targets):
                if hero.kind == "hero":
                    self._guard(card, hero)
        if (card := self._rolled_out(id)).granted or card.free:
            self._take_free_attacks(id)
        if card.has_effect and bout.attempt(Apply(id)) is not None and card.creature in bout.cast.party:
            self._take_chances(id, frozenset({"onKill"}))

    def _card(self, id: str) -> ActionCard:
        return cast(ActionCard, self._bout.state.rows[CARDS.name][id])

    def _rolled_out(self, id: str) -> ActionCard:
        while self._card(id).chain_open and self._bout.attempt(RollAgain(id)) is not None:
            pass
        return self._card(id)

    def _offers(self, id: str) -> list[Json]:
        offers: list[Json] = self._bout.shown(CARDS, id)["offers"]
        return offers

    def _accept(self, offer: Json, **more: object) -> None:
        bout, args = self._bout, offer["args"] | more
        self._left -= 1
        if (done := bout.attempt(bout.command(offer["name"], **args))) is None:
            return
        user = bout.one(args["creature"])
        own = user.profile(bout.state).playing.get(args["action"])
        bout.used.add((user.id, own.feature.name if own else offer["label"]))
        if done.get("card") and done["card"] not in self._open:
            self.settle(done["card"])

    def _guard(self, card: ActionCard, hero: Fighter) -> None:
        bout = self._bout
        left, profile = hero.hp + hero.temp_hp - (card.total or 0), hero.profile(bout.state)
        if 2 * left > hero.max_hp:
            return
        if (
            profile.armor > 0
            and "defend" not in hero.reactions
            and hero.actions_left(profile)
            and is_able(hero)
        ):
            left += profile.armor * (bout.attempt(Defend(card.id, hero.id)) is not None)
        if 2 * left <= hero.max_hp:
            self._take_chances(card.id, _IN_DANGER)
        if left <= 0 and (pools := [faces for faces in hero.pools.values() if faces]):
            for offer in self._offers(card.id):
                if offer["name"] == SpendDice.command and offer["args"]["creature"] == hero.id:
                    self._accept(offer, spend=list(range(min(map(len, pools)))))
                    return

    def _take_chances(self, id: str, moments: frozenset[str]) -> None:
        for creature, action in list(self._worth_taking(self._card(id), moments)):
            for offer in self._offers(id) if self._left > 0 else ():
                if [offer["args"].get(name) for name in ("creature", "action", "answers")] == [
                    creature,
                    action,
                    id,
                ]:
                    self._accept(offer, **self._new_aim(offer["args"].get("targets", ())))
                    break

    def _worth_taking(self, card: ActionCard, moments: frozenset[str]) -> Iterator[tuple[str, str]]:
        """Not what costs blood, or an action of the attacker's own turn, or would throw away a hit."""
        for chance in card.chances:
            if (
                chance.trigger not in moments
                or chance.aim == "choose"
                or chance.creature not in self._bout.cast.party
            ):
                continue
            user = self._bout.one(chance.creature)
            profile = user.profile(self._bout.state)
            if not is_able(user) or (own := profile.playing.get(chance.action)) is None:
                continue
            changes = {rule.change for rule in profile.each(ChangeRoll, own)}
            attacking = user.id == card.creature
            if not (
                own.feature.activation.actions > (0 if attacking else user.actions_left(profile))
                or any(rule.resource in ("wounds", "hp") for rule in profile.each(Cost, own))
                or "interpose" in changes
                or (attacking and card.outcome != "miss" and changes & {"reroll", "rerollDie"})
            ):
                yield user.id, own.id

    def _weakest_foe(self) -> list[str]:
        foes = [one for one in self._bout.each(self._bout.cast.foes) if one.health != "down"]
        return [min(foes, key=lambda one: one.hp).id] if foes else []

    def _new_aim(self, targets: list[str]) -> Json:
        """What was meant for a foe who has died goes to the next."""
        return {"targets": self._weakest_foe()} if any(one.dead for one in self._bout.each(targets)) else {}

    def _take_free_attacks(self, id: str) -> None:
        """Each takes the first that they are offered."""
        granted = [offer for offer in self._offers(id) if offer["args"].get("granted_by") == id]
        for creature, offer in {offer["args"]["creature"]: offer for offer in reversed(granted)}.items():
            able = creature in self._bout.cast.party and is_able(self._bout.one(creature))
            if able and self._left > 0 and (targets := self._weakest_foe()):
                self._accept(offer, targets=targets)
