"""Writes the browser's game/messages.js from the protocol's schema: `python -m tests.generators.message_types`."""

import json
import textwrap
from pathlib import Path

ROOT = Path(__file__).parents[2]
PATH = ROOT / "client" / "logik_web" / "static" / "game" / "messages.js"
SCHEMA = ROOT / "docs" / "protocol.schema.json"

_OPENING = """\
/**
 * What a server sends. Generated from docs/protocol.schema.json by `python -m tests.generators.message_types`.
 * The types are those of a message that validation.js has read, in which no field is missing.
 *
 * @typedef {number | null} Peg"""


def source():
    definitions = json.loads(SCHEMA.read_text())["$defs"]
    pushes = [_name(choice) for choice in definitions["push"]["oneOf"]]
    replies = {
        name.removeprefix("reply_to_"): _name(definition["oneOf"][0])
        for name, definition in sorted(definitions.items())
        if name.startswith("reply_to_")
    }
    kinds = {}
    for name in "Error", *pushes, *replies.values():
        _collect(name, definitions, kinds)
    events = [name for name in pushes if name != "State" and "seq" in kinds[name]]
    notices = [name for name in pushes if "seq" not in kinds[name]]

    lines = [
        _OPENING,
        *(_typedef(_object_type({f: _type(s) for f, s in fields.items()}), name) for name, fields in kinds.items()),
        _typedef(" | ".join(events), "MatchEvent"),
        _typedef(" | ".join(notices), "Notice"),
        _typedef(_object_type(replies), "Replies"),
        " */\n",
        "/** By the `type` of the request, for all but a plain `Ok`. @type {Record<string, string>} */",
        "export const REPLY_KINDS = {",
        *(f'  {request}: "{kind}",' for request, kind in replies.items() if kind != "Ok"),
        "};\n",
    ]
    return "\n".join(lines)


def _name(reference):
    return reference["$ref"].rpartition("/")[2]


def _public(name):
    """JavaScript has an `Error` of its own, and TypeScript a `Record`."""
    return {"Error": "ErrorReply", "Record": "MatchRecord"}.get(name, name)


def _collect(name, definitions, kinds):
    """Add this kind and all that it holds."""
    if name not in kinds:
        kinds[name] = definitions[name]["properties"]
        for schema in kinds[name].values():
            for inner in _references(schema):
                _collect(inner, definitions, kinds)


def _references(schema):
    if "$ref" in schema:
        yield _name(schema)
    for inner in *schema.get("anyOf", ()), schema.get("items"):
        if inner:
            yield from _references(inner)


def _type(schema):
    """In TypeScript's notation."""
    match schema:
        case {"$ref": _}:
            return _public(_name(schema))
        case {"enum": words}:
            return " | ".join(map(json.dumps, words))
        case {"anyOf": choices}:
            return " | ".join(dict.fromkeys(map(_type, choices)))
        case {"items": items}:
            return f"({_type(items)})[]" if "anyOf" in items else f"{_type(items)}[]"
        case {"additionalProperties": values}:
            return f"Record<string, {_type(values)}>"
    return "number" if schema["type"] == "integer" else schema["type"]


def _object_type(fields):
    return "{" + ", ".join(f"{field}:\xa0{kind}" for field, kind in fields.items()) + "}"


def _typedef(definition, name):
    text = f"@typedef {{{definition}}}\xa0{_public(name)}"
    return textwrap.fill(text, 120, initial_indent=" * ", subsequent_indent=" *   ").replace("\xa0", " ")


if __name__ == "__main__":
    PATH.write_text(source())
