"""What can go wrong for a host, as opposed to a player."""

from collections.abc import Iterator
from contextlib import contextmanager


class CannotStart(Exception):
    """The server cannot run as asked. The message is one line that names the cause."""

    flags: tuple[str, ...] = ()
    """The options that may be at fault, if they are known."""


class BadOption(CannotStart):
    """What was asked would make no sense on any machine."""


@contextmanager
def blaming(*flags: str) -> Iterator[None]:
    """Puts a failure in the block down to these options, so that a variable that set one can be named."""
    try:
        yield
    except CannotStart as error:
        error.flags = error.flags or flags
        raise
