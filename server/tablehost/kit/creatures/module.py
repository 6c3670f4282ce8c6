"""Creatures on a map, as a module."""

from tablehost.kit.creatures import aim, commands, effects, tokens
from tablehost.kit.creatures.model import CREATURES, TOKENS
from tablehost.kit.creatures.show import show_creature
from tablehost.kit.engine.module import Module
from tablehost.kit.map import scenes

MODULE = Module(
    "creatures",
    needs=(scenes.MODULE,),
    collections=(
        CREATURES.shown_by(show_creature),
        TOKENS.shown_by(tokens.show_token),
        aim.AIMS.shown_by(aim.show_aim),
    ),
    commands=(
        *(commands.Claim, commands.Edit, commands.Remove, commands.AddCondition, commands.RemoveCondition),
        *(effects.Apply, effects.Undo, effects.ChangeTargets, effects.Adjust),
        *(tokens.MoveTokens, tokens.PlaceTokens, aim.SetAim),
    ),
    queries=(commands.ListConditions,),
    cards=(effects.EffectCard,),
    signals=tokens.allows_signal,
    listeners=(
        scenes.SCENE_SHOWN.calls(tokens.bring_party),
        scenes.SCENE_RESIZED.calls(tokens.keep_inside),
        scenes.SCENE_DELETED.calls(tokens.clear_scene),
    ),
)
