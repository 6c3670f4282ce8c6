"""Everything for a game of creatures who fight in turns on a map, ready to list in its `Game`."""

from typing import Annotated, Literal

from msgspec import Meta

from tablehost.kit.combat import commands as combat
from tablehost.kit.creatures import commands as creatures
from tablehost.kit.creatures import effects
from tablehost.kit.creatures.sight import SIGHTS, keep_sights
from tablehost.kit.map import aim, scenes, tokens
from tablehost.kit.map.model import SCENES, STAGE, TOKENS
from tablehost.kit.settings import Settings


class EncounterSettings(Settings, frozen=True):
    tracker_position: Annotated[
        Literal["top", "bottom", "left", "right"],
        Meta(title="Turn tracker", description="Which edge of the map the turn order sits on."),
    ] = "top"


COLLECTIONS = (
    SIGHTS.unshown(),
    SCENES.shown_by(scenes.show_scene),
    STAGE.shown_by(scenes.show_stage),
    TOKENS.shown_by(tokens.show_token),
    aim.AIMS.shown_by(aim.show_aim),
    *combat.COLLECTIONS,
)
"""The game adds its own `creatures` collection, shown by `show_creature`."""

COMMANDS = (
    *(creatures.Claim, creatures.Edit, creatures.Remove, creatures.AddCondition, creatures.RemoveCondition),
    *(effects.Apply, effects.Undo, effects.ChangeTargets, effects.Adjust),
    *(scenes.CreateScene, scenes.EditScene, scenes.DeleteScene, scenes.ShowScene, scenes.PaintFog),
    *(tokens.MoveTokens, tokens.PlaceTokens, aim.SetAim),
    *combat.COMMANDS,
)
QUERIES = (creatures.ListConditions,)
CARDS = (effects.EffectCard,)
AFTER = (keep_sights,)
