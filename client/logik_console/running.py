"""Runs a command, and turns whatever stops it into a sentence and an exit code."""

import asyncio
import os
import signal
import sys
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from typing import Any, NoReturn, TypeVar

import typer

from logik_console.causes import cause_of
from logik_protocol.errors import Refusal
from logik_protocol.translation import _

T = TypeVar("T")

FAILED = 1
MISUSED = 2
FALSE_MATCH = 3
NOT_DUE = 4
MATCH_OVER = 5
INTERRUPTED = 128 + signal.SIGINT

_MISUSES = "bad_address", "bad_settings", "bad_name"


def run(work: Coroutine[Any, Any, T], new_loop: Callable[[], asyncio.AbstractEventLoop] | None = None) -> T:
    try:
        with asyncio.Runner(loop_factory=new_loop) as runner:
            return runner.run(_until_terminated(work))
    except KeyboardInterrupt:
        raise typer.Exit(INTERRUPTED) from None
    except asyncio.CancelledError:
        raise typer.Exit(128 + signal.SIGTERM) from None
    except Refusal as refusal:
        fail(refusal.message, MISUSED if refusal.code in _MISUSES else FAILED)


@contextmanager
def odd_streams_explained() -> Iterator[None]:
    """For the whole program: any command may print to a full disk, or be given bytes that are not text."""
    try:
        yield
    except UnicodeEncodeError:
        print(_("Something that you typed is not valid Unicode. Check that the terminal uses UTF-8."), file=sys.stderr)
        sys.exit(MISUSED)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains as it exits
        cause = cause_of(error)
        if error.filename:
            sys.exit(_("Cannot use {file}: {cause}.", file=str(error.filename), cause=cause))
        sys.exit(_("Cannot use the input or output: {cause}.", cause=cause))


def fail(message: str, code: int = FAILED) -> NoReturn:
    print(message, file=sys.stderr)
    raise typer.Exit(code)


async def _until_terminated(work: Coroutine[Any, Any, T]) -> T:
    if task := asyncio.current_task():
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    return await work
