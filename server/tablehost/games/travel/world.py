"""Places, and the one-way roads between them."""

import re
from typing import Annotated
from uuid import UUID

from msgspec import Meta

from tablehost.kit import (
    Act,
    Collection,
    Entity,
    Index,
    Json,
    Rejected,
    Single,
    State,
    Value,
)
from tablehost.kit.content.pictures import picture_url

MAX_PLACES = 200
SCENERY = ("/assets/locations/south-gate.webp", "/assets/locations/burned-road.webp")

Percent = Annotated[float, Meta(ge=0, le=100)]
Level = Annotated[int, Meta(ge=1, le=1000)]
Seconds = Annotated[int, Meta(ge=1, le=30 * 24 * 3600)]
Chance = Annotated[float, Meta(ge=0, le=1)]
Description = Annotated[str, Meta(max_length=4000)]


class Place(Entity, frozen=True):
    key: str
    name: str
    at: tuple[Percent, Percent]
    description: Description = ""
    levels: tuple[Level, Level] = (1, 1)
    safe: bool = False
    hunting: bool = False
    scenery: str = SCENERY[1]
    picture: str | None = None
    """Uploaded art, in place of the scenery."""

    @property
    def artwork(self) -> str:
        return picture_url(self.picture) or self.scenery

    @property
    def summary(self) -> Json:
        return {"id": self.id, "key": self.key, "name": self.name}

    @property
    def in_full(self) -> Json:
        """As the routes and the world's file spell it."""
        return self.summary | {
            "description": self.description,
            "minRecommendedLevel": self.levels[0],
            "maxRecommendedLevel": self.levels[1],
            "isSafe": self.safe,
            "huntingEnabled": self.hunting,
            "artworkPath": self.artwork,
        }


class Road(Entity, frozen=True):
    origin: str
    target: str
    seconds: Seconds
    ambush_chance: Chance = 0
    """Stored, and never rolled. Players get only `danger`."""
    enabled: bool = True

    @property
    def danger(self) -> str:
        return "LOW" if self.ambush_chance <= 0.1 else "MEDIUM" if self.ambush_chance <= 0.3 else "HIGH"


class World(Value, frozen=True):
    start: str = ""
    """Where new characters begin."""


PLACES = Collection("places", Place)
ROADS = Collection("roads", Road)
ROADS_FROM = Index(ROADS, "origin")
ROADS_TO = Index(ROADS, "target")
WORLD = Single("world", World)


def road_id(origin: str, target: str) -> str:
    return f"{origin}>{target}"


def is_uuid(text: str) -> bool:
    return re.fullmatch(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", text.lower()) is not None


def new_uuid(act: Act) -> str:
    return str(UUID("".join(act.new_id("") for _ in range(3))[:32], version=4))


def find_place(state: State, id: str) -> Place:
    if not is_uuid(id):
        raise Rejected("bad_request", "The place's id is not a UUID.")
    place = state.get(PLACES, id.lower())
    if place is None:
        raise Rejected("not_found", "This world has no such place.")
    return place
