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
from logik_protocol.translation import _
from logik_terminal.commands.support import connecting
from logik_terminal.finding import finders
from logik_terminal.identity.sign_in import sign_in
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
        print(_("The full screen needs a terminal that is set to UTF-8, so this is line mode."), file=sys.stderr)
        return False
    return True


async def play(address: Address, name: str | None, finder: finders.MatchFinder, plain: bool) -> None:
    if full_screen(plain):
        return await lobby(address, name, finder)
    async with sign_in(address, name, print, connecting.patience()) as client:
        try:
            _exit_if_false(await LinePlayer(client, Keyboard(), print).play(finder))
        except Quit as quit:
            if quit.args:
                fail(str(quit))
    return None


async def lobby(
    address: Address, name: str | None, finder: finders.MatchFinder | None, notes: Sequence[str] = ()
) -> None:
    said = list(notes)
    async with sign_in(address, name, said.append) as client:
        await _run(lambda app: app.play(client, finder, said), client)


async def watch(client: Client, match: Match, plain: bool, rematches: bool) -> None:
    if full_screen(plain):
        await _run(lambda app: app.show_match(client, match), client)
    else:
        follow = spectator.follow_series if rematches else spectator.follow
        await follow(client, match, print)
        _exit_if_false(match)


async def channel(client: Client, plain: bool) -> None:
    if full_screen(plain):
        await _run(lambda app: app.show_channel(client))
    else:
        await spectator.follow_channel(client, print)


async def replay(state: State, analyse: Callable[[], Awaitable[Analysis]], plain: bool) -> None:
    if full_screen(plain):
        from logik_terminal.tui.screens.replay import ReplayScreen

        await _run(lambda app: app.present(ReplayScreen(state, analyse)))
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
    if app.interrupted:
        raise Exit(INTERRUPTED)
    if app.return_code:
        raise Exit(app.return_code)
    if app.match:
        _exit_if_false(app.match)


def _exit_if_false(match: Match) -> None:
    if match.faults:
        raise Exit(FALSE_MATCH)
