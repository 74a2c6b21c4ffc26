"""Runs a player's command."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

from logik_client.connection import Unreachable
from logik_console import running
from logik_protocol.translation import _


def run(work: Coroutine[Any, Any, None], new_loop: Callable[[], asyncio.AbstractEventLoop] | None = None) -> None:
    try:
        running.run(work, new_loop)
    except Unreachable as error:
        advice = _("Start one with 'logik serve', name another with --server, or try 'logik play --bot easy'.")
        running.fail(f"{error} {advice}")
