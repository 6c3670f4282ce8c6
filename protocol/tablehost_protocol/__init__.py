"""The wire contract, shared by the server and its clients."""

from tablehost_protocol.errors import CloseCode, Rejected
from tablehost_protocol.messages import HOOK_VERSION, PROTOCOL, Json, Role, View, apply_changes

__all__ = ["HOOK_VERSION", "PROTOCOL", "CloseCode", "Json", "Rejected", "Role", "View", "apply_changes"]
