"""The server inside this process. It is imported only when it is needed, so that other commands start quickly."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from logik_client.address import Address, read_address
from logik_console.folders import NoDataFolder, data_folder
from logik_console.running import fail
from logik_protocol.analysis import Analysis
from logik_protocol.messages.state import State

_LOCAL_DB = "local.db"


@asynccontextmanager
async def local_server() -> AsyncIterator[Address]:
    """A private server. All of them share one database, which no hosted server uses."""
    from logik_server.embedding import CannotStart, Limits, Options, serve

    options = Options(db=data_folder() / _LOCAL_DB, port=0, shared=True, limits=Limits().without_rates())
    try:
        async with serve(options) as server:
            yield read_address(server.url)._replace(local=True)
    except CannotStart as error:
        fail(str(error))


def has_local_matches() -> bool:
    try:
        return (data_folder() / _LOCAL_DB).exists()
    except NoDataFolder:
        return False


async def analyse(state: State) -> Analysis:
    from logik_server import embedding

    return await embedding.analyse(state)


def prepare_for_many_sockets() -> Callable[[], asyncio.AbstractEventLoop]:
    from logik_server import embedding

    return embedding.prepare_for_many_sockets()
