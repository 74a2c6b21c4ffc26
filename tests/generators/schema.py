"""Writes docs/protocol.schema.json from the message types: `python -m tests.generators.schema`."""

import json
from pathlib import Path
from typing import get_type_hints

import msgspec

from logik_protocol.messages import events, notices, replies, requests
from logik_protocol.messages.state import State
from logik_server.features.feature import Feature

PATH = Path(__file__).parents[2] / "docs" / "protocol.schema.json"
HANDLERS = {
    method.handling.request: method
    for feature in Feature.__subclasses__()
    for method in vars(feature).values()
    if hasattr(method, "handling")
}
REPLIES = {
    request: replies.Ok if (reply := get_type_hints(HANDLERS[request])["return"]) is type(None) else reply
    for request in requests.REQUESTS
}
PUSHES = State, *events.EVENTS, *notices.NOTICES


def tag(kind):
    return kind.__struct_config__.tag


def schema():
    kinds = list(dict.fromkeys([*REPLIES, *REPLIES.values(), replies.Error, *PUSHES]))
    references, definitions = msgspec.json.schema_components(kinds)
    of = dict(zip(kinds, references, strict=True))
    groups = {
        "request": {"oneOf": [of[kind] for kind in REPLIES]},
        "push": {"oneOf": [of[kind] for kind in PUSHES]},
        **{f"reply_to_{tag(kind)}": {"oneOf": [of[reply], of[replies.Error]]} for kind, reply in REPLIES.items()},
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Logik protocol 1",
        "anyOf": [{"$ref": f"#/$defs/{name}"} for name in groups],
        "$defs": groups | definitions,
    }


if __name__ == "__main__":
    PATH.write_text(json.dumps(schema(), indent=1) + "\n")
