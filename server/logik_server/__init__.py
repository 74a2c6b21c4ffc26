"""The Logik server. `async with serve(Options(...)) as server:` runs one inside any asyncio program."""

from logik_server.admin import Admin as Admin
from logik_server.errors import CannotStart
from logik_server.limits import Limits
from logik_server.live.analyst import analyse as analyse
from logik_server.options import Options
from logik_server.process import prepare_for_many_sockets as prepare_for_many_sockets
from logik_server.process import run as run
from logik_server.server import Server, serve

__all__ = ["CannotStart", "Limits", "Options", "Server", "serve"]
