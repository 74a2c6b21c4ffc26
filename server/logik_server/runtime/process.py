"""Sets up a process that does nothing but serve."""

import asyncio
import gc
import sys
from collections.abc import Callable
from contextlib import suppress

from logik_server.runtime import proactor

_MOST_FILES = 2**20


def prepare_for_many_sockets() -> Callable[[], asyncio.AbstractEventLoop]:
    """Gives the best event loop to be had. Import the server first: what is loaded leaves the collector's sight."""
    # Nearly everything is freed by its reference count, so frequent collections would only walk live connections.
    gc.freeze()
    gc.set_threshold(50_000, 20, 20)
    # A thread that replays a long match would otherwise keep the event loop waiting 5 ms at each of its steps.
    sys.setswitchinterval(0.0005)
    if sys.platform == "win32":
        return proactor.new_event_loop
    import resource

    import uvloop

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in 10_240, hard if hard > 0 else _MOST_FILES:  # macOS allows less than it says
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    return uvloop.new_event_loop
