"""What an action costs beyond its actions: uses, mana, blood, hit dice, minions and pool dice."""

from collections import defaultdict

from tablehost.games.nimble.play import facts
from tablehost.games.nimble.play.creature import CREATURES, Fighter
from tablehost.games.nimble.rules.blocks import Block, ChargeConsumer
from tablehost.games.nimble.rules.deeds import Cost, Limit
from tablehost.games.nimble.rules.formulas import Forgiving, number
from tablehost.games.nimble.rules.resources import limit_id
from tablehost.games.nimble.rules.sheet import Owned
from tablehost.kit import Act, Message, State, Words, msg, plural, replace
from tablehost.kit.creatures.model import slug

NOUNS = {
    "wounds": "Wounds",
    "hp": "HP",
    "tempHp": "temporary HP",
    "hitDice": "hit dice",
    "minions": "minions",
}


class Bill:
    def __init__(self, state: State, creature: Fighter) -> None:
        self.state, self.creature, self.profile = state, creature, creature.profile(state)
        self.counters: defaultdict[str, int] = defaultdict(int)
        self.amounts: defaultdict[str, int] = defaultdict(int)
        """By `Cost.resource`."""
        self.pools: list[str] = []

    def add(self, own: Owned, references: Forgiving) -> "Bill":
        for rule in self.profile.each(Block, own):
            if isinstance(rule, ChargeConsumer):
                self.counters[rule.pool_identifier or slug(own.feature.name)] += number(rule.cost, references)
            elif isinstance(rule, Limit) and (self.creature.fighting or rule.per not in ("turn", "round")):
                self.counters[limit_id(own, rule)] += 1
            elif isinstance(rule, Cost) and rule.resource == "pool":
                self.pools.append(rule.identifier)
            elif isinstance(rule, Cost):
                self.amounts[rule.resource] += max(0, number(rule.amount, references))
        return self

    def shortfalls(self) -> list[Words]:
        creature, resources, found = self.creature, self.profile.resources, list[Words]()
        if (mana := self.amounts["mana"]) > creature.mana and creature.kind == "hero":
            found.append(
                msg(
                    "This takes {mana} mana, and {name} has {left}.",
                    mana=mana,
                    name=creature.name,
                    left=creature.mana,
                )
            )
        for id, cost in self.counters.items():
            if (counter := resources.counters.get(id)) and cost > (held := creature.held(counter)):
                found.append(
                    plural(
                        "{name} has {count} use left.",
                        "{name} has {count} uses left.",
                        held,
                        name=counter.name,
                    )
                )
        held_of = {
            "tempHp": creature.temp_hp,
            "hitDice": max(0, self.profile.hit_dice - creature.hit_dice_spent),
            "minions": self.amounts["minions"] and len(facts.minions_of(self.state, creature.id)),
        }
        for what, left in held_of.items():
            if self.amounts[what] > left:
                noun = Message(NOUNS[what])
                found.append(
                    msg(
                        "This takes {count} {what}, and {name} has {left}.",
                        count=self.amounts[what],
                        what=noun,
                        name=creature.name,
                        left=left,
                    )
                )
        empty = (resources.pools.get(id) for id in self.pools if not creature.pools.get(id))
        return found + [msg("This spends {name}, and none are at hand.", name=p.name) for p in empty if p]

    @property
    def text(self) -> str:
        """Such as `costs 2 mana, 1 of 3 Combat Dice`."""
        known = self.profile.resources.counters
        uses = [
            f"{n} of {self.creature.held(known[id])} {known[id].name}"
            for id, n in self.counters.items()
            if id in known and not known[id].hidden
        ]
        parts = [*(f"{n} {NOUNS.get(what, what)}" for what, n in self.amounts.items() if n), *uses]
        return f"costs {', '.join(parts)}" if parts else ""

    def notes(self) -> list[Words]:
        """The costs that a card's caption leaves out."""
        return [
            msg("{what} paid: {count}", count=count, what=Message(noun))
            for what, noun in NOUNS.items()
            if (count := self.amounts.get(what))
        ]

    def settled(self, creature: Fighter) -> Fighter:
        act = self.state
        assert isinstance(act, Act), "only a command pays"
        amounts, counters = self.amounts, self.profile.resources.counters
        if not (any(amounts.values()) or self.counters or self.pools):
            return creature
        left = {
            id: max(0, creature.held(counters[id]) - n) for id, n in self.counters.items() if id in counters
        }
        spent = creature.hit_dice_spent + amounts["hitDice"]
        creature = replace(
            creature,
            mana=max(0, creature.mana - amounts["mana"]),
            temp_hp=max(0, creature.temp_hp - amounts["tempHp"]),
            hit_dice_spent=min(spent, max(self.profile.hit_dice, creature.hit_dice_spent)),
            counters=creature.counters | left,
            pools=creature.pools | dict.fromkeys(self.pools, ()),
        )
        for id in facts.minions_of(act, creature.id)[: amounts["minions"]] if amounts["minions"] else ():
            act.edit(CREATURES, id, hp=0)
        creature = creature.hurt(act, amounts["hp"]) if amounts["hp"] else creature
        return creature.wounded(act, amounts["wounds"])
