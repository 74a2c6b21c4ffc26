"""Sets up a process that does nothing but serve."""

import asyncio
import gc
import sys
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

from logik_server import logs

_MOST_FILES = 2**20


def run(main: Coroutine[Any, Any, None], *, log_json: bool = False, verbose: bool = False) -> None:
    logs.configure(as_json=log_json, verbose=verbose)
    # The database's threads take the interpreter back many times in a commit, and each time may wait this long.
    sys.setswitchinterval(0.001)
    # Nearly everything is freed by its reference count, so frequent collections would only walk live connections.
    gc.freeze()
    gc.set_threshold(50_000, 20, 20)
    if sys.platform == "win32":
        asyncio.run(main)
    else:
        import resource

        import uvloop

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in 10_240, hard if hard > 0 else _MOST_FILES:  # macOS allows less than it says
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
        uvloop.run(main)
