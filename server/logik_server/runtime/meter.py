"""Measures the processor time of one request, on the event loop and on the store's threads. Waiting costs nothing."""

import time
import types
from collections.abc import Callable, Coroutine, Generator
from contextvars import ContextVar
from typing import Any, TypeVar

T = TypeVar("T")

_report_aside: ContextVar[Callable[[float], None] | None] = ContextVar("report_aside", default=None)


async def metered(work: Coroutine[Any, Any, T], charge: Callable[[float], None]) -> T:
    """Each time that it has run, charges the seconds, with those of what it has `delegated`."""
    aside = 0.0

    def report_aside(seconds: float) -> None:
        nonlocal aside
        aside += seconds

    def report(seconds: float) -> None:
        nonlocal aside
        seconds, aside = seconds + aside, 0
        charge(seconds)

    token = _report_aside.set(report_aside)
    try:
        return await _timed(work, report)
    finally:
        _report_aside.reset(token)


def delegated(operation: Callable[[Any], Coroutine[Any, Any, T]]) -> Callable[[Any], Coroutine[Any, Any, T]]:
    """Whichever task or thread runs this, its time counts for the request that is running now."""
    report = _report_aside.get()
    if report is None:
        return operation

    async def timed_operation(argument: object) -> T:
        return await _timed(operation(argument), report)

    return timed_operation


@types.coroutine
def _timed(work: Coroutine[Any, Any, T], report: Callable[[float], None]) -> Generator[Any, None, T]:
    """As `await work`, and reports each stretch between two of its waits."""
    thrown: BaseException | None = None
    while True:
        began = time.thread_time()
        try:
            awaited = work.send(None) if thrown is None else work.throw(thrown)
        except StopIteration as finished:
            result: T = finished.value
            return result
        finally:
            report(time.thread_time() - began)
        try:
            thrown = yield awaited
        except BaseException as error:  # noqa: BLE001 - it is thrown into the work, as `await` would
            thrown = error
