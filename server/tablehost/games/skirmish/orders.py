"""What a team does in its turn."""

from tablehost.games.skirmish import grid, rules, turns
from tablehost.games.skirmish.catalog import ABILITIES, AbilityName, other
from tablehost.games.skirmish.grid import Ground, Tile, label
from tablehost.games.skirmish.model import (
    BATTLEFIELD,
    HISTORY,
    MATCH,
    UNITS,
    UNITS_BY_TEAM,
    Done,
    History,
    Unit,
)
from tablehost.games.skirmish.report import Hit, OrderCard
from tablehost.kit import (
    Act,
    Command,
    Json,
    Message,
    Module,
    Rejected,
    State,
    Viewer,
    Words,
    msg,
    replace,
)
from tablehost.kit.common.cards import CARDS, post, worded


def may_deploy(state: State) -> bool:
    """Whether the active team is still before its first action."""
    return state.one(MATCH).round == 1 and not state.one(HISTORY).this_turn


def _ground(state: State) -> Ground:
    return state.one(BATTLEFIELD).terrain


def _require_on_grid(ground: Ground, tile: Tile) -> None:
    if not grid.inside(ground, tile):
        last = label((len(ground[0]) - 1, len(ground) - 1))
        raise Rejected(
            "off_grid",
            msg("{tile} is outside the grid, which runs from (0,0) to {last}.", tile=label(tile), last=last),
        )


def _require_reach(ground: Ground, unit: Unit, tile: Tile, reach: int, what: Message) -> None:
    if (away := grid.distance(unit.at, tile)) > reach:
        raise Rejected(
            "out_of_range",
            msg(
                "{tile} is {away} tiles away, and {what} reaches {reach}.",
                tile=label(tile),
                away=away,
                what=what,
                reach=reach,
            ),
        )
    if not grid.in_sight(ground, unit.at, tile):
        raise Rejected(
            "no_line_of_sight",
            msg("A wall blocks the line from {name} to {tile}.", name=unit.name, tile=label(tile)),
        )


def _not_your_turn(state: State) -> Rejected:
    return Rejected("not_your_turn", msg("It is {team}'s turn.", team=state.one(MATCH).active_team.title()))


class _InTurn(Command, frozen=True):
    def step(self, state: State, who: Viewer) -> str:
        return state.one(MATCH).turn

    def check(self, state: State, who: Viewer) -> None:
        if not turns.plays_for(state, who, turns.require_running(state).active_team):
            raise _not_your_turn(state)


class _Order(_InTurn, frozen=True):
    unit: str

    def actor(self, state: State) -> Unit:
        return state.need(UNITS, self.unit, "unit")

    def check(self, state: State, who: Viewer) -> None:
        match, unit = turns.require_running(state), self.actor(state)
        turns.require_seat(state, who, unit.team)
        if unit.team != match.active_team:
            raise _not_your_turn(state)
        self.check_rules(state, unit)

    def check_rules(self, state: State, unit: Unit) -> None:
        raise NotImplementedError

    def record(self, act: Act, card: OrderCard, summary: Words) -> Json:
        """Log the order, and keep what taking it back needs."""
        card = post(act, card)
        changed = tuple(one.before for one in act.changed(UNITS) if one.before and one.before != one.after)
        act.set(HISTORY, History((*act.one(HISTORY).this_turn, Done(card.id, changed))))
        act.log(summary)
        turns.count_step(act)
        turns.finish_if_wiped_out(act)
        return {"card": card.id}


def _card(unit: Unit, kind: str, path: tuple[Tile, ...]) -> OrderCard:
    return OrderCard(kind=kind, unit=unit.id, unit_name=unit.name, team=unit.team, path=path)


class Deploy(_Order, frozen=True):
    """A friend on that tile swaps places."""

    command = "unit.deploy"
    to: Tile

    def check_rules(self, state: State, unit: Unit) -> None:
        if not may_deploy(state):
            raise Rejected("deployed", "A team can rearrange its units only before its first action.")
        if self.to not in state.one(BATTLEFIELD).zones.of(unit.team):
            raise Rejected(
                "outside_zone",
                msg("{tile} is not in {team}'s zone.", tile=label(self.to), team=unit.team.title()),
            )
        there = rules.unit_at(state.all(UNITS), self.to)
        if there and (there.team != unit.team or there.id == unit.id):
            raise Rejected(
                "occupied", msg("{name} is already at {tile}.", name=there.name, tile=label(self.to))
            )

    def run(self, act: Act) -> None:
        unit = self.actor(act)
        if friend := rules.unit_at(act.all(UNITS), self.to):
            act.edit(UNITS, friend.id, at=unit.at)
        act.edit(UNITS, unit.id, at=self.to)
        act.log(msg("{name} deployed at {tile}", name=unit.name, tile=label(self.to)))
        turns.count_step(act)


class Move(_Order, frozen=True):
    command = "unit.move"
    to: Tile

    def path(self, state: State, unit: Unit) -> tuple[Tile, ...] | None:
        enemies = frozenset(one.at for one in state.find(UNITS_BY_TEAM, other(unit.team)))
        return grid.routes(_ground(state), unit.at, unit.speed, enemies).get(self.to)

    def check_rules(self, state: State, unit: Unit) -> None:
        ground = _ground(state)
        if unit.moved:
            raise Rejected("already_moved", msg("{name} has already moved this turn.", name=unit.name))
        _require_on_grid(ground, self.to)
        if (terrain := grid.terrain_at(ground, self.to)).cost is None:
            raise Rejected(
                "impassable",
                msg(
                    "The {terrain} at {tile} is impassable.",
                    terrain=Message(terrain.name),
                    tile=label(self.to),
                ),
            )
        if there := rules.unit_at(state.all(UNITS), self.to):
            raise Rejected(
                "occupied", msg("{name} is already at {tile}.", name=there.name, tile=label(self.to))
            )
        if not self.path(state, unit):
            raise Rejected(
                "too_far",
                msg(
                    "{name} has no path to {tile} within its speed of {speed}.",
                    name=unit.name,
                    tile=label(self.to),
                    speed=unit.speed,
                ),
            )

    def run(self, act: Act) -> Json:
        unit = self.actor(act)
        card = _card(unit, "move", self.path(act, unit) or ())
        card = worded(act, card, text=msg("Moves to {tile}.", tile=label(self.to)))
        act.edit(UNITS, unit.id, at=self.to, moved=True)
        return self.record(act, card, msg("{name} moved to {tile}", name=unit.name, tile=label(self.to)))


class Action(_Order, frozen=True):
    """An attack or an ability. `effects` serves the preview and the result alike."""

    def effects(self, state: State) -> rules.Effects:
        raise NotImplementedError

    def require_action(self, unit: Unit) -> None:
        if unit.acted:
            raise Rejected("already_acted", msg("{name} has already acted this turn.", name=unit.name))

    def resolve(self, act: Act, card: OrderCard) -> Json:
        effects, hits = self.effects(act), {}
        act.edit(UNITS, self.unit, acted=True)
        for id, change in effects.items():
            target = act.need(UNITS, id, "unit")
            health = max(0, target.health + change)
            hits[id] = Hit(target.name, target.at, abs(change), target.health, health)
            if health:
                act.edit(UNITS, id, health=health)
            else:
                act.drop(UNITS, id)
        total = None if card.kind == "buff" else sum(hit.amount for hit in hits.values())
        names = tuple(hit.name for hit in hits.values()) or Message("nobody")
        summary = msg(
            "{name}: {action} on {targets}",
            name=card.unit_name,
            action=Message(card.title.lower()),
            targets=names,
        )
        return self.record(act, replace(card, targets=hits, total=total), summary)


class Attack(Action, frozen=True):
    command = "unit.attack"
    target: str

    def check_rules(self, state: State, unit: Unit) -> None:
        self.require_action(unit)
        target = state.need(UNITS, self.target, "unit")
        if target.team == unit.team:
            raise Rejected("bad_target", msg("{name} is on the same team.", name=target.name))
        attack = msg("{name}'s attack", name=unit.name)
        _require_reach(_ground(state), unit, target.at, rules.attack_range(unit), attack)

    def effects(self, state: State) -> rules.Effects:
        target = state.need(UNITS, self.target, "unit")
        return {target.id: -rules.damage(_ground(state), self.actor(state), target)}

    def run(self, act: Act) -> Json:
        unit, target = self.actor(act), act.need(UNITS, self.target, "unit")
        attack, defense = rules.attack_of(unit), rules.defense_of(_ground(act), target)
        text = msg(
            "{attack} against defense {defense}."
            if attack > defense
            else "{attack} against defense {defense}, at least 1.",
            attack=attack,
            defense=defense,
        )
        card = worded(act, _card(unit, "attack", (unit.at, target.at)), title="Attack", text=text)
        return self.resolve(act, replace(card, outcome="hit"))


class UseAbility(Action, frozen=True):
    command = "unit.ability"
    ability: AbilityName
    at: Tile

    def check_rules(self, state: State, unit: Unit) -> None:
        ability = ABILITIES[self.ability]
        if self.ability not in unit.abilities:
            raise Rejected(
                "no_ability",
                msg("{name} does not have {ability}.", name=unit.name, ability=Message(ability.name)),
            )
        self.require_action(unit)
        if unit.resting == self.ability:
            raise Rejected(
                "cooldown",
                msg(
                    "{name} used {ability} last turn. It is ready next turn.",
                    name=unit.name,
                    ability=Message(ability.name),
                ),
            )
        _require_on_grid(_ground(state), self.at)
        _require_reach(_ground(state), unit, self.at, ability.range, Message(ability.name))
        there = rules.unit_at(state.all(UNITS), self.at)
        if self.ability != "area_damage" and (there is None or there.team != unit.team):
            raise Rejected(
                "bad_target",
                msg(
                    "{ability} needs a friend, and none is at {tile}.",
                    ability=Message(ability.name),
                    tile=label(self.at),
                ),
            )

    def effects(self, state: State) -> rules.Effects:
        return rules.ability_effects(state.all(UNITS), self.ability, self.at)

    def run(self, act: Act) -> Json:
        unit = act.edit(UNITS, self.unit, used=self.ability)
        if self.ability == "buff":
            for id in self.effects(act):
                act.edit(UNITS, id, buffed=True)
        card = _card(unit, self.ability, (unit.at, self.at))
        text = msg("At {tile}.", tile=label(self.at))
        return self.resolve(act, worded(act, card, title=ABILITIES[self.ability].name, text=text))


class TakeBack(_InTurn, frozen=True):
    command = "turn.undo"

    def step(self, state: State, who: Viewer) -> str:
        return f"{state.one(MATCH).turn}:{state.one(MATCH).step}"

    def check(self, state: State, who: Viewer) -> None:
        super().check(state, who)
        if not state.one(HISTORY).this_turn:
            raise Rejected("nothing_to_undo", "There is nothing to take back in this turn.")

    def run(self, act: Act) -> None:
        *earlier, last = act.one(HISTORY).this_turn
        for unit in last.units:
            act.put(UNITS, unit)
        if act.get(CARDS, last.card):  # Enough chat can push it out of the view.
            act.edit(CARDS, last.card, taken_back=True)
        act.set(HISTORY, History(tuple(earlier)))
        act.log(msg("{team} took an action back", team=act.one(MATCH).active_team.title()))
        turns.count_step(act)


class EndTurn(_InTurn, frozen=True):
    command = "turn.end"

    def run(self, act: Act) -> None:
        turns.count_step(act)
        turns.pass_turn(act)


MODULE = Module(
    "orders",
    collections=(HISTORY.unshown(),),
    commands=(Deploy, Move, Attack, UseAbility, TakeBack, EndTurn),
    cards=(OrderCard,),
)
