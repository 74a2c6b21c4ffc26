"""The one door by which anything leaves a match. Each field that a viewer gets is named here."""

from collections.abc import Sequence
from typing import TypeVar, assert_never

from msgspec.structs import replace

from logik_protocol.commitment import commit
from logik_protocol.judge import with_cause
from logik_protocol.messages import events
from logik_protocol.messages import state as wire
from logik_server.match import facts
from logik_server.match.ladder import even_level
from logik_server.match.state import Board, Match, Step
from logik_server.match.timing import Moment, banks_left, grace_left, seconds_left

Players = Sequence[wire.Player]
Ratings = tuple[wire.RatingChange, ...]
Ending = TypeVar("Ending", wire.Result, events.Ended)


def events_of(step: Step, players: Players, ratings: Ratings, moment: Moment) -> list[events.Event]:
    """What everyone is told of a step."""
    numbered = enumerate(step.facts, start=step.before.seq + 1)
    return [_event(step.after, seq, fact, players, ratings, moment) for seq, fact in numbered]


def state_for(match: Match, seat: int | None, players: Players, ratings: Ratings, moment: Moment) -> wire.State:
    """What the viewer in this seat may know, or a spectator if `seat` is `None`."""
    setup, prompt, end = match.setup, match.prompt, match.end
    return wire.State(
        match=setup.id,
        seq=match.seq,
        settings=setup.terms,
        rules=setup.rules,
        private=setup.private,
        seat=seat,
        players=(*players, None)[: setup.terms.seats],
        boards=tuple(_board(board, seat) for board in match.boards),
        prompt=prompt_of(setup, prompt, moment) if prompt else None,
        result=result_of(setup, len(match.seats), end, ratings) if end else None,
        rated=setup.rated,
        coached=setup.coached,
        tournament=setup.tournament,
        rematch_rated=setup.rematch_rated,
        daily=setup.daily,
    )


def result_of(setup: facts.Setup, seats_taken: int, end: facts.Ended, ratings: Ratings) -> wire.Result:
    result = wire.Result(end.outcome, end.winner, end.reason, (), end.forfeited, end.cause)
    result = _with_ratings(result, setup, ratings)
    return with_cause(result, setup.terms, seats_taken=seats_taken, in_tournament=setup.tournament is not None)


def prompt_of(setup: facts.Setup, prompt: facts.Prompted, moment: Moment) -> wire.Prompt:
    return wire.Prompt(
        prompt.round, prompt.turn, prompt.seats, seconds_left(setup, prompt, moment), banks_left(setup, prompt, moment)
    )


def _with_ratings(ending: Ending, setup: facts.Setup, ratings: Ratings) -> Ending:
    """An unrated match can have moved only a ladder rating."""
    if setup.rated or not ratings:
        return replace(ending, ratings=ratings)
    (own,) = ratings
    return replace(ending, ladder=wire.LadderChange(own.before, own.after, own.provisional, even_level(own.after)))


def _banks_and_grace(match: Match, moment: Moment) -> tuple[tuple[float, ...] | None, float]:
    banks = banks_left(match.setup, match.prompt, moment)
    return banks, grace_left(match.setup, moment) if banks else 0


def _board(board: Board, seat: int | None) -> wire.Board:
    return wire.Board(
        round=board.round,
        maker=board.maker,
        breaker=board.breaker,
        commitment=commit(board.salt, board.code),
        code=board.code if board.opened or (seat is not None and seat == board.maker) else None,
        salt=board.salt if board.opened else None,
        pending=board.pending if seat == board.breaker else None,
        rows=board.rows,
    )


def _event(
    match: Match, seq: int, fact: facts.Fact, players: Players, ratings: Ratings, moment: Moment
) -> events.Event:
    id = match.setup.id
    match fact:
        case facts.Guessed():
            return events.Guessed(id, seq, fact.round, fact.turn, fact.seat, *_banks_and_grace(match, moment))
        case facts.Revealed():
            guesses = {b.breaker: b.rows[fact.turn - 1].guess for b in match.boards if b.round == fact.round}
            rows = [events.SeatRow(seat, guesses[seat], black, white) for seat, black, white in fact.hints]
            return events.Revealed(id, seq, fact.round, fact.turn, tuple(rows))
        case facts.Prompted():
            left = seconds_left(match.setup, fact, moment)
            return events.Prompted(
                id, seq, fact.round, fact.turn, fact.seats, left, banks_left(match.setup, fact, moment)
            )
        case facts.Seated():
            return events.Joined(id, seq, fact.seat, players[fact.seat])
        case facts.CodeSet():
            commitment = commit(fact.salt, fact.code)
            return events.CodeSet(id, seq, fact.round, fact.maker, commitment, *_banks_and_grace(match, moment))
        case facts.CodeOpened():
            (board,) = (b for b in match.boards if (b.round, b.maker) == (fact.round, fact.maker))
            return events.CodeOpened(id, seq, fact.round, fact.maker, board.code, board.salt)
        case facts.Ended():
            ended = events.Ended(id, seq, fact.outcome, fact.winner, fact.reason, (), fact.forfeited, fact.cause)
            return _with_ratings(ended, match.setup, ratings)
        case _:
            assert_never(fact)
