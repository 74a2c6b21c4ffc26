"""Makes new matches, for whichever feature has found their players."""

from collections.abc import Mapping

from logik_protocol.concepts import Mode
from logik_protocol.pegs import random_code
from logik_protocol.settings import Terms, rules_for
from logik_server.config.limits import Limits
from logik_server.live import randomness
from logik_server.match.bots import has_bot
from logik_server.match.decide import Puzzle, begin
from logik_server.match.facts import Setup
from logik_server.match.timing import Moment, due_at
from logik_server.store.match_log import NewMatch


def draft_match(
    terms: Terms,
    seats: Mapping[int, bytes | None],
    at: Moment,
    limits: Limits,
    *,
    private: bool,
    rated: bool = False,
    coached: bool = False,
    invited: int | None = None,
    tournament: str | None = None,
    daily: str | None = None,
    puzzle: Puzzle | None = None,
) -> NewMatch:
    """Store it with `match_log.create`, and then give it to `Rooms.open`.

    `seats` maps each player, in seat order, to the hashed key of their request.
    """
    setup = Setup(
        id=randomness.match_id(),
        terms=terms,
        rules=rules_for(terms),
        private=private,
        stale_at=at.now + limits.invitation_seconds,
        patience=limits.abandon_seconds,
        seed=randomness.salt() if has_bot(seats) else "",
        rated=rated,
        coached=coached,
        invited=invited,
        tournament=tournament,
        daily=daily,
    )
    if terms.mode == Mode.SOLO:
        puzzle = puzzle or Puzzle(random_code(setup.rules), randomness.salt())
    step = begin(setup, list(seats), at, puzzle)
    return NewMatch(step, due_at(step.after, at), seats)
