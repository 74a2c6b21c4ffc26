"""The servers on a shared store. What a node holds for its connections counts only while its lease lasts."""

from collections.abc import Mapping, Sequence

from logik_server.live.room import Audience
from logik_server.store.database import Transaction

LEASE_SECONDS = 3
RENEW_SECONDS = 1
ALIVE = "(SELECT id FROM nodes WHERE expires_at > ?)"
_FORGET_SECONDS = 3600


async def renew(tx: Transaction, node: str) -> None:
    """Touches only the node's own row, so no other node can hold it up. A lease that has run out needs `join`."""
    now = await tx.now()
    await tx.run("UPDATE nodes SET expires_at = ? WHERE id = ? AND expires_at > ?", now + LEASE_SECONDS, node, now)


async def is_alive(tx: Transaction, node: str) -> bool:
    return bool(await tx.run("SELECT 1 FROM nodes WHERE id = ? AND expires_at > ?", node, await tx.now()))


async def join(tx: Transaction, node: str) -> None:
    await tx.exclude_others()
    now = await tx.now()
    for (dead,) in await tx.run("SELECT id FROM nodes WHERE expires_at < ? AND id <> ?", now - _FORGET_SECONDS, node):
        await retire(tx, dead)
    await tx.run("DELETE FROM nodes WHERE id = ?", node)
    await tx.run("INSERT INTO nodes (id, expires_at) VALUES (?, ?)", node, now + LEASE_SECONDS)


async def retire(tx: Transaction, node: str) -> None:
    await tx.exclude_others()
    for table in "queue", "audiences", "connected", "mail":
        await tx.run(f"DELETE FROM {table} WHERE node = ?", node)
    await tx.run("DELETE FROM nodes WHERE id = ?", node)


async def set_audiences(tx: Transaction, node: str, audiences: Mapping[int, Audience]) -> None:
    await tx.each("DELETE FROM audiences WHERE match = ? AND node = ?", [(key, node) for key in audiences])
    rows = [(key, node, each.seats, each.spectators) for key, each in audiences.items() if any(each)]
    await tx.each("INSERT INTO audiences (match, node, seats, spectators) VALUES (?, ?, ?, ?)", rows)


async def audiences_elsewhere(tx: Transaction, but: str, keys: Sequence[int]) -> list[Audience]:
    sql = f"SELECT match, seats, spectators, node FROM audiences WHERE match = ? AND node <> ? AND node IN {ALIVE}"
    now = await tx.now()
    found = dict.fromkeys(keys, Audience())
    for key, seats, spectators, node in await tx.each(sql, [(key, but, now) for key in found]):
        others = found[key]
        found[key] = Audience(others.seats | seats, others.spectators + spectators, others.nodes | {node})
    return [found[key] for key in keys]


async def spectators(tx: Transaction, ids: Sequence[str]) -> dict[str, int]:
    sql = f"SELECT id, sum(spectators) FROM audiences JOIN matches ON key = match WHERE id = ? AND node IN {ALIVE}"
    now = await tx.now()
    return {id: int(count) for id, count in await tx.each(f"{sql} GROUP BY id", [(id, now) for id in ids])}


async def attended(tx: Transaction, most: int) -> list[int]:
    """The keys of the newest public live matches that have a player connected to some node."""
    rows = await tx.run(
        f"SELECT DISTINCT match FROM audiences JOIN matches ON key = match WHERE seats <> 0 AND node IN {ALIVE}"
        " AND NOT private AND status = 'live' ORDER BY match DESC LIMIT ?",
        *(await tx.now(), most),
    )
    return [key for (key,) in rows]
