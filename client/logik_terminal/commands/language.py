"""Which language a command speaks. This runs before the command line is parsed, and imports no command."""

import os
import sys

from logik_protocol import languages
from logik_protocol.text import quoted
from logik_protocol.translation import _

HOST_COMMANDS = "serve", "announce", "backup", "restore", "transfer", "players", "load"
"""They stay English, like the log and the manual."""

_FLAG = "--lang"
_MISUSED = 2


def settle(words: list[str]) -> list[str]:
    """Gives the command line without `--lang`, which may stand anywhere in it."""
    rest, typed = _without_flag(words)
    chosen = None if typed is None else languages.first_available([typed])
    if next((word for word in rest if word != "help"), None) not in HOST_COMMANDS:
        languages.speak(chosen or languages.of_environment(os.environ))
    if typed is not None and chosen is None:
        choices = ", ".join(f"{code} ({languages.own_name(code)})" for code in languages.available())
        complaint = _("There is no language {name}. Choose from {choices}.", name=quoted(typed), choices=choices)
        print(complaint, file=sys.stderr)
        sys.exit(_MISUSED)
    return rest


def _without_flag(words: list[str]) -> tuple[list[str], str | None]:
    rest: list[str] = []
    typed = None
    unread = iter(words)
    for word in unread:
        flag, equals, value = word.partition("=")
        if word == "--":
            rest += word, *unread
        elif flag == _FLAG:
            typed = value if equals else next(unread, "")
        else:
            rest.append(word)
    return rest, typed
