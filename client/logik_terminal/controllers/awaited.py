"""Whose move is awaited, for how long, and what the player can do about an opponent who has gone.

With no connection no time is told: it stands still if the server is down, and runs on if not.
"""

from typing import NamedTuple

from logik_client.client import Client
from logik_client.match import Match
from logik_protocol.judge import has_rows
from logik_protocol.messages.state import Prompt, State
from logik_protocol.translation import _
from logik_terminal.text import offers, wording
from logik_terminal.text.durations import write_duration

LOW_SECONDS = 15


class Absence(NamedTuple):
    """`claim_in` is 0 once the match can be claimed."""

    claim_in: float
    text: str


def is_being_played(match: Match | None) -> bool:
    """Whether the viewer is in the middle of it."""
    return match is not None and match.state.seat is not None and match.state.prompt is not None


def is_under_a_short_clock(match: Match | None) -> bool:
    return match is not None and is_being_played(match) and match.state.settings.time_control.is_one_sitting


def is_played_alone(state: State) -> bool:
    """Whether it is the viewer's own solo or bot game, in which they keep nobody waiting."""
    others = [player for seat, player in enumerate(state.players) if seat != state.seat]
    return state.seat is not None and not state.tournament and all(each and each.is_servers_bot for each in others)


def meets_the_queue(client: Client, match: Match) -> bool:
    """Whether the player hears, in this match, of those who wait for an opponent."""
    return is_played_alone(match.state) and not client.address.local


def is_same_turn(prompt: Prompt, other: Prompt | None) -> bool:
    """A prompt's seats and clock change within a turn."""
    return other is not None and (other.round, other.turn) == (prompt.round, prompt.turn)


def place(state: State, prompt: Prompt) -> str:
    rounds = state.settings.rounds
    round = _("Round {round} of {rounds}.", round=prompt.round, rounds=rounds) if rounds else ""
    turn = _("Turn {turn} of {rows}.", turn=prompt.turn, rows=state.rules.rows) if prompt.turn else ""
    return wording.joined(" ", round, turn)


def own_move(prompt: Prompt) -> str:
    return _("Your guess.") if prompt.turn else _("Set your code.")


def others_move(state: State, prompt: Prompt) -> str:
    names = wording.others(state, prompt.seats)
    if not names:
        return _("Waiting for the server.")
    if prompt.turn:
        return _("Waiting for {names} to guess.", names=names)
    return _("Waiting for {names} to set a code.", names=names)


def locked_in(state: State, seat: int | None, *, is_code: bool) -> str:
    """That a move has been made, and who has yet to make theirs. A `seat` of `None` is the server's."""
    if seat is None:
        locked = _("The server's code is locked in.")
    elif seat == state.seat:
        locked = _("Your code is locked in.") if is_code else _("Your guess is locked in.")
    elif is_code:
        locked = _("{name}'s code is locked in.", name=wording.name(state, seat))
    else:
        locked = _("{name}'s guess is locked in.", name=wording.name(state, seat))
    seats = state.prompt.seats if state.prompt else ()
    if not seats or state.seat in seats:
        return locked
    return wording.joined(" ", locked, _("Waiting for {names}.", names=wording.others(state, seats)))


def seconds_left(client: Client, match: Match) -> float | None:
    return match.seconds_left if client.connected else None


def is_low(client: Client, match: Match) -> bool:
    """Whether the viewer's time is running out. On a very short clock, that is its last third."""
    left = seconds_left(client, match)
    seconds, bank, _increment = match.state.settings.time_control
    return match.due is not None and left is not None and left < min(LOW_SECONDS, (seconds or bank or 0) / 3)


def banks(client: Client, match: Match) -> tuple[float, ...]:
    return (match.banks or ()) if client.connected else ()


def move_clock(client: Client, match: Match) -> str:
    """It is empty in a match with time banks."""
    left = seconds_left(client, match)
    return "" if left is None or match.banks else _("{time} left.", time=write_duration(left))


def absence(client: Client, match: Match) -> Absence | None:
    left = match.claim_in
    if left is None or not client.connected:
        return None
    name = wording.player_name(offers.opponent(match.state))
    if left:
        text = _("{name} is gone. You can claim the match in {time}.", name=name, time=write_duration(left))
        return Absence(left, text)
    return Absence(0, _("{name} has been gone for a minute.", name=name))


def claim_meaning(state: State) -> str:
    if has_rows(state.boards):
        return _("A claim wins the match.")
    if state.tournament:
        return _("No row is revealed yet, so a claim ends the match as their forfeit.")
    return _("No row is revealed yet, so a claim aborts the match.")


async def until_over(match: Match) -> None:
    """Or until the match is left."""
    async for _prompt in match.prompts():
        pass
