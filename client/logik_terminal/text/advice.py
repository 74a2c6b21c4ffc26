"""What a player is told about what to do next, with commands that work as pasted."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import asdict

from logik_client.address import Address, read_address
from logik_client.client import Client
from logik_client.match import Match
from logik_console.pasteable import command, command_lines
from logik_protocol.errors import Refusal
from logik_protocol.judge import has_rows
from logik_protocol.messages.lists import Waiting
from logik_protocol.messages.state import State
from logik_protocol.settings import Terms
from logik_protocol.text import printable
from logik_protocol.translation import N_, _
from logik_terminal.text import results, wording
from logik_terminal.text.durations import write_duration

LOST = N_("The connection is lost. Reconnecting...")
BACK = N_("Connected again.")


def cheating(fault: str) -> str:
    return wording.joined(" ", _("WARNING: THE SERVER IS CHEATING OR BROKEN."), fault)


def offer(client: Client, waiting: Waiting, accepting_word: str | None = None) -> str:
    """`accepting_word` is what accepts a player in line mode, if that is reading."""
    who = _(
        "{name} is waiting to play {terms}.", name=wording.rated(waiting.player), terms=wording.terms(waiting.settings)
    )
    if accepting_word:
        how = _("To accept, type '{word} {tag}' or run:", word=accepting_word, tag=printable(waiting.player.tag))
    else:
        how = _("To accept, run:")
    return f"{who} {how}\n  {command('play', '--server', str(client.address), *_flags(waiting.settings))}"


def _flags(settings: Terms) -> Iterator[str]:
    for flag, value in asdict(settings).items():
        if value and flag not in ("bank", "increment"):
            yield from (f"--{flag}", str(value))
    if settings.bank:
        yield from ("--clock", f"{settings.bank}s+{settings.increment or 0}")
    if not settings.time_control.is_timed:
        yield from ("--clock", "none")


def command_as(client: Client, *words: str) -> str:
    """As this player."""
    return command(*words, *(("--name", client.player.name) if client.player else ()))


def command_here(client: Client, *words: str) -> str:
    """On this server, and as this player."""
    return command_as(client, *words, "--server", str(client.address))


def shareable_address(client: Client) -> Address:
    public = client.address.on_this_machine and client.server.url
    return read_address(public) if public else client.address


def shareable_link(client: Client, match: Match) -> str:
    return shareable_address(client).link(match.id)


def reach(client: Client) -> str:
    """Who can use a link that is shared."""
    if not shareable_address(client).on_this_machine:
        return _("Anyone who can reach that server can use the link.")
    if client.server.url:
        return _("Machines on the server's network can reach it.")
    return _("It works only on this machine. To let others in, run {command}", command="logik serve --host 0.0.0.0")


def resignation(state: State) -> tuple[Literal["start", "reveal"] | None, str]:
    """How far the match has yet to come for resigning to mean what it does now, and that meaning as a question."""
    if state.prompt is None:
        return "start", _("Withdraw the challenge?") if state.invited else _("Withdraw the invitation?")
    if state.daily:
        warning = _("You have only one try, and a code that you give up ends your streak.")
        return None, wording.joined(" ", _("Give up today's code?"), warning)
    question = _("Resign the match?")
    if has_rows(state.boards):
        return None, wording.joined(" ", question, _("It counts as a loss."))
    if state.tournament:
        return "reveal", wording.joined(" ", question, _("You forfeit this round, and get no point."))
    harmless = _("Until the first rows are revealed, this aborts it and nobody loses.")
    return "reveal", wording.joined(" ", question, harmless)


def invitation(client: Client, match: Match, width: int | None = None) -> list[str]:
    """How to get somebody into the free seat, and who can reach the link. `width` is that of the full screen."""
    link = shareable_link(client, match)
    joining = command_lines("join", link, width=width - 2) if width else [command("join", link)]
    if match.state.private:
        who = _("Private invitation: only those with the link can take the seat. Open it in a browser:")
    else:
        who = _("Open invitation: anyone can take the seat. Open it in a browser:")
    return [who, f"  {link}", _("or run:"), *(f"  {line}" for line in joining), reach(client)]


def on_quitting(client: Client, match: Match, cause: BaseException | None) -> list[str]:
    """What a player who quits needs to know. One whom the server has turned away has nothing to return to."""
    if isinstance(cause, Refusal) or match.state.result or match.state.seat is None or client.player is None:
        return []
    left = match.seconds_left
    withdraw = command("resign", "--invitation", match.link)
    if match.state.invited:
        name = wording.tagged(match.state.invited)
        status = _("Your challenge to {name} stands. To withdraw it: {command}", name=name, command=withdraw)
    elif match.state.prompt is None:
        status = _("Your invitation stays open. To withdraw it: {command}", command=withdraw)
    elif left is None:
        status = _("The match goes on, with no clock.")
    elif client.address.local:
        status = _("Saved with {time} left. The clock runs only while 'local' is in use.", time=write_duration(left))
    elif match.due or not (opponent := wording.others(match.state, match.state.prompt.seats)):
        status = _("The match goes on. You have {time} left for this move.", time=write_duration(left))
    else:
        status = _("The match goes on. {name} has {time} left for this move.", name=opponent, time=write_duration(left))
    return [status, _("To return: {command}", command=command_as(client, "join", match.link))]


def after_the_end(client: Client, match: Match) -> list[str]:
    """The result, whether it can be trusted, and what can be done next."""
    state = match.state
    if state.result is None:
        return []
    lines = results.summary(state)
    if match.faults:
        warning = _("This result cannot be trusted.")
        return [*lines, f"!!! {warning} {match.faults[0]}"]
    if level := results.next_level(state):
        how = command_here(client, "play", "--bot", level)
        lines.append(wording.labelled(_("Next: Level {level} bot", level=printable(level)), how))
    if has_rows(state.boards):
        lines.append(_("Every code and hint was verified."))
        lines.append(_("To learn from it: {command}", command=command("analyse", match.link)))
    if has_rows(state.boards) and state.seat is not None:
        lines.append(_("To try a mistake again: {command}", command=command("retry", match.link)))
    if state.tournament:
        link = client.address.tournament_link(state.tournament)
        lines.append(_("For the standings: {command}", command=command("tournament", "results", link)))
    elif state.seat is not None and None not in state.players and not state.daily:
        lines.append(_("To play again: {command}", command=command("rematch", match.link)))
    elif state.rematch.next:
        link = client.address.link(state.rematch.next)
        lines.append(_("There is a rematch: {command}", command=command("watch", link)))
    return lines
