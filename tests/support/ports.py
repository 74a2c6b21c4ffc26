"""Ports that stay free while their server starts or is down.

The system may give a port that it chose to another test at any moment. These lie below the range
that it chooses from, and each worker has its own.
"""

import itertools
import os
import socket
from contextlib import suppress

_WORKER = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
_PORTS = range(20000 + _WORKER, 32000, int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", "1")))
_turns = itertools.count(os.getpid() * 101)  # Two suites at once begin far apart.


def free_port():
    for turn in itertools.islice(_turns, len(_PORTS)):
        with suppress(OSError), socket.create_server(("127.0.0.1", _PORTS[turn % len(_PORTS)])) as probe:
            return probe.getsockname()[1]
    raise RuntimeError("No port is free")
