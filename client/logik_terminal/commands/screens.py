"""Puts a match on the screen: full-screen at a terminal, and otherwise in line mode."""

import codecs
import os
import sys
from collections.abc import Awaitable, Callable, Sequence
from typing import TYPE_CHECKING

from typer import Exit

from logik_client.address import Address
from logik_client.client import Client
from logik_client.match import Match
from logik_console.running import FALSE_MATCH, INTERRUPTED, fail
from logik_protocol.analysis import Analysis
from logik_protocol.messages.state import State
from logik_terminal import seeking
from logik_terminal.commands import servers
from logik_terminal.identity.signin import sign_in
from logik_terminal.line import boards, spectator
from logik_terminal.line.keyboard import Keyboard
from logik_terminal.line.player import LinePlayer, Quit
from logik_terminal.text import advice

if TYPE_CHECKING:
    from logik_terminal.tui.app import Flow


def full_screen(plain: bool) -> bool:
    if plain or not os.isatty(0) or not sys.stdout.isatty() or os.environ.get("TERM") == "dumb":
        return False
    if codecs.lookup(sys.stdout.encoding).name != "utf-8":
        print("The full screen needs a terminal that is set to UTF-8, so this is line mode.", file=sys.stderr)
        return False
    return True


async def play(address: Address, name: str | None, seek: seeking.Seek, plain: bool) -> None:
    if full_screen(plain):
        return await lobby(address, name, seek)
    async with sign_in(address, name, print, servers.patience()) as client:
        try:
            _exit_if_false(await LinePlayer(client, Keyboard(), print).play(seek))
        except Quit as quit:
            if quit.args:
                fail(str(quit))
    return None


async def lobby(address: Address, name: str | None, seek: seeking.Seek | None, notes: Sequence[str] = ()) -> None:
    said = list(notes)
    async with sign_in(address, name, said.append) as client:
        await _run(lambda app: app.play(client, seek, said), client)


async def watch(client: Client, match: Match, plain: bool, rematches: bool) -> None:
    if full_screen(plain):
        await _run(lambda app: app.show_match(client, match), client)
    else:
        await (spectator.follow_series if rematches else spectator.follow)(client, match, print)
        _exit_if_false(match)


async def channel(client: Client, plain: bool) -> None:
    await (
        _run(lambda app: app.show_channel(client)) if full_screen(plain) else spectator.follow_channel(client, print)
    )


async def replay(state: State, analyse: Callable[[], Awaitable[Analysis]], plain: bool) -> None:
    if full_screen(plain):
        from logik_terminal.tui.replay import ReplayStage

        await _run(lambda app: app.present(ReplayStage(state, analyse)))
    else:
        print("\n".join(boards.replay(state)))


async def _run(flow: "Flow", client: Client | None = None) -> None:
    from logik_terminal.tui.app import LogikApp

    app = LogikApp(flow)
    try:
        await app.run_async()
    finally:
        if client and app.match:
            print("\n".join([*advice.farewell(client, app.match, app.failure), *advice.aftermath(client, app.match)]))
    if app.failure:
        raise app.failure
    if app.interrupted or app.return_code:
        raise Exit(INTERRUPTED if app.interrupted else app.return_code or 0)
    if app.match:
        _exit_if_false(app.match)


def _exit_if_false(match: Match) -> None:
    if match.faults:
        raise Exit(FALSE_MATCH)
