"""How the live side sees a connection."""

from collections.abc import Sequence
from typing import Protocol

from msgspec import Struct


class Outgoing:
    """Messages for a whole audience. `frames` keeps each encoding of them, so that it is made only once."""

    __slots__ = "frames", "messages"

    def __init__(self, *messages: Struct) -> None:
        self.messages: Sequence[Struct] = messages
        self.frames: dict[object, bytes] = {}


class Viewer(Protocol):
    device: bytes
    """The hash of the token that it signed in with."""

    visible: bool | None
    """Whether a person can see what it shows, or `None` if it has not said."""

    @property
    def player(self) -> int | None:
        """The player's key, or `None` for a guest."""

    @property
    def address(self) -> str: ...

    @property
    def gone(self) -> bool: ...

    @property
    def watching(self) -> set[str]:
        """The matches whose audience this viewer is in."""

    def tell(self, outgoing: Outgoing) -> None:
        """Never waits: a viewer that falls too far behind is cut off."""


def attends(viewer: Viewer, match: str) -> bool:
    """Whether it follows the match, and has not said that it is hidden."""
    return match in viewer.watching and viewer.visible is not False
