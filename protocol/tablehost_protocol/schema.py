"""The protocol as JSON Schema."""

import msgspec

from tablehost_protocol.messages import PROTOCOL, ClientFrame, Json, ServerFrame


def frame_schema() -> Json:
    """Schemas for what a client may send and what the server may send."""
    (client, server), definitions = msgspec.json.schema_components((ClientFrame, ServerFrame))
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Tablehost protocol {PROTOCOL}",
        "$defs": {**definitions, "ClientFrame": client, "ServerFrame": server},
    }
