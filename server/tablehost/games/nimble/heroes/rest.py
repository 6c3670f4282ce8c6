"""Safe rests and field rests, each with a card that sums up what came back."""

from typing import Literal

from tablehost.games.nimble.play import triggers
from tablehost.games.nimble.play.creature import CREATURES, MOMENT_CAME, Fighter, fighter
from tablehost.games.nimble.play.sheets import edit_hero, hero_of
from tablehost.games.nimble.rules.blocks import HitDiceAdvantage, MaximizeHitDice
from tablehost.games.nimble.rules.content import Small
from tablehost.games.nimble.rules.profile import Profile
from tablehost.kit import Act, Json, Message, Rejected, State, Viewer, Words, joined, msg, plural, replace
from tablehost.kit.common.cards import Card, post, worded
from tablehost.kit.creatures.commands import AboutCreature
from tablehost.kit.creatures.visibility import sight_of
from tablehost.kit.engine.rolls import Die


class Rest(AboutCreature, frozen=True):
    command = "rest.take"
    kind: Literal["safe", "field"]
    hit_dice: Small | None = None
    """How many to spend in the field. By default one, if the hero is hurt and has one."""
    camp: bool = False
    """Make Camp, where each hit die heals its highest face, rather than Catch Breath."""

    def check(self, state: State, who: Viewer) -> None:
        super().check(state, who)
        hero_of(state, self.creature)
        hero = fighter(state, self.creature)
        if hero.dead:
            raise Rejected(
                "not_allowed",
                msg("{name} is dead. Only taking off a Wound by hand changes that.", name=hero.name),
            )
        if hero.fighting and not who.is_gm:
            raise Rejected("in_combat", "Nobody rests in the middle of a fight. Wait until the GM ends it.")

    def run(self, act: Act) -> Json:
        before = fighter(act, self.creature)
        profile, dice = before.profile(act), list[Die]()
        if self.kind == "safe":
            after = replace(before, hp=before.max_hp, temp_hp=0, mana=before.max_mana, hit_dice_spent=0)
            after = after.marked(wounds=before.wounds - 1, shrugged=0)
        else:
            after, dice = self._spend_hit_dice(act, before, profile)
        if self.kind == "safe" and (profile.hero.hp_owed or profile.hero.mana_owed):
            edit_hero(act, before.id, hp_owed=0, mana_owed=0)
        after = act.put(CREATURES, triggers.fire(act, after, "onRest", f"{self.kind}Rest"))
        name = "Safe Rest" if self.kind == "safe" else "Make Camp" if self.camp else "Catch Breath"
        card = Card(
            kind="rest",
            dice=tuple(dice),
            total=after.hp - before.hp,
            audience=sight_of(act, before.id).audience,
        )
        title = msg("{name}: {what}", name=before.name, what=Message(name))
        act.log(title)
        card = post(act, worded(act, card, title=title, text=_summary(before, after, profile)))
        act.tell(MOMENT_CAME, (before.id, f"{self.kind}Rest"))
        return {"card": card.id}

    def _spend_hit_dice(self, act: Act, hero: Fighter, profile: Profile) -> tuple[Fighter, list[Die]]:
        left = max(0, profile.hit_dice - hero.hit_dice_spent)
        spent = min(left, int(hero.hp < hero.max_hp)) if self.hit_dice is None else self.hit_dice
        if spent > left:
            raise Rejected(
                "no_hit_dice",
                plural(
                    "{name} has {count} hit die left.",
                    "{name} has {count} hit dice left.",
                    left,
                    name=hero.name,
                ),
            )
        advantage = sum(r.amount for r in profile.each(HitDiceAdvantage) if r.roll_context != "maxHpIncrease")
        dice: list[Die] = []
        for _ in range(spent):
            if self.camp or next(profile.each(MaximizeHitDice), None):
                dice.append(Die(profile.hit_die, profile.hit_die, mark="maximized"))
            else:
                dice += act.dice.roll(f"1d{profile.hit_die}", advantage=advantage).dice
        healing = sum(max(0, die.face + profile.stats["strength"]) for die in dice if not die.dropped)
        return replace(hero.healed(healing), hit_dice_spent=hero.hit_dice_spent + spent), dice


def _summary(before: Fighter, after: Fighter, profile: Profile) -> Words:
    def numbers(hero: Fighter) -> list[tuple[Words, int]]:
        counters = profile.resources.counters.values()
        return [
            (msg("HP"), hero.hp),
            (msg("Temporary HP"), hero.temp_hp),
            (msg("Mana"), hero.mana),
            (msg("Hit dice"), max(0, profile.hit_dice - hero.hit_dice_spent)),
            (msg("Wounds"), hero.wounds),
            *((counter.name, hero.held(counter)) for counter in counters if not counter.hidden),
        ]

    ended = (
        t.name
        for id, t in profile.resources.toggles.items()
        if id in before.toggles and id not in after.toggles
    )
    changes = [
        msg("{what} {old} → {new}", what=what, old=old, new=new)
        for (what, old), (_, new) in zip(numbers(before), numbers(after), strict=True)
        if old != new
    ]
    changes += (msg("{name} ended", name=name) for name in ended)
    return joined(changes, " · ") if changes else msg("Nothing needed recovering.")
