"""The Logik server. `async with serve(Options(...)) as server:` runs one inside any asyncio program."""

from logik_server.errors import CannotStart
from logik_server.limits import Limits
from logik_server.live.analyst import analyse
from logik_server.server import Options, Server, serve

__all__ = ["CannotStart", "Limits", "Options", "Server", "analyse", "serve"]
