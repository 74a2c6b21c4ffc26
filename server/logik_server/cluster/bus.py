"""Tells other nodes that something has news. It only hastens what they would find by polling the store."""

from collections.abc import Callable

from logik_server.config import urls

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


def bus_for(redis: str | None) -> Bus:
    if redis is None:
        return Bus()
    url = urls.checked("--redis", redis, "redis", "rediss", "unix")
    try:
        from logik_server.cluster.redis_bus import RedisBus
    except ImportError:
        raise urls.missing_extra("--redis") from None
    return RedisBus(url)
