"""A table that is ready to play: four heroes to pick from, and an ambush."""

from importlib.resources import files
from secrets import token_hex

import msgspec
from msgspec import Struct

from tablehost.games.nimble import starter
from tablehost.games.nimble.heroes.creation import Create
from tablehost.games.nimble.play.monsters import Spawn
from tablehost.games.nimble.starter.shorthand import starter_id
from tablehost.kit import Act
from tablehost.kit.campaign.adventures import begin_shipped
from tablehost.kit.content.library import find_entry
from tablehost.kit.content.pictures import AddPicture, Picture
from tablehost.kit.creatures.model import CREATURES, slug
from tablehost.kit.creatures.monster_pictures import set_picture
from tablehost.kit.creatures.tokens import PlaceTokens
from tablehost.kit.map.building import add_scene
from tablehost.kit.map.lights import Light
from tablehost.kit.map.scenes import CreateScene, ShowScene
from tablehost.kit.map.walls import Wall
from tablehost.kit.sight.senses import set_senses

HEROES = (
    ("Brannock", "Stoneborn", "Dock Brawler", "Ironblood", (7, 5)),
    ("Pip", "Thornling", "Caravan Guard", "Knave", (7, 7)),
    ("Isaura", "Duskkin", "Runaway Scribe", "Arcanist", (5, 5)),
    ("Tamsin", "Hearthfolk", "Hedge Healer", "Wildcaller", (5, 7)),
)
MONSTERS = (
    ("Mudling Raider", 2, (11, 5)),
    ("Mudling Drummer", 1, (14, 6)),
    ("Bristleback Boar", 1, (12, 8)),
    ("Mudling Runt", 3, (12, 3)),
)
TORCHBEARERS = ("Brannock", "Tamsin")


def _picture(act: Act, name: str, width: int, height: int) -> str:
    picture = Picture(token_hex(16), width, height)
    AddPicture(picture, files(starter).joinpath(f"{name}.webp").read_bytes()).run(act)
    return picture.id


def _portrait(act: Act, name: str) -> str:
    return _picture(act, f"portraits/{slug(name)}", 256, 256)


def _portray_monsters(act: Act) -> None:
    """In the library, so that copies which come later look the same."""
    for name, *_ in MONSTERS:
        set_picture(act, find_entry(act, starter_id(name), "monster"), _portrait(act, name))


def demo(act: Act) -> None:
    scene = CreateScene("The Reed Ford", _picture(act, "reed-ford", 1400, 840)).run(act)["scene"]
    ShowScene(scene).run(act)
    for name, ancestry, background, of_class, at in HEROES:
        hero = Create(name, starter_id(ancestry), starter_id(background), starter_id(of_class)).run(act)
        PlaceTokens((hero["creature"],), scene, at).run(act)
        act.edit(CREATURES, hero["creature"], portrait=_portrait(act, name))
    _portray_monsters(act)
    for name, count, at in MONSTERS:
        Spawn(starter_id(name), count, at=at).run(act)
    _shrine(act)


class _Plan(Struct):
    """As `python -m art.shrine` writes it."""

    size: tuple[int, int]
    cell: int
    walls: list[Wall]
    lights: list[Light]


def _shrine(act: Act) -> None:
    """Where the trail leads: a dark scene with doors, for the GM to show next."""
    plan = msgspec.json.decode(files(starter).joinpath("shrine.json").read_bytes(), type=_Plan)
    add_scene(
        act,
        "The Sunken Shrine",
        picture=_picture(act, "shrine", *plan.size),
        cell=plan.cell,
        grid=False,
        dark=True,
        entrance=(3, 8),
        walls=plan.walls,
        lights=plan.lights,
    )
    for hero in act.all(CREATURES):
        if hero.name in TORCHBEARERS:
            set_senses(act, hero.id, light=6)


def adventure(act: Act) -> None:
    for name, *choices, _ in HEROES:
        ancestry, background, of_class = map(starter_id, choices)
        hero = Create(name, ancestry, background, of_class).run(act)
        act.edit(CREATURES, hero["creature"], portrait=_portrait(act, name))
    _portray_monsters(act)
    begin_shipped(act, files(starter) / "mill")
