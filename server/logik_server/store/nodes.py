"""The servers on a store. What a node holds for its connections counts only while its lease lasts."""

from logik_server.store.database import Transaction
from logik_server.store.news import EVERYONE

ALIVE = "(SELECT id FROM nodes WHERE expires_at > unix_now())"
FORGET_SECONDS = 600
"""Until then, news is kept for a node whose lease has run out."""

_LEASE_SECONDS = 3


async def join(tx: Transaction, node: str, *, with_lease: bool) -> None:
    """Lock `EVERYONE` for it. A server that is alone needs no lease, and hears only from the host's commands."""
    await forget_the_dead(tx)
    expires_at = await tx.now() + _LEASE_SECONDS if with_lease else 0
    await tx.insert_new("nodes", [(node, expires_at)])
    await tx.insert_new("follows", [(EVERYONE, node, 0, 0)])


async def renew(tx: Transaction, node: str) -> None:
    await tx.run(f"UPDATE nodes SET expires_at = unix_now() + {_LEASE_SECONDS} WHERE id = ?", node)


async def retire(tx: Transaction, node: str) -> None:
    """Lock `EVERYONE` for it."""
    await tx.run("UPDATE nodes SET expires_at = 0 WHERE id = ?", node)
    await forget_the_dead(tx)


async def forget_the_dead(tx: Transaction) -> None:
    """Lock `EVERYONE` for it. It waits for no row: one that is locked is left for the next time."""
    dead = f"SELECT id FROM nodes WHERE expires_at < unix_now() - {FORGET_SECONDS}{tx.skip_locked}"
    await tx.run(f"DELETE FROM nodes WHERE id IN ({dead})")
    for table, key in ("queue", "player"), ("follows", "topic, node"), ("outbox", "key"):
        left_behind = f"SELECT {key} FROM {table} WHERE node NOT IN (SELECT id FROM nodes){tx.skip_locked}"
        await tx.run(f"DELETE FROM {table} WHERE ({key}) IN ({left_behind})")


async def read_leases(tx: Transaction) -> dict[str, float]:
    """The seconds that each has left."""
    return {row[0]: row[1] for row in await tx.run("SELECT id, expires_at - unix_now() FROM nodes")}
