"""Stories of one match, drawn by Hypothesis: its settings, and what everyone then does, allowed or not.

Steps drawn blindly seldom get to the rarer endings, such as a tie-break in the sixth round. So each story is drawn
for one of `ENDINGS`, in three parts:

1. The settings, and the row in which each code will be cracked, chosen so that they can lead to that ending.
2. The moves that play this out. For a forfeit they are cut short, and somebody resigns or runs out of time.
3. Mishaps between the moves and after the end: stray requests, waits and outages. None of them decides the match.

In every choice the simplest option comes first, so a failure shrinks to a short match with only the mishaps it needs.
"""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from functools import cache
from itertools import product

from hypothesis import strategies as st
from msgspec.structs import asdict

from logik_protocol import VARIANTS
from tests.server.match.model import (
    BLACK,
    PEOPLE,
    WHITE,
    DropAndResend,
    Join,
    Model,
    Move,
    Outage,
    Resign,
    Wait,
    winner_by_best,
    winner_by_total,
)

_FORFEITS = "resigned", "timeout", "abandoned"


@dataclass(frozen=True)
class Ending:
    """`fits` says which scores can lead to it. For a forfeit, `when` says at which points of the match it may come.

    `fits` is given the number of rows, and each seat's scores. A score is the row in which that seat will crack a
    code, or one more than the board has.
    """

    mode: str
    outcome: str
    reason: str
    fits: Callable = lambda rows, scores: True
    when: Callable | None = None
    scoring: str | None = None


@dataclass(frozen=True)
class Story:
    """`drawn` is the code that the server draws, if the match is solo."""

    settings: dict
    drawn: tuple | None
    steps: list

    def new_model(self):
        return Model(self.settings, asdict(VARIANTS[self.settings["variant"]]), self.drawn)


def _nobody_cracks(rows, scores):
    return min(scores[WHITE] + scores[BLACK]) > rows


def _one_cracks_first(rows, scores):
    return scores[WHITE] != scores[BLACK] and not _nobody_cracks(rows, scores)


def _both_crack_at_once(rows, scores):
    return scores[WHITE] == scores[BLACK] and not _nobody_cracks(rows, scores)


def _reaches_a_second_row(rows, scores):
    return min(rows, *scores[WHITE], *scores[BLACK]) > 1


def _needs_the_tie_break(rows, scores):
    return min(scores[WHITE]) == min(scores[BLACK]) and winner_by_best(scores) is not None


def _scorings_have_opposite_winners(rows, scores):
    return {winner_by_best(scores), winner_by_total(scores)} == {WHITE, BLACK}


def _level_only_in_total(rows, scores):
    return winner_by_total(scores) is None and winner_by_best(scores) is not None


def _endings():
    yield "duel cracked", Ending("duel", "won", "cracked", _one_cracks_first)
    yield "duel both cracked", Ending("duel", "draw", "both_cracked", _both_crack_at_once)
    yield "duel out of rows", Ending("duel", "draw", "out_of_rows", _nobody_cracks)
    yield "solo cracked", Ending("solo", "won", "cracked", _one_cracks_first)
    yield "solo out of rows", Ending("solo", "lost", "out_of_rows", _nobody_cracks)

    for name, scoring, outcome, fits in [
        ("won", "best", "won", _scorings_have_opposite_winners),
        ("tie-break", "best", "won", _needs_the_tie_break),
        ("level", "best", "draw", lambda rows, scores: winner_by_best(scores) is None),
        ("won", "total", "won", lambda rows, scores: winner_by_total(scores) is not None),
        ("against the best round", "total", "won", _scorings_have_opposite_winners),
        ("level", "total", "draw", _level_only_in_total),
    ]:
        yield f"{scoring} {name}", Ending("alternating", outcome, "score", fits, scoring=scoring)

    for reason in _FORFEITS:
        for mode in "duel", "solo", "alternating":
            yield f"{mode} aborted {reason}", Ending(mode, "aborted", reason, when=lambda m: m.due and not m.revealed)
        for mode, outcome in ("duel", "won"), ("solo", "lost"), ("alternating", "won"):
            when = (lambda m: m.revealed) if reason == "resigned" else (lambda m: m.revealed and len(m.due) == 1)
            yield f"{mode} {reason}", Ending(mode, outcome, reason, _reaches_a_second_row, when)
        if reason != "resigned":
            both_due = Ending("duel", "draw", reason, _reaches_a_second_row, lambda m: m.revealed and len(m.due) == 2)
            yield f"duel both {reason}", both_due

    between_rounds = Ending("alternating", "won", "timeout", when=lambda m: m.round > 1 and m.turn == 0)
    yield "timeout between rounds", between_rounds
    yield "invitation withdrawn", Ending("duel", "aborted", "resigned", when=lambda m: not m.due)
    yield "invitation expired", Ending("alternating", "aborted", "abandoned", when=lambda m: not m.due)


ENDINGS = dict(_endings())


@st.composite
def stories(draw, ending, clocks, *, drops=False):
    """`clocks` are the numbers of seconds to choose from. With `drops`, connections break as moves are sent."""
    settings, scores = draw(_plans(ending, clocks))
    variant = VARIANTS[settings["variant"]]
    # A story has only a few rows of pegs, so that a stray move is often a resend.
    rows = draw(_codes(variant)), draw(_codes(variant)), draw(_any_row(variant))
    story = Story(settings, rows[0] if ending.mode == "solo" else None, [])
    model = story.new_model()

    def add(step):
        model.take(step)
        story.steps.append(step)

    def add_mishaps(odds):
        # Only a clock that has run shows whether it is renewed, by the next move or by an outage.
        if model.due and model.seconds_left > 2 and draw(st.booleans()):
            add(Wait(2))
        while draw(st.integers(1, odds)) == odds:
            step = draw(_mishaps(model, rows))
            if not _advances(model, step):
                add(step)

    moves = draw(_moves(story.new_model(), ending, scores, rows))
    for move in moves:
        add_mishaps(odds=3)
        fate = draw(st.sampled_from(["arrives"] * 8 + ["dropped", "outage"])) if drops else "arrives"
        add(move if fate == "arrives" or isinstance(move, Join) else DropAndResend(move, outage=fate == "outage"))
    if ending.when:
        add_mishaps(odds=2)
        add(draw(_forfeits(model, ending.reason)))
    add_mishaps(odds=2)

    outcome, _, reason, _ = model.result
    assert (outcome, reason) == (ending.outcome, ending.reason)
    return story


@st.composite
def _plans(draw, ending, clocks):
    """The settings, and each seat's scores."""
    rounds = (2, 4, 6) if ending.mode == "alternating" else (1,)
    sizes = [size for size in product(rounds, (1, 2, 3, 4)) if _scores_for(ending, *size)]
    rounds, rows = draw(st.sampled_from(sizes))

    settings = {"mode": ending.mode, "variant": draw(st.sampled_from(list(VARIANTS))), "rows": rows}
    if ending.mode == "alternating":
        settings["rounds"] = rounds
        settings["scoring"] = ending.scoring or draw(st.sampled_from(["best", "total"]))
    if ending.reason == "timeout":
        settings["clock"] = draw(st.sampled_from(clocks))
    elif ending.reason == "abandoned" and ending is not ENDINGS["invitation expired"]:
        settings["clock"] = None
    else:
        settings["clock"] = draw(st.sampled_from([None, *clocks]))
    return settings, draw(st.sampled_from(_scores_for(ending, rounds, rows)))


@cache
def _scores_for(ending, rounds, rows):
    if rounds * rows > 12:
        return []  # Such a match is slow to play, and shows nothing that a shorter one does not.
    own = list(product(range(1, rows + 2), repeat=max(1, rounds // 2)))
    pairs = product(own, [()] if ending.mode == "solo" else own)
    return [scores for scores in pairs if ending.fits(rows, scores)]


@st.composite
def _codes(draw, variant):
    colours = [*range(variant.colours), None] if variant.empty == "peg" else list(range(variant.colours))
    bag = colours * variant.repeats
    return tuple(bag.pop(draw(st.integers(0, len(bag) - 1))) for _ in range(variant.pegs))


def _any_row(variant):
    return st.tuples(*[st.sampled_from([*range(variant.colours), None])] * variant.pegs)


@st.composite
def _moves(draw, model, ending, scores, rows):
    """Play the match out on a model of its own. For a forfeit, stop at one of the points where it may come."""
    moves = []
    stops = []
    while not model.result:
        if ending.when and ending.when(model):
            stops.append(len(moves))
        moves.append(draw(_due_moves(model, scores, rows)))
        assert model.take(moves[-1]) == "ok"
    return moves[: draw(st.sampled_from(stops))] if ending.when else moves


@st.composite
def _due_moves(draw, model, scores, rows):
    if not model.due:
        return Join(BLACK)
    who = draw(st.sampled_from(model.due))
    if model.turn == 0:
        return Move(who, model.round, 0, draw(st.sampled_from(rows[:2])))
    code = next(board.code for board in model.in_play if board.breaker == who)
    if model.turn == scores[who][len(model.scores[who])]:
        return Move(who, model.round, model.turn, code)
    near_miss = (1 if code[0] == 0 else 0, *code[1:])
    misses = [row for row in (near_miss, code[::-1], *rows) if row != code and model.is_legal(row)]
    return Move(who, model.round, model.turn, draw(st.sampled_from(misses)))


@st.composite
def _forfeits(draw, model, reason):
    if reason != "resigned":
        return Wait(_even(model.seconds_left + 1))
    who = draw(st.sampled_from(model.seated))
    resignations = [Resign(who, before) for before in (None, "reveal", "start")]
    return draw(st.sampled_from([each for each in resignations if _advances(model, each)]))


@st.composite
def _mishaps(draw, model, rows):
    who = draw(st.sampled_from([*model.seats, *PEOPLE]))
    match draw(st.sampled_from(["wait", "outage", "outage", "join", "resign", "resign", "stray", "stray", "stray"])):
        case "wait":
            return Wait(draw(st.sampled_from([2, max(2, _even(model.seconds_left - 1))])))
        case "outage":
            return Outage()
        case "join":
            return Join(who)
        case "resign":
            return Resign(who, draw(st.sampled_from(["start", "reveal", None])))
        case "stray":
            round = max(1, model.round + draw(st.sampled_from([0, 0, 0, -1, 1])))
            turn = max(0, model.turn + draw(st.sampled_from([0, 0, 0, -1, 1])))
            too_short = rows[0][1:]
            no_such_colour = (model.variant["colours"], *too_short)
            return Move(who, round, turn, draw(st.sampled_from([*rows, too_short, no_such_colour])))


def _advances(model, step):
    """Whether the step would take a seat, make a move or end the match."""
    trial = deepcopy(model)
    trial.take(step)
    return (trial.seated, trial.played, trial.result) != (model.seated, model.played, model.result)


def _even(seconds):
    """Waits are even, so a clock that is odd is never met to the instant."""
    return seconds // 2 * 2
