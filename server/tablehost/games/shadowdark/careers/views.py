"""What a character's page needs beyond the sheet."""

from typing import NotRequired, TypedDict

from tablehost.games.shadowdark.careers.levels import TOP_LEVEL, xp_needed
from tablehost.games.shadowdark.careers.playing import may_study, penance_gp, uses_left
from tablehost.games.shadowdark.characters import deriving
from tablehost.games.shadowdark.combatant import Combatant
from tablehost.kit import Words


class CarriedView(TypedDict):
    kind: str
    worn: bool
    text: str
    may_study: NotRequired[bool]


class PowerView(TypedDict):
    name: str
    left: int | None


class CharacterView(TypedDict):
    picks: int
    xp_needed: int | None
    coin_slots: int
    carried: dict[str, CarriedView]
    situational: list[str]
    powers: list[PowerView]
    penance: dict[str, int]
    """In gp, by spell."""
    cautions: list[Words]
    barred: list[str]
    focus: str
    focus_due: bool


def show_character(one: Combatant) -> CharacterView | None:
    if (made := one.made) is None:
        return None
    talents = {talent.name: talent for talent in made.talents}.values()
    return CharacterView(
        picks=len(made.choices),
        xp_needed=xp_needed(made.level) if 0 < made.level < TOP_LEVEL else None,
        coin_slots=deriving.coin_slots(one.sheet),
        carried={
            it.item.name: CarriedView(
                kind=it.item.kind, worn=it.worn, text=it.item.text, may_study=may_study(one, it)
            )
            for it in one.pack
        },
        situational=[
            *(talent.name for talent in talents if talent.situational),
            *(it.item.name for it in one.pack if it.counts and it.item.situational),
        ],
        powers=[PowerView(name=it.name, left=uses_left(one, it)) for it in talents if it.uses or it.stat],
        penance={
            it.name: penance_gp(it.tier) for it in one.sheet.spells if it.name in one.barred and not it.item
        },
        cautions=deriving.cautions(made, one.pack),
        barred=list(one.barred),
        focus=one.focus,
        focus_due=one.focus_due,
    )
