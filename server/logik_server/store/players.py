"""Who has played here. Only the hash of a token is stored."""

from hashlib import sha256
from typing import NamedTuple

from logik_protocol.messages.state import Player
from logik_server.store.database import Row, Transaction

COLUMNS = "players.key, players.name, players.bot"


class Account(NamedTuple):
    """`key` stands for the player in logs and tables; `player` is what others see."""

    key: int
    player: Player


def account(row: Row) -> Account:
    """Read `COLUMNS`."""
    key, name, bot = row
    return Account(key, Player(str(key), name, bool(bot)))


def digest(secret: str) -> bytes:
    return sha256(secret.encode()).digest()


async def create(tx: Transaction, name: str, token: str, bot: bool) -> Account:
    sql = "INSERT INTO players (token, name, bot, created_at) VALUES (?, ?, ?, ?) RETURNING key, name, bot"
    (row,) = await tx.run(sql, digest(token), name, bot, await tx.now())
    return account(row)


async def find(tx: Transaction, token: str) -> Account | None:
    rows = await tx.run(f"SELECT {COLUMNS} FROM players WHERE token = ?", digest(token))
    return account(rows[0]) if rows else None
