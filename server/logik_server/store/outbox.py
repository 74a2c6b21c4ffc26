"""News on its way to other nodes: a row for each node that follows its topic, which that node reads and deletes.

There is no cursor, because a row with a lower key can be committed after one with a higher.
"""

from collections.abc import Iterable, Sequence

import msgspec

from logik_server.store.database import Transaction
from logik_server.store.news import News

MOST_AT_ONCE = 1000


async def post(tx: Transaction, sender: str, news: Iterable[News]) -> set[str]:
    """Gives the nodes that have something to collect."""
    by_topic: dict[str, list[News]] = {}
    for each in dict.fromkeys(news):
        by_topic.setdefault(str(each.topic), []).append(each)
    sql = "SELECT topic, node FROM follows WHERE topic = ? AND node <> ?"
    followers = await tx.each(sql, [(topic, sender) for topic in by_topic])
    rows = [(node, msgspec.msgpack.encode(each)) for topic, node in followers for each in by_topic[topic]]
    await tx.each("INSERT INTO outbox (node, news) VALUES (?, ?)", rows)
    return {node for node, _news in rows}


async def read(tx: Transaction, node: str) -> dict[int, bytes]:
    """Encoded news, by its key."""
    rows = await tx.run("SELECT key, news FROM outbox WHERE node = ? ORDER BY key LIMIT ?", node, MOST_AT_ONCE)
    return {row[0]: row[1] for row in rows}


async def discard(tx: Transaction, keys: Sequence[int]) -> None:
    await tx.each("DELETE FROM outbox WHERE key = ?", [(key,) for key in keys])
