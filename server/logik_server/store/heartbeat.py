"""Play time, which advances only while some server keeps touching one row."""

from logik_server.match.timing import Moment
from logik_server.store.database import Transaction

INTERVAL = 1.0
LONGEST_GAP = 3.0


async def beat(tx: Transaction, after_outage: bool) -> Moment:
    """Add the time since the last beat, unless it was an outage: a kill, a failed write, a closed laptop."""
    await tx.exclude_others()
    ((wall, play, resumed),) = await tx.run("SELECT wall, play, resumed FROM heartbeat")
    now = await tx.now()
    if after_outage or now - wall > LONGEST_GAP:
        resumed = play = play + 0.001  # so that every outage has a `resumed` of its own
    else:
        play += max(now - wall, 0)
    await tx.run("UPDATE heartbeat SET wall = ?, play = ?, resumed = ?", now, play, resumed)
    return Moment(play, resumed)
