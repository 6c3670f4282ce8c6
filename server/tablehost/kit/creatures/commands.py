"""Claiming, editing and removing creatures, and their conditions."""

from typing import Annotated, Any, ClassVar

from msgspec import UNSET, Meta, Struct, UnsetType

from tablehost.kit.common.cards import announce
from tablehost.kit.common.roster import member_name, require_seated
from tablehost.kit.content.pictures import require_picture
from tablehost.kit.creatures.model import CREATURES, TOKENS, TOKENS_BY_CREATURE, Creature, slug
from tablehost.kit.creatures.visibility import require_control, require_seen, sight_of
from tablehost.kit.engine.act import Act, Occasion
from tablehost.kit.engine.command import Amount, Command, Name, Query, Signed, given
from tablehost.kit.engine.state import State, replace
from tablehost.kit.engine.viewer import SERVER, Viewer
from tablehost_protocol import Json, Message, Rejected, msg

Ids = Annotated[tuple[str, ...], Meta(max_length=1000)]
Rounds = Annotated[int, Meta(ge=1, le=100_000)]
MAX_CONDITIONS = 40

INITIATIVE_EDITED = Occasion[str]("a creature's initiative was typed in")
CREATURES_LEAVING = Occasion[list[str]]("creatures are about to be removed")


class AboutCreature(Command, frozen=True):
    """A command for whoever plays the creature, or a GM."""

    creature: str

    def check(self, state: State, who: Viewer) -> None:
        require_control(state, who, self.creature)


class AboutCreatures(Command, frozen=True):
    creatures: Ids

    def check(self, state: State, who: Viewer) -> None:
        if not self.creatures:
            raise Rejected("bad_request", "Choose at least one creature.")
        for creature in self.creatures:
            require_control(state, who, creature)

    def each(self, state: State) -> list[Creature]:
        return [state.need(CREATURES, id, "creature") for id in dict.fromkeys(self.creatures)]


def owner_for(act: Act, owner: str | None) -> str | None:
    """Who holds a new hero: a player their own, and a GM gives it to anyone or nobody."""
    if not act.who.is_gm:
        if owner not in (None, act.who.id):
            raise Rejected("not_allowed", "Only a GM can make a hero for someone else.")
        return act.who.id
    if owner is not None:
        require_seated(act, owner)
    return owner


class Claim(Command, frozen=True):
    command = "creature.claim"
    creature: str

    def check(self, state: State, who: Viewer) -> None:
        sight = require_seen(state, who, self.creature)
        if state.need(CREATURES, self.creature, "creature").kind != "hero":
            raise Rejected("not_allowed", msg("{name} is not a hero.", name=sight.name))
        if holder := member_name(state, sight.owner):
            raise Rejected("taken", msg("{holder} already plays {name}.", holder=holder, name=sight.name))

    def run(self, act: Act) -> None:
        act.edit(CREATURES, self.creature, owner=act.who.id)


class CreatureEdit(Struct, frozen=True, forbid_unknown_fields=True):
    gm_fields: ClassVar[frozenset[str]] = frozenset({"hidden", "size", "initiative"})

    name: Name | UnsetType = UNSET
    hp: Amount | UnsetType = UNSET
    max_hp: Annotated[int, Meta(ge=1, le=1_000_000)] | UnsetType = UNSET
    temp_hp: Amount | UnsetType = UNSET
    hidden: bool | UnsetType = UNSET
    owner: str | UnsetType | None = UNSET
    size: Annotated[int, Meta(ge=1, le=10)] | UnsetType = UNSET
    portrait: str | UnsetType | None = UNSET
    token: str | UnsetType | None = UNSET
    initiative: Signed | UnsetType | None = UNSET


class Edit(AboutCreature, frozen=True):
    """A game with more to edit subclasses this with a wider `set`, and overrides `edited`."""

    command = "creature.edit"
    set: CreatureEdit

    def check(self, state: State, who: Viewer) -> None:
        super().check(state, who)
        fields = given(self.set)
        if fields.keys() & self.set.gm_fields or fields.get("owner") is not None:
            who.require_gm()

    def run(self, act: Act) -> None:
        fields = given(self.set)
        if "name" in fields:
            fields |= {"name": act.name(fields["name"]), "stem": "", "gm_name": ""}
        if fields.get("owner") is not None:
            require_seated(act, fields["owner"])
        require_picture(act, fields.get("portrait"))
        require_picture(act, fields.get("token"))
        before = act.need(CREATURES, self.creature, "creature")
        creature = act.put(CREATURES, self.edited(act, before, fields).settled())
        if creature.initiative != before.initiative:
            act.tell(INITIATIVE_EDITED, creature.id)
        player = member_name(act, creature.owner)
        if player and creature.owner != before.owner and member_name(act, before.owner):
            words = msg("{player} now plays {name}.", player=player, name=creature.name)
            announce(act, words, sight_of(act, creature.id).audience)
        if fields.keys() == {"hidden"}:
            name = creature.name
            act.log(
                msg("{name} was hidden", name=name)
                if creature.hidden
                else msg("{name} was revealed", name=name)
            )
        act.log(msg("{name} was edited", name=creature.name))

    def edited(self, act: Act, creature: Any, fields: dict[str, Any]) -> Creature:
        changed: Creature = replace(creature, **fields)
        return changed


def remove_creatures(act: Act, ids: list[str]) -> None:
    act.tell(CREATURES_LEAVING, ids)
    for id in ids:
        if creature := act.get(CREATURES, id):
            creature.removed(act)
            act.drop(CREATURES, id)
        for token in act.find(TOKENS_BY_CREATURE, id):
            act.drop(TOKENS, token.id)


class Remove(AboutCreatures, frozen=True):
    command = "creature.remove"
    repairs = True

    def check(self, state: State, who: Viewer) -> None:
        super().check(state, who)
        if any(creature.kind == "hero" for creature in self.each(state)):
            who.require_gm()

    def run(self, act: Act) -> None:
        act.log(msg("Removed {names}", names=named(act, self.creatures)))
        remove_creatures(act, list(self.creatures))


def named(state: State, creatures: tuple[str, ...]) -> Message:
    """For the timeline."""
    first = tuple(sight_of(state, id).name_for(SERVER) for id in creatures[:3])
    if creatures[3:]:
        return msg("{names} and {count} more", names=first, count=len(creatures) - 3)
    return msg("{names}", names=first)


class AddCondition(AboutCreatures, frozen=True):
    """With `toggle`, it is removed instead if every creature has it."""

    command = "condition.add"
    condition: Name
    rounds: Rounds | None = None
    toggle: bool = False

    def run(self, act: Act) -> None:
        name, creatures = act.name(self.condition), self.each(act)
        if self.toggle and all(creature.has(slug(name)) for creature in creatures):
            return RemoveCondition(self.creatures, slug(name)).run(act)
        for creature in creatures:
            if len(creature.conditions) >= MAX_CONDITIONS:
                raise Rejected(
                    "limit",
                    msg("A creature has at most {limit} conditions.", limit=MAX_CONDITIONS),
                )
            act.put(CREATURES, creature.with_condition(name, self.rounds))
        return act.log(msg("{names}: {condition}", names=named(act, self.creatures), condition=name))


class RemoveCondition(AboutCreatures, frozen=True):
    command = "condition.remove"
    condition: str

    def run(self, act: Act) -> None:
        for creature in self.each(act):
            act.put(CREATURES, creature.without_condition(slug(self.condition) or self.condition))
        act.log(
            msg("{names}: no longer {condition}", names=named(act, self.creatures), condition=self.condition)
        )


class ListConditions(Query, frozen=True):
    query = "conditions"

    def answer(self, act: Act) -> Json:
        catalog = act.game.schema[CREATURES.name].kind.catalog
        return {
            "conditions": [
                {"id": id, "name": c.name, "text": c.text, "good": c.good} for id, c in catalog.items()
            ]
        }
