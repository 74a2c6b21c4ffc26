"""Turns frames into typed messages and back. A binary frame is MessagePack, a text frame JSON."""

from collections.abc import Iterable
from typing import Any, TypeVar

import msgpack
import msgspec
from msgspec import Struct

from logik_protocol.errors import Refusal
from logik_protocol.messages import PROTOCOL
from logik_protocol.messages.events import EVENTS, Event
from logik_protocol.messages.notices import NOTICES, Notice
from logik_protocol.messages.requests import REQUESTS, Hello, Request
from logik_protocol.messages.state import State
from logik_protocol.text import printable, quoted
from logik_protocol.translation import _

Message = TypeVar("Message", bound=Struct)
Fields = dict[str, Any]
Push = State | Event | Notice

_IDS = range(-(2**63), 2**64)  # what both encodings can send back
_CONTAINERS = dict, list
_to_json = msgspec.json.Encoder().encode
_to_msgpack = msgspec.msgpack.Encoder().encode


def _by_tag(kinds: Iterable[type[Message]]) -> dict[object, type[Message]]:
    return {kind.__struct_config__.tag: kind for kind in kinds}


_REQUESTS: dict[object, type[Request]] = _by_tag(REQUESTS)
_PUSHES: dict[object, type[Push]] = {**_by_tag([State]), **_by_tag(EVENTS), **_by_tag(NOTICES)}


def encode(message: Struct, *, text: bool = False) -> bytes:
    """msgspec writes the same MessagePack that `msgpack` reads, straight from a struct."""
    return _to_json(message) if text else _to_msgpack(message)


def decode(frame: bytes | str, *, text: bool = False) -> Fields:
    """Read a frame as far as its fields, or refuse with `bad_message`."""
    try:
        fields = msgspec.json.decode(frame) if text or isinstance(frame, str) else msgpack.unpackb(frame)
    except (ValueError, RecursionError):
        raise _bad(_("That frame is not valid {encoding}.", encoding="JSON" if text else "MessagePack")) from None
    if not isinstance(fields, dict):
        raise _bad(_("A message must be a map."))
    return fields


def check_depth(fields: Fields, most: int) -> None:
    level: list[Any] = [fields]
    for _depth in range(most):
        inner = [each.values() if isinstance(each, dict) else each for each in level]
        level = [value for values in inner for value in values if isinstance(value, _CONTAINERS)]
        if not level:
            return
    raise _bad(_("That frame is nested more than {most} deep.", most=most))


def request_id(fields: Fields) -> int | None:
    """Read the id on its own, so that even a faulty request is answered under it."""
    found = fields.get("id")
    if found is None or (type(found) is int and found in _IDS):
        return found
    raise _bad(_("A request's id must be an integer of at most 64 bits."))


def read_request(fields: Fields) -> Request:
    tag = _tag(fields)
    kind = _REQUESTS.get(tag)
    if kind is None:
        raise _bad(_("There is no request {name}.", name=quoted(tag)))
    if kind is Hello and type(fields.get("protocol")) is int and fields["protocol"] != PROTOCOL:
        raise Refusal("unsupported_protocol", _("This server speaks protocol {version}.", version=PROTOCOL))
    return read_as(kind, fields)


def read_push(fields: Fields) -> Push | None:
    """Read what a server sent unasked. An unknown event is a bare `Event`; anything else unknown is `None`."""
    kind = _PUSHES.get(_tag(fields)) or (Event if "match" in fields and "seq" in fields else None)
    return None if kind is None else read_as(kind, fields)


def read_as(kind: type[Message], fields: Fields) -> Message:
    try:
        return msgspec.convert(fields, kind)
    except msgspec.ValidationError as error:
        raise _bad(_("That message is malformed: {detail}.", detail=printable(str(error)[:200]))) from None


def _tag(fields: Fields) -> str:
    tag = fields.get("type")
    if not isinstance(tag, str):
        raise _bad(_("A message needs a string `type`."))
    return tag


def _bad(message: str) -> Refusal:
    return Refusal("bad_message", message)
