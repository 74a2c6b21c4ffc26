"""Puts a server together, and takes it apart in the right order."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path

from websockets.http11 import Request

from logik_protocol.errors import Refusal
from logik_protocol.messages.replies import ServerInfo
from logik_server.clock import Clock
from logik_server.errors import CannotStart
from logik_server.limits import Limits
from logik_server.live.hall import Hall
from logik_server.net import reach
from logik_server.net.handlers import HANDLERS
from logik_server.net.listener import Listener
from logik_server.net.routes import route
from logik_server.net.session import Service
from logik_server.net.socket import Socket
from logik_server.rates import Rates
from logik_server.store.sqlite import SQLite
from logik_server.store.store import Store
from logik_server.tasks import Tasks

_FEATURES = "guest", "lobby", "bots", "analysis", "presence", "rematch", "ratings", "history"
_FINISH_SECONDS = 1
_CLOSE_SECONDS = 1


@dataclass(frozen=True, kw_only=True)
class Options:
    """`db` is the path of a SQLite file. With `shared`, other servers may use it too. Port 0 picks a free one."""

    db: str | Path
    host: str = "127.0.0.1"
    port: int = 8765
    shared: bool = False
    chat: bool = True
    limits: Limits = field(default_factory=Limits)
    clock: Clock = field(default_factory=Clock)


@dataclass(frozen=True)
class Server:
    """`url` is the websocket address on this machine. `public_url` is where others find it, if they can."""

    url: str
    public_url: str | None
    _service: Service = field(repr=False)


@asynccontextmanager
async def serve(options: Options) -> AsyncIterator[Server]:
    """Accept connections until the block ends. Raises `CannotStart`."""
    async with AsyncExitStack() as stack:
        store = Store(await SQLite.open(Path(options.db).expanduser(), options.clock, shared=options.shared))
        stack.push_async_callback(store.close)
        hall = Hall(store, options.clock, options.limits, chat=options.chat)
        stack.push_async_callback(hall.close)
        try:
            await hall.open()
        except Refusal:
            raise CannotStart(f"Cannot write the database {options.db}.") from None

        def requested(socket: Socket, request: Request) -> None:
            route(service, socket, request)

        listener = Listener(requested, options.clock, options.limits)
        bound = await listener.listen(options.host, options.port)
        public = reach.network_address(bound)
        info = ServerInfo(version("logik-duel"), _FEATURES + ("chat",) * options.chat, public and f"http://{public}")
        rate = options.limits.requests_per_second
        service = Service(hall, info, HANDLERS, Tasks(), Rates(rate, 5 * rate, "requests on this connection"))
        try:
            yield Server(f"ws://{reach.own_address(bound)}/ws", info.url, service)
        finally:
            listener.stop_reading()
            await service.tasks.stop(_FINISH_SECONDS)
            await listener.close(_CLOSE_SECONDS)
            await service.tasks.stop()
