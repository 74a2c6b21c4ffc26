"""Who has played here. Only the hash of a token is stored."""

from hashlib import sha256
from typing import NamedTuple

from logik_protocol.errors import Refusal
from logik_protocol.messages.state import Player, Rating
from logik_protocol.text import quoted
from logik_server.store import tags
from logik_server.store.database import Row, Transaction

COLUMNS = "players.key, players.name, players.bot"
RATED_COLUMNS = f"{COLUMNS}, ratings.rating, ratings.provisional"


class Account(NamedTuple):
    """`key` stands for the player in logs and tables; `player` is what others see."""

    key: int
    player: Player


def account(row: Row) -> Account:
    """Read `COLUMNS` or `RATED_COLUMNS`."""
    key, name, bot, *rated = row
    rating = Rating(rated[0], bool(rated[1])) if rated and rated[0] is not None else None
    return Account(key, Player(str(key), name, bool(bot), tags.tag_of(key), rating))


def digest(secret: str) -> bytes:
    return sha256(secret.encode()).digest()


async def create(tx: Transaction, name: str, token: str, bot: bool) -> Account:
    sql = "INSERT INTO players (token, name, bot, created_at) VALUES (?, ?, ?, ?) RETURNING key, name, bot"
    (row,) = await tx.run(sql, digest(token), name, bot, await tx.now())
    return account(row)


async def find(tx: Transaction, token: str) -> Account | None:
    rows = await tx.run(f"SELECT {COLUMNS} FROM players WHERE token = ?", digest(token))
    return account(rows[0]) if rows else None


async def tagged(tx: Transaction, tag: str) -> Account:
    """`Ada#k3v7` works as well as `k3v7`."""
    key = tags.key_of(tag.rpartition("#")[2].strip().lower())
    for row in await tx.run(f"SELECT {COLUMNS} FROM players WHERE key = ?", key):
        return account(row)
    raise Refusal("no_such_player", f"Nobody has the tag {quoted(tag)}. A tag is what follows the # after a name.")


async def rename(tx: Transaction, key: int, name: str) -> Account:
    (row,) = await tx.run("UPDATE players SET name = ? WHERE key = ? RETURNING key, name, bot", name, key)
    return account(row)
