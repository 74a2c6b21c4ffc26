"""Writes `logik` commands that work as pasted into a fresh terminal."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from logik_protocol.text import printable


def command(*arguments: str) -> str:
    return _quoted(_words(arguments))


def command_lines(*arguments: str, width: int) -> list[str]:
    """For a screen that wraps text itself: pasted, its line break would end the command."""
    words = _words(arguments)
    whole = _quoted(words)
    if len(whole) <= width or os.name == "nt":
        return [whole]
    return [f"{_quoted(words[:-1])} \\", _quoted(words[-1:])]


def _words(arguments: tuple[str, ...]) -> list[str]:
    """An argument may be a server's text."""
    return [*_program(), *map(printable, arguments)]


def _quoted(words: list[str]) -> str:
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def _program() -> list[str]:
    running = Path(sys.argv[0])
    if running.stem != "logik":
        return [sys.executable, "-m", "logik_terminal"]
    found = shutil.which("logik")
    # A virtual environment's own folder is on the PATH only in the terminal that activated it.
    lasting = found and not (Path(found).parent.parent / "pyvenv.cfg").exists()
    return ["logik"] if found and lasting and Path(found).resolve() == running.resolve() else [str(running.absolute())]
