"""Redis pub/sub, which delivers at most once."""

import asyncio
from collections import deque
from collections.abc import Callable, Coroutine
from importlib.metadata import version
from typing import Any

from redis.asyncio import Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError

from logik_server.cluster.bus import Bus
from logik_server.config import urls
from logik_server.config.errors import BadOption
from logik_server.runtime.logs import log
from logik_server.runtime.tasks import Tasks

_PATIENCE = 2
_RETRY_SECONDS = 0.5
_MOST_UNSENT = 10_000


class RedisBus(Bus):
    def __init__(self, url: str) -> None:
        try:
            self._redis = Redis.from_url(
                url, socket_connect_timeout=_PATIENCE, socket_keepalive=True, retry=Retry(NoBackoff(), 0)
            )
            pool = self._redis.connection_pool
            pool.connection_class(**pool.connection_kwargs)  # which checks the options, and does not connect
        except (ValueError, TypeError):
            raise BadOption("--redis has a database number or an option that Redis does not know.") from None
        self._name = urls.shown(url)
        self._unsent: deque[tuple[str, bytes]] = deque(maxlen=_MOST_UNSENT)
        self._to_send = asyncio.Event()
        self._down = False
        self._tasks = Tasks()

    def start(self, namespace: str, node: str, hear: Callable[[bytes], object]) -> None:
        # A node of another release, which may have slept through an upgrade, is never heard.
        self._prefix = f"logik:{version('logik-duel')}:{namespace}:"
        self._tasks.start(self._keep(self._send))
        self._tasks.start(self._keep(lambda: self._listen(node, hear)))

    def publish(self, node: str, message: bytes) -> None:
        self._unsent.append((node, message))
        self._to_send.set()

    async def close(self) -> None:
        await self._tasks.stop()
        await self._redis.aclose()

    async def _keep(self, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        while True:
            try:
                await work()
            except (RedisError, OSError) as error:
                if not self._down:
                    cause = type(error).__name__
                    log.warning("Redis at %s failed (%s). News between nodes takes up to a second.", self._name, cause)
                self._down = True
            await asyncio.sleep(_RETRY_SECONDS)

    async def _send(self) -> None:
        while await self._to_send.wait():
            self._to_send.clear()
            pipeline = self._redis.pipeline(transaction=False)
            while self._unsent:
                node, message = self._unsent.popleft()
                pipeline.publish(self._prefix + node, message)
            async with asyncio.timeout(_PATIENCE):
                await pipeline.execute()

    async def _listen(self, node: str, hear: Callable[[bytes], object]) -> None:
        async with self._redis.pubsub() as subscriber:
            await subscriber.subscribe(self._prefix + node)
            while True:
                message = await subscriber.get_message(timeout=None)
                if self._down:
                    log.warning("Redis works again")
                    self._down = False
                if message and message["type"] == "message":
                    hear(message["data"])
