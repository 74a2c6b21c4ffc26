"""Tells other nodes that something has news. It only hastens what they would find by polling the store."""

from collections.abc import Callable

Hear = Callable[[str, bytes | None], None]
"""Is given a topic and a message, or `None` when the topic has just been joined and messages may have been missed."""


class Bus:
    """This one reaches nobody, which is right for a single node. No call waits or fails."""

    def start(self, namespace: str, hear: Hear) -> None:
        pass

    def publish(self, topic: str, message: bytes) -> None:
        pass

    def follow(self, topic: str, following: bool = True) -> None:
        pass

    async def close(self) -> None:
        pass
