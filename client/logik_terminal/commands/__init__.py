"""The `logik` command. Its help is translated as it is imported, so `main` settles the language first."""

import gc
import io
import logging
import sys

from logik_terminal.commands import language


def main() -> None:
    gc.set_threshold(20_000)  # Importing a screen would otherwise pause to collect dozens of times.
    _prepare_streams()
    # The screens show the library's warnings themselves.
    logging.getLogger("logik").addHandler(logging.NullHandler())
    # Any command can be held back. This prints to standard error, which a full screen catches.
    logging.getLogger("logik.limits").addHandler(logging.lastResort or logging.NullHandler())
    words = language.settle(sys.argv[1:])
    if words[:1] == ["help"]:
        words = [*words[1:], "--help"]

    from logik_console.running import odd_streams_explained
    from logik_terminal.commands.program import app

    with odd_streams_explained():
        app(words, prog_name="logik")


def _prepare_streams() -> None:
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BytesIO())
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace", line_buffering=True)
