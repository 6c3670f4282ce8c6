"""The wire contract, shared by the server and its clients."""

from tablehost_protocol.errors import CloseCode, Rejected
from tablehost_protocol.messages import HOOK_VERSION, PROTOCOL, Json, Role, View, apply_changes
from tablehost_protocol.words import Message, Words, joined, msg, plural

__all__ = [
    "HOOK_VERSION", "PROTOCOL", "CloseCode", "Json", "Message", "Rejected", "Role", "View", "Words",
    "apply_changes", "joined", "msg", "plural",
]  # fmt: skip
