"""Lines from a pipe or a file. They wait for the moves that they were written for, but not if none is left."""

import asyncio
from collections.abc import Collection

from logik_protocol.errors import Refusal
from logik_protocol.messages.state import State
from logik_protocol.notation import normalise
from logik_protocol.translation import _, number
from logik_protocol.words import Word, read_word
from logik_terminal.line.keyboard import Keyboard

MOST_LINES_A_MOVE = 1000

_MOVES = None, Word.CLAIM, Word.RANDOM, Word.RESIGN, Word.SUGGEST, Word.YES


def endless() -> Refusal:
    return Refusal(
        "bad_input", _("The input has over {most} lines in a row that make no move.", most=number(MOST_LINES_A_MOVE))
    )


def ways_out(state: State) -> list[Word | None]:
    """What a script need not wait for its move to do. `None` is the end of the input.

    A bot or a short clock soon brings the hint or the result, which the script may have been written to print.
    """
    if state.result:
        return []
    if state.prompt is None:
        return [Word.QUIT, Word.RESIGN, None]
    awaited = [state.players[seat] for seat in state.prompt.seats if seat != state.seat]
    awaits_a_person = any(player and not player.is_servers_bot for player in awaited)
    return [Word.QUIT] if awaits_a_person and not state.settings.time_control.is_one_sitting else []


async def until_leaving(keyboard: Keyboard, ways: Collection[Word | None]) -> bool:
    """Returns only if the script leaves in one of these ways before its next move. It takes no line."""
    if not (ways and await _leaves(keyboard, ways)):
        await asyncio.Future()
    return True


async def _leaves(keyboard: Keyboard, ways: Collection[Word | None]) -> bool:
    for place in range(MOST_LINES_A_MOVE):
        line = await keyboard.peek(place)
        if line is None:
            return None in ways
        if words := normalise(line).split():
            word = read_word(words[0])
            if word == Word.QUIT or word in _MOVES:
                return word is not None and len(words) == 1 and word in ways
    raise endless()
