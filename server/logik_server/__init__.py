"""The Logik server. These names are for the `logik` command alone, and may change in any release."""

from logik_server.admin import Admin as Admin
from logik_server.errors import BadOption as BadOption
from logik_server.errors import CannotStart as CannotStart
from logik_server.limits import Limits as Limits
from logik_server.live.analyst import analyse as analyse
from logik_server.options import Options as Options
from logik_server.process import prepare_for_many_sockets as prepare_for_many_sockets
from logik_server.process import run as run
from logik_server.server import serve as serve

__all__: list[str] = []
