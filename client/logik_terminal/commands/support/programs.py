"""What `logik arena` and `logik bot` share."""

import signal
import sys
from typing import Annotated

from typer import Option

from logik_console.running import fail
from logik_protocol.translation import _
from logik_terminal.commands.support import options
from logik_terminal.programs.entrants import Entrant, read_entrant

DEFAULT_MOVE_TIME = 10.0
MoveTime = Annotated[
    float, Option(ge=0.001, le=86_400, metavar="SECONDS", description=_("How long a program may take over a move."))
]


def entrant_from(typed: str) -> Entrant:
    return read_entrant(typed, options.level(typed))


def prepare_for_programs() -> None:
    if sys.platform == "win32":
        fail(_("Programs on pipes need Linux or macOS. On Windows, use WSL."))
    # The programs do not hear the terminal's signals, so we must outlive those for long enough to end them.
    for fatal in signal.SIGHUP, signal.SIGQUIT:
        if signal.getsignal(fatal) != signal.SIG_IGN:
            signal.signal(fatal, lambda *_details: signal.raise_signal(signal.SIGTERM))
