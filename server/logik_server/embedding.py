"""What it takes to run a server, or its analysis, inside another program."""

from logik_server.config.errors import BadOption, CannotStart
from logik_server.config.limits import Limits
from logik_server.config.options import Options
from logik_server.features.analysis.analyst import analyse
from logik_server.runtime.process import prepare_for_many_sockets
from logik_server.server import serve

__all__ = ["BadOption", "CannotStart", "Limits", "Options", "analyse", "prepare_for_many_sockets", "serve"]
