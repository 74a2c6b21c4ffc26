"""Questions to a person at a terminal, before any screen is up. The end of the input is no answer."""

import getpass
import signal
import sys
from collections.abc import Callable

from logik_terminal.text.spellings import begins_yes, yes_and_no_keys


def ask_secret(question: str) -> str | None:
    return _ask(getpass.getpass, f"{question} ")


def agrees(question: str) -> bool:
    yes, no = yes_and_no_keys()
    print(f"{question} [{yes}/{no.upper()}] ", end="", file=sys.stderr, flush=True)
    return begins_yes((_ask(input, "") or "").strip())


def _ask(read: Callable[[str], str], prompt: str) -> str | None:
    # asyncio's own handler would wait for the line to be finished.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        return read(prompt)
    except EOFError:
        return None
    finally:
        signal.signal(signal.SIGINT, handler)
