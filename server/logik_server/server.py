"""Puts a server together, and takes it apart in the right order."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version

from logik_protocol.errors import Refusal
from logik_protocol.messages.replies import ServerInfo
from logik_server.cluster.bus import bus_for
from logik_server.config import urls
from logik_server.config.errors import BadOption, CannotStart
from logik_server.config.options import Options
from logik_server.live.hall import Hall
from logik_server.net.handlers import HANDLERS
from logik_server.net.rate_limits import RateLimits
from logik_server.net.routes import route
from logik_server.net.session import Service
from logik_server.net.transport import addresses, tls
from logik_server.net.transport.listener import Listener
from logik_server.net.trusted_sources import TrustedSources
from logik_server.runtime.metrics import Metrics
from logik_server.runtime.tasks import Tasks
from logik_server.store.drivers import open_database
from logik_server.store.store import Store

_FEATURES = "guest", "lobby", "bots", "analysis", "presence", "rematch", "ratings", "history", "browse", "resign_before"
_FINISH_SECONDS = 1
_CLOSE_SECONDS = 1


@dataclass(frozen=True)
class Server:
    """`url` is the websocket address on this machine. `public_url` is where others find it, if they can."""

    url: str
    public_url: str | None
    stored_in: str
    hall: Hall


@asynccontextmanager
async def serve(options: Options) -> AsyncIterator[Server]:
    """Accept connections until the block ends. Raises `CannotStart`."""
    access, guard, metrics = TrustedSources(options), RateLimits(options.limits, options.password), Metrics()
    secure = tls.context(options.tls_cert, options.tls_key)
    async with AsyncExitStack() as stack:
        bus = bus_for(options.redis)
        stack.push_async_callback(bus.close)
        if options.redis and not urls.is_url(options.db):
            raise BadOption("--redis joins several nodes, so it needs --db postgresql://...")
        database = await open_database(options.db, options.clock, "shared" if options.shared else "alone")
        stored_in = urls.shown(str(options.db)) if urls.is_url(options.db) else str(options.db)
        store = Store(database, metrics.commit_seconds)
        stack.push_async_callback(store.close)
        hall = Hall(store, options, metrics, bus)
        stack.push_async_callback(hall.close)
        try:
            await hall.open()
        except Refusal:
            raise CannotStart(f"Cannot write the database {stored_in}.") from None

        listener = Listener(options, metrics, guard.most_sockets, access.is_proxy)
        bound = await listener.bind(options.host, options.port, secure)
        s, network = "s" * bool(secure), addresses.network_address(bound)
        public_url = access.public_url or (network and f"http{s}://{network}")
        info = ServerInfo(version("logik-duel"), _FEATURES + ("chat",) * options.chat, public_url)
        service = Service(hall, info, HANDLERS, Tasks(), guard)
        try:
            await listener.accept(partial(route, service, access))
            yield Server(f"ws{s}://{addresses.own_address(bound)}/ws", info.url, stored_in, hall)
        finally:
            listener.stop_reading()
            await service.tasks.stop(_FINISH_SECONDS)
            await listener.close(_CLOSE_SECONDS)
            await service.tasks.stop()
