"""Writes `logik` commands that work as pasted into a fresh terminal."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path


def command(*arguments: str) -> str:
    words = [*_program(), *arguments]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def _program() -> list[str]:
    running = Path(sys.argv[0])
    if running.stem != "logik":
        return [sys.executable, "-m", "logik_client"]
    found = shutil.which("logik")
    # A virtual environment's own folder is on the PATH only in the terminal that activated it.
    lasting = found and not (Path(found).parent.parent / "pyvenv.cfg").exists()
    return ["logik"] if found and lasting and Path(found).resolve() == running.resolve() else [str(running.absolute())]
