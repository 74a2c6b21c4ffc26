"""The topics whose news this node needs: its connected players, and the matches and tournaments that they follow.

A topic is followed under its lock, and only then read. So a change either finds the follower, or is found by it.
"""

from collections.abc import Iterable

from logik_protocol.errors import Refusal
from logik_server.cluster.relay import Relay
from logik_server.live.room import NOBODY, Audience
from logik_server.runtime.keyed_locks import KeyedLocks
from logik_server.runtime.tasks import Tasks
from logik_server.store.database import Transaction
from logik_server.store.news import Changed, News, Topic
from logik_server.store.store import Store


class AudienceChanged(News, frozen=True):
    pass


class Following:
    """Once the store has it that this node follows a topic, the node hears that it has `Changed`."""

    def __init__(self, store: Store, relay: Relay, tasks: Tasks) -> None:
        self._store = store
        self._relay = relay
        self._tasks = tasks
        self._wanted: dict[Topic, Audience] = {}
        self._unsaved: set[Topic] = set()
        self._caught_up: set[Topic] = set()
        self._saving = KeyedLocks()
        store.when_in_doubt.append(self._renew)

    def follow(self, topic: Topic, audience: Audience = NOBODY) -> None:
        """A match has its `audience` on this node."""
        if self._store.shared and self._wanted.get(topic) != audience:
            self._wanted[topic] = audience
            self._save_soon(topic)

    def unfollow(self, topic: Topic) -> None:
        if self._wanted.pop(topic, None) is not None:
            self._caught_up.discard(topic)
            self._save_soon(topic)

    async def save(self, topic: Topic) -> None:
        """If the store cannot be reached, it is left to the next poll."""
        if not self._store.shared:
            return
        async with self._saving.of(topic):
            if topic not in self._unsaved:
                return
            self._unsaved.remove(topic)
            audience = self._wanted.get(topic)
            try:
                if audience is None:
                    await self._store.write_chore([topic], _store_leaving, self._store.node, topic)
                else:
                    await self._store.write_chore([topic], _store_following, self._store.node, topic, audience)
            except Refusal:
                self._unsaved.add(topic)
                return
            if audience is not None and topic in self._wanted and topic not in self._caught_up:
                self._caught_up.add(topic)
                self._relay.hear(Changed(topic))

    def renew_all(self) -> None:
        self._renew(self._wanted)

    def poll(self) -> None:
        for topic in self._unsaved:
            if not self._saving.of(topic).locked():
                self._tasks.start(self.save(topic))

    def _renew(self, topics: Iterable[Topic]) -> None:
        followed = self._wanted.keys() & topics
        self._unsaved |= followed
        self._caught_up -= followed

    def _save_soon(self, topic: Topic) -> None:
        if topic not in self._unsaved:
            self._unsaved.add(topic)
            self._tasks.start(self.save(topic))


async def _store_following(tx: Transaction, node: str, topic: Topic, audience: Audience) -> None:
    await tx.run(
        "INSERT INTO follows (topic, node, seats, spectators) VALUES (?, ?, ?, ?)"
        " ON CONFLICT (topic, node) DO UPDATE SET seats = excluded.seats, spectators = excluded.spectators",
        *(str(topic), node, audience.seats, audience.spectators),
    )
    if isinstance(topic, str):
        tx.news.append(AudienceChanged(topic))


async def _store_leaving(tx: Transaction, node: str, topic: Topic) -> None:
    """This node will not learn who has just come to a match, and may have missed its last moves."""
    await tx.run("DELETE FROM follows WHERE topic = ? AND node = ?", str(topic), node)
    if isinstance(topic, str):
        tx.news.append(Changed(topic))
