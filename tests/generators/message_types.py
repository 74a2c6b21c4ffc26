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
_ABOUT_SHAPES = """\
/**
 * Each field's type, with its default if it may be missing. `T?` may be null, `T[]` is a list, `T{}` is a map, and
 * `a|b` is one of those words.
 * @type {Record<string, Record<string, string | [string, unknown]>>}
 */"""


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
    push_kinds = {kinds[name]["type"]["enum"][0]: name for name in pushes}
    events = [name for name in pushes if name != "State" and "seq" in kinds[name]]
    notices = [name for name in pushes if "seq" not in kinds[name]]

    lines = [
        _OPENING,
        *(_typedef(_object_type({f: _type(s) for f, s in fields.items()}), name) for name, fields in kinds.items()),
        _typedef(" | ".join(events), "MatchEvent"),
        _typedef(" | ".join(notices), "Notice"),
        _typedef(_object_type(replies), "Replies"),
        " */\n",
        _ABOUT_SHAPES,
        _table("SHAPES", {_public(name): _shapes(fields) for name, fields in kinds.items()}),
        "/** By `type`. @type {Record<string, string>} */",
        _table("PUSH_KINDS", push_kinds),
        "/** By the `type` of the request. @type {Record<string, string>} */",
        _table("REPLY_KINDS", replies),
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


def _shape(schema):
    """In the notation that `_ABOUT_SHAPES` explains."""
    match schema:
        case {"$ref": _}:
            return _public(_name(schema))
        case {"enum": words}:
            return "|".join(words)
        case {"anyOf": [inner, {"type": "null"}]}:
            return f"{_shape(inner)}?"
        case {"anyOf": [{"type": "string"}, {"type": "integer"}, {"type": "number"}]}:
            return "scalar"
        case {"items": items}:
            return f"{_shape(items)}[]"
        case {"additionalProperties": values}:
            return f"{_shape(values)}{{}}"
    return schema["type"]


def _shapes(fields):
    return {
        field: [_shape(schema), schema["default"]] if "default" in schema else _shape(schema)
        for field, schema in fields.items()
    }


def _object_type(fields):
    return "{" + ", ".join(f"{field}:\xa0{kind}" for field, kind in fields.items()) + "}"


def _typedef(definition, name):
    text = f"@typedef {{{definition}}}\xa0{_public(name)}"
    return textwrap.fill(text, 120, initial_indent=" * ", subsequent_indent=" *   ").replace("\xa0", " ")


def _table(name, entries):
    lines = (f"  {key}: {json.dumps(value)}," for key, value in entries.items())
    return "\n".join([f"export const {name} = {{", *lines, "};\n"])


if __name__ == "__main__":
    PATH.write_text(source())
