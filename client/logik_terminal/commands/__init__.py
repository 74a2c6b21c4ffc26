"""The `logik` command. Its help is translated as it is imported, so `main` settles the language first."""

import codecs
import gc
import io
import logging
import sys

from logik_terminal.commands import language

_PLAINER = {"\u00a0": " ", "\u202f": " ", "’": "'", "„": '"', "“": '"', "…": "...", "œ": "oe", "·": "-", "–": "-"}


def main() -> None:
    gc.set_threshold(20_000)  # Importing a screen would otherwise pause to collect dozens of times.
    _prepare_streams()
    # The screens show the library's warnings themselves.
    logging.getLogger("logik").addHandler(logging.NullHandler())
    words = language.settle(sys.argv[1:])
    if words[:1] == ["help"]:
        words = [*words[1:], "--help"]

    from logik_console.running import odd_streams_explained
    from logik_terminal.commands.program import app

    with odd_streams_explained():
        app(words, prog_name="logik")


def _prepare_streams() -> None:
    codecs.register_error("plainer", _write_plainer)
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BytesIO())
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            encoding = "utf-8" if stream.encoding in ("ascii", "ANSI_X3.4-1968") else stream.encoding
            stream.reconfigure(encoding=encoding, errors="plainer", line_buffering=True)


def _write_plainer(error: UnicodeError) -> tuple[str, int]:
    """An older encoding has a language's letters, and lacks some of its punctuation."""
    if not isinstance(error, UnicodeEncodeError):
        raise error
    return "".join(_PLAINER.get(each, "?") for each in error.object[error.start : error.end]), error.end
