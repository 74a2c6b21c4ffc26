"""Commands that need the server's code. No other module of the client imports it, and this one only when run."""

import asyncio
import logging
import signal
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Annotated

from typer import Option

from logik_client.address import Address, read_address
from logik_client.cli.running import fail
from logik_client.commands import command
from logik_client.folders import data_folder
from logik_protocol.analysis import Analysis
from logik_protocol.messages.state import State

_LOCAL_DB = "local.db"


def serve(
    host: Annotated[str, Option(metavar="ADDRESS", help="Where to listen; 0.0.0.0 lets others in.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, metavar="PORT", help="0 picks a free port.")] = 8765,
    db: Annotated[str | None, Option(metavar="PATH", help="The database. Default: in your data folder.")] = None,
    no_chat: Annotated[bool, Option("--no-chat", help="Turn chat off.")] = False,
    no_rate_limits: Annotated[bool, Option("--no-rate-limits", help="For load tests.")] = False,
) -> None:
    """Host a server.

    \b
    Examples:
      logik serve
      logik serve --host 0.0.0.0 --port 9000
    """
    import logik_server

    limits = logik_server.Limits().without_rates() if no_rate_limits else logik_server.Limits()
    options = logik_server.Options(
        db=db or data_folder() / "server.db", host=host, port=port, chat=not no_chat, limits=limits
    )
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")

    async def until_stopped() -> None:
        stopped = asyncio.Event()
        for number in signal.SIGINT, signal.SIGTERM:
            with suppress(NotImplementedError):
                asyncio.get_running_loop().add_signal_handler(number, stopped.set)
        async with logik_server.serve(options) as server:
            print(_banner(server.url, server.public_url, str(options.db)), flush=True)
            await stopped.wait()

    try:
        with suppress(KeyboardInterrupt):
            if sys.platform == "win32":
                asyncio.run(until_stopped())
            else:
                import uvloop

                uvloop.run(until_stopped())
    except logik_server.CannotStart as error:
        fail(str(error))


@asynccontextmanager
async def local_server() -> AsyncIterator[Address]:
    """A private server in this process. All of them share one database, which no hosted server uses."""
    import logik_server

    limits = logik_server.Limits().without_rates()
    options = logik_server.Options(db=data_folder() / _LOCAL_DB, port=0, shared=True, limits=limits)
    try:
        async with logik_server.serve(options) as server:
            yield read_address(server.url)._replace(local=True)
    except logik_server.CannotStart as error:
        fail(str(error))


async def analyse(state: State) -> Analysis:
    import logik_server

    return await logik_server.analyse(state)


def has_local_matches() -> bool:
    return (data_folder() / _LOCAL_DB).exists()


def _banner(url: str, public_url: str | None, db: str) -> str:
    server = "--server", str(read_address(url))
    if public_url:
        others = f"On other machines:\n  logik play --server {public_url}"
    else:
        others = "Only this machine can connect. To let others in, add: --host 0.0.0.0"
    return (
        f"Logik is listening on {url}\n"
        f"To play, run this in two terminals:\n  {command('play', *server)}\n"
        f"To watch:\n  {command('watch', *server)}\n"
        f"{others}\n"
        f"Matches are stored in {db}. Ctrl+C stops the server."
    )
