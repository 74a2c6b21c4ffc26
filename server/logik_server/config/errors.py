"""What can go wrong for a host, as opposed to a player."""


class CannotStart(Exception):
    """The server cannot run as asked. The message is one line that names the cause."""


class BadOption(CannotStart):
    """What was asked would make no sense on any machine."""
