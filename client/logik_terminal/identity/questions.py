"""Questions to a person at a terminal, before any screen is up. The end of the input is no answer."""

import getpass
import os
import signal
import sys
from collections.abc import Callable

from logik_protocol.errors import Refusal
from logik_protocol.translation import _
from logik_terminal.text import wording
from logik_terminal.text.spellings import begins_yes, yes_and_no_keys


def can_ask() -> bool:
    return os.isatty(0) and sys.stderr.isatty()


def ask(question: str) -> str:
    print(f"{question} ", end="", file=sys.stderr, flush=True)
    return (_ask(input, "") or "").strip()


def ask_secret(question: str) -> str | None:
    return _ask(getpass.getpass, f"{question} ")


def agrees(question: str) -> bool:
    yes, no = yes_and_no_keys()
    return begins_yes(ask(f"{question} [{yes}/{no.upper()}]"))


def confirm(yes: bool, *warnings: str) -> None:
    """Refuses unless the person agrees, or has said `yes` beforehand. With no warning there is nothing to ask."""
    warning = wording.joined(" ", *warnings)
    if yes or not warning:
        return
    if not can_ask():
        raise Refusal("not_confirmed", wording.joined(" ", warning, _("To go ahead, add --yes.")))
    if not agrees(wording.joined(" ", warning, _("Go ahead?"))):
        raise Refusal("not_confirmed", _("Nothing was changed."))


def _ask(read: Callable[[str], str], prompt: str) -> str | None:
    # asyncio's own handler would wait for the line to be finished.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        return read(prompt)
    except (EOFError, UnicodeDecodeError):
        return None
    finally:
        signal.signal(signal.SIGINT, handler)
