"""Puts a server together, and takes it apart in the right order."""

from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from dataclasses import dataclass, replace
from importlib.metadata import version
from zoneinfo import available_timezones

from logik_protocol.errors import Refusal
from logik_protocol.messages.replies import ServerInfo
from logik_protocol.text import MAX_CHAT, MAX_TOURNAMENT_NAME, one_line, quoted
from logik_server.cluster.bus import Bus
from logik_server.config import urls
from logik_server.config.errors import BadOption, CannotStart, blaming
from logik_server.config.options import Options
from logik_server.features.hosting import moderation
from logik_server.features.push import keys, subscriptions
from logik_server.net.admission import Admission
from logik_server.net.routes import Routes
from logik_server.net.session import Sessions
from logik_server.net.transport import addresses, tls
from logik_server.net.transport.listener import Listener
from logik_server.net.trusted_sources import TrustedSources
from logik_server.node import Node
from logik_server.store import site
from logik_server.store.drivers import open_database, shown_database
from logik_server.store.news import EVERYONE

_FINISH_SECONDS = 1
_CLOSE_SECONDS = 1
_FEATURES = (
    *("analysis", "banks", "blocks", "bots", "browse", "challenges", "chances", "claims", "coach", "guest", "history"),
    *("history_filters", "inbox", "lobby", "presence", "profiles", "qr", "ratings", "rematch", "resign_before"),
    *("daily", "devices", "ladder", "push", "reports", "retry", "tournaments"),
)
"""What the protocol promises in `server.features`. Only `chat` depends on the host."""


@dataclass(frozen=True)
class Server:
    """`url` is the websocket address on this machine. `public_url` is where others find it, if they can."""

    url: str
    public_url: str | None
    stored_in: str
    node: Node
    restrictions: moderation.Restrictions
    """As they were at the start."""


@asynccontextmanager
async def serve(options: Options) -> AsyncIterator[Server]:
    """Accept connections until the block ends. Raises `CannotStart`."""
    trusted = TrustedSources(options)
    admission = Admission(options.limits, options.password, options.clock)
    with blaming("--tls-cert", "--tls-key"):
        secure = tls.context(options.tls_cert, options.tls_key)
    with blaming("--push-service"):
        push_services = list(map(subscriptions.prefix_of, options.push_services))
    with blaming("--title"):
        title = _one_line(options.title, "The title", MAX_TOURNAMENT_NAME)
    with blaming("--about"):
        about = _one_line(options.about, "The line about the server", MAX_CHAT)
    with blaming("--time-zone"):
        time_zone = _zone_named(options.time_zone) if options.time_zone else None
    options = replace(options, push_services=push_services, title=title, about=about)
    async with AsyncExitStack() as stack:
        with blaming("--redis"):
            bus = _bus_for(options.redis)
            stack.push_async_callback(bus.close)
            if options.redis and not urls.is_url(options.db):
                raise BadOption("--redis joins several nodes, so it needs --db postgresql://...")
        with blaming("--db"):
            database = await open_database(options.db, options.clock, "shared" if options.shared else "alone")
        stored_in = shown_database(options.db)
        node = Node(database, bus, options)
        stack.push_async_callback(node.stop)
        with _writing(stored_in):
            await node.start()
            restrictions = await node.store.read(moderation.restrictions)

        listener = Listener(options, node.metrics, admission.most_sockets, trusted.is_proxy)
        with blaming("--host", "--port"):
            bound = await listener.bind(options.host, options.port, secure)
        page_scheme, socket_scheme = ("https", "wss") if secure else ("http", "ws")
        network = addresses.network_address(bound)
        public_url = trusted.public_url or (network and f"{page_scheme}://{network}")
        own_address = addresses.own_address(bound)
        with _writing(stored_in):
            site_url = public_url or f"{page_scheme}://{own_address}"
            await node.store.write([EVERYONE], site.settle_in, site_url, time_zone)
            push_key = await node.store.write([EVERYONE], keys.public_key)
        features = (*_FEATURES, "chat") if options.chat else _FEATURES
        info = ServerInfo(version("logik-duel"), features, public_url, push_key, title, about)
        sessions = Sessions(node, info, admission)
        try:
            with blaming("--host", "--port"):
                await listener.accept(Routes(sessions, trusted).route)
            url = f"{socket_scheme}://{own_address}/ws"
            yield Server(url, info.url, stored_in, node, restrictions)
        finally:
            listener.stop_reading()
            await sessions.stop(_FINISH_SECONDS)
            await listener.close(_CLOSE_SECONDS)
            await sessions.tasks.stop()


@contextmanager
def _writing(database: str) -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise CannotStart(f"Cannot write the database {database}.") from None


def _one_line(typed: str | None, what: str, most: int) -> str | None:
    text = one_line(typed or "")
    if len(text) > most:
        raise BadOption(f"{what} can have at most {most} characters, and this has {len(text)}.")
    return text or None


def _zone_named(typed: str) -> str:
    for zone in available_timezones():
        if zone.casefold() == typed.strip().replace(" ", "_").casefold():
            return zone
    raise BadOption(f"There is no time zone {quoted(typed)}. Name one such as Europe/Sofia or UTC.")


def _bus_for(redis: str | None) -> Bus:
    if redis is None:
        return Bus()
    url = urls.checked("--redis", redis, "redis", "rediss", "unix")
    try:
        from logik_server.cluster.redis_bus import RedisBus
    except ImportError:
        raise urls.missing_extra("--redis") from None
    return RedisBus(url)
