"""Characters, as a module."""

from tablehost.games.shadowdark.actions import KeepFocus
from tablehost.games.shadowdark.characters import creation, levels, playing
from tablehost.games.shadowdark.formats.foundry_packs import read_packs
from tablehost.kit import Module

MODULE = Module(
    "shadowdark character building",
    collections=(creation.ROLLED.shown_by(creation.show_rolled),),
    commands=(
        *(
            creation.RollScores,
            creation.Create,
            levels.AwardXp,
            levels.LevelUp,
            levels.LevelDown,
            levels.Choose,
        ),
        *(playing.Convert, playing.Wear, playing.UseTalent, playing.DoPenance, playing.Study, KeepFocus),
    ),
    queries=(creation.Catalogue, creation.EntryText, levels.Options),
    gatherers=(read_packs,),
    after=(playing.keep_sheets,),
)
