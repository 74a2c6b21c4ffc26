"""From typed lines to moves.

At a terminal, a move needs a deliberate act. A row that is typed early is kept only for the round that it was typed
in, and one that looks like a slip is played only if it is typed once more. A script means what it says.
"""

from collections import deque

from logik_client.match import Match
from logik_protocol.errors import Refusal
from logik_protocol.judge import breaker_of, makers
from logik_protocol.messages.state import Prompt, State
from logik_protocol.notation import read_row, write_keys
from logik_protocol.pegs import Pegs, check_code, check_guess, random_code
from logik_protocol.translation import _
from logik_terminal.line.words import Word, read_word
from logik_terminal.text import Reporter


class TypedMoves:
    def __init__(self, report: Reporter, *, at_terminal: bool) -> None:
        self._report = report
        self._at_terminal = at_terminal
        self._early: deque[tuple[int, str]] = deque()
        self._doubted: Pegs | None = None

    @property
    def has_early(self) -> bool:
        return bool(self._early)

    def take_early(self, round: int) -> str | None:
        while self._early:
            typed_in, line = self._early.popleft()
            if typed_in == round:
                return line
            self._report(_("A row that you typed early is dropped, because its round is over."))
        return None

    async def submit(self, match: Match | None, line: str) -> None:
        if match and match.due:
            await match.play(match.due, self._read(match.state, match.due, line))
            return
        prompt = match.state.prompt if match else None
        if match and prompt:
            self._check_early_guess(match.state, prompt, line)
        if not self._early:
            self._report(_("No move is due yet, so that line is kept for when one is."))
        elif prompt:
            self._early.clear()
            self._report(_("That row is kept for your next guess, in place of the one before."))
        else:
            self._report(_("That line is kept as a guess, to be played after the lines before it."))
        self._early.append((prompt.round if prompt else 1, line))

    def _read(self, state: State, prompt: Prompt, line: str) -> Pegs:
        if prompt.turn == 0:
            code = random_code(state.rules) if read_word(line) == Word.RANDOM else read_row(line, state.rules)
            check_code(state.rules, code)
            return code
        guess = _read_guess(state, prompt.turn, line)
        doubt = _doubt(state, prompt.round, guess) if self._at_terminal else None
        if doubt and guess != self._doubted:
            self._doubted = guess
            advice = _("To play it as your guess all the same, type it once more.")
            raise Refusal("bad_row", f"{doubt} {advice}")
        self._doubted = None
        return guess

    def _check_early_guess(self, state: State, prompt: Prompt, line: str) -> None:
        if makers(state.settings, prompt.round) == (state.seat,):
            raise Refusal("bad_row", _("You have no more moves in this round."))
        guess = _read_guess(state, prompt.turn + 1, line)
        if doubt := _doubt(state, prompt.round, guess):
            raise Refusal("bad_row", doubt)


def _read_guess(state: State, turn: int, line: str) -> Pegs:
    if read_word(line) == Word.RANDOM:
        raise Refusal("bad_row", _("'{word}' draws a code. A guess is yours to choose.", word=Word.RANDOM))
    guess = read_row(line, state.rules)
    check_guess(state.rules, guess, turn)
    return guess


def _doubt(state: State, round: int, guess: Pegs) -> str | None:
    """People type a row twice when they see no answer. A code, which is typed unseen, would then be given away."""
    guessed = state.board(state.seat, round)
    made = state.board(breaker_of(state.seat), round)
    if made and made.maker == state.seat and guess == made.code and not made.rows:
        return _("That is your own code, which is already locked in.")
    if guessed and guess in [guessed.pending, *(row.guess for row in guessed.rows[-1:])]:
        return _("You have just played {row}.", row=write_keys(guess))
    return None
