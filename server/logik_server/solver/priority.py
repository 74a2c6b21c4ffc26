"""A solver gives way to the server, whose moves come first."""

import os
import sys

_NICENESS = 10


def lower_priority() -> None:
    """To a fixed level. A process that is already there, or below it, stays as it is."""
    if sys.platform != "win32":
        niceness = os.getpriority(os.PRIO_PROCESS, 0)
        os.setpriority(os.PRIO_PROCESS, 0, max(niceness, _NICENESS))
