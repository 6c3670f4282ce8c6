"""Telling the kinds of map file apart. Their readers load numpy and shapely, so each is imported on need."""

from tablehost.kit.campaign import rooms
from tablehost.kit.content.files import File
from tablehost.kit.content.importing import Reading, for_gms_only
from tablehost.kit.engine.limits import Limits
from tablehost.kit.engine.module import Module
from tablehost.kit.sight import module as sight

_UVTT_ENDINGS = (".dd2vtt", ".uvtt", ".df2vtt")


def read_map(file: File, options: dict[str, str], limits: Limits) -> Reading | None:
    def has(*keys: str) -> bool:
        mentioned = any(file.mentions(f'"{key}"') for key in keys)
        return mentioned and file.looks_like_json and any(file.json[key].value is not None for key in keys)

    if file.name.lower().endswith(_UVTT_ENDINGS) or has("resolution", "line_of_sight"):
        for_gms_only(options)
        from tablehost.kit.campaign.maps.universal_vtt import read

        return read(file, limits)
    if has("rects"):
        for_gms_only(options)
        from tablehost.kit.campaign.maps.one_page_dungeon import read

        return read(file, limits)
    return None


MODULE = Module("map files", needs=(sight.MODULE, rooms.MODULE), formats=(read_map,))
