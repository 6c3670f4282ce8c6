"""What a character does besides attacking: gear, talents with uses, penance and study."""

from tablehost.games.shadowdark.careers.converting import converted
from tablehost.games.shadowdark.careers.levels import made_of
from tablehost.games.shadowdark.characters import choosing, deriving, packing
from tablehost.games.shadowdark.characters.content import Carried, Talent
from tablehost.games.shadowdark.characters.effects import Tally
from tablehost.games.shadowdark.checks import check_card
from tablehost.games.shadowdark.combatant import COMBATANTS, Combatant, combatant
from tablehost.games.shadowdark.rolls import roll
from tablehost.games.shadowdark.sheet import net_advantage
from tablehost.kit import Act, Json, Name, Rejected, State, Viewer, msg, replace
from tablehost.kit.common.cards import CARDS, Card, announce, post, worded
from tablehost.kit.common.rewind import is_rewinding
from tablehost.kit.creatures.checks import Advantage, check_audience
from tablehost.kit.creatures.commands import AboutCreature
from tablehost.kit.creatures.gear import without_coins
from tablehost.kit.creatures.model import slug
from tablehost.kit.creatures.visibility import sight_of
from tablehost.kit.engine.state import not_found

PENANCE_GP = (5, 20, 40, 90, 150)
STUDY_DC = 15


def keep_sheets(act: Act) -> None:
    """After every command: derive the sheet of whoever's choices or gear have changed."""
    for _, before, one in act.changed(COMBATANTS):
        if one is None or one.made is None or is_rewinding(act):
            continue
        if before and before.made is one.made and before.pack is one.pack:
            continue
        max_hp = min(deriving.max_hp(one.made, one.pack), 1_000_000)
        hp = max(1, one.hp + max_hp - one.max_hp) if one.hp > 0 else 0
        sheet = deriving.sheet_of(one.made, one.pack, one.sheet)
        act.put(COMBATANTS, replace(one, sheet=sheet, max_hp=max_hp, hp=hp).settled())


def _carried(one: Combatant, name: str) -> Carried:
    if found := packing.find(one.pack, name):
        return found
    raise Rejected("not_found", msg("{name} has no {item}.", name=one.name, item=name))


class Convert(AboutCreature, frozen=True):
    command = "hero.convert"

    def run(self, act: Act) -> None:
        if (one := combatant(act, self.creature)).made is None:
            act.put(COMBATANTS, converted(act, one))
            act.log(msg("{name}'s sheet was converted", name=one.name))


class Wear(AboutCreature, frozen=True):
    command = "gear.wear"
    name: Name
    worn: bool = True

    def run(self, act: Act) -> None:
        one = combatant(act, self.creature)
        act.edit(COMBATANTS, one.id, pack=packing.wearing(one.pack, _carried(one, self.name), worn=self.worn))
        act.log(msg("{name}: {what}", name=one.name, what=self.name))


def uses_left(one: Combatant, talent: Talent) -> int | None:
    """None for a talent without a limit. Each use stands in `lost`, which a rest empties."""
    spent = one.lost.count(talent.name)
    if not (one.made and talent.uses):
        return 0 if spent else None
    uses = sum(same.uses for same in one.made.talents if same.name == talent.name)
    return max(Tally(one.made, one.pack).of(f"talent.uses.{slug(talent.name)}", start=uses) - spent, 0)


class UseTalent(AboutCreature, frozen=True):
    command = "talent.use"
    name: Name
    advantage: Advantage = 0

    def _talent(self, state: State) -> Talent:
        found = next((one for one in made_of(state, self.creature).talents if one.name == self.name), None)
        if found is None or not (found.uses or found.stat):
            raise not_found("action")
        return found

    def check(self, state: State, who: Viewer) -> None:
        super().check(state, who)
        if uses_left(one := combatant(state, self.creature), self._talent(state)) == 0:
            raise Rejected(
                "spent", msg("{name} has lost {action} until a rest.", name=one.name, action=self.name)
            )

    def run(self, act: Act) -> Json:
        talent, one = self._talent(act), combatant(act, self.creature)
        text = talent.text * one.in_party
        if talent.stat:
            tally, key = Tally(made_of(act, one.id), one.pack), slug(talent.name)
            card = check_card(act, one, talent.stat, tally.of(f"talent.dc.{key}", start=talent.dc))
            edge = net_advantage(
                self.advantage, one.sheet.edges.get(talent.stat, 0), tally.of(f"talent.advantage.{key}")
            )
            id = roll(act, replace(card, title=talent.name, words={}, text=text, advantage=edge))
        else:
            card_ = Card(kind="talent", text=text, audience=sight_of(act, one.id).audience)
            title = msg("{name}: {what}", name=one.name, what=talent.name)
            id = post(act, worded(act, card_, title=title)).id
            act.log(title)
        if talent.uses or (talent.fragile and act.need(CARDS, id, "card").outcome == "failure"):
            act.edit(COMBATANTS, one.id, lost=(*one.lost, talent.name))
        return {"card": id}


class DoPenance(AboutCreature, frozen=True):
    """By gold, or with `pay` off by a deed that a GM accepts. The spell needs a rest as well."""

    command = "spell.penance"
    name: Name
    pay: bool = True

    def run(self, act: Act) -> None:
        one = combatant(act, self.creature)
        spell = next(
            (spell for spell in one.sheet.spells if spell.name == self.name and not spell.item), None
        )
        if spell is None or spell.name not in one.barred:
            raise not_found("action")
        if not self.pay:
            act.who.require_gm()
        coins = without_coins(one.sheet.coins, {"gp": penance_gp(spell.tier) * self.pay}, one.name)
        barred = tuple(name for name in one.barred if name != spell.name)
        act.edit(COMBATANTS, one.id, barred=barred, sheet=replace(one.sheet, coins=coins))
        words = msg("{name} has done penance for {spell}.", name=one.name, spell=spell.name)
        announce(act, words, check_audience(act, one.id))


def penance_gp(tier: int) -> int:
    return PENANCE_GP[min(max(tier, 1), len(PENANCE_GP)) - 1]


def may_study(one: Combatant, carried: Carried) -> bool:
    calling, spell = one.made and one.made.calling, carried.item.spell
    if not (one.made and calling and spell and calling.casts_with == "int" and carried.item.kind == "scroll"):
        return False
    return calling.spell_list in spell.lists and all(known.name != spell.name for known in one.made.spells)


class Study(AboutCreature, frozen=True):
    """A wizard learns a scroll's spell on a DC 15 INT check. The scroll goes either way."""

    command = "scroll.study"
    name: Name
    advantage: Advantage = 0

    def run(self, act: Act) -> Json:
        one = combatant(act, self.creature)
        scroll = _carried(one, self.name)
        if not (one.made and scroll.item.spell and may_study(one, scroll)):
            raise Rejected("not_allowed", msg("{name} can learn nothing from that.", name=one.name))
        card = replace(check_card(act, one, "int", STUDY_DC), advantage=self.advantage)
        id = roll(act, worded(act, card, title=msg("Study {name}", name=scroll.item.name)))
        learned = act.need(CARDS, id, "card").outcome == "success"
        made = choosing.with_studied(one.made, scroll.item.spell) if learned else one.made
        act.edit(COMBATANTS, one.id, made=made, pack=packing.packed(one.pack, scroll.item, -1), last_roll="")
        return {"card": id}
