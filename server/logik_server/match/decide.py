"""Every transition of a match: a command is refused, or becomes facts. A resend becomes none."""

from collections.abc import Collection, Sequence
from typing import NamedTuple, assert_never

from logik_protocol.concepts import REASON_OF, Cause
from logik_protocol.errors import Refusal
from logik_protocol.hints import score
from logik_protocol.judge import breaker_of, forfeit, has_rows, judge, makers, round_over
from logik_protocol.messages.state import Result
from logik_protocol.pegs import Pegs, check_code, check_guess
from logik_protocol.translation import _
from logik_server.match.commands import Ban, CallOff, Claim, Command, Decline, Expire, Guess, Join, Resign, SetCode
from logik_server.match.facts import CodeOpened, CodeSet, Ended, Guessed, Prompted, Revealed, Seated, Setup
from logik_server.match.state import Match, Step
from logik_server.match.timing import Moment, allowance, bank_after_move, deadline, out_of_time


class Puzzle(NamedTuple):
    """A solo match's code, and the guesses that it begins with."""

    code: Pegs
    salt: str
    guesses: Sequence[Pegs] = ()


def begin(setup: Setup, players: Sequence[int], moment: Moment, puzzle: Puzzle | None = None) -> Step:
    """Open a match with these players in the first seats."""
    step = Step(Match(setup), (Seated(seat, player) for seat, player in enumerate(players)))
    if puzzle:
        step.add(CodeSet(1, None, puzzle.code, puzzle.salt))
        _prompt(step, 1, 1, (0,), moment)
        for turn, guess in enumerate(puzzle.guesses, 1):
            step.add(Guessed(1, turn, 0, guess))
            _reveal(step, 1, turn, moment)
    elif len(players) == setup.terms.seats:
        _ask_for_codes(step, 1, moment)
    return step


def decide(match: Match, command: Command, moment: Moment) -> Step:
    step = Step(match)
    match command:
        case Guess():
            _guess(step, command, moment)
        case SetCode():
            _set_code(step, command, moment)
        case Join():
            _join(step, command.player, moment)
        case Resign():
            _resign(step, command)
        case Decline():
            _decline(step, command.player)
        case Claim():
            _claim(step, command)
        case Ban():
            _ban(step, command.player)
        case CallOff():
            _call_off(step)
        case Expire():
            _expire(step, moment)
        case _:
            assert_never(command)
    return step


def _join(step: Step, player: int, moment: Moment) -> None:
    match = step.before
    if player in match.seats:
        return
    if len(match.seats) == match.setup.terms.seats:
        raise Refusal("match_full", _("Every seat in that match is taken. You can still watch it."))
    if match.end:
        raise Refusal("match_over", _("That invitation was withdrawn or has expired."))
    if match.setup.invited not in (None, player):
        raise Refusal("seat_reserved", _("The free seat in that match is kept for somebody else. You can still watch."))
    step.add(Seated(len(match.seats), player))
    _ask_for_codes(step, 1, moment)


def _set_code(step: Step, move: SetCode, moment: Moment) -> None:
    match = step.before
    seat = _seat(match, move.player)
    board = match.board(breaker_of(seat), move.round)
    if board and board.maker == seat:
        _check_resend(board.code, move.code, turn=0)
        return
    prompt = _check_turn(match, seat, move.round, 0)
    check_code(match.setup.rules, move.code)
    step.add(CodeSet(move.round, seat, move.code, move.salt, bank_after_move(match.setup, prompt, seat, moment)))
    if prompt.seats == (seat,):
        breakers = sorted(map(breaker_of, makers(match.setup.terms, move.round)))
        _prompt(step, move.round, 1, tuple(breakers), moment)


def _guess(step: Step, move: Guess, moment: Moment) -> None:
    match = step.before
    seat = _seat(match, move.player)
    if board := match.board(seat, move.round):
        if 1 <= move.turn <= len(board.rows):
            _check_resend(board.rows[move.turn - 1].guess, move.guess, move.turn)
            return
        if board.pending and move.turn == len(board.rows) + 1:
            _check_resend(board.pending, move.guess, move.turn)
            return
    # Turn 0 is for codes, so no prompt asks for a guess in it.
    prompt = _check_turn(match, seat, move.round, move.turn or -1)
    check_guess(match.setup.rules, move.guess, move.turn)
    step.add(Guessed(move.round, move.turn, seat, move.guess, bank_after_move(match.setup, prompt, seat, moment)))
    if prompt.seats == (seat,):
        _reveal(step, move.round, move.turn, moment)


def _reveal(step: Step, round: int, turn: int, moment: Moment) -> None:
    terms = step.after.setup.terms
    hints = sorted([(b.breaker, *score(b.code, b.pending)) for b in step.after.boards if b.pending])
    step.add(Revealed(round, turn, tuple(hints)))
    if not round_over(terms, [board for board in step.after.boards if board.round == round]):
        _prompt(step, round, turn + 1, tuple([hint[0] for hint in hints]), moment)
    elif result := judge(terms, step.after.boards):
        _end(step, result, Cause(result.reason))
    else:
        _open_codes(step)
        _ask_for_codes(step, round + 1, moment)


def _resign(step: Step, command: Resign) -> None:
    match = step.before
    seat = _seat(match, command.player)
    if match.end and match.end.resigner == seat:
        return
    if match.end:
        raise _over()
    if command.before == "start" and match.prompt:
        raise Refusal("too_late", _("Somebody has taken the seat, so the invitation was not withdrawn."))
    if command.before == "reveal" and has_rows(match.boards):
        raise Refusal("too_late", _("The first rows are revealed, so resigning now is a loss. The match goes on."))
    _forfeit(step, [seat], Cause.RESIGNED if match.prompt else Cause.WITHDRAWN, resigner=seat)


def _decline(step: Step, player: int) -> None:
    """The invited player resigns the seat that was kept for them. A challenge that has ended needs nothing more."""
    match = step.before
    if player != match.setup.invited:
        raise Refusal("not_a_player", _("That match is not a challenge to you."))
    if player in match.seats:
        raise Refusal("too_late", _("You have accepted that challenge already."))
    if not match.end:
        _forfeit(step, [len(match.seats)], Cause.DECLINED)


def _claim(step: Step, claim: Claim) -> None:
    match = step.before
    absent = 1 - _seat(match, claim.player)
    if match.end and (match.end.cause, match.end.forfeited) == (Cause.CLAIMED, (absent,)):
        return
    if match.end:
        raise _over()
    if match.due_from(absent) is None:
        raise Refusal("too_early", _("A win can be claimed only while a move is due from your opponent."))
    if claim.move != match.due_from(absent):
        raise Refusal("too_early", _("A win can be claimed only once your opponent has been gone for a minute."))
    _forfeit(step, [absent], Cause.CLAIMED)


def _ban(step: Step, player: int) -> None:
    match = step.before
    if not match.end:
        _forfeit(step, [match.seats.index(player) if player in match.seats else len(match.seats)], Cause.BANNED)


def _call_off(step: Step) -> None:
    if not step.before.end and not has_rows(step.before.boards):
        _forfeit(step, (), Cause.CALLED_OFF)


def _expire(step: Step, moment: Moment) -> None:
    match = step.before
    due = deadline(match, moment)
    if due is None or moment.now < due:
        return
    if match.prompt is None:
        _forfeit(step, (), Cause.EXPIRED)
    elif late := out_of_time(match, match.prompt, moment):
        _forfeit(step, late, Cause.TIMEOUT if match.setup.terms.time_control.is_timed else Cause.ABANDONED)


def _forfeit(step: Step, seats: Collection[int], cause: Cause, resigner: int | None = None) -> None:
    result = forfeit(step.after.setup.terms, step.after.boards, seats, REASON_OF[cause])
    _end(step, result, cause, resigner, tuple(seats))


def _end(
    step: Step, result: Result, cause: Cause, resigner: int | None = None, forfeited: tuple[int, ...] = ()
) -> None:
    _open_codes(step)
    step.add(Ended(result.outcome, result.winner, result.reason, resigner, forfeited, cause))


def _open_codes(step: Step) -> None:
    for board in step.after.boards:
        if not board.opened:
            step.add(CodeOpened(board.round, board.maker))


def _ask_for_codes(step: Step, round: int, moment: Moment) -> None:
    _prompt(step, round, 0, makers(step.after.setup.terms, round), moment)


def _prompt(step: Step, round: int, turn: int, seats: tuple[int, ...], moment: Moment) -> None:
    setup = step.after.setup
    if setup.terms.bank is None:
        step.add(Prompted(round, turn, seats, moment.now + allowance(setup)))
        return
    banks = step.after.prompt.banks if step.after.prompt else (float(setup.terms.bank),) * setup.terms.seats
    step.add(Prompted(round, turn, seats, moment.now + min(banks[seat] for seat in seats), banks, moment.now))


def _seat(match: Match, player: int) -> int:
    seat = match.seat_of(player)
    if seat is None:
        raise Refusal("not_a_player", _("You have no seat in this match."))
    return seat


def _check_resend(played: Pegs, sent: Pegs, turn: int) -> None:
    if played != sent and turn == 0:
        raise Refusal("already_played", _("Your code is already locked in and cannot be changed."))
    if played != sent:
        raise Refusal("already_played", _("Your guess is already locked in and cannot be changed."))


def _check_turn(match: Match, seat: int, round: int, turn: int) -> Prompted:
    prompt = match.prompt
    if match.end:
        raise _over()
    if prompt is None:
        raise Refusal("wrong_turn", _("The match has not begun: a seat is still free."))
    if prompt.round != round or prompt.turn != turn or seat not in prompt.seats:
        raise Refusal("wrong_turn", _what_is_due(prompt, seat))
    return prompt


def _what_is_due(prompt: Prompted, seat: int) -> str:
    place = {"round": prompt.round, "turn": prompt.turn}
    if seat in prompt.seats and prompt.turn == 0:
        return _("That move is not due: you must set the code of round {round}.", round=prompt.round)
    if seat in prompt.seats:
        return _("That move is not due: you must guess for turn {turn} of round {round}.", **place)
    if prompt.turn == 0:
        return _("That move is not due: your opponent must set the code of round {round}.", round=prompt.round)
    return _("That move is not due: your opponent must guess for turn {turn} of round {round}.", **place)


def _over() -> Refusal:
    return Refusal("match_over", _("This match is over."))
