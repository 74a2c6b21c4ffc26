"""Checks that come before a request takes up a seat, a subscription or the solver."""

from math import inf

from logik_protocol.errors import Refusal
from logik_server.net.session import Session
from logik_server.solver.worker import Worker
from logik_server.store import match_log


def room_to_watch(session: Session, match: str | None = None) -> None:
    """A finished match makes way, since many clients never unwatch."""
    most, rooms = session.hall.limits.watched_per_connection, session.hall.rooms
    if len(session.watching) >= most and match not in session.watching:
        finished = next(filter(rooms.is_over, session.watching), None)
        if finished is None:
            raise Refusal("too_many", f"A connection can follow {most:.0f} matches at once. Unwatch one first.")
        rooms.unwatch(finished, session)


async def room_to_sit(session: Session, match: str | None = None) -> None:
    room_to_watch(session, match)
    most = session.hall.limits.unfinished_per_player
    if most < inf:
        unfinished = await session.hall.store.read(match_log.unfinished, session.account.key)
        if len(unfinished) >= most and match not in unfinished:
            raise Refusal("too_many", f"You have {len(unfinished)} unfinished matches. Finish or resign one first.")


def room_to_think(worker: Worker, most: float, what: str) -> None:
    if worker.waiting >= most:
        raise Refusal("server_full", f"The server is too busy for {what} just now. Try again in a moment.", 5)
