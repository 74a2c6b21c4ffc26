"""The client's one way into the server's code, which is imported only when it is needed."""

import asyncio
import signal
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import TYPE_CHECKING, Any

from logik_client.address import Address, read_address
from logik_client.cli.running import MISUSED, fail
from logik_client.folders import data_folder
from logik_protocol.analysis import Analysis
from logik_protocol.messages.state import State

if TYPE_CHECKING:
    import logik_server

_LOCAL_DB = "local.db"


def database(db: str | None) -> str:
    return db or str(data_folder() / "server.db")


def serve_until_stopped(
    announce: Callable[[str, str | None, str], None],
    limits: Sequence[str],
    rates: bool,
    logging: dict[str, bool],
    **options: Any,
) -> None:
    import logik_server

    async def serving() -> None:
        stopped = asyncio.Event()
        for number in signal.SIGINT, signal.SIGTERM:
            with suppress(NotImplementedError):
                asyncio.get_running_loop().add_signal_handler(number, stopped.set)
        base = logik_server.Limits() if rates else logik_server.Limits().without_rates()
        async with logik_server.serve(logik_server.Options(limits=base.with_settings(limits), **options)) as server:
            announce(server.url, server.public_url, server.stored_in)
            await stopped.wait()

    with _explained(), suppress(KeyboardInterrupt):
        logik_server.run(serving(), **logging)


def prepare_for_many_sockets() -> Callable[[], asyncio.AbstractEventLoop]:
    import logik_server

    return logik_server.prepare_for_many_sockets()


@asynccontextmanager
async def local_server() -> AsyncIterator[Address]:
    """A private server in this process. All of them share one database, which no hosted server uses."""
    import logik_server

    limits = logik_server.Limits().without_rates()
    with _explained():
        options = logik_server.Options(db=data_folder() / _LOCAL_DB, port=0, shared=True, limits=limits)
        async with logik_server.serve(options) as server:
            yield read_address(server.url)._replace(local=True)


def has_local_matches() -> bool:
    return (data_folder() / _LOCAL_DB).exists()


async def analyse(state: State) -> Analysis:
    import logik_server

    return await logik_server.analyse(state)


@contextmanager
def admin(db: str | None) -> Iterator["logik_server.Admin"]:
    import logik_server

    with _explained():
        yield logik_server.Admin(database(db))


@contextmanager
def _explained() -> Iterator[None]:
    import logik_server

    try:
        yield
    except logik_server.BadOption as error:
        fail(str(error), MISUSED)
    except logik_server.CannotStart as error:
        fail(str(error))
