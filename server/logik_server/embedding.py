"""What it takes to run a server, or its analysis, inside another program."""

from logik_server.errors import BadOption, CannotStart
from logik_server.limits import Limits
from logik_server.live.analyst import analyse
from logik_server.options import Options
from logik_server.process import prepare_for_many_sockets
from logik_server.server import serve

__all__ = ["BadOption", "CannotStart", "Limits", "Options", "analyse", "prepare_for_many_sockets", "serve"]
