"""`logik learn`, `play`, `daily`, `solo`, `join`, `rematch` and `retry`, and the lobby that bare `logik` opens."""

import os
from contextlib import suppress
from functools import partial
from typing import Annotated, Any

from typer import Context, Option
from typer.core import TyperCommand

from logik_client.address import LOCAL, Address, read_address, read_any_link
from logik_client.client import Client
from logik_client.connection import Unreachable
from logik_console.pasteable import command
from logik_console.running import MISUSED, fail
from logik_protocol.concepts import Level, Mode
from logik_protocol.errors import Refusal
from logik_protocol.settings import MAX_ROUNDS, MAX_ROWS, Settings, resolve
from logik_protocol.text import quoted
from logik_protocol.translation import _
from logik_terminal.commands.identity import become
from logik_terminal.commands.support import connecting, display, groups, options, tournament_links
from logik_terminal.controllers import challenges, finders, rematches
from logik_terminal.controllers.finders import EVEN
from logik_terminal.controllers.lesson import Lesson
from logik_terminal.controllers.players import SeveralPlayers, find_player
from logik_terminal.controllers.tournament import TournamentWatch
from logik_terminal.identity.importing import holds_a_player
from logik_terminal.identity.passwords import connect_with_password
from logik_terminal.identity.sign_in import chosen_name, login_name, seated_name


@groups.logik.add(_("Learn to play, in a guided game of about two minutes. No server is needed."), "logik learn")
async def learn(server: options.Server = None, name: options.Name = None, plain: options.Plain = False) -> None:
    address = await _server_or_local(server)
    await display.play(address, login_name() if address.local and name is None else name, Lesson(), plain)


class PlayCommand(TyperCommand):
    """Typer has no option whose value may be left out, as the level of `--bot` may."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        followers = [*args[1:], "--"]
        is_bare = [word == "--bot" and after.startswith("-") for word, after in zip(args, followers, strict=False)]
        return super().parse_args(ctx, [f"--bot={EVEN}" if is_bare[at] else word for at, word in enumerate(args)])


@groups.logik.add(
    _(
        "Play whoever is waiting, a friend, or a bot.\n\n"
        "With no settings, an unfinished match is resumed. A bot needs no server."
    ),
    "logik play --bot",
    "logik play --bot 3 --coach",
    "logik play --server 192.168.1.20 --name Ada --clock 90s",
    "logik play --with Bo --rated --clock 3+2",
    "logik play --invite --variant mastermind --mode alternating",
    cls=PlayCommand,
    context_settings={"allow_extra_args": True},
)
async def play(
    context: Context,
    server: options.Server = None,
    name: options.Name = None,
    bot: Annotated[
        str | None,
        Option(
            metavar="[LEVEL]",
            description=_("Play a bot: 1 to 8, or easy, medium or hard. Default: your even opponent."),
        ),
    ] = None,
    opponent: Annotated[
        str | None,
        Option(
            "--with", metavar="PLAYER", description=_("Challenge a player, by name or tag. Untimed unless --clock.")
        ),
    ] = None,
    rated: Annotated[bool, Option("--rated", description=_("Make the challenge count for both ratings."))] = False,
    invite: Annotated[
        bool, Option("--invite", description=_("Get a link to send to a friend. Untimed unless --clock."))
    ] = False,
    open: Annotated[
        bool, Option("--open", description=_("Let anyone on the server see and accept the invitation."))
    ] = False,
    variant: options.Variant = None,
    mode: options.Mode = None,
    rows: options.Rows = None,
    rounds: options.Rounds = None,
    scoring: options.Scoring = None,
    clock: options.Clock = None,
    coach: options.Coach = False,
    new: options.New = False,
    plain: options.Plain = False,
) -> None:
    if context.args:
        advice = _("To take a seat by its link, use 'logik join LINK'. For the flags, see 'logik play --help'.")
        complaint = _("Unexpected {word}.", word=quoted(context.args[0].partition("#")[0], 80))
        fail(f"{complaint} {advice}", MISUSED)
    settings = options.settings(variant, mode, rows, rounds, scoring, clock)
    level = None if bot is None else options.level(bot)
    alone = resolve(settings, Level.FIRST if level == EVEN else level).seats == 1 or level is not None
    address = read_address(server) if connecting.is_named(server) or not alone else LOCAL
    if opponent is not None and (alone or invite):
        fail(_("--with names your opponent, so it does not go with --bot, --invite or solo."), MISUSED)
    if rated and opponent is None:
        fail(_("--rated is for a challenge, so it needs --with. The queue is always rated."), MISUSED)
    if open and not invite:
        fail(_("--open makes an invitation public, so it needs --invite."), MISUSED)
    if invite and alone:
        fail(_("There is no seat to invite anyone to against a bot, or in solo."), MISUSED)
    if coach and not alone:
        fail(_("A coach is only for a game against a bot, or for solo. Add --bot or --mode solo."), MISUSED)
    if address.local and not alone:
        complaint = _("Nobody else plays on 'local'. Name a server that runs 'logik serve'.")
        advice = _("To play a bot: {command}", command=command("play", "--bot"))
        fail(f"{complaint} {advice}", MISUSED)

    finder: finders.MatchFinder = finders.resume_or_queue
    if alone:
        finder = partial(finders.create, settings=settings, bot=level, coach=coach)
    elif opponent is not None:
        with suppress(SeveralPlayers):  # Which is meant can be asked later.
            await connecting.try_as_guest(address, name, partial(find_player, typed=opponent))
        finder = partial(challenges.challenge_by_name, name=opponent, settings=settings, rated=rated)
    elif invite:
        finder = partial(finders.invite, settings=settings, private=not open)
    elif new or any(each is not None for each in (variant, mode, rows, rounds, scoring, clock)):
        finder = partial(finders.queue, settings=settings)
    await display.play(address, login_name() if alone and name is None else name, finder, plain)


@groups.logik.add(
    _(
        "Crack today's code, which is the same for everyone on a server. No server is needed.\n\n"
        "You have one try. Once it is over, this shows your result."
    ),
    "logik daily",
)
async def daily(server: options.Server = None, name: options.Name = None, plain: options.Plain = False) -> None:
    await display.play(await _server_or_local(server), login_name() if name is None else name, finders.daily, plain)


@groups.logik.add(
    _("Crack a random code. No server is needed.\n\nWith no settings, an unfinished solo game is resumed."),
    "logik solo",
    "logik solo --variant codebreaker-easy",
)
async def solo(
    variant: options.Variant = None,
    rows: options.Rows = None,
    clock: options.Clock = None,
    coach: options.Coach = False,
    server: options.SoloServer = None,
    name: options.Name = None,
    new: options.New = False,
    plain: options.Plain = False,
) -> None:
    settings = options.settings(variant, Mode.SOLO, rows, None, None, clock)
    resolve(settings)
    fresh = new or coach or variant is not None or settings != Settings(mode=Mode.SOLO)
    finder = partial(finders.create, settings=settings, coach=coach) if fresh else finders.resume_or_solo
    address = read_address(server) if connecting.is_named(server) else LOCAL
    await display.play(address, login_name() if name is None else name, finder, plain)


@groups.logik.add(
    _(
        "Accept an invitation or a challenge, play in a tournament, or return to your match.\n\n"
        "With no link, it returns to the match that needs you soonest."
    ),
    "logik join http://192.168.1.20:8765/m/k3v7q2m5x4c6w2zb",
    "logik join http://192.168.1.20:8765/t/c6w2zbk3v7q2m5x4",
)
async def join(
    link: options.OptionalLink = "",
    server: options.Server = None,
    name: options.Name = None,
    plain: options.Plain = False,
) -> None:
    if holds_a_player(link):
        name = (await become(link, server)).name
        named = read_any_link(link, server)
        if not (named.match or named.tournament):
            return
    if not link.strip():
        address = read_address(server)
        await connecting.require_saved(address, name)
        await display.play(address, name, finders.resume, plain)
    elif tournament := await tournament_links.find_tournament(link, server):
        await _join_tournament(*tournament, name, plain)
    else:
        await _join_match(link, server, name, plain)


async def _join_match(link: str, server: str | None, name: str | None, plain: bool) -> None:
    async with connecting.locate_match(link, server) as (address, id):
        name = await seated_name(address, id, name)
        state = await connecting.state_for_newcomer(address, id, name)
        if state and (state.result or state.invited or None not in state.players):
            complaint = _("That match has no seat for a new player. If one is yours, use 'logik identity import'.")
            fail(complaint + " " + _("To watch: {command}", command=command("watch", address.link(id))))
        await display.play(address, name, partial(finders.join, id=id), plain)


async def _join_tournament(address: Address, id: str, name: str | None, plain: bool) -> None:
    """Somebody at a terminal who cannot join stays to watch. A script fails."""
    notes: list[str] = []
    if name:
        await connecting.try_as_guest(address, name, partial(Client.tournament, tournament=id))
    else:
        name = await tournament_links.entered_name(address, id)
    async with connecting.as_player(address, name, notes.append) as client:
        watch = await TournamentWatch.open(client, id)
        try:
            if not (watch.is_over and watch.state.own):
                await watch.join()
        except Refusal as refusal:
            if not os.isatty(0):
                advice = _("To watch: {command}", command=command("watch", watch.tournament.link))
                fail(f"{refusal.message} {advice}")
            notes.append(refusal.message)
        await display.tournament(watch, plain, notes)


@groups.logik.add(
    _("Play a finished match again, with the seats swapped. It starts when both have asked."),
    "logik rematch http://192.168.1.20:8765/m/k3v7q2m5x4c6w2zb",
)
async def rematch(
    link: options.Link, server: options.Server = None, name: options.Name = None, plain: options.Plain = False
) -> None:
    async with connecting.locate_match(link, server) as (address, id):
        name = await seated_name(address, id, name)
        await connecting.require_saved(address, name)
        await display.play(address, name, partial(rematches.find, id=id), plain)


@groups.logik.add(
    _("Try a row of your finished match again, in disguise and with a coach."),
    "logik retry local/m/k3v7q2m5x4c6w2zb",
    "logik retry local/m/k3v7q2m5x4c6w2zb --row 4",
)
async def retry(
    link: options.Link,
    row: Annotated[
        int | None, Option(metavar="N", ge=1, le=MAX_ROWS, description=_("Default: your chief mistake."))
    ] = None,
    round: Annotated[
        int, Option(metavar="N", ge=1, le=MAX_ROUNDS, description=_("In alternating: the row's round."))
    ] = 1,
    server: options.Server = None,
    name: options.Name = None,
    plain: options.Plain = False,
) -> None:
    if round > 1 and row is None:
        fail(_("With --round, give --row too."), MISUSED)
    async with connecting.locate_match(link, server) as (address, id):
        name = await seated_name(address, id, name)
        await connecting.require_saved(address, name)
        await display.play(address, name, partial(finders.retry, id=id, place=(round, row) if row else None), plain)


async def lobby(server: str | None, name: str | None) -> None:
    """What bare `logik` opens. With no server to be found, bots and solo still work."""
    address = await _server_or_local(server)
    notes = []
    if address.local and not connecting.is_named(server):
        notes = [_("No server runs on this machine. To play other people, start 'logik serve'.")]
    await display.lobby(address, name or (login_name() if address.local else chosen_name()), None, notes)


async def _server_or_local(server: str | None) -> Address:
    """The one that is named, or else this machine's if it runs."""
    address = read_address(server)
    if connecting.is_named(server):
        return address
    try:
        async with connect_with_password(address):
            return address
    except Unreachable:
        return LOCAL
