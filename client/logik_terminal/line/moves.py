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
from logik_protocol.notation import write_keys
from logik_protocol.pegs import Pegs, check_move
from logik_protocol.translation import _
from logik_protocol.words import Word
from logik_terminal.concurrency import first_finished
from logik_terminal.controllers.coach import Coach, Remark
from logik_terminal.line.keyboard import Keyboard
from logik_terminal.line.words import read_move


class TypedMoves:
    """`_offered` is the guess that `yes` plays: the last that the coach warned of or suggested."""

    def __init__(self, keyboard: Keyboard) -> None:
        self._keyboard = keyboard
        self._offered: Remark | None = None
        self._early: deque[tuple[int, str]] = deque()
        self._doubted: Pegs | None = None
        self._coach = Coach()

    @property
    def has_early(self) -> bool:
        return bool(self._early)

    def take_early(self, round: int) -> str | None:
        while self._early:
            typed_in, line = self._early.popleft()
            if typed_in == round:
                return line
            print(_("A row that you typed early is dropped, because its round is over."))
        return None

    def drop_early(self) -> None:
        if self._keyboard.discard_typed_ahead() or self._early:
            print(_("The rows that you typed early are dropped."))
        self._early.clear()

    async def submit(self, match: Match | None, line: str) -> None:
        if match and match.due:
            await self._play(match, match.due, line)
            return
        prompt = match.state.prompt if match else None
        if match and prompt:
            self._check_early_guess(match.state, prompt, line)
        if not self._early:
            print(_("No move is due yet, so that line is kept for when one is."))
        elif prompt:
            self._early.clear()
            print(_("That row is kept for your next guess, in place of the one before."))
        else:
            print(_("That line is kept as a guess, to be played after the lines before it."))
        self._early.append((prompt.round if prompt else 1, line))

    async def suggest(self, match: Match) -> None:
        """Somebody at a terminal can stop waiting for the coach, by typing the next line."""
        self._offered = None
        typing = [self._until_typed()] if self._keyboard.is_terminal else []
        self._offered = await first_finished(self._coach.suggest(match, print), *typing)
        if self._offered:
            how = _("To play it, type '{word}'.", word=Word.YES.shown)
            print(f"{self._offered.text} {how}")

    async def _until_typed(self) -> Remark | None:
        while await self._keyboard.peek() == "":
            await self._keyboard.line()
        return None

    async def confirm(self, match: Match) -> None:
        if not (self._offered and self._offered.holds(match)):
            raise Refusal("bad_row", _("There is no guess to confirm."))
        await match.play(self._offered.prompt, self._offered.guess)

    async def _play(self, match: Match, prompt: Prompt, line: str) -> None:
        offered = self._offered
        self._offered = None
        row = _read_legal_move(match.state, prompt.turn, line)
        is_confirmed = offered and offered.holds(match) and offered.guess == row
        if prompt.turn and not is_confirmed:
            await self._ask_coach(match, prompt, row)
            self._check_for_slip(match.state, prompt, row)
        await match.play(prompt, row)

    async def _ask_coach(self, match: Match, prompt: Prompt, guess: Pegs) -> None:
        objection = await self._coach.review(match, prompt, guess)
        if objection and self._keyboard.is_terminal:
            self.drop_early()
            self._offered = objection
            advice = _("Type '{word}' to play it all the same, or type another row.", word=Word.YES.shown)
            raise Refusal("bad_row", f"{objection.text} {advice}")
        if objection:
            print(objection.text)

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
        guess = _read_legal_move(state, prompt.turn + 1, line)
        if doubt := _doubt(state, prompt.round, guess):
            raise Refusal("bad_row", doubt)


def _read_legal_move(state: State, turn: int, line: str) -> Pegs:
    row = read_move(state.rules, turn, line)
    check_move(state.rules, row, turn)
    return row


def _doubt(state: State, round: int, guess: Pegs) -> str | None:
    """People type a row twice when they see no answer. A code, which is typed unseen, would then be given away."""
    guessed = state.board(state.seat, round)
    made = state.board(breaker_of(state.seat), round)
    if made and made.maker == state.seat and guess == made.code and not made.rows:
        return _("That is your own code, which is already locked in.")
    if guessed and guess in [guessed.pending, *(row.guess for row in guessed.rows[-1:])]:
        return _("You have just played {row}.", row=write_keys(guess))
    return None
