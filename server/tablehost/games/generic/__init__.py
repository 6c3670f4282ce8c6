"""Any game: the kit's tabletop, with roll buttons and counters in place of rules."""

from importlib.resources import files
from secrets import token_hex

import msgspec

from tablehost.games.generic.figure import FIGURES, show_figure
from tablehost.games.generic.making import Create, Edit, ReadMonster, SaveMonster, Spawn
from tablehost.games.generic.playing import AdjustCounter, Initiative, RollCard, Use
from tablehost.kit import Act, Game, Module
from tablehost.kit.content.pictures import AddPicture, Picture
from tablehost.kit.map.scenes import CreateScene, ShowScene
from tablehost.kit.modules import TABLETOP


def demo(act: Act) -> None:
    picture = Picture(token_hex(16), 1260, 840)
    AddPicture(picture, files(__name__).joinpath("derelict.webp").read_bytes()).run(act)
    ShowScene(CreateScene("The Derelict", picture.id).run(act)["scene"]).run(act)
    for create in msgspec.json.decode(files(__name__).joinpath("demo.json").read_bytes(), type=list[Create]):
        creature = create.run(act)["creature"]
        if create.kind != "hero":
            SaveMonster(creature).run(act)


SHEETS = Module(
    "generic",
    collections=(FIGURES.shown_by(show_figure),),
    commands=(Create, Edit, SaveMonster, Spawn, Use, AdjustCounter, Initiative),
    queries=(ReadMonster,),
    cards=(RollCard,),
    replaces=(FIGURES, Edit),
)
GAME = Game(
    name="generic",
    title="Any game",
    blurb="Bring your own rules: a map, turns, hit points, counters and roll buttons that you name.",
    modules=(TABLETOP, SHEETS),
    templates={"demo": demo},
)
