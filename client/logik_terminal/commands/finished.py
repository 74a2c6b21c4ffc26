"""Finds a finished match by its link, or in a file."""

import os
import re
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import NamedTuple

from logik_console.running import FALSE_MATCH, fail
from logik_protocol.analysis import Analysis
from logik_protocol.errors import Refusal
from logik_protocol.record import MAX_BYTES, Record, read_record, record_of, state_of, verify
from logik_protocol.text import quoted
from logik_terminal.commands import embedded, servers


class Finished(NamedTuple):
    record: Record
    analyse: Callable[[], Awaitable[Analysis]]


@asynccontextmanager
async def finished(source: str, server: str | None) -> AsyncIterator[Finished]:
    """A record that fails its checks ends the command, since nothing sound can be shown of it."""
    if _is_file(source):
        record = _verified(_read(source))
        yield Finished(record, lambda: embedded.analyse(state_of(record)))
    else:
        async with servers.watched(source, server) as (_, match):
            yield Finished(_verified(record_of(match.state)), match.analyse)


def _is_file(source: str) -> bool:
    named_like_one = re.search(r"^[./~]|\.[a-z]+$", source, re.IGNORECASE) and "://" not in source
    return source == "-" or os.path.exists(source) or bool(named_like_one)


def _read(source: str) -> Record:
    try:
        with sys.stdin.buffer if source == "-" else Path(os.path.expanduser(source)).open("rb") as file:
            return read_record(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise Refusal("bad_record", f"Cannot read {quoted(source, 200)}: {error.strerror}.") from None
    except Refusal as refusal:
        raise Refusal("bad_record", f"Cannot read {quoted(source, 200)}. {refusal}") from None


def _verified(record: Record) -> Record:
    if fault := verify(record):
        fail(f"This record is false. {fault}", FALSE_MATCH)
    return record
