"""Fires deadlines from the store's one `due_at` index, whether or not a match is in memory."""

import asyncio

from logik_server.live.bots import Bots
from logik_server.live.play_time import PlayTime
from logik_server.live.rooms import Rooms
from logik_server.match.commands import Expire
from logik_server.match.timing import Moment, due_at
from logik_server.store import heartbeat, match_log
from logik_server.store.store import Store

_AT_ONCE = 200
_SHORTEST_PAUSE = 0.1


async def fire(store: Store, time: PlayTime, rooms: Rooms, bots: Bots) -> float:
    """Beat, see to what is overdue, and give the seconds until this is next worth doing."""
    next_due = await store.read(match_log.next_due)
    if next_due is None:
        time.resting = True
        return heartbeat.INTERVAL
    moment = await time.beat()
    if next_due <= moment.now:
        overdue = await store.read(match_log.due, moment.now, _AT_ONCE)
        await asyncio.gather(*(_see_to(store, rooms, bots, id, was, moment) for id, was in overdue))
    return min(max(next_due - moment.now, _SHORTEST_PAUSE), heartbeat.INTERVAL)


async def _see_to(store: Store, rooms: Rooms, bots: Bots, id: str, was: float, moment: Moment) -> None:
    match = await rooms.play(id, Expire(), at=moment)
    bots.attend(match)
    # A match that is still running has been played on, waits for a bot, or was given time after an outage.
    if later := due_at(match, moment):
        await store.write(match_log.postpone, id, was, later)
