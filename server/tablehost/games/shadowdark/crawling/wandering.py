"""Checks for wandering monsters, which only a GM sees, and bringing those that are met to the table."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from tablehost.games.shadowdark.arrivals import Spawn
from tablehost.games.shadowdark.combatant import combatant, in_order
from tablehost.games.shadowdark.crawling.darkness import danger_now
from tablehost.games.shadowdark.crawling.model import CHECK_EVERY, CRAWL, shown_scene, table_here
from tablehost.kit import Act, Command, Json, Query, Rejected, State, Viewer, msg, offers, replace
from tablehost.kit.campaign import markup
from tablehost.kit.campaign.mentions import Names
from tablehost.kit.campaign.notes import NOTES
from tablehost.kit.campaign.random_tables import Met, Rolling, RollTable, Row, table_in_page
from tablehost.kit.combat import commands as combat
from tablehost.kit.combat.facing import foes_in_view
from tablehost.kit.combat.order import in_combat
from tablehost.kit.common.cards import CARDS, GM_ONLY, Card, find_card, post, worded
from tablehost.kit.content.library import content, entries, find_entry
from tablehost.kit.creatures.tokens import steps_from_party

DISTANCES = {1: "close", 4: "near", 6: "far"}
"""Each result, by the highest roll that gives it."""
ACTIVITIES = {
    4: "hunting",
    6: "eating",
    8: "building or nesting",
    10: "socializing",
    11: "guarding",
    12: "sleeping",
}
REACTIONS = {6: "hostile", 8: "suspicious", 9: "neutral", 11: "curious", 12: "friendly"}
STEPS_AWAY = {"close": 1, "near": 5, "far": 12}
_STARTERS = (
    "1d4 @Bone Pickers",
    "1d4 @Gloom Moths",
    "1d3 @Tunnel Cutthroats",
    "1d2 @Cellar Toads",
    "1d2 @Rattle Guards",
    "A @Salt Crab",
)
STARTER_TABLE = RollTable(
    "Starter monsters", "1d6", tuple(Row(n, n, row) for n, row in enumerate(_STARTERS, 1))
)


def _result(results: dict[int, str], roll: int) -> str:
    return results[min((most for most in results if roll <= most), default=max(results))]


class WanderingCard(Card, frozen=True, kw_only=True, tag="wandering"):
    distance: int
    activity: int
    reaction: int
    treasure: bool
    description: str = ""
    monsters: tuple[Met, ...] = ()
    speaker: str = ""
    """The name of the PC who steps out to talk."""
    charisma: int = 0
    placed: bool = False

    def details(self, state: State, viewer: Viewer) -> Json:
        reaction = self.reaction + self.charisma
        return {
            "distance": {"roll": self.distance, "result": _result(DISTANCES, self.distance)},
            "activity": {"roll": self.activity, "result": _result(ACTIVITIES, self.activity)},
            "reaction": {"roll": reaction, "result": _result(REACTIONS, reaction)},
            **{
                name: getattr(self, name)
                for name in ("treasure", "description", "monsters", "speaker", "placed")
            },
            "offers": offers(
                state,
                viewer,
                ("Place them and fight", Meet(self.id)),
                ("Only place them", Meet(self.id, fight=False)),
            ),
        }


def table_called(act: Act, key: str) -> RollTable:
    page, _, index = key.rpartition("/")
    if index.isdecimal() and act.get(NOTES, page) is not None:
        return table_in_page(act, page, int(index))
    return content(act, find_entry(act, key, "table"), RollTable) if key else STARTER_TABLE


def _encounter(act: Act) -> Card:
    distance, activity, reaction = (act.dice.roll(dice).total for dice in ("1d6", "2d6", "2d6"))
    card = WanderingCard(
        kind="wandering",
        audience=GM_ONLY,
        distance=distance,
        activity=activity,
        reaction=reaction,
        treasure=act.dice.die(2).face == 2,
    )
    card, rolling = worded(act, card, title=msg("Something comes")), Rolling(act)
    try:
        _, text = rolling.result(table_called(act, table_here(act)))
    except Rejected:  # The round goes on, even if the table was deleted.
        return worded(act, card, text=msg("This place's table cannot be rolled. Choose another under Crawl."))
    if text is None:
        return worded(act, card, text=msg("The table has no row for this result."))
    return replace(
        card, text=text, description="".join(rolling.descriptions), monsters=tuple(rolling.monsters)
    )


class Check(Command, frozen=True):
    """Something comes on a d6 of `chance` or less."""

    command = "crawl.check"
    gm_only = True
    chance: Annotated[int, Meta(ge=1, le=6)] = 1

    def run(self, act: Act) -> Json:
        face = act.dice.die(6).face
        if hit := face <= self.chance:
            card = _encounter(act)
        else:
            quiet = msg("Encounter check: {face}. Nothing comes.", face=face)
            card = worded(act, Card(kind="notice", audience=GM_ONLY), text=quiet)
        act.log(msg("Encounter check: {face}", face=face))
        id = post(act, card).id
        act.set(CRAWL, replace(act.one(CRAWL), unchecked=0, met=id * hit))
        return {"card": id, "encounter": hit}


def check_is_due(act: Act) -> bool:
    """Counts one more round or hour."""
    crawl, every = act.one(CRAWL), CHECK_EVERY.get(danger_now(act))
    passed = crawl.unchecked + 1 if every and crawl.round else 0
    due = every is not None and passed >= every
    act.set(CRAWL, replace(crawl, unchecked=0 if due else passed))
    return due


class Meet(Command, frozen=True):
    """Places a card's monsters at its distance. With `fight`, they start a fight, or join one."""

    command = "crawl.meet"
    gm_only = True
    card: str
    fight: bool = True

    def check(self, state: State, who: Viewer) -> None:
        card = find_card(state, who, self.card, WanderingCard)
        if card.placed:
            raise Rejected("stale", "These monsters are on the table already.")
        if not card.monsters:
            raise Rejected("no_targets", "This result names no monster of the library.")

    def run(self, act: Act) -> Json:
        card = find_card(act, act.who, self.card, WanderingCard)
        act.put(CARDS, replace(card, placed=True))
        at = steps_from_party(act, STEPS_AWAY[_result(DISTANCES, card.distance)])
        spawns = (Spawn(one.entry, one.count, one.hidden, at=at) for one in card.monsters)
        met = [id for spawn in spawns for id in spawn.run(act)["creatures"]]
        if self.fight and in_combat(act):
            combat.Add(tuple(met)).run(act)
        elif self.fight:
            party = (one.id for one in in_order(act) if one.in_party and not one.dead)
            # Foes without a map stayed behind when the party went onto one.
            seen = (one.id for one in foes_in_view(act) if one.scene or not shown_scene(act))
            combat.Start(tuple(dict.fromkeys((*party, *seen, *met)))).run(act)
        return {"creatures": met}


class Talk(Command, frozen=True):
    """The CHA of the PC who steps out to talk counts in the reaction."""

    command = "crawl.talk"
    gm_only = True
    card: str
    creature: str

    def run(self, act: Act) -> None:
        card, speaker = find_card(act, act.who, self.card, WanderingCard), combatant(act, self.creature)
        act.put(CARDS, replace(card, speaker=speaker.name, charisma=speaker.sheet.modifier("cha")))
        act.log(msg("{name} steps out to talk", name=speaker.name))


class Tables(Query, frozen=True):
    """What a place's `table` may be. Those that name `monsters` come first."""

    query = "crawl.tables"

    def answer(self, act: Act) -> Json:
        act.who.require_gm()
        names = Names(act)

        def shown(id: str, name: str, rows: Iterable[str]) -> Json:
            met = (one.entry for row in rows for one in names.within(row))
            return {"id": id, "name": name, "monsters": any(one and one.kind == "monster" for one in met)}

        found = [
            shown(
                f"{page.id}/{index}", f"{page.title}: {markup.bare(' '.join(rows[0]))}", map(" ".join, rows)
            )
            for page in act.all(NOTES)
            for index, rows in enumerate(markup.dice_tables(page.text))
        ]
        for entry in entries(act, "table"):
            found.append(
                shown(entry.id, entry.name, (row.name for row in content(act, entry, RollTable).rows))
            )
        found.sort(key=lambda table: (not table["monsters"], table["name"].casefold()))
        return {"tables": [shown("", STARTER_TABLE.name, _STARTERS), *found]}
