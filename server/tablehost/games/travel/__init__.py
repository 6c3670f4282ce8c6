"""Ashen Realms: journeys that the server times, on a shared map. Its text is German."""

from tablehost.games.travel import api, editing, files, journeys, views, world
from tablehost.games.travel.characters import CHARACTERS, keep_characters
from tablehost.games.travel.seed import GUEST, GUEST_TEMPLATE, blank, demo
from tablehost.kit import Game
from tablehost.kit.common.routes import Routes

GAME = Game(
    name="travel",
    title="Ashen Realms",
    blurb="Reisen in Echtzeit über eine gemeinsame Weltkarte. Wann du ankommst, weiß der Server.",
    language="de",
    collections=(
        world.PLACES.shown_by(views.show_place),
        world.ROADS.shown_by(views.show_road),
        world.WORLD.shown_by(views.show_world),
        CHARACTERS.shown_by(views.show_character),
    ),
    commands=(*journeys.COMMANDS, *editing.COMMANDS),
    after=(keep_characters,),
    read_file=files.read_file,
    export=files.export,
    templates={"blank": blank, "demo": demo, GUEST_TEMPLATE: demo},
    routes=Routes(
        endpoints=api.ENDPOINTS, page="/world", template=GUEST_TEMPLATE, guest=GUEST, assets="assets"
    ),
)
