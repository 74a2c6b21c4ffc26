"""Tells the host why nothing else is happening while a database is upgraded."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from logik_server.runtime.logs import log
from logik_server.store import schema

_REMINDER_SECONDS = 10.0


@contextmanager
def upgrade_logged(name: str, found: int) -> Iterator[None]:
    """`found` is the database's format. Making the tables of a new one is no upgrade."""
    if not 0 < found < schema.VERSION:
        yield
        return
    over = threading.Event()

    def remind() -> None:
        while not over.wait(_REMINDER_SECONDS):
            log.info("Still upgrading %s", name)

    log.info("Upgrading %s from format %d to %d. A large database can take minutes", name, found, schema.VERSION)
    threading.Thread(target=remind).start()  # With SQLite, the block runs on a thread that has no event loop.
    try:
        yield
    finally:
        over.set()
    log.info("Upgraded %s", name)
