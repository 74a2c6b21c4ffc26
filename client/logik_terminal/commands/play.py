"""Commands that put a match on the screen."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Annotated

from typer import Context, Option

from logik_client.address import LOCAL, read_address, read_link
from logik_client.connection import Unreachable
from logik_client.match import Match
from logik_console.running import MISUSED, fail
from logik_protocol.settings import Settings, resolve
from logik_protocol.text import quoted
from logik_terminal import seeking
from logik_terminal.commands import options, screens, servers
from logik_terminal.commands.running import run
from logik_terminal.identity.passwords import enter
from logik_terminal.identity.signin import chosen_name, login_name, seated_name


def play(
    context: Context,
    server: options.Server = None,
    name: options.Name = None,
    bot: Annotated[str | None, Option(metavar="LEVEL", help="Play a bot: easy, medium or hard.")] = None,
    invite: Annotated[bool, Option("--invite", help="Get a link to send to a friend. Untimed unless --clock.")] = False,
    open: Annotated[bool, Option("--open", help="Let anyone on the server see and accept the invitation.")] = False,
    variant: options.Variant = None,
    mode: options.Mode = None,
    rows: options.Rows = None,
    rounds: options.Rounds = None,
    scoring: options.Scoring = None,
    clock: options.Clock = None,
    new: options.New = False,
    plain: options.Plain = False,
) -> None:
    """Play whoever is waiting, a friend, or a bot.

    With no settings, an unfinished match is resumed. A bot needs no server.

    \b
    Examples:
      logik play --bot medium
      logik play --server 192.168.1.20 --name Ada --clock 90s
      logik play --invite --variant mastermind --mode alternating
    """

    async def work() -> None:
        if context.args:
            advice = "To take a seat by its link, use 'logik join LINK'. For the flags, see 'logik play --help'."
            fail(f"Unexpected {quoted(context.args[0], 80)}. {advice}", MISUSED)
        settings = options.settings(variant, mode, rows, rounds, scoring, clock)
        level = None if bot is None else options.word(bot)
        alone = resolve(settings, level).seats == 1 or level is not None
        address = read_address(server) if servers.is_named(server) or not alone else LOCAL
        if open and not invite:
            fail("--open makes an invitation public, so it needs --invite.", MISUSED)
        if invite and alone:
            fail(f"There is no seat to invite anyone to {'against a bot' if level else 'in solo'}.", MISUSED)
        if address.local and not alone:
            fail("Nobody else plays on 'local'. Add --bot, or name a server that runs 'logik serve'.", MISUSED)

        seek: seeking.Seek = seeking.resume_or_queue
        if alone:
            seek = partial(seeking.create, settings=settings, bot=level)
        elif invite:
            seek = partial(seeking.invite, settings=settings, private=not open)
        elif new or any(each is not None for each in (variant, mode, rows, rounds, scoring, clock)):
            seek = partial(seeking.queue, settings=settings)
        async with servers.reached(address) as reached:
            await screens.play(reached, login_name() if alone and name is None else name, seek, plain)

    run(work())


def solo(
    variant: options.Variant = None,
    rows: options.Rows = None,
    clock: options.Clock = None,
    server: options.SoloServer = None,
    name: options.Name = None,
    new: options.New = False,
    plain: options.Plain = False,
) -> None:
    """Crack a random code. No server is needed.

    With no settings, an unfinished solo game is resumed.

    \b
    Examples:
      logik solo
      logik solo --variant codebreaker-easy
    """

    async def work() -> None:
        settings = options.settings(variant, "solo", rows, None, None, clock)
        resolve(settings)
        fresh = new or variant is not None or settings != Settings(mode="solo")
        seek = partial(seeking.create, settings=settings) if fresh else seeking.resume_or_solo
        async with servers.reached(read_address(server) if servers.is_named(server) else LOCAL) as address:
            await screens.play(address, login_name() if name is None else name, seek, plain)

    run(work())


def join(
    link: options.OptionalLink = "",
    server: options.Server = None,
    name: options.Name = None,
    plain: options.Plain = False,
) -> None:
    """Accept an invitation, or return to your match.

    With no link, it returns to the match that needs you soonest.

    \b
    Example:
      logik join http://192.168.1.20:8765/m/k3v7q2m5x4c6w2zb
    """

    async def resume() -> None:
        async with servers.reached(read_address(server)) as address:
            await screens.play(address, name, seeking.resume, plain)

    run(_by_link(seeking.join, link, server, name, plain) if link.strip() else resume())


def rematch(
    link: options.Link, server: options.Server = None, name: options.Name = None, plain: options.Plain = False
) -> None:
    """Play a finished match again, with the seats swapped. It starts when both have asked.

    \b
    Example:
      logik rematch http://192.168.1.20:8765/m/k3v7q2m5x4c6w2zb
    """
    run(_by_link(seeking.rematch, link, server, name, plain))


def watch(
    link: options.OptionalLink = "",
    follow: Annotated[bool, Option("--follow", help="In line mode, stay for rematches.")] = False,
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
        if id is None:
            async with servers.reached(address) as reached, enter(reached, patience=servers.patience()) as client:
                await screens.channel(client, plain)
        else:
            async with servers.watched(link, server) as (client, match):
                await screens.watch(client, match, plain, follow)

    run(work())


def lobby() -> None:
    """What bare `logik` opens. With no server to be found, bots and solo still work."""

    async def work() -> None:
        address, notes = read_address(), []
        try:
            async with enter(address):
                pass
        except Unreachable:
            if not servers.is_named(None):
                address, notes = LOCAL, ["No server runs on this machine. To play other people, start 'logik serve'."]
        async with servers.reached(address) as reached:
            await screens.lobby(reached, login_name() if address.local else chosen_name(), None, notes)

    run(work())


async def _by_link(
    way: Callable[..., Awaitable[Match]], link: str, server: str | None, name: str | None, plain: bool
) -> None:
    async with servers.holding(link, server) as (address, id):
        await screens.play(address, await seated_name(address, id, name), partial(way, id=id), plain)
