"""The released URLs of browser files that have moved since."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

# Below /static: a released file, and the files that now hold what it held.
MOVED: dict[str, tuple[str, ...]] = {
    "components/avatar.js": ("ui/avatar.js",),
    "components/cards.js": ("table/cards.js",),
    "components/controls.js": ("ui/controls.js",),
    "components/dice.js": ("ui/dice.js",),
    "components/encounter/conditions.js": ("table/creatures/conditions.js",),
    "components/encounter/creature-list.js": ("table/creatures/creature-list.js",),
    "components/encounter/creature.js": ("table/creatures/creature-parts.js",),
    "components/encounter/effect-card.js": ("table/creatures/effect-card.js",),
    "components/encounter/focus.js": ("table/creatures/selection.js",),
    "components/encounter/panes.js": ("map/map-pane.js", "table/cards-pane.js"),
    "components/encounter/sheet.js": ("table/creatures/sheet-parts.js",),
    "components/encounter/spawning.js": ("table/creatures/spawning.js",),
    "components/encounter/tracker.js": ("table/creatures/turn-tracker.js",),
    "components/feed.js": ("table/feed.js",),
    "components/fields.js": ("ui/fields.js",),
    "components/floating.js": ("ui/floating-window.js",),
    "components/form-lists.js": ("ui/form-lists.js",),
    "components/history.js": ("table/history.js",),
    "components/icons.js": ("ui/icons.js",),
    "components/importer.js": ("table/importer.js",),
    "components/invites.js": ("table/invites.js",),
    "components/layers.js": ("ui/dialogs.js",),
    "components/library.js": ("table/library.js",),
    "components/map/battle-map.js": ("map/battle-map.js",),
    "components/map/camera.js": ("map/camera.js",),
    "components/map/drawing.js": ("map/drawing.js",),
    "components/map/gestures.js": ("map/gestures.js",),
    "components/map/scenes.js": ("map/scenes.js",),
    "components/map/signals.js": ("map/signals.js",),
    "components/map/toolbar.js": ("map/toolbar.js",),
    "components/members.js": ("table/members.js",),
    "components/notes.js": ("campaign/notes.js",),
    "components/pictures.js": ("table/pictures.js",),
    "components/recap.js": ("table/recap.js",),
    "components/replay.js": ("table/replay.js",),
    "components/rich-text.js": ("table/rich-text.js",),
    "components/settings.js": ("table/settings.js",),
    "components/token-maker.js": ("table/creatures/token-maker.js",),
    "components/top-bar.js": ("pages/top-bar.js",),
    "components/workspace.js": ("ui/workspace.js",),
    "games/heroquest/parts.js": ("games/heroquest/pane-parts.js",),
    "games/nimble/compendium.js": (
        "games/nimble/compendium-pane.js",
        "games/nimble/compendium-entry.js",
        "games/nimble/compendium-picker.js",
    ),
    "games/nimble/helper.js": ("games/nimble/gm-helper.js",),
    "games/travel/screen.js": ("games/travel/selection.js",),
    "pages/door.js": ("pages/join.js",),
    "styles/cards.css": ("table/cards.css",),
    "styles/controls.css": ("ui/controls.css",),
    "styles/creatures.css": ("table/creatures/creatures.css",),
    "styles/layers.css": ("ui/dialogs.css",),
    "styles/map.css": ("map/map.css",),
    "styles/pages.css": ("pages/pages.css",),
    "styles/sheets.css": ("table/creatures/sheets.css",),
    "styles/table.css": ("pages/table.css",),
    "styles/theme.css": ("ui/theme.css",),
}

# Released functions that take other arguments now.
ADAPTED = {
    "components/map/drawing.js": """
import { ground as groundAt } from "/static/map/ground.js";
const noWalls = { you: {}, view: { table: { stage: {} } } };
export const ground = (scene) =>
  groundAt(noWalls, { ...scene, picture: scene.picture && { ...scene.picture, tiles: null } });
""",
}


def urls() -> list[str]:
    return [f"/static/{released}" for released in MOVED]


def routes() -> list[BaseRoute]:
    return [_forward(released, homes) for released, homes in MOVED.items()]


def _forward(released: str, homes: tuple[str, ...]) -> Route:
    """Not a redirect: a browser runs a module once per URL asked for, so its state would exist twice."""
    is_style = released.endswith(".css")
    statement = "@import" if is_style else "export * from"
    source = "".join(f'{statement} "/static/{home}";\n' for home in homes) + ADAPTED.get(released, "")

    async def forwarder(request: Request) -> Response:
        return Response(source, media_type="text/css" if is_style else "text/javascript")

    return Route(f"/static/{released}", forwarder)
