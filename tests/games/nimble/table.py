"""A Nimble table with a GM and one player, and short ways to set up a fight."""

from tablehost.testing import Sim


def damage(formula, **more):
    return {"kind": "damage", "formula": formula, **more}


class Table(Sim):
    def __init__(self, template=None, **options):
        super().__init__("nimble", template, **options)
        self.player = self.join("player", "Player")

    def seen(self, collection, id, member=None):
        return self.screens[member or self.gm].view[collection].get(id)

    def creature(self, id, member=None):
        return self.seen("creatures", id, member)

    def card(self, id, member=None):
        return self.seen("cards", id, member)

    def sheet(self, id):
        return self.seen("sheets", id)

    def make(self, name, kind, max_hp, **more):
        return self.do(self.gm, "creature.create", name=name, kind=kind, max_hp=max_hp, **more)["creature"]

    def hero(self, name="Mira", max_hp=20, **more):
        return self.make(name, "hero", max_hp, **{"owner": self.player, **more})

    def monster(self, name="Ogre", max_hp=50, kind="npc", **more):
        return self.make(name, kind, max_hp, **more)

    def starter(self, of_class, level=1, **more):
        args = {"ancestry": "starter-hearthfolk", "background": "starter-caravan-guard", **more}
        id = self.do(self.player, "hero.create", name="Ash", **args, **{"class": f"starter-{of_class}"})[
            "creature"
        ]
        for _ in range(level - 1):
            self.do(self.player, "hero.level_up", creature=id)
        return id

    def edit(self, creature, **fields):
        self.do(self.gm, "creature.edit", creature=creature, set=fields)

    def give(self, creature, *effects, name="Strike", activation=None, **more):
        content = {
            "name": name,
            "activation": {"actions": 1, "effects": effects, **(activation or {})},
            **more,
        }
        return self.do(self.gm, "feature.add", creature=creature, content=content)["feature"]

    def add(self, creature, entry, **more):
        return self.do(self.gm, "feature.add", creature=creature, entry=entry, **more)["feature"]

    def names(self, creature):
        return [self.seen("features", id)["name"] for id in self.sheet(creature)["features"]]

    def feature(self, creature, name):
        return self.sheet(creature)["features"][self.names(creature).index(name)]

    def use(self, creature, action, *targets, by=None, **more):
        return self.do(
            by or self.gm, "action.use", creature=creature, action=action, targets=targets, **more
        )["card"]

    def strike(self, target, formula, faces=(), **effect):
        """A card on which a new monster, which takes no turns, attacks the target."""
        attacker = self.monster("Attacker")
        if self.seen("table", "combat")["round"]:
            self.do(self.gm, "combat.remove", creatures=[attacker])
        return self.use(attacker, self.give(attacker, damage(formula, **effect)), target, faces=faces)

    def apply(self, card):
        self.do(self.gm, "card.apply", card=card)
        return self.card(card)["targets"]

    def start(self, *initiatives):
        self.do(self.gm, "combat.start", faces=initiatives)

    def next(self, times=1):
        for _ in range(times):
            self.do(self.gm, "combat.next")

    def labels(self, card, member):
        return [offer["label"] for offer in self.card(card, member)["offers"] if not offer.get("act_for")]

    def action(self, creature, name):
        """A feature, or a further action such as Unarmed Strike."""
        extras = {extra["name"]: extra["id"] for extra in self.sheet(creature)["extras"]}
        return extras.get(name) or self.feature(creature, name)

    def play(self, creature, name, *targets, ticked=(), **more):
        """The player uses an action by its name, with bonuses by theirs, each with an amount or None."""
        action = self.action(creature, name)
        listed = self.preview(creature, name, *targets)["bonuses"]
        ids = {bonus["name"]: bonus["id"] for bonus in listed}
        amounts = {ids[bonus]: n for bonus, n in dict(ticked).items() if n} | more.pop("amounts", {})
        chosen = [ids[bonus] for bonus in dict(ticked)]
        return self.use(creature, action, *targets, by=self.player, bonuses=chosen, amounts=amounts, **more)

    def preview(self, creature, name, *targets, **more):
        action = self.action(creature, name)
        return self.query(
            self.player, "action.preview", creature=creature, action=action, targets=targets, **more
        )

    def accept(self, card, label, **more):
        (offer,) = (one for one in self.card(card, self.player)["offers"] if one["label"] == label)
        return self.take(self.player, offer, **more).get("card")

    def left(self, creature, name):
        return next(one["left"] for one in self.creature(creature)["counters"] if one["name"] == name)

    def latest(self):
        cards = self.screens[self.player].view["cards"].values()
        return max(cards, key=lambda card: (card["seq"], card.get("part", 0)))["id"]

    def put(self, creature, *at):
        tokens = self.screens[self.gm].view["tokens"].values()
        (token,) = (token["id"] for token in tokens if token["creature"] == creature)
        self.do(self.gm, "token.move", moves=[{"token": token, "to": at}])
