"""The host's word to everyone. It is an act that has not yet expired, and each node looks for those once a second."""

import asyncio

from logik_protocol.messages.notices import Announcement
from logik_server.features.feature import Caller, Feature, Services
from logik_server.features.hosting import acts
from logik_server.live.viewer import tell_all
from logik_server.store.database import Transaction


class Announcements(Feature):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._callers: set[Caller] = set()
        self._standing: dict[int, Announcement] = {}

    def greet(self, caller: Caller) -> None:
        """A newcomer hears only the latest, and after the reply to their hello."""
        self._callers.add(caller)
        if self._standing:
            asyncio.get_running_loop().call_soon(tell_all, self._standing[max(self._standing)], [caller])

    def caller_left(self, caller: Caller) -> None:
        self._callers.discard(caller)

    async def tick(self) -> None:
        standing = await self._store.read_latest(_standing)
        for key in sorted(standing.keys() - self._standing.keys()):
            tell_all(standing[key], list(self._callers))
        self._standing = standing


async def announce(tx: Transaction, text: str, seconds: float) -> None:
    """It cuts short any earlier one, though not before each node has had time to find that."""
    now = await tx.now()
    await tx.run("UPDATE acts SET expires_at = ? WHERE expires_at > ?", now + 5, now + 5)
    await acts.note(tx, "announce", detail=text, expires_at=now + seconds)


async def _standing(tx: Transaction) -> dict[int, Announcement]:
    now = await tx.now()
    rows = await tx.run("SELECT key, detail, expires_at FROM acts WHERE expires_at > ?", now)
    return {key: Announcement(text, round(expires_at - now, 1)) for key, text, expires_at in rows}
