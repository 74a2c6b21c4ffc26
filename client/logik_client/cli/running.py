"""Runs a command, and turns whatever stops it into a sentence and an exit code."""

import asyncio
import os
import signal
import sys
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from typing import Any, NoReturn

import typer

from logik_client.link import Unreachable
from logik_protocol.errors import Refusal

FAILED, MISUSED, FALSE_MATCH, INTERRUPTED = 1, 2, 3, 128 + signal.SIGINT
_MISUSES = "bad_address", "bad_settings", "bad_name"


def run(work: Coroutine[Any, Any, None], new_loop: Callable[[], asyncio.AbstractEventLoop] | None = None) -> None:
    try:
        with asyncio.Runner(loop_factory=new_loop) as runner:
            runner.run(_until_terminated(work))
    except KeyboardInterrupt:
        raise typer.Exit(INTERRUPTED) from None
    except asyncio.CancelledError:
        raise typer.Exit(128 + signal.SIGTERM) from None
    except Refusal as refusal:
        fail(refusal.message, MISUSED if refusal.code in _MISUSES else FAILED)
    except Unreachable as error:
        fail(f"{error} Start one with 'logik serve', name another with --server, or try 'logik play --bot easy'.")


@contextmanager
def odd_streams_explained() -> Iterator[None]:
    """For the whole program: any command may print to a full disk, or be given bytes that are not text."""
    try:
        yield
    except UnicodeEncodeError:
        print("Something that you typed is not valid Unicode. Check that the terminal uses UTF-8.", file=sys.stderr)
        sys.exit(MISUSED)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains as it exits
        sys.exit(f"Cannot use {error.filename or 'the input or output'}: {error.strerror or error}.")


def fail(message: str, code: int = FAILED) -> NoReturn:
    print(message, file=sys.stderr)
    raise typer.Exit(code)


async def _until_terminated(work: Coroutine[Any, Any, None]) -> None:
    if task := asyncio.current_task():
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    await work
