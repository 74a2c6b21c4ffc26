"""`logik analyse`, `replay`, `export` and `verify`, which take a finished match by its link or from a file."""

import os
import re
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Annotated, NamedTuple

from typer import Option

from logik_client.address import Address
from logik_console.causes import cause_of
from logik_console.output import Json, print_lines
from logik_console.running import FALSE_MATCH, fail
from logik_protocol.analysis import Analysis
from logik_protocol.errors import Refusal
from logik_protocol.messages.replies import Exported
from logik_protocol.messages.requests import Export
from logik_protocol.record import MAX_BYTES, Record, read_record, record_of, state_of, write_record
from logik_protocol.record import verify as find_fault
from logik_protocol.text import quoted
from logik_protocol.translation import _, ngettext
from logik_terminal.commands.support import connecting, display, embedded_server, groups, options
from logik_terminal.controllers import finders
from logik_terminal.controllers.mistakes import mistakes
from logik_terminal.identity.importing import holds_a_player
from logik_terminal.identity.sign_in import saved_or_guest, seated_name
from logik_terminal.line.analysis import how_to_retry, report
from logik_terminal.text import results


@groups.logik.add(
    _("Show where a finished match was decided, and whether by skill or luck."),
    "logik analyse local/m/k3v7q2m5x4c6w2zb",
    "logik analyse match.json --table",
)
async def analyse(
    source: options.Source,
    server: options.Server = None,
    table: Annotated[bool, Option("--table", description=_("Add the figures of every guess."))] = False,
    json: Json = False,
) -> None:
    async with _finished_match(source, server) as match:
        analysis = await match.analyse()
        player = None if json else await match.saved_player()
    display.answer(analysis, report(state_of(match.record), analysis, with_table=table), json)
    if player:
        print_lines(how_to_retry(player.address.link(match.record.match), mistakes(analysis, player.seat)))


@groups.logik.add(_("Go through a finished match turn by turn."), "logik replay match.json")
async def replay(source: options.Source, server: options.Server = None, plain: options.Plain = False) -> None:
    async with _finished_match(source, server) as match:
        player = await match.saved_player()
        place = await display.replay(state_of(match.record), match.analyse, plain, player.seat if player else None)
        if player and place:
            finder = partial(finders.retry, id=match.record.match, place=place)
            await display.play(player.address, player.name, finder, plain)


@groups.logik.add(_("Write a finished match to standard output as JSON."), "logik export k3v7q2m5x4c6w2zb > match.json")
async def export(link: options.Link, server: options.Server = None) -> None:
    async with connecting.match_as_guest(link, server) as (client, match):
        print(write_record((await client.request(Export(match.id), Exported)).record))


@groups.logik.add(_("Check a finished match's commitments, hints and result."), "logik verify match.json")
async def verify(source: options.Source, server: options.Server = None) -> None:
    async with _finished_match(source, server) as match:
        record = match.record
        rows = sum(len(board.rows) for board in record.boards)
        commitments = ngettext("{count} commitment", "{count} commitments", len(record.boards))
        hints = ngettext("{count} hint", "{count} hints", rows)
        print(_("Verified: {commitments}, {hints} and the result.", commitments=commitments, hints=hints))
        print(results.ending(state_of(record)))


class _SavedPlayer(NamedTuple):
    address: Address
    name: str
    seat: int


class _FinishedMatch(NamedTuple):
    """One from a file has no `address`."""

    record: Record
    analyse: Callable[[], Awaitable[Analysis]]
    address: Address | None = None

    async def saved_player(self) -> _SavedPlayer | None:
        """The one on this device who played it, and so can try a row again."""
        with suppress(Refusal):
            if self.address and (name := await seated_name(self.address, self.record.match, None, even_if_busy=True)):
                async with saved_or_guest(self.address, name, connecting.patience()) as client:
                    ids = [each and each.id for each in state_of(self.record).players]
                    if client.player and client.player.id in ids:
                        return _SavedPlayer(self.address, name, ids.index(client.player.id))
        return None


@asynccontextmanager
async def _finished_match(source: str, server: str | None) -> AsyncIterator[_FinishedMatch]:
    """A record that fails its checks ends the command, since nothing sound can be shown of it."""
    if _is_file(source):
        record = _verified(_read(source))
        yield _FinishedMatch(record, lambda: embedded_server.analyse(state_of(record)))
    else:
        async with connecting.match_as_guest(source, server) as (client, match):
            yield _FinishedMatch(_verified(record_of(match.state)), match.analyse, client.address)


def _is_file(source: str) -> bool:
    if holds_a_player(source):
        return False
    named_like_one = re.search(r"^[./~]|\.[a-z]+$", source, re.IGNORECASE) and "://" not in source
    return source == "-" or os.path.exists(source) or bool(named_like_one)


def _read(source: str) -> Record:
    try:
        with sys.stdin.buffer if source == "-" else Path(os.path.expanduser(source)).open("rb") as file:
            return read_record(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise Refusal(
            "bad_record", _("Cannot read {file}: {cause}.", file=quoted(source, 200), cause=cause_of(error))
        ) from None
    except Refusal as refusal:
        complaint = _("Cannot read {file}.", file=quoted(source, 200))
        raise Refusal("bad_record", f"{complaint} {refusal}") from None


def _verified(record: Record) -> Record:
    if fault := find_fault(record):
        complaint = _("This record is false.")
        fail(f"{complaint} {fault}", FALSE_MATCH)
    return record
