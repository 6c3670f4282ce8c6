"""Shadowdark's house rules."""

from typing import Annotated

from msgspec import Meta

from tablehost.kit import Single
from tablehost.kit.combat.module import TurnSettings


class ShadowdarkSettings(TurnSettings, frozen=True):
    group_initiative: Annotated[
        bool, Meta(title="Monsters share initiative", description="They roll once, with their best DEX.")
    ] = False
    secret_death_timers: Annotated[
        bool, Meta(title="Secret death timers", description="Only the GM sees how long a dying PC has left.")
    ] = False


SETTINGS = Single("settings", ShadowdarkSettings, rewinds=False)
