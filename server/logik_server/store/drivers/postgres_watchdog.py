"""Ends the transactions of a node or a host's command that has gone silent, so that its locks are freed.

PostgreSQL does that itself between statements. But no timeout of its own reaches a backend that has half a statement
and waits for the rest, or that cannot get rid of its answer. So every node looks for those, once a second.

The evidence is PostgreSQL's own: a backend has been waiting for its client, in a transaction, on two looks running and
with no message between them. One that is working, or waits for a lock, is never waiting for its client. So however
long healthy nodes hold each other up, neither ends the other. A lease would be poorer evidence: a node can lose one
connection and keep its lease, and a host's command has none.
"""

from datetime import datetime

from logik_server.runtime.logs import log
from logik_server.store.database import Transaction
from logik_server.store.drivers.postgres_url import APPLICATION

SILENCE_SECONDS = 3
LOOK_SECONDS = 1

# A role sees `xact_start` only of its own backends, which are also the ones that it may end.
_SILENT = (
    "FROM pg_stat_activity WHERE datname = current_database() AND usename = session_user"
    f" AND split_part(application_name, ' - ', 1) = '{APPLICATION}'"
    " AND xact_start IS NOT NULL AND wait_event IN ('ClientRead', 'ClientWrite')"
    f" AND state_change < now() - interval '{SILENCE_SECONDS - LOOK_SECONDS} seconds'"
)


class Watchdog:
    def __init__(self) -> None:
        self._suspects: set[tuple[int, datetime]] = set()

    async def look(self, tx: Transaction) -> None:
        silent = {(pid, since) for pid, since in await tx.run(f"SELECT pid, state_change {_SILENT}")}
        for pid, since in silent & self._suspects:
            await tx.run("SELECT pg_stat_clear_snapshot()")  # It may have spoken in the last moment.
            if await tx.run(f"SELECT pg_terminate_backend(pid) {_SILENT} AND pid = ? AND state_change = ?", pid, since):
                log.warning("Ended PostgreSQL backend %d, whose node went silent in a transaction", pid)
        self._suspects = silent
