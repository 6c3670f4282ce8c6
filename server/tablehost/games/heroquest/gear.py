"""Taking, dropping, using and handing over gear."""

from tablehost.games.heroquest import rolls
from tablehost.games.heroquest.changes import HeroCommand, change, find_hero, require_alive
from tablehost.games.heroquest.data import CLASS_TITLES, GEAR, HEALING, Gear
from tablehost.games.heroquest.model import MAX_QUANTITY, SLOTS, Hero
from tablehost.games.heroquest.rolls import HeroCard
from tablehost.kit import (
    Act,
    Json,
    Message,
    Module,
    Rejected,
    State,
    Words,
    msg,
    replace,
)
from tablehost.kit.common.cards import announce, post, worded


def gear_named(id: str) -> Gear:
    if id not in GEAR:
        raise Rejected("not_found", msg("This sheet does not know the item “{id}”.", id=id[:40]))
    return GEAR[id]


def name_of(id: str) -> str | Message:
    return GEAR[id].title if id in GEAR else id[:40]


def require_held(hero: Hero, id: str) -> None:
    if not hero.holds(id):
        raise Rejected("not_held", msg("{name} does not carry {gear}.", gear=name_of(id), name=hero.name))


def with_gear(hero: Hero, gear: Gear) -> Hero:
    """The hero with one more of it, if the rules allow that."""
    if not gear.allows(hero.hero_class):
        message = msg(
            "{gear} is not for the {hero_class} class, only for: {classes}.",
            gear=gear.title,
            hero_class=CLASS_TITLES[hero.hero_class],
            classes=tuple(CLASS_TITLES[name] for name in gear.classes),
        )
        raise Rejected("restricted", message, item=gear.id)
    if gear.potion:
        if hero.quantity(gear.id) >= MAX_QUANTITY:
            raise Rejected("limit", msg("Nobody can carry more than {limit} of those.", limit=MAX_QUANTITY))
        hero = replace(hero, quantities={**hero.quantities, gear.id: hero.quantity(gear.id) + 1})
    elif hero.holds(gear.id):
        raise Rejected(
            "already_held", msg("{name} already has that: {gear}.", name=hero.name, gear=gear.title)
        )
    return replace(hero, **{gear.slot: tuple(dict.fromkeys((*getattr(hero, gear.slot), gear.id)))})


def without(hero: Hero, id: str) -> Hero:
    return replace(
        hero,
        **{name: tuple(other for other in getattr(hero, name) if other != id) for name in (*SLOTS, "used")},
        quantities={other: count for other, count in hero.quantities.items() if other != id},
        charges_used={other: count for other, count in hero.charges_used.items() if other != id},
    )


def one_fewer(hero: Hero, id: str) -> Hero:
    left = hero.quantity(id) - 1
    return replace(hero, quantities={**hero.quantities, id: left}) if left > 0 else without(hero, id)


def with_charge_spent(hero: Hero, gear: Gear) -> Hero:
    if gear.kind == "once":
        return replace(hero, used=(*hero.used, gear.id))
    return replace(hero, charges_used={**hero.charges_used, gear.id: hero.charges_used.get(gear.id, 0) + 1})


def use_label(hero: Hero, gear: Gear) -> str:
    if gear.kind == "magic-ring":
        return "Store a spell" if hero.charges_left(gear.id) == gear.charges else "Cast the spell"
    return "Drink" if gear.potion else "Use it"


class ItemCommand(HeroCommand, frozen=True):
    item: str


class Equip(ItemCommand, frozen=True):
    """For a potion: one more."""

    command = "hero.equip"

    def run(self, act: Act) -> None:
        gear = gear_named(self.item)
        change(act, with_gear(find_hero(act, self.hero), gear), msg("{gear} added", gear=gear.title))


class Unequip(ItemCommand, frozen=True):
    """For a potion: one fewer."""

    command = "hero.unequip"

    def run(self, act: Act) -> None:
        hero = find_hero(act, self.hero)
        require_held(hero, self.item)
        change(act, one_fewer(hero, self.item), msg("{gear} dropped", gear=name_of(self.item)))


class Use(ItemCommand, frozen=True):
    command = "hero.use"

    def check_hero(self, state: State, hero: Hero) -> None:
        gear = gear_named(self.item)
        require_held(hero, gear.id)
        if gear.kind not in HEALING:
            require_alive(hero)
        if not gear.potion and not gear.charges:
            raise Rejected("passive", msg("{name} always works, and need not be used.", name=gear.title))
        if not (hero.quantity(gear.id) if gear.potion else hero.charges_left(gear.id)):
            raise Rejected("used_up", msg("{name} is used up.", name=gear.title))
        if gear.id in hero.active:
            raise Rejected("already_active", msg("{name} is already in effect.", name=gear.title))

    def run(self, act: Act) -> Json:
        before, gear = find_hero(act, self.hero), GEAR[self.item]
        hero = one_fewer(before, gear.id) if gear.potion else with_charge_spent(before, gear)
        card = HeroCard(kind="item", hero=hero.id, hero_name=hero.name)
        text: Words = gear.words["text"]
        if gear.kind in HEALING:
            dice = (act.dice.die(6),) if gear.kind == "heal-potion" else ()
            amount = dice[0].face if dice else gear.bonus or hero.start.body
            hero = replace(hero.with_body(hero.body + amount), reviving=before.dead or before.reviving)
            if gear.kind == "restore-small" and hero.intelligence < hero.start.intelligence:
                hero = replace(hero, intelligence=hero.intelligence + 1)
            text = msg("Body Points {before} → {after}", before=before.body, after=hero.body)
            card = replace(card, dice=dice, total=hero.body - before.body)
        elif gear.potion:
            hero = replace(hero, active=(*hero.active, gear.id))
        elif gear.kind == "magic-ring":
            text = use_label(before, gear)
        change(act, hero, msg("{gear} used", gear=gear.title))
        return {"card": post(act, worded(act, card, title=gear.title, text=text)).id}


class Dismiss(ItemCommand, frozen=True):
    """Ends a potion's effect, for those who roll real dice."""

    command = "hero.dismiss"

    def run(self, act: Act) -> None:
        hero = find_hero(act, self.hero)
        active = tuple(id for id in hero.active if id != self.item)
        change(act, replace(hero, active=active), msg("{gear} wore off", gear=name_of(self.item)))


class Give(ItemCommand, frozen=True):
    """Spent charges travel with the item."""

    command = "hero.give"
    to: str

    def run(self, act: Act) -> None:
        giver, taker, gear = find_hero(act, self.hero), find_hero(act, self.to), gear_named(self.item)
        require_held(giver, gear.id)
        if giver.id == taker.id:
            raise Rejected("bad_request", "Choose another hero.")
        if gear.potion and not giver.quantity(gear.id):
            raise Rejected("used_up", msg("{name} is used up.", name=gear.title))
        taker = with_gear(taker if taker.holds(gear.id) else without(taker, gear.id), gear)
        for _ in range(gear.charges - giver.charges_left(gear.id)):
            taker = with_charge_spent(taker, gear)
        left = one_fewer(giver, gear.id) if gear.potion else without(giver, gear.id)
        change(act, left, msg("{gear} given to {name}", gear=gear.title, name=taker.name), partner=taker.id)
        change(
            act, taker, msg("{gear} received from {name}", gear=gear.title, name=giver.name), partner=giver.id
        )
        announce(
            act, msg("{name} gives {taker}: {gear}.", name=giver.name, taker=taker.name, gear=gear.title)
        )


COMMANDS = (Equip, Unequip, Use, Dismiss, Give)
MODULE = Module("gear", needs=(rolls.MODULE,), commands=COMMANDS)
