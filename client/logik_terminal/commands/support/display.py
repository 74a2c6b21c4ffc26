"""Shows a command's answer. A match is full-screen at a terminal, and otherwise in line mode."""

import os
import sys
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

from typer import Exit, echo, style

from logik_client.address import Address
from logik_client.client import Client
from logik_client.match import Match
from logik_console.output import print_json, print_lines
from logik_console.running import FALSE_MATCH, INTERRUPTED, fail
from logik_protocol.analysis import Analysis
from logik_protocol.messages.state import State
from logik_protocol.translation import _
from logik_terminal.commands.support import connecting
from logik_terminal.controllers import finders, tournament_status
from logik_terminal.controllers.lesson import Lesson
from logik_terminal.controllers.mistakes import Place
from logik_terminal.controllers.tournament import TournamentWatch
from logik_terminal.line import boards, spectator
from logik_terminal.line.interpreter import Quit
from logik_terminal.line.keyboard import Keyboard
from logik_terminal.line.news import printing_announcements
from logik_terminal.line.player import LinePlayer
from logik_terminal.line.tournament import LineTournament
from logik_terminal.text import advice, daily, qr_code

if TYPE_CHECKING:
    from logik_terminal.tui.navigator import Navigator
    from logik_terminal.tui.screens.new_match import Destination

T = TypeVar("T")


def answer(data: object, lines: Iterable[str], json: bool) -> None:
    if json:
        print_json(data)
    else:
        print_lines(lines)


def _can_draw(plain: bool) -> bool:
    """Whether the output is a terminal that shows colours and block characters."""
    return _is_smart_terminal(plain) and sys.stdout.encoding == "utf-8"


def print_qr_code(link: str, plain: bool, margin: int = 4) -> None:
    if _can_draw(plain):
        for line in qr_code.draw_qr_code(link, margin):
            echo(style(line, fg=qr_code.DARK, bg=qr_code.LIGHT))


def full_screen(plain: bool) -> bool:
    is_wanted = os.isatty(0) and _is_smart_terminal(plain)
    if is_wanted and not _can_draw(plain):
        print(_("The full screen needs a terminal that is set to UTF-8, so this is line mode."), file=sys.stderr)
    return is_wanted and _can_draw(plain)


def _is_smart_terminal(plain: bool) -> bool:
    return not plain and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


async def play(address: Address, name: str | None, way: finders.MatchFinder | Lesson, plain: bool) -> None:
    if full_screen(plain):
        await lobby(address, name, way)
        return
    async with connecting.as_player(address, name, print) as client:
        with _line_mode(client):
            if isinstance(way, Lesson):
                await _teach(client, way)
            else:
                _exit_if_false(await LinePlayer(client, Keyboard()).play(way))


async def _teach(client: Client, lesson: Lesson) -> None:
    keyboard = Keyboard()
    with lesson:
        for finder in lesson.steps:
            _exit_if_false(await LinePlayer(client, keyboard, lesson).play(finder))
            keyboard.discard_typed_ahead()


async def lobby(
    address: Address, name: str | None, destination: "Destination | None", notes: Sequence[str] = ()
) -> None:
    said = list(notes)
    async with connecting.as_player(address, name, said.append) as client:
        await _run(lambda navigator: navigator.play(client, destination, said), client)


async def watch(client: Client, match: Match, plain: bool, rematches: bool) -> None:
    if full_screen(plain):
        await _run(lambda navigator: navigator.show_match(client, match), client)
    else:
        follow = spectator.follow_with_rematches if rematches else spectator.follow
        with _line_mode(client):
            await follow(client, match)
        _exit_if_false(match)


async def tournament(watch: TournamentWatch, plain: bool, notes: Sequence[str] = (), *, plays: bool = True) -> None:
    """In line mode, only a viewer who `plays` is read from, and taken to their matches."""
    client = watch.client
    if not full_screen(plain):
        print_lines(notes)
        lines = LineTournament(watch, Keyboard() if plays else None)
        with _line_mode(client):
            await lines.stay()
        for match in lines.played:
            _exit_if_false(match)
    elif client.player:
        await _run(lambda navigator: navigator.play(client, watch, notes), client)
    else:
        await _run(lambda navigator: navigator.show_tournament(watch, " ".join(notes)), client)


async def public_matches(client: Client, plain: bool) -> None:
    if full_screen(plain):
        await _run(lambda navigator: navigator.show_public_matches(client))
    else:
        with _line_mode(client):
            await spectator.follow_public_matches(client)


async def replay(
    state: State, analyse: Callable[[], Awaitable[Analysis]], plain: bool, seat: int | None
) -> Place | None:
    """Gives a row of that `seat` which the viewer wants to try again."""
    if not full_screen(plain):
        print_lines(boards.replay(state))
        return None

    from logik_terminal.tui.screens.replay import ReplayScreen

    return await _run(lambda navigator: navigator.present(ReplayScreen(state, analyse, seat)))


async def _run(flow: Callable[["Navigator"], Awaitable[T]], client: Client | None = None) -> T | None:
    """Gives what the flow does, unless the viewer quits first."""
    from logik_terminal.tui.navigator import Navigator

    navigator = Navigator(flow)
    app = navigator.app
    try:
        outcome: T | None = await app.run_async()
    finally:
        if client and (match := navigator.match):
            print("\n".join([*advice.on_quitting(client, match, app.failure), *advice.after_the_end(client, match)]))
        if client and navigator.daily and navigator.daily.state.result:
            print_lines(["", *daily.lines_to_share(client, navigator.daily.state)])
        if navigator.tournament and not app.failure:
            print_lines(tournament_status.on_quitting(navigator.tournament))
    if app.failure:
        raise app.failure
    if app.interrupted:
        raise Exit(INTERRUPTED)
    if app.return_code:
        raise Exit(app.return_code)
    if navigator.match:
        _exit_if_false(navigator.match)
    return outcome


@contextmanager
def _line_mode(client: Client) -> Iterator[None]:
    try:
        with printing_announcements(client):
            yield
    except Quit as quit:
        if quit.args:
            fail(str(quit))


def _exit_if_false(match: Match) -> None:
    if match.faults:
        raise Exit(FALSE_MATCH)
