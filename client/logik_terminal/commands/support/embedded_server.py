"""The server inside this process. It is imported only when it is needed, so that other commands start quickly."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from logik_client.address import Address, read_address
from logik_console.folders import NoDataFolder, data_folder
from logik_console.running import fail
from logik_protocol.analysis import Analysis
from logik_protocol.messages.state import State
from logik_protocol.translation import Phrase, in_english, translate_received

_LOCAL_DB = "local.db"


@asynccontextmanager
async def local_server() -> AsyncIterator[Address]:
    """A private server. All of them share one database, which no hosted server uses. Like any, it speaks English."""
    from logik_server.embedding import CannotStart, Limits, Options, serve

    options = Options(db=data_folder() / _LOCAL_DB, port=0, shared=True, limits=Limits().without_rates())
    async with AsyncExitStack() as stack:
        try:
            with in_english():
                server = await stack.enter_async_context(serve(options))
        except CannotStart as error:
            said = error.args[0]
            fail((isinstance(said, Phrase) and translate_received(said.key, said.parameters)) or str(error))
        yield read_address(server.url)._replace(local=True)


def has_local_matches() -> bool:
    try:
        return (data_folder() / _LOCAL_DB).exists()
    except NoDataFolder:
        return False


async def analyse(state: State) -> Analysis:
    from logik_server import embedding

    return await embedding.analyse(state)
