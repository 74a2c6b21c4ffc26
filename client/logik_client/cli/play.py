"""Commands that put a match on the screen."""

import sys
from functools import partial
from typing import Annotated

from msgspec.structs import replace
from typer import Argument, Exit, Option

from logik_client import seeking
from logik_client.address import Address, read_address, read_link
from logik_client.cli import options
from logik_client.cli.running import FAILED, FALSE_MATCH, MISUSED, fail, run
from logik_client.client import connect
from logik_client.durations import read_clock
from logik_client.match import Match
from logik_client.plain import spectator
from logik_client.plain.keyboard import Keyboard
from logik_client.plain.player import LinePlayer, Quit
from logik_client.signin import seated_name, sign_in
from logik_protocol.settings import Settings, resolve

_SCRIPT_PATIENCE = 300


def play(
    server: options.Server = None,
    name: options.Name = None,
    clock: options.Clock = None,
    invite: Annotated[bool, Option("--invite", help="Get a link to send to a friend. Untimed unless --clock.")] = False,
    open: Annotated[bool, Option("--open", help="Let anyone on the server see and accept the invitation.")] = False,
    new: Annotated[bool, Option("--new", help="Start a match even if you have an unfinished one.")] = False,
    plain: options.Plain = False,
) -> None:
    """Play whoever is waiting, or invite a friend.

    With no settings, an unfinished match is resumed.

    \b
    Examples:
      logik play
      logik play --server 192.168.1.20 --name Ada --clock 90s
      logik play --invite
    """

    async def work() -> None:
        if open and not invite:
            fail("--open makes an invitation public, so it needs --invite.", MISUSED)
        settings = Settings() if clock is None else Settings(clock=read_clock(clock))
        resolve(settings)
        seek: seeking.Seek = seeking.resume_or_queue
        if invite:
            invited = replace(settings, clock=None) if clock is None else settings
            seek = lambda client, say: client.create(invited, private=not open)  # noqa: E731
        elif new or clock is not None:
            seek = partial(seeking.queue, settings=settings)
        await _play(read_address(server), name, seek)

    run(work())


def join(
    link: Annotated[str, Argument(metavar="LINK", help="A match's link, or its id.")],
    server: options.Server = None,
    name: options.Name = None,
    plain: options.Plain = False,
) -> None:
    """Accept an invitation, or return to your match.

    \b
    Example:
      logik join http://192.168.1.20:8765/m/k3v7q2m5x4c6w2zb
    """

    async def work() -> None:
        address, id = read_link(link, server)
        if id is None:
            fail("That names no match. A match's link ends in /m/ and its id.", MISUSED)
        await _play(address, name or await seated_name(address, id), partial(seeking.join, id=id))

    run(work())


def watch(
    link: Annotated[str, Argument(metavar="[LINK]", help="A match's link or id.", show_default=False)] = "",
    server: options.Server = None,
    plain: options.Plain = False,
) -> None:
    """Watch a match, or one public match after another.

    \b
    Examples:
      logik watch
      logik watch http://192.168.1.20:8765/m/k3v7q2m5x4c6w2zb
    """

    async def work() -> None:
        address, id = read_link(link, server)
        async with connect(str(address), patience=_patience()) as client:
            if id is None:
                await spectator.follow_channel(client, print)
            else:
                match = await client.watch(id)
                await spectator.follow(client, match, print)
                _exit_if_false(match)

    run(work())


async def _play(address: Address, name: str | None, seek: seeking.Seek) -> None:
    async with sign_in(address, name, print, _patience()) as client:
        try:
            _exit_if_false(await LinePlayer(client, Keyboard(), print).play(seek))
        except Quit as quit:
            if quit.args:
                fail(str(quit), FAILED)


def _patience() -> float | None:
    """Somebody at a terminal can give up on a lost server. A script cannot."""
    return None if sys.stdout.isatty() else _SCRIPT_PATIENCE


def _exit_if_false(match: Match) -> None:
    if match.faults:
        raise Exit(FALSE_MATCH)
