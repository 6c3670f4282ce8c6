"""The limits that rules enforce. A host changes one with `TABLEHOST_<NAME>`."""

from msgspec import Struct

from tablehost_protocol import Message, Rejected, Words, msg
from tablehost_protocol.words import as_message

MIB = 1024 * 1024


class Limits(Struct, frozen=True, kw_only=True):
    max_frame_bytes: int = 256 * 1024
    max_nesting: int = 32
    max_chat_chars: int = 4000
    max_name_chars: int = 100
    max_dice: int = 200
    max_sides: int = 1000
    max_image_bytes: int = 20 * MIB
    max_image_pixels: int = 128_000_000
    max_import_bytes: int = 64 * MIB
    max_unpacked_bytes: int = 256 * MIB
    max_import_files: int = 10_000
    max_work_seconds: float = 120
    max_work_bytes: int = 2048 * MIB
    max_rehearsal_runs: int = 2000
    max_rehearsal_seconds: float = 60
    max_creatures: int = 500
    max_player_creatures: int = 50
    max_scenes: int = 500
    max_pictures: int = 5000
    max_wall_pieces: int = 50_000
    max_pieces_a_wall: int = 10_000
    max_lights: int = 500
    max_drawings: int = 2000
    max_members: int = 2000
    reserved_members: int = 50
    max_notes: int = 5000
    max_player_notes: int = 200
    max_member_sockets: int = 50
    max_knocks: int = 20
    max_table_things: int = 250_000
    max_table_bytes: int = 2048 * MIB

    def enforce(self, setting: str, amount: int, what: Words) -> None:
        """Refuse `amount` if it is over the limit called `setting`."""
        limit: int = getattr(self, setting)
        if amount > limit:
            code = "too_large" if setting.endswith("_bytes") else "limit"
            words = msg("Too many {what}: the limit is {limit:,}.", what=as_message(what), limit=limit)
            raise over_limit(code, words, setting)

    def require_room_for(self, things: int) -> None:
        """Python grows a dict in one call, which past this many entities holds up every other table."""
        if things > self.max_table_things:
            words = msg(
                "There is no room for this. Delete scenes that you are done with, or add less at once. "
                "The table would hold at least {count:,} walls, tokens and other things, "
                "and the limit is {limit:,}.",
                count=things,
                limit=self.max_table_things,
            )
            raise over_limit("limit", words, "max_table_things")


def over_limit(code: str, words: Message, setting: str) -> Rejected:
    """A program or the host's terminal is told which setting it is. A page shows the words alone."""
    refusal = Rejected(code, words, setting=setting)
    refusal.message = f"{str(words).removesuffix('.')} (TABLEHOST_{setting.upper()})."
    return refusal


DEFAULT_LIMITS = Limits()
