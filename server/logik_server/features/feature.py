"""What a feature is: a class whose methods answer requests, and that the node ticks and stops."""

import inspect
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AbstractAsyncContextManager
from typing import Any, NamedTuple, Protocol, TypeVar

from logik_protocol.errors import Refusal
from logik_protocol.messages.replies import Ok, ServerInfo
from logik_protocol.messages.requests import Request
from logik_protocol.settings import Terms
from logik_server.config.limits import Lane, Rate
from logik_server.live.viewer import Viewer
from logik_server.store.players import Account

Method = TypeVar("Method", bound=Callable[..., Awaitable[Ok | None]])


class Caller(Viewer, Protocol):
    """The connection that a request came on."""

    signed_in_at: float

    @property
    def account(self) -> Account:
        """Refuses with `not_a_player` for a guest."""

    @property
    def server_info(self) -> ServerInfo: ...

    def sign_in(self, account: Account | None) -> None:
        """From now on the connection is this player, or a guest."""

    def spend(self, rate: Rate, size: int = 0) -> None:
        """Count one, and its bytes if they vary, against the caller's address, or refuse with `rate_limited`."""

    def reserve_match(self, terms: Terms) -> None:
        """Count the bytes of such a match against the caller's address, or refuse with `rate_limited`."""

    def turn(self, lane: Lane) -> AbstractAsyncContextManager[None]:
        """Waits until the caller's address may have work done."""

    def expel(self, why: Refusal) -> None: ...


class Handling(NamedTuple):
    """How a request is treated before its handler gets it.

    Each one counts against the `rate` of its address, and waits for its address's turn in a `lane`. A `slow` request
    may be overtaken by those behind it, and takes a turn itself for the part that is not the solver's. A `flat` one has
    no field that could nest, so its depth need not be checked.
    """

    request: type[Request]
    rate: Rate | None
    lane: Lane
    slow: bool
    flat: bool


Handler = Callable[[Caller, Any], Awaitable[Ok | None]]


def handles(
    request: type[Request], *, rate: Rate | None = None, urgent: bool = False, slow: bool = False, flat: bool = False
) -> Callable[[Method], Method]:
    """Makes a method the handler of a request. It returns the reply, or nothing for a plain `ok`."""
    lane = Lane.URGENT if urgent else Lane.LISTS if rate is Rate.LISTS else Lane.MATCHES

    def declare(method: Method) -> Method:
        method.__dict__["handling"] = Handling(request, rate, lane, slow, flat)
        return method

    return declare


class Feature:
    def handlers(self) -> Iterator[tuple[Handling, Handler]]:
        for _name, method in inspect.getmembers(self, inspect.ismethod):
            if hasattr(method, "handling"):
                yield method.handling, method

    async def tick(self) -> None:
        """Once a second, and side by side with the ticks of other features."""

    async def stop(self) -> None:
        """After the last connection."""

    def caller_left(self, caller: Caller) -> None:
        """A connection has ended, and its last request has been carried out."""
