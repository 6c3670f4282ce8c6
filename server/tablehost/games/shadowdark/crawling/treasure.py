"""Treasure, and the XP that it is worth."""

from typing import Annotated, Literal

from msgspec import Meta

from tablehost.kit import Act, Command, Json
from tablehost.kit.campaign import loot_text
from tablehost.kit.campaign.loot import hand_out
from tablehost.kit.campaign.loot_text import Find
from tablehost.kit.campaign.mentions import Names

XP = {"poor": 0, "normal": 1, "fabulous": 3, "legendary": 10}


class FindTreasure(Command, frozen=True):
    """Every living PC gets all of its XP. `text` is loot, as `loot.give` takes it."""

    command = "treasure.find"
    gm_only = True
    quality: Literal["poor", "normal", "fabulous", "legendary"] = "normal"
    text: Annotated[str, Meta(max_length=2000)] = ""

    def run(self, act: Act) -> Json:
        return hand_out(act, [*loot_text.in_list(self.text, Names(act)), Find(str(XP[self.quality]), "xp")])
