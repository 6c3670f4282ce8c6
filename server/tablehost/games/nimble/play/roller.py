"""Changing a roll that is on the table: Roll Again, and editing single dice."""

from typing import Literal

from tablehost.games.nimble.play.card import ActionCard, summed_up
from tablehost.games.nimble.play.plan import Sides
from tablehost.games.nimble.rules import attack
from tablehost.games.nimble.rules.content import Small
from tablehost.kit import Act, Message, Offer, Rejected, State, Viewer, Words, msg, offers, replace
from tablehost.kit.common.cards import find_card
from tablehost.kit.creatures.effects import AboutCard, update_card
from tablehost.kit.creatures.visibility import SIGHTS
from tablehost.kit.engine.rolls import Die

MAX_EDITS = 100


def open_card(state: State, who: Viewer, id: str) -> ActionCard:
    card = find_card(state, who, id, ActionCard)
    card.require_open()
    return card


def change_part(act: Act, card: ActionCard, index: int, part: attack.Part, edit: Words = "") -> None:
    parts = (*card.parts[:index], part, *card.parts[index + 1 :])
    act.limits.enforce("max_dice", len(part.dice), "dice in one roll")
    card = update_card(act, summed_up(act, card, parts), edits=card.edits + (edit,) * bool(edit))
    act.log(
        msg(
            "{name}: {title} is now {total}", name=card.creature_name, title=card.title, total=card.total or 0
        )
    )


class _OwnRoll(AboutCard, frozen=True):
    def check(self, state: State, who: Viewer) -> None:
        if not open_card(state, who, self.card).played_by(state, who):
            raise Rejected("not_allowed", "Only whoever made this roll, or a GM, can do that.")


class RollAgain(_OwnRoll, frozen=True):
    command = "card.roll_again"

    def check(self, state: State, who: Viewer) -> None:
        super().check(state, who)
        if not open_card(state, who, self.card).chain_open:
            raise Rejected(
                "no_chain", "There is nothing to roll again: the last die did not show its highest face."
            )

    def run(self, act: Act) -> None:
        card = open_card(act, act.who, self.card)
        index = next(index for index, part in enumerate(card.parts) if part.owed)
        change_part(act, card, index, attack.roll_again(card.parts[index], act.dice))


class EditDice(_OwnRoll, frozen=True):
    """`die` and `to` count the card's `dice`. The leftmost kept die is the primary one."""

    command = "card.edit_dice"
    op: Literal["reroll", "maximize", "minimize", "resize", "move", "add", "remove"]
    die: Small = 0
    sides: Sides | None = None
    to: Small = 0

    def run(self, act: Act) -> None:
        card = open_card(act, act.who, self.card)
        if len(card.edits) >= MAX_EDITS:
            raise Rejected(
                "limit", msg("A card takes at most {max_edits} edits. Roll afresh.", max_edits=MAX_EDITS)
            )
        if self.op in ("add", "resize") and self.sides is None:
            raise Rejected("bad_request", "Say how many sides the die has.")
        places = [
            (i, at) for i, part in enumerate(card.parts) if card.shows(part) for at in range(len(part.dice))
        ]
        if not card.parts or (self.op != "add" and self.die >= len(places)):
            raise Rejected("bad_request", "This card has no such die.")
        index, at = (0, 0) if self.op == "add" else places[self.die]
        dice = list(card.parts[index].dice)
        said = self._edit(act, dice, at, self.to - (self.die - at))
        change_part(act, card, index, attack.judged(replace(card.parts[index], dice=tuple(dice))), said)

    def _edit(self, act: Act, dice: list[Die], at: int, to: int) -> Words:
        if self.op == "add":
            dice.append(new := act.dice.die(self.sides or 0, attack.ADDED, "added"))
            return msg("Added a d{sides}: {face}", sides=new.sides, face=new.face)
        old = dice[at]
        name = f"d{old.sides} ({old.face})"
        if self.op == "remove":
            del dice[at]
            return msg("Removed {die}", die=name)
        if self.op == "move":
            if old.term in (attack.CHAIN, attack.VICIOUS):
                raise Rejected("bad_request", "The dice of a crit chain stay in their order.")
            place = max(0, min(to, sum(die.term not in (attack.CHAIN, attack.VICIOUS) for die in dice) - 1))
            dice.insert(place, dice.pop(at))
            return msg("Moved {die} to place {place}", die=name, place=place + 1)
        mark = {"reroll": "rerolled", "resize": "resized"}.get(self.op, f"{self.op}d")
        if self.op in ("reroll", "resize"):
            new = act.dice.die(self.sides if self.op == "resize" and self.sides else old.sides)
        else:
            new = Die(old.sides, old.sides if self.op == "maximize" else 1)
        dice[at] = replace(old, sides=new.sides, face=new.face, entered=new.entered, mark=mark)
        return msg(
            "{how} {die} → d{sides} ({face})",
            how=Message(mark.capitalize()),
            die=name,
            sides=new.sides,
            face=new.face,
        )


def roll_again_offers(card: ActionCard, state: State, viewer: Viewer) -> list[Offer]:
    if not card.chain_open:
        return []
    sight = state.get(SIGHTS, card.creature or "")
    for_player = viewer.is_gm and bool(sight and sight.owner) and not viewer.is_(card.author)
    return offers(state, viewer, ("Roll Again!", RollAgain(card.id)), act_for=for_player)
