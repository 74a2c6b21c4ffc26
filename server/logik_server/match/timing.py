"""Deadlines. They are in play time, which stands still while no server runs."""

from functools import lru_cache

from msgspec import Struct

from logik_protocol.settings import Terms
from logik_server.match.bots import awaited_bot, has_bot, is_servers_bot
from logik_server.match.facts import Prompted, Setup
from logik_server.match.state import Match, Step

_BOT_PATIENCE = 1
_EARLIEST_WARNING = 12 * 3600

GRACE = 30
"""After an outage nothing times out for this many seconds, or for the match's clock or whole bank if that is less."""


class Moment(Struct, frozen=True, gc=False):
    """Play time `now`, and when the last outage ended."""

    now: float
    resumed: float


@lru_cache(maxsize=256)
def is_one_sitting(terms: Terms) -> bool:
    return terms.time_control.is_one_sitting


def is_long(match: Match) -> bool:
    """Whether its players come and go, and somebody waits for their moves: a clock, a person or a tournament."""
    terms = match.setup.terms
    if is_one_sitting(terms):
        return False
    is_between_people = len(match.seats) == 2 and not has_bot(match.seats)
    return terms.time_control.is_timed or is_between_people or match.setup.tournament is not None


def allowance(setup: Setup) -> float:
    """How long the first move may take, and without time banks every move."""
    return setup.terms.clock or setup.terms.bank or setup.patience


def prompted_at(setup: Setup, prompt: Prompted) -> float:
    return prompt.at if prompt.banks else prompt.deadline - allowance(setup)


def due_at(match: Match, moment: Moment) -> float | None:
    """When the match needs attention if nobody moves: at a warning, at its deadline, or soon if a bot's server died."""
    if awaited_bot(match) is not None:
        return moment.now + _BOT_PATIENCE
    last = deadline(match, moment)
    return last and min([last, *(at for at in warnings(match).values() if at > moment.now)])


def warnings(match: Match) -> dict[int, float]:
    """When each awaited seat of a long match has a quarter of this move's time left, or 12 hours if that is less.

    A move without time banks puts the next warning after the old deadline, so it need not bring `due_at` forward.
    """
    prompt = match.prompt
    if prompt is None or not is_long(match):
        return {}
    times = {seat: prompt.banks[seat] if prompt.banks else allowance(match.setup) for seat in prompt.seats}
    began = prompted_at(match.setup, prompt)
    return {seat: began + time - min(time / 4, _EARLIEST_WARNING) for seat, time in times.items()}


def sooner(step: Step, moment: Moment) -> float | None:
    """`due_at` after a step that may have brought it forward: a match's start, a bot's turn, or a bank's."""
    starts_a_bank = step.after.setup.terms.bank and isinstance(step.facts[-1], Prompted)
    if step.before.prompt is None or has_bot(step.after.seats) or starts_a_bank:
        return due_at(step.after, moment)
    return None


def deadline(match: Match, moment: Moment) -> float | None:
    if match.end:
        return None
    return _extended(match.setup, match.prompt.deadline if match.prompt else match.setup.stale_at, moment)


def out_of_time(match: Match, prompt: Prompted, moment: Moment) -> list[int]:
    """The seats whose time ran out first, if any has. A bot's never does."""
    people = [seat for seat in prompt.seats if not is_servers_bot(match.seats[seat])]
    ends = {seat: deadline_of(match.setup, prompt, seat, moment) for seat in people}
    return [seat for seat, end in ends.items() if end == min(ends.values()) and end <= moment.now]


def bank_after_move(setup: Setup, prompt: Prompted, seat: int, moment: Moment) -> float | None:
    if not prompt.banks:
        return None
    return round(_bank_now(setup, prompt, seat, moment) + (setup.terms.increment or 0), 3)


def banks_left(setup: Setup, prompt: Prompted | None, moment: Moment) -> tuple[float, ...] | None:
    if prompt is None or not prompt.banks:
        return None
    return tuple(round(_bank_now(setup, prompt, seat, moment), 1) for seat in range(len(prompt.banks)))


def seconds_left(setup: Setup, prompt: Prompted, moment: Moment) -> float | None:
    if prompt.banks:
        return round(max(min(deadline_of(setup, prompt, seat, moment) for seat in prompt.seats) - moment.now, 0), 1)
    if setup.terms.clock is None:
        return None
    left = _extended(setup, prompt.deadline, moment) - moment.now
    return round(min(max(left, 0), setup.terms.clock), 1)


def grace_left(setup: Setup, moment: Moment) -> float:
    return round(max(_extended(setup, 0, moment) - moment.now, 0), 1)


def _bank_now(setup: Setup, prompt: Prompted, seat: int, moment: Moment) -> float:
    if seat not in prompt.seats:
        return prompt.banks[seat]
    # The grace after an outage is time to come back, and leaves nobody with more than they had when it began.
    before_the_grace = prompt.banks[seat] - max(moment.resumed - prompt.at, 0)
    return max(min(deadline_of(setup, prompt, seat, moment) - moment.now, before_the_grace), 0)


def deadline_of(setup: Setup, prompt: Prompted, seat: int, moment: Moment) -> float:
    return _extended(setup, prompt.at + prompt.banks[seat] if prompt.banks else prompt.deadline, moment)


def _extended(setup: Setup, set_for: float, moment: Moment) -> float:
    return max(set_for, moment.resumed + min(GRACE, allowance(setup)))
