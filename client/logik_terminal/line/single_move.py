"""Plays one move for a script, and says what came of it."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from logik_client.match import Match
from logik_console.pasteable import command
from logik_protocol.errors import Refusal
from logik_protocol.judge import breaker_of, makers
from logik_protocol.messages.state import Prompt, Row, State
from logik_protocol.notation import write_keys
from logik_protocol.pegs import Pegs
from logik_protocol.rulebook import hint_in_words
from logik_protocol.translation import _
from logik_protocol.words import Word, read_word
from logik_terminal.controllers import awaited
from logik_terminal.line import boards
from logik_terminal.line.words import read_move
from logik_terminal.text import results, wording

_PATIENCE_SECONDS = 10


class Played(NamedTuple):
    """A `repeated` move had been played before, so nothing has changed."""

    round: int
    turn: int
    pegs: Pegs
    repeated: bool


async def play(match: Match, typed: str, round: int | None, turn: int | None) -> Played:
    """With no `turn`, it is whichever is due. The server decides whether a turn that is named is due, or a repeat."""
    if match.state.seat is None:
        raise _no_seat(match)
    await _wait_until(match, lambda state: bool(match.due) or not _waits_for_bot(state))
    if turn is None:
        due = _due(match)
        round, turn = due.round, due.turn
    elif round is None:
        round = _only_round(match.state, turn)
    earlier = _own_move(match.state, round, turn)
    pegs = read_move(match.state.rules, turn, typed)
    if earlier and read_word(typed) == Word.RANDOM:
        pegs = earlier
    if earlier is None and match.state.result:
        raise _over(match.state)
    await match.play(Prompt(round, turn, (), None), pegs)
    await _wait_until(match, lambda state: _own_move(state, round, turn) is not None and not _owes_hint(state))
    return Played(round, turn, pegs, repeated=earlier is not None)


def lines(match: Match, played: Played) -> Iterator[str]:
    state = match.state
    row = boards.row(played.pegs).rstrip()
    if played.repeated:
        yield _("That move was already played, so nothing has changed.")
    if played.turn == 0:
        yield _("Your code is locked in: {row}", row=row)
    elif revealed := _revealed(state, played):
        hint = hint_in_words(revealed.black, revealed.white)
        yield _("Turn {turn}: {row}  {hint}", turn=played.turn, row=row, hint=hint)
    else:
        yield _("Your guess for turn {turn} is locked in: {row}", turn=played.turn, row=row)
    yield from results.summary(state) if state.result else [_what_is_next(match)]


def data(match: Match, played: Played) -> dict[str, object]:
    revealed = _revealed(match.state, played)
    return {
        "match": match.id,
        "seat": match.state.seat,
        **played._asdict(),
        "row": write_keys(played.pegs),
        "hint": {"black": revealed.black, "white": revealed.white} if revealed else None,
        "due": match.due is not None,
        "prompt": match.state.prompt,
        "result": match.state.result,
    }


def _due(match: Match) -> Prompt:
    if match.state.result:
        raise _over(match.state)
    if match.due is None:
        raise Refusal("wrong_turn", wording.joined(" ", _("No move is due yet."), _what_is_next(match)))
    return match.due


def _only_round(state: State, turn: int) -> int:
    """The round in which this player has that turn. The present one will not do, because a repeat may come later."""
    if not state.settings.rounds:
        return 1
    every = range(1, state.settings.rounds + 1)
    rounds = [round for round in every if (state.seat in makers(state.settings, round)) == (turn == 0)]
    if len(rounds) > 1:
        raise Refusal("bad_settings", _("You have that turn in several rounds of this match. Add --round."))
    return rounds[0]


def _own_move(state: State, round: int, turn: int) -> Pegs | None:
    if turn == 0:
        made = state.board(breaker_of(state.seat), round)
        return made.code if made and made.maker == state.seat else None
    board = state.board(state.seat, round)
    guesses = [*(row.guess for row in board.rows), board.pending] if board else []
    return guesses[turn - 1] if turn <= len(guesses) else None


def _revealed(state: State, played: Played) -> Row | None:
    board = state.board(state.seat, played.round)
    return board.rows[played.turn - 1] if board and 1 <= played.turn <= len(board.rows) else None


def _waits_for_bot(state: State) -> bool:
    awaited = [state.players[seat] for seat in state.prompt.seats] if state.prompt else []
    return bool(awaited) and all(player and player.is_servers_bot for player in awaited)


def _owes_hint(state: State) -> bool:
    """Whether the turn is about to be revealed, because nobody is awaited but one of the server's bots."""
    return state.prompt is not None and (not state.prompt.seats or _waits_for_bot(state))


async def _wait_until(match: Match, is_settled: Callable[[State], bool]) -> None:
    with suppress(TimeoutError), match.updates() as updates:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            while not is_settled(match.state):
                await anext(updates)


def _what_is_next(match: Match) -> str:
    prompt = match.state.prompt
    if prompt is None:
        return _("Waiting for an opponent.")
    move = awaited.own_move(prompt) if match.due else awaited.others_move(match.state, prompt)
    return wording.joined(" ", awaited.place(match.state, prompt), move)


def _over(state: State) -> Refusal:
    return Refusal("match_over", wording.joined(" ", _("This match is over."), results.ending(state)))


def _no_seat(match: Match) -> Refusal:
    if None in match.state.players and not match.state.result:
        advice = command("join", match.link)
        return Refusal(
            "not_a_player", _("You have no seat in this match. To ask for the free one: {command}", command=advice)
        )
    return Refusal("not_a_player", _("You have no seat in this match. To be another player, add --name."))
