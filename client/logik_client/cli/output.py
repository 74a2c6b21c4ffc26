"""Prints a command's answer for a person, or as JSON for a program."""

import json
from collections.abc import Iterable

import msgspec

from logik_protocol.messages.replies import Ok


def show(data: object | None, lines: Iterable[str]) -> None:
    """Prints `data` unless it is `None`. JSON is pure ASCII, so no name in it can drive a terminal."""
    fields = msgspec.to_builtins(data)
    if isinstance(data, Ok):
        del fields["type"], fields["id"]
    print("\n".join(lines) if data is None else json.dumps(fields, indent=2))
