"""Ashen Realms' own routes, in their own spelling."""

from tablehost.games.travel.characters import character_of
from tablehost.games.travel.journeys import Report, Start, status_of
from tablehost.games.travel.world import ROADS_FROM, find_place
from tablehost.kit import Act, Command, Json, Rejected, msg
from tablehost.kit.common.routes import Endpoint


def me(act: Act, body: Json) -> Json:
    character = character_of(act, act.who)
    return {
        **{field: getattr(character, field) for field in ("id", "name", "level", "experience", "attack")},
        "currentHp": character.hp,
        "maxHp": character.max_hp,
        "currentLocation": find_place(act, character.location).summary,
    }


def current_location(act: Act, body: Json) -> Json:
    here = find_place(act, character_of(act, act.who).location)
    roads = sorted((r for r in act.find(ROADS_FROM, here.id) if r.enabled), key=lambda r: (r.seconds, r.id))
    return {
        **here.in_full,
        "connections": [
            {
                "targetLocation": find_place(act, road.target).summary,
                "travelDurationSeconds": road.seconds,
                "danger": road.danger,
            }
            for road in roads
        ],
    }


def start(act: Act, body: Json) -> Command:
    if others := sorted(body.keys() - {"targetLocationId"}):
        raise Rejected(
            "bad_request",
            msg(
                "Only targetLocationId is allowed, not {field}. The server decides the rest.",
                field=others[0][:60],
            ),
        )
    if not isinstance(target := body.get("targetLocationId"), str):
        raise Rejected("bad_request", "targetLocationId must be the UUID of a place.")
    return Start(target)


def current(act: Act, body: Json) -> Json | Command:
    character = character_of(act, act.who)
    return Report() if character.unreported else status_of(act, character)


ENDPOINTS = (
    Endpoint("GET", "/api/characters/me", me),
    Endpoint("GET", "/api/world/current-location", current_location),
    Endpoint("POST", "/api/travel", start, 201),
    Endpoint("GET", "/api/travel/current", current),
)
