"""Ashen Realms: journeys that the server times, on a shared map."""

from tablehost.games.travel import api, editing, files, journeys, story, views
from tablehost.games.travel.characters import CHARACTERS as CHARACTERS
from tablehost.games.travel.characters import keep_characters as keep_characters
from tablehost.games.travel.seed import GUEST, GUEST_TEMPLATE, LANGUAGE, blank, demo
from tablehost.kit import Game, unchanged
from tablehost.kit.common.routes import Routes

GAME = Game(
    name="travel",
    version=2,
    upgrades={1: unchanged},
    title="Ashen Realms",
    blurb="Travel in real time across a shared world map. The server knows when you arrive.",
    language=LANGUAGE,
    modules=(views.MODULE, journeys.MODULE, editing.MODULE, story.MODULE),
    read_file=files.read_file,
    export=files.export,
    templates={"blank": blank, "demo": demo, GUEST_TEMPLATE: demo},
    routes=Routes(
        endpoints=api.ENDPOINTS, page="/world", template=GUEST_TEMPLATE, guest=GUEST, assets="assets"
    ),
)
