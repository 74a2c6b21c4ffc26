"""What is meant by an entrant: a bot's level, a file, or a command line."""

import os
import shlex
import shutil
import sys
from os.path import isfile
from pathlib import Path
from typing import NamedTuple

from logik_protocol.concepts import LEVEL_BY_WORD
from logik_protocol.errors import Refusal
from logik_protocol.text import MAX_NAME, quoted
from logik_protocol.translation import _


class Entrant(NamedTuple):
    """`name` is as it was typed, and `command` is for the shell. Our own bots are programs too."""

    name: str
    command: str
    is_ours: bool = False

    @property
    def player_name(self) -> str:
        """After the last file that it names, or else its last word. It says `bot`, so as not to be its author's."""
        words = [self.name] if isfile(self.name) else [word.strip("'\"") for word in self.name.split()]
        stem = Path(next(filter(isfile, reversed(words)), words[-1])).stem[: MAX_NAME - 8]
        return stem if stem.casefold().endswith("bot") else f"{stem}-bot"


def read_entrant(typed: str, level: str) -> Entrant:
    """`level` is how the text would be spelt if it were one."""
    if level in LEVEL_BY_WORD and "/" not in typed:
        command = sys.executable, "-P", "-m", "logik_server.bot", LEVEL_BY_WORD[level]
        return Entrant(typed, shlex.join(command), is_ours=True)
    if isfile(typed):
        interpreter = [sys.executable] if typed.endswith(".py") else []
        if not interpreter and not os.access(typed, os.X_OK):
            complaint = _(
                "{name} is not executable. Give a command in quotes, such as 'java Solver.java', or use chmod +x.",
                name=quoted(typed, 200),
            )
            raise Refusal("bad_settings", complaint)
        return Entrant(typed, shlex.join([*interpreter, str(Path(typed).absolute())]))
    if len(typed.split()) < 2 and not shutil.which(typed.strip()):
        complaint = _(
            "{name} is no file or command, and no bot's level: 1 to 8, easy, medium or hard.", name=quoted(typed, 200)
        )
        raise Refusal("bad_settings", complaint)
    return Entrant(typed, typed)
