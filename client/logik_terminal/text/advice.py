"""What a player is told about what to do next, with commands that work as pasted."""

from typing import Literal

from msgspec.structs import asdict

from logik_client.address import read_address
from logik_client.client import Client
from logik_client.match import Match
from logik_console.pasteable import command
from logik_protocol.errors import Refusal
from logik_protocol.messages.lists import Waiting
from logik_protocol.messages.state import State
from logik_protocol.text import printable
from logik_terminal.text import wording
from logik_terminal.text.durations import write_duration

LOST = "The connection is lost. Reconnecting..."
BACK = "Connected again."


def offer(client: Client, waiting: Waiting, *, or_type: bool = False) -> str:
    asked = {flag: value for flag, value in asdict(waiting.settings).items() if value or flag == "clock"}
    flags = [word for flag, value in asked.items() for word in (f"--{flag}", printable(str(value).lower()))]
    how = f"type 'accept {printable(waiting.player.tag)}' or run" if or_type else "run"
    return (
        f"{wording.rated(waiting.player)} is waiting to play {wording.terms(waiting.settings)}. To accept, {how}:\n"
        f"  {command('play', '--server', str(client.address), *flags)}"
    )


def shareable_link(client: Client, match: Match) -> str:
    public = client.address.on_this_machine and client.server.url
    return read_address(public).link(match.id) if public else match.link


def resignation(state: State) -> tuple[Literal["start", "reveal"] | None, str]:
    """How far the match has yet to come for resigning to mean what it does now, and that meaning as a question."""
    if state.prompt is None:
        return "start", "Withdraw the invitation?"
    if not any(board.rows for board in state.boards):
        return "reveal", "Resign this match? No row is revealed yet, so it is aborted and nobody loses."
    return None, "Resign this match? It counts as a loss."


def invitation(client: Client, match: Match) -> list[str]:
    """How to get somebody into the free seat, and who can reach the link."""
    link, reach = shareable_link(client, match), "Anyone who can reach that server can use the link."
    if read_address(link).on_this_machine and client.server.url:
        reach = "Machines on the server's network can reach it."
    elif read_address(link).on_this_machine:
        reach = "Only this machine can reach that link. To let others in, start the server with --host 0.0.0.0."
    listed = "Private invitation: only those with the link" if match.state.private else "Open invitation: anyone"
    return [
        f"{listed} can take the seat. Open it in a browser:",
        f"  {link}",
        "or run:",
        f"  {command('join', link)}",
        reach,
    ]


def farewell(client: Client, match: Match, cause: BaseException | None) -> list[str]:
    """What a player who quits needs to know. One whom the server has turned away has nothing to return to."""
    if isinstance(cause, Refusal) or match.state.result or match.state.seat is None or client.player is None:
        return []
    left = match.seconds_left
    if match.state.prompt is None:
        status = f"Your invitation stays open. To withdraw it: {command('resign', '--invitation', match.link)}"
    elif left is None:
        status = "The match goes on, with no clock."
    elif client.address.local:
        status = f"Saved with {write_duration(left)} left. The clock runs only while 'local' is in use."
    else:
        mover = "You have" if match.due else f"{wording.names(match.state, match.state.prompt.seats)} has"
        status = f"The match goes on. {mover} {write_duration(left)} left for this move."
    return [status, f"To return: {command('join', match.link, '--name', client.player.name)}"]


def aftermath(client: Client, match: Match) -> list[str]:
    """The result, whether it can be trusted, and what can be done next."""
    state = match.state
    if state.result is None:
        return []
    lines = list(filter(None, [wording.scores(state), wording.result(state), wording.rating_changes(state)]))
    if match.faults:
        return [*lines, f"!!! This result cannot be trusted. {match.faults[0]}"]
    if any(board.rows for board in state.boards):
        lines += "Every code and hint was verified.", f"To learn from it: {command('analyse', match.link)}"
    if state.seat is not None and None not in state.players:
        lines.append(f"To play again: {command('rematch', match.link)}")
    elif state.rematch.next:
        lines.append(f"There is a rematch: {command('watch', client.address.link(printable(state.rematch.next)))}")
    return lines
