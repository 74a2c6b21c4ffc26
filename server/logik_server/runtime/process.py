"""Sets up a process that does nothing but serve."""

import asyncio
import gc
import sys
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

from logik_server.runtime import logs, proactor

_MOST_FILES = 2**20


def run(main: Coroutine[Any, Any, None], *, log_json: bool = False, verbose: bool = False) -> None:
    logs.configure(as_json=log_json, verbose=verbose)
    with asyncio.Runner(loop_factory=prepare_for_many_sockets()) as runner:
        runner.run(main)


def prepare_for_many_sockets() -> Callable[[], asyncio.AbstractEventLoop]:
    """Gives the best event loop to be had."""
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
