"""A PC comes in a file, and may be at the table already."""

from tablehost.games.shadowdark.arrivals import bring, with_known_art
from tablehost.games.shadowdark.careers.converting import as_character, updated
from tablehost.games.shadowdark.combatant import COMBATANTS, Combatant, combatant, in_order
from tablehost.games.shadowdark.merging import merged
from tablehost.kit import Act, Command, Json, Rejected, State, Viewer, joined, msg, offers, replace
from tablehost.kit.common.cards import CARDS, Card, find_card, post, secret_to, worded
from tablehost.kit.content.importing import Imported, ask_about_namesakes, name_apart
from tablehost.kit.creatures.commands import owner_for
from tablehost.kit.creatures.visibility import require_control

_KEPT = msg("Coins, XP and gear that changed at the table stay as they are.")


def add_pc(
    pc: Combatant, act: Act, *, namesake: str | None, whole: bool, updating: bool, converting: bool = False
) -> Imported:
    """A `whole` PC was exported from a table, and can take a namesake's place. Others update a sheet."""
    heroes = (one for one in in_order(act) if one.kind == "hero" and act.who.controls(one.owner))
    here = next((one for one in heroes if one.name.casefold() == pc.name.casefold()), None)
    ask_about_namesakes(namesake, [here.name] if here and whole else [])
    if here is None or namesake == "keep":
        pc = as_character(act, pc) if converting else pc
        new = _add_another(act, pc) if here else bring(act, replace(pc, owner=owner_for(act, None)))
        return Imported(new.id, "hero", new.name)
    if namesake == "replace" and whole:
        ties = ("id", "uuid", "seq", "place", "owner", "hidden", "initiative", "rolled_for")
        act.put(COMBATANTS, replace(with_known_art(act, pc), **{name: getattr(here, name) for name in ties}))
        return Imported(here.id, "hero", pc.name)
    if namesake == "replace" or updating:
        update(act, here.id, pc)
        return Imported(here.id, "hero", pc.name, [_KEPT])
    text = msg(
        "{name} is at the table already. The file has level {level} and {hp} HP.",
        name=pc.name,
        level=pc.sheet.level or 0,
        hp=pc.max_hp,
    )
    card = UpdateCard(kind="update", creature=here.id, found=pc, audience=secret_to(act))
    post(act, worded(act, card, title=msg("Update this PC?"), text=joined([text, _KEPT])))
    choose = msg("Choose in the roll log whether to update the sheet.")
    return Imported(here.id, "hero", pc.name, [joined([text, choose])])


def _add_another(act: Act, pc: Combatant) -> Combatant:
    name = name_apart(act, pc.name, (one.name for one in in_order(act) if one.in_party))
    return bring(act, replace(pc, name=name, owner=owner_for(act, None)))


def update(act: Act, id: str, found: Combatant) -> None:
    """Takes what is new in the file's sheet. Wounds, conditions, art, notes and the player stay."""
    old = combatant(act, id)
    if old.made:
        new = updated(act, old, found)
    else:
        new = replace(old, sheet=merged(old.imported, old.sheet, found.sheet), max_hp=found.max_hp)
    hp = max(1, old.hp + new.max_hp - old.max_hp) if old.hp else 0
    act.put(COMBATANTS, replace(new, imported=found.sheet, hp=hp).settled())


class UpdateCard(Card, frozen=True, kw_only=True, tag="update"):
    """A file holds a PC who is at the table already. Nothing changes until its importer chooses."""

    creature: str
    found: Combatant | None

    def details(self, state: State, viewer: Viewer) -> Json:
        choices = (
            ("Update the sheet", TakeUpdate(self.id)),
            ("Add as another PC", TakeUpdate(self.id, another=True)),
        )
        return {"offers": offers(state, viewer, *choices)}


class TakeUpdate(Command, frozen=True):
    command = "hero.update"
    card: str
    another: bool = False

    def check(self, state: State, who: Viewer) -> None:
        card = find_card(state, who, self.card, UpdateCard)
        require_control(state, who, card.creature)
        if card.found is None:
            raise Rejected("stale", "That file was taken already.")

    def run(self, act: Act) -> Json:
        card = find_card(act, act.who, self.card, UpdateCard)
        assert card.found
        if self.another:
            one = _add_another(act, card.found)
            text = msg("{name} was added from the file.", name=one.name)
        else:
            update(act, card.creature, card.found)
            one = combatant(act, card.creature)
            text = msg("{name} was updated from the file.", name=one.name)
        act.log(text)
        act.put(CARDS, worded(act, replace(card, found=None), text=text))
        return {"creature": one.id}
