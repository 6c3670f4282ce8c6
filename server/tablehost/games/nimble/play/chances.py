"""After every command: give and offer what the moments that it brought call for."""

from collections.abc import Iterable, Iterator
from operator import attrgetter

from tablehost.games.nimble.play import circumstances, facts, surroundings, triggers
from tablehost.games.nimble.play.card import ActionCard, Chance
from tablehost.games.nimble.play.creature import BY_PARTY, CREATURES, Fighter, fighter
from tablehost.games.nimble.play.gains import give
from tablehost.games.nimble.play.happenings import (
    Happening,
    aftermath,
    anyone_heeds,
    for_allies,
    happenings,
    situation_of,
)
from tablehost.games.nimble.play.monsters import dismiss
from tablehost.games.nimble.play.plan import affordable
from tablehost.games.nimble.play.use import UsedAction
from tablehost.games.nimble.rules.deeds import Gain
from tablehost.games.nimble.rules.formulas import number
from tablehost.kit import Act, Words, msg, replace, when_written
from tablehost.kit.common.cards import CARDS, Audience, Card, post, worded
from tablehost.kit.common.rewind import is_rewinding
from tablehost.kit.creatures.model import TOKENS
from tablehost.kit.creatures.visibility import SIGHTS, audience_of

_AFTER_APPLY = ("onKill", "onHealed")
_WITH_THE_ROLL = ("onAttack", "onHit", "onCrit")
_OF_A_SAVE = ("onTargetFails", "onTargetSaves", "onFailedSave", "onAllyFailedSave")
_COUNTED = ("onMiss", "onCrit")
_BESIDES_HP = attrgetter("temp_hp", "marks", "toggles")
_TITLES = {
    "onInitiativeRolled": "{name} is ready for the fight",
    "onTurnStart": "{name}'s turn starts",
    "onTurnEnd": "{name}'s turn ends",
    "onActorDying": "{name} drops to 0 HP",
    "onWound": "{name} is wounded",
    "onBloodied": "{name} is Bloodied",
    "onTempHpLost": "{name} has no temporary HP left",
    "onShift": "{name} takes another form",
    "onUnshift": "{name} shifts back",
    "onMinionDies": "{name} falls",
    "onFoeDies": "{name} falls",
    "encounterEnd": "{name}'s fight is over",
    "safeRest": "{name} has rested",
    "fieldRest": "{name} has rested",
}


def _gain_key(one: Fighter, feature: str, moment: str, place: int) -> str:
    return f"{one.id}/{feature}/{moment}/{place}"


class Harvest:
    """Carries out the gains of some moments, and gathers their chances."""

    def __init__(self, act: Act, card: ActionCard | None = None) -> None:
        self.act, self.card = act, card
        self.chances: dict[str, Chance] = {}
        self.notes: list[Words] = []
        self.done = list(card.done if card else ())

    def take(self, found: Iterable[Happening], amount: int = 1) -> "Harvest":
        for happening in found:
            one = self.act.get(CREATURES, happening.creature)
            if one and happening.moment in one.profile(self.act).moments and not one.dead:
                self._reap(one, happening, amount)
        return self

    def _reap(self, one: Fighter, happening: Happening, amount: int) -> None:
        act, card, moment = self.act, self.card, happening.moment
        situation, references = situation_of(act, card, one, happening), circumstances.references(act, one)
        references.update(
            actions=one.budget, n=amount, damage=(card and card.total) or 0, mana=card.mana if card else 0
        )
        other = happening.ally or (happening.foe if moment.startswith("onFoe") else "")
        for place, (own, rule) in enumerate(one.profile(act).moments[moment]):
            near = not (rule.within and other) or facts.within(
                act, one.id, other, number(rule.within, references)
            )
            if not (near and situation.fits(rule.only)):
                continue
            if not isinstance(rule, Gain):
                chance = Chance(
                    one.id, own.id, moment, one.beat, happening.foe, happening.ally, rule.aim, rule.repeats
                )
                self.chances.setdefault(chance.key, chance)
            elif (key := _gain_key(one, own.id, moment, place)) not in self.done and self._is_due(one, rule):
                self.done.append(key)
                targets = [happening.ally or happening.foe]
                said = give(act, one.id, rule, references, targets)
                if moment in _COUNTED:  # An offer below may ask for what was just counted.
                    situation = situation_of(act, card, fighter(act, one.id), happening)
                # A monster's features are the GM's secret.
                name = own.feature.name
                said = [s if name in str(s) else msg("{name}: {what}", name=name, what=s) for s in said]
                self.notes += said * one.in_party

    def _is_due(self, one: Fighter, rule: Gain) -> bool:
        if (card := self.card) is None:
            return True
        if card.audience and one.id != card.creature:
            return False
        on_the_card = rule.trigger in _WITH_THE_ROLL and rule.what == "condition" and rule.to == "targets"
        return not on_the_card and card.applied == (rule.trigger in _AFTER_APPLY)

    def prompt(self, title: Words, audience: Audience | None = None) -> None:
        """A card for moments that have none, if there is anything to say or to take."""
        chances = tuple(
            chance
            for chance in self.chances.values()
            if affordable(self.act, chance.creature, chance.action, chance.trigger == "opportunity")
        )
        if chances or self.notes:
            card = UsedAction(kind="moment", audience=audience, chances=chances, notes=tuple(self.notes))
            post(self.act, worded(self.act, card, title=title))


def moment_came(act: Act, told: tuple[str, str]) -> None:
    one, moment = fighter(act, told[0]), told[1]
    if moment == "onTurnStart":
        _renew_the_others(act, one)
    if moment in one.profile(act).moments:
        title = msg(_TITLES[moment], name=one.name)
        Harvest(act).take([Happening(one.id, moment)]).prompt(title, audience_of(act, one.id))


def _renew_the_others(act: Act, one: Fighter) -> None:
    """A secret turn must not show in a hero's counters."""
    others = [hero for hero in act.find(BY_PARTY, True) if hero.counters and hero.id != one.id]
    for hero in others if others and audience_of(act, one.id) is None else ():
        if not hero.hidden and (renewed := triggers.fire(act, hero, "onAnyTurn")) != hero:
            act.put(CREATURES, renewed)


@when_written(CARDS, CREATURES)
def keep_chances(act: Act) -> None:
    if is_rewinding(act):
        return
    for _, earlier, written in act.changed(CARDS):
        if isinstance(written, ActionCard) and written.kind != "moment":
            _on_card(act, earlier, written)
    for id, before, written_one in act.changed(CREATURES):
        if before and written_one and (after := act.get(CREATURES, id)) and act.get(SIGHTS, id):
            _on_change(act, before, after)


@when_written(TOKENS)
def keep_passings(act: Act) -> None:
    if is_rewinding(act):
        return
    for foe, left, neared in surroundings.passings(act):
        harvest = Harvest(act).take(
            Happening(id, "onFoeNears", foe.id, ally) for ally in neared for id, _ in facts.visible_party(act)
        )
        for hero, action in left:
            chance = Chance(hero.id, action, "opportunity", hero.beat, foe.id)
            harvest.chances[chance.key] = chance
        names = tuple(dict.fromkeys(hero.name for hero, _ in left))
        harvest.prompt(
            msg(
                "{name} leaves the reach of {names}" if left else "{name} closes in",
                name=foe.name,
                names=names,
            )
        )


def _on_card(act: Act, before: Card | None, card: ActionCard) -> None:
    harvest = Harvest(act, card)
    if isinstance(before, ActionCard) and before.applied != card.applied:
        # What the roll offered stands, whatever has changed since. Apply rolls only the saves that wait.
        harvest.chances = {one.key: one for one in card.chances if one.trigger not in _AFTER_APPLY}
        if before.saves != card.saves:
            harvest.take(one for one in happenings(act, card) if one.moment in _OF_A_SAVE)
    elif anyone_heeds(act, card):
        harvest.take(happenings(act, card))
    if card.applied:
        harvest.take(aftermath(card))
    if isinstance(before, ActionCard) and before.outcome != card.outcome and before.done:
        card = _with_warnings(act, before, card)
    chances, done = tuple(harvest.chances.values()), tuple(harvest.done)
    if (chances, done) != (card.chances, card.done) and act.get(CARDS, card.id) is not None:
        act.put(CARDS, replace(card, chances=chances, done=done, notes=(*card.notes, *harvest.notes)))


def _with_warnings(act: Act, before: ActionCard, card: ActionCard) -> ActionCard:
    """A gain may have been spent since, so a changed roll does not take it back. The card says so."""
    lapsed = {one[:2] for one in happenings(act, before)} - {one[:2] for one in happenings(act, card)}
    told, names = " ".join(map(str, before.notes)), set[str]()
    for id, moment in lapsed:
        one = fighter(act, id)
        for place, (own, _) in enumerate(one.profile(act).moments.get(moment, ())):
            if (
                one.in_party
                and _gain_key(one, own.id, moment, place) in before.done
                and own.feature.name in told
            ):
                names.add(own.feature.name)
    warning = msg(
        "{names}: what the earlier roll gave stays. Change it on the sheet.", names=tuple(sorted(names))
    )
    if names and str(warning) not in map(str, card.edits):
        act.put(CARDS, card := replace(card, edits=(*card.edits, warning)))
    return card


def _on_change(act: Act, before: Fighter, after: Fighter) -> None:
    if before.fighting and not after.fighting:
        dismiss(act, after)
    if _BESIDES_HP(before) == _BESIDES_HP(after) and (
        before.hp == after.hp or before.milestone == after.milestone
    ):
        return
    wounds = after.wounds - before.wounds + after.marks.get("shrugged", 0) - before.marks.get("shrugged", 0)
    if found := list(_moments_between(act, before, after, wounds)):
        title = msg(_TITLES[found[0].moment], name=after.name)
        Harvest(act).take(found, max(wounds, 1)).prompt(title, audience_of(act, after.id))


def _moments_between(act: Act, before: Fighter, after: Fighter, wounds: int) -> Iterator[Happening]:
    id, public = after.id, audience_of(act, after.id) is None
    was = before.profile(act).form if before.toggles else None
    now = after.profile(act).form if after.toggles else None
    if after.dead:
        if after.summoner and not before.dead:
            yield Happening(after.summoner, "onMinionDies", id)
        elif public and not (after.in_party or before.dead):
            yield from (Happening(hero, "onFoeDies", id) for hero, _ in facts.visible_party(act))
        return
    came = {
        ("onActorDying", "onAllyDying"): after.peril == "dying" and before.peril is None,
        ("onWound", "onAllyWound"): wounds > 0,
        ("onBloodied", ""): before.health == "healthy" and after.health != "healthy",
        ("onTempHpLost", ""): before.temp_hp > 0 and not after.temp_hp,
        ("onShift", ""): now is not None and now != was,
        ("onUnshift", ""): was is not None and now is None,
    }
    for (own, of_allies), true in came.items():
        if true:
            yield Happening(id, own)
            yield from for_allies(act, id, of_allies) if of_allies and public and after.in_party else ()
