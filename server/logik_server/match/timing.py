"""Deadlines. They are in play time, which stands still while no server runs."""

from typing import NamedTuple

from logik_server.match.bots import awaited_bot, has_bot
from logik_server.match.facts import Prompted, Setup
from logik_server.match.state import Match, Step

_BOT_PATIENCE = 1

GRACE = 30
"""After an outage nothing times out for this many seconds, or for the match's clock if that is less."""


class Moment(NamedTuple):
    """Play time `now`, and when the last outage ended."""

    now: float
    resumed: float


def allowance(setup: Setup) -> float:
    """How long one move may take."""
    return setup.terms.clock or setup.patience


def prompted_at(setup: Setup, prompt: Prompted) -> float:
    return prompt.deadline - allowance(setup)


def due_at(match: Match, moment: Moment) -> float | None:
    """When the match needs attention if nobody moves: at its deadline, or soon in case a bot's server has died."""
    return deadline(match, moment) if awaited_bot(match) is None else moment.now + _BOT_PATIENCE


def sooner(step: Step, moment: Moment) -> float | None:
    """`due_at` after a step that may have brought it forward: a match's start, or a bot's turn."""
    if step.before.prompt is None or has_bot(step.after.seats):
        return due_at(step.after, moment)
    return None


def deadline(match: Match, moment: Moment) -> float | None:
    if match.end:
        return None
    return _extended(match.setup, match.prompt.deadline if match.prompt else match.setup.stale_at, moment)


def seconds_left(setup: Setup, prompt: Prompted, moment: Moment) -> float | None:
    if setup.terms.clock is None:
        return None
    left = _extended(setup, prompt.deadline, moment) - moment.now
    return round(min(max(left, 0), setup.terms.clock), 1)


def _extended(setup: Setup, set_for: float, moment: Moment) -> float:
    return max(set_for, moment.resumed + min(GRACE, allowance(setup)))
