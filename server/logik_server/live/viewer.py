"""How the live side sees a connection."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from msgspec import Struct


class Outgoing:
    """Messages for a whole audience. `frames` keeps each encoding of them, so that it is made only once."""

    __slots__ = "frames", "messages"

    def __init__(self, *messages: Struct) -> None:
        self.messages: Sequence[Struct] = messages
        self.frames: dict[object, bytes] = {}


class Viewer(Protocol):
    address: str
    gone: bool

    watching: set[str]
    """The matches whose audience this viewer is in."""

    device: bytes
    """The hash of the token that it signed in with."""

    visible: bool | None
    """Whether a person can see what it shows, or `None` if it has not said."""

    @property
    def player(self) -> int | None:
        """The player's key, or `None` for a guest."""

    def tell(self, outgoing: Outgoing) -> None:
        """Never waits: a viewer that falls too far behind is cut off."""


def tell_all(message: Struct, viewers: Iterable[Viewer]) -> None:
    outgoing = Outgoing(message)
    for viewer in viewers:
        viewer.tell(outgoing)


def attends(viewer: Viewer, match: str) -> bool:
    """Whether it follows the match, and has not said that it is hidden."""
    return match in viewer.watching and viewer.visible is not False
