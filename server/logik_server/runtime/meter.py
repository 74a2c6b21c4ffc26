"""Measures the processor time of one request, on the event loop and on the store's threads. Waiting costs nothing."""

import time
import types
from collections.abc import Callable, Coroutine, Generator
from contextvars import ContextVar
from typing import Any, TypeVar

T = TypeVar("T")

_stretches: ContextVar[list[float] | None] = ContextVar("stretches", default=None)


async def metered(work: Coroutine[Any, Any, T], charge: Callable[[float], object]) -> T:
    """Charges its seconds at its end, with those of what it has `delegated`."""
    stretches: list[float] = []
    token = _stretches.set(stretches)
    try:
        return await _timed(work, stretches)
    finally:
        _stretches.reset(token)
        charge(sum(stretches))


def delegated(operation: Callable[[Any], Coroutine[Any, Any, T]]) -> Callable[[Any], Coroutine[Any, Any, T]]:
    """Whichever task or thread runs this, its time counts for the request that is running now."""
    stretches = _stretches.get()
    if stretches is None:
        return operation

    async def timed_operation(argument: object) -> T:
        return await _timed(operation(argument), stretches)

    return timed_operation


@types.coroutine
def _timed(work: Coroutine[Any, Any, T], stretches: list[float]) -> Generator[Any, None, T]:
    """As `await work`, and notes each stretch between two of its waits."""
    thrown: BaseException | None = None
    while True:
        began = time.thread_time()
        try:
            awaited = work.send(None) if thrown is None else work.throw(thrown)
        except StopIteration as finished:
            result: T = finished.value
            return result
        finally:
            stretches.append(time.thread_time() - began)
        try:
            thrown = yield awaited
        except BaseException as error:  # noqa: BLE001 - it is thrown into the work, as `await` would
            thrown = error
