"""From typed lines to moves.

At a terminal, a move needs a deliberate act. A row that is typed early is kept only for the round that it was typed
in, and one that looks like a slip is played only if it is typed once more. A script means what it says:
it is told the coach's warnings and asked nothing, so that its rows stay in step.
"""

from collections import deque

from logik_client.match import Match
from logik_protocol.errors import Refusal
from logik_protocol.judge import breaker_of, makers
from logik_protocol.messages.state import Prompt, State
from logik_protocol.notation import read_row, write_keys
from logik_protocol.pegs import Pegs, check_code, check_guess, random_code
from logik_protocol.translation import _
from logik_terminal.concurrency import first_finished
from logik_terminal.controllers import coach
from logik_terminal.line.keyboard import Keyboard
from logik_terminal.line.words import Word, read_word
from logik_terminal.text import Reporter


class TypedMoves:
    """`_offered` is the guess that `yes` plays: one that the coach warned of or suggested, with its round and turn."""

    def __init__(self, report: Reporter, keyboard: Keyboard) -> None:
        self._report = report
        self._keyboard = keyboard
        self._offered: tuple[int, int, Pegs] | None = None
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
            await self._play(match, match.due, line)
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

    async def suggest(self, match: Match) -> None:
        """Somebody at a terminal can stop waiting for the coach, by typing the next line."""
        self._offered = None
        if self._keyboard.is_terminal:
            await first_finished(self._offer_suggestion(match), self._until_typed())
        else:
            await self._offer_suggestion(match)

    async def _until_typed(self) -> None:
        while await self._keyboard.peek() == "":
            await self._keyboard.line()

    async def _offer_suggestion(self, match: Match) -> None:
        prompt, guess = await coach.suggestion(match, self._report)
        self._offered = prompt.round, prompt.turn, guess
        self._report(
            _("The coach suggests {guess}. To play it, type '{word}'.", guess=write_keys(guess), word=Word.YES.shown)
        )

    async def confirm(self, match: Match) -> None:
        prompt = match.due
        if not (prompt and self._offered and self._offered[:2] == (prompt.round, prompt.turn)):
            raise Refusal("bad_row", _("There is no guess to confirm."))
        await match.play(prompt, self._offered[2])

    async def _play(self, match: Match, prompt: Prompt, line: str) -> None:
        if prompt.turn == 0:
            await match.play(prompt, _read_code(match.state, line))
            return
        offered = self._offered
        self._offered = None
        guess = _read_guess(match.state, prompt.turn, line)
        if offered != (prompt.round, prompt.turn, guess):
            await self._ask_coach(match, prompt, guess)
            self._check_for_slip(match.state, prompt, guess)
        await match.play(prompt, guess)

    async def _ask_coach(self, match: Match, prompt: Prompt, guess: Pegs) -> None:
        objection = await coach.objection(match, prompt, guess)
        if objection and self._keyboard.is_terminal:
            self._keyboard.discard_typed_ahead()
            self._early.clear()
            self._offered = prompt.round, prompt.turn, guess
            advice = _("Type '{word}' to play it all the same, or type another row.", word=Word.YES.shown)
            raise Refusal("bad_row", f"{objection} {advice}")
        if objection:
            self._report(objection)

    def _check_for_slip(self, state: State, prompt: Prompt, guess: Pegs) -> None:
        doubt = _doubt(state, prompt.round, guess) if self._keyboard.is_terminal else None
        if doubt and guess != self._doubted:
            self._doubted = guess
            advice = _("To play it as your guess all the same, type it once more.")
            raise Refusal("bad_row", f"{doubt} {advice}")
        self._doubted = None

    def _check_early_guess(self, state: State, prompt: Prompt, line: str) -> None:
        if makers(state.settings, prompt.round) == (state.seat,):
            raise Refusal("bad_row", _("You have no more moves in this round."))
        guess = _read_guess(state, prompt.turn + 1, line)
        if doubt := _doubt(state, prompt.round, guess):
            raise Refusal("bad_row", doubt)


def _read_code(state: State, line: str) -> Pegs:
    code = random_code(state.rules) if read_word(line) == Word.RANDOM else read_row(line, state.rules)
    check_code(state.rules, code)
    return code


def _read_guess(state: State, turn: int, line: str) -> Pegs:
    if read_word(line) == Word.RANDOM:
        raise Refusal("bad_row", _("'{word}' draws a code. A guess is yours to choose.", word=Word.RANDOM.shown))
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
