"""What nodes say to each other on the bus. No secret crosses it: a move is announced, then read from the store.

Each kind of message is defined by whoever listens for it.
"""

from collections.abc import Callable
from functools import reduce
from operator import or_
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from logik_server.cluster.bus import Bus
from logik_server.live import randomness

EVERYONE = "all"


class NodeMessage(Struct, frozen=True, array_like=True, tag=True):
    """`node` is the sender."""

    node: str


class RoomChanged(NodeMessage, frozen=True):
    """Something that is stored beside a match's log has changed, so its room should be read again."""


Kind = TypeVar("Kind", bound=NodeMessage)


class Relay:
    """A topic is a match's id, a node's id, or `EVERYONE`. `when_joined` hear of each topic that is newly followed."""

    def __init__(self, bus: Bus) -> None:
        self.node = f"node-{randomness.match_id()}"
        self.when_joined: list[Callable[[str], None]] = []
        self._bus = bus
        self._listeners: dict[type[NodeMessage], Callable[[str, Any], object]] = {}

    def listen(self, kind: type[Kind], listener: Callable[[str, Kind], object]) -> None:
        """Before `start`. The listener is given the topic and the message."""
        self._listeners[kind] = listener

    def start(self, namespace: str) -> None:
        self._decoder = msgspec.msgpack.Decoder(reduce(or_, self._listeners))
        self.follow(EVERYONE)
        self.follow(self.node)
        self._bus.start(namespace, self._hear)

    def follow(self, topic: str, following: bool = True) -> None:
        self._bus.follow(topic, following)

    def tell(self, topic: str, message: NodeMessage) -> None:
        self._bus.publish(topic, msgspec.msgpack.encode(message))

    def _hear(self, topic: str, encoded: bytes | None) -> None:
        if encoded is None:
            for listener in self.when_joined:
                listener(topic)
            return
        message = self._decoder.decode(encoded)
        if message.node != self.node:
            self._listeners[type(message)](topic, message)
