"""What a feature is: a class that answers requests with the services of a node, which ticks and stops it."""

import inspect
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AbstractAsyncContextManager
from typing import Any, NamedTuple, Protocol, TypeVar

from logik_protocol.errors import Refusal
from logik_protocol.messages.replies import Ok, ServerInfo
from logik_protocol.messages.requests import Request
from logik_server.cluster.bus import Bus
from logik_server.cluster.following import Following
from logik_server.cluster.lease import Lease
from logik_server.cluster.relay import Relay
from logik_server.cluster.sync import RoomSync
from logik_server.config.limits import Lane, Rate
from logik_server.config.options import Options
from logik_server.live import randomness
from logik_server.live.budgets import Budgets
from logik_server.live.connections import Connections
from logik_server.live.deadlines import Deadlines
from logik_server.live.merger import Merger
from logik_server.live.play_time import PlayTime
from logik_server.live.quotas import Quotas
from logik_server.live.rooms import Rooms
from logik_server.live.viewer import Viewer
from logik_server.runtime.metrics import Metrics
from logik_server.runtime.tasks import Tasks
from logik_server.solver.worker import Worker
from logik_server.store.database import Database
from logik_server.store.players import Account
from logik_server.store.store import Store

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


class Services:
    """What a node has for all its features. Making them only wires them up."""

    def __init__(self, database: Database, bus: Bus, options: Options) -> None:
        self.options = options
        self.tasks = Tasks()
        self.metrics = Metrics()
        self.budgets = Budgets(options.limits, options.clock)
        self.store = Store(database, randomness.match_id(), self.metrics.commit_seconds)
        self.time = PlayTime(self.store, options.clock, self.tasks)
        self.merger = Merger(options.clock, self.tasks)
        self.rooms = Rooms(self.store, self.time, self.merger)
        self.connections = Connections(self.store)
        self.quotas = Quotas(self.store, self.rooms, options.limits)
        self.deadlines = Deadlines(self.store, self.time, self.rooms, options.clock, self.tasks)
        self.relay = Relay(self.store, bus, self.tasks)
        self.following = Following(self.store, self.relay, self.tasks)
        self.lease = Lease(self.store, self.relay, self.following)
        self.sync = RoomSync(self.store, self.rooms, self.relay, self.following, self.lease, self.tasks)
        self.workers: list[Worker] = []

    def new_worker(self) -> Worker:
        """It is closed with the node."""
        self.workers.append(Worker())
        return self.workers[-1]


class Feature:
    def __init__(self, services: Services) -> None:
        self._options = services.options
        self._clock = services.options.clock
        self._limits = services.options.limits
        self._tasks = services.tasks
        self._metrics = services.metrics
        self._budgets = services.budgets
        self._store = services.store
        self._time = services.time
        self._merger = services.merger
        self._rooms = services.rooms
        self._connections = services.connections
        self._quotas = services.quotas
        self._relay = services.relay
        self._following = services.following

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
