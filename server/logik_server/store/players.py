"""Who has played here."""

from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

from logik_protocol.errors import Refusal
from logik_protocol.messages.state import Player, Rating
from logik_protocol.names import search_name, with_name
from logik_protocol.text import quoted
from logik_protocol.translation import _
from logik_server.match.bots import bot_tagged
from logik_server.store import paging, tags
from logik_server.store.database import Row, Transaction
from logik_server.store.news import EVERYONE, News

COLUMNS = "players.key, players.name, players.bot"
IS_A_MEMBER = "search_name IS NOT NULL"
"""True of all but the server's bots and those who are erased."""
RATED_COLUMNS = f"{COLUMNS}, ratings.rating, ratings.provisional"


class Account(NamedTuple):
    """`key` stands for the player in logs and tables; `player` is what others see."""

    key: int
    player: Player


class Standing(NamedTuple):
    account: Account
    banned: bool
    erased: bool


class PlayerChanged(News, frozen=True):
    """A player has been renamed, banned or erased. Any node may be showing them, so it is for `EVERYONE`."""

    player: int


def account(row: Row) -> Account:
    """Read `COLUMNS` or `RATED_COLUMNS`."""
    key, name, bot, *rated = row
    rating = Rating(rated[0], bool(rated[1])) if rated and rated[0] is not None else None
    return Account(key, Player(str(key), name, bool(bot), tags.tag_of(key), rating))


def digest(secret: str) -> bytes:
    return sha256(secret.encode()).digest()


async def create(tx: Transaction, name: str, bot: bool) -> Account:
    sql = "INSERT INTO players (name, search_name, bot, created_at) VALUES (?, ?, ?, unix_now())"
    key = await tx.insert_keyed(sql, name, search_name(name), bot)
    return account((key, name, bot))


async def is_closed(tx: Transaction) -> bool:
    return bool((await tx.run("SELECT closed FROM admission"))[0][0])


async def set_closed(tx: Transaction, closed: bool) -> None:
    await tx.run("UPDATE admission SET closed = ?", closed)


async def tagged(tx: Transaction, tag: str, *, or_bot: bool = False) -> Account:
    """The tag of one of the server's bots needs its capitals only if a player has the same letters."""
    keys = [bot_tagged(tag), tags.key_in(tag), bot_tagged(tag.upper())] if or_bot else [tags.key_in(tag)]
    for key in filter(None, keys):
        for row in await tx.run(f"SELECT {COLUMNS} FROM players WHERE key = ?", key):
            return account(row)
    raise Refusal(
        "no_such_player", _("Nobody has the tag {tag}. A tag is what follows the # after a name.", tag=quoted(tag))
    )


async def reachable(tx: Transaction, tag: str, *, or_bot: bool = False) -> Account:
    """Like `tagged`, for somebody whom another player wants to meet."""
    found = await tagged(tx, tag, or_bot=or_bot)
    if not await in_good_standing(tx, [found.key]):
        tag = quoted(found.player.tag)
        raise Refusal("no_such_player", _("The player with the tag {tag} is no longer here.", tag=tag))
    return found


async def in_good_standing(tx: Transaction, keys: Sequence[int | None]) -> list[Account]:
    """Those of these players who are neither banned nor erased."""
    rows = await tx.each(f"SELECT {COLUMNS} FROM players WHERE key = ? AND NOT banned", [(key,) for key in keys])
    return list(map(account, rows))


async def check_not_banned(tx: Transaction, key: int) -> None:
    """For a write that would outlast a ban, which takes a moment to end the player's connections."""
    if await tx.run("SELECT 1 FROM players WHERE key = ? AND banned", key):
        raise banned()


async def named(tx: Transaction, typed: str) -> list[Account]:
    """Up to a page and one of those with this name, newest first. Nobody erased is among them.

    Accents count only if somebody has the name as it was typed. Beyond a page there is no telling, so all are given.
    """
    sql = f"SELECT {COLUMNS} FROM players WHERE search_name = ? ORDER BY key DESC LIMIT ?"
    alike = list(map(account, await tx.run(sql, search_name(typed), paging.SIZE + 1)))
    if len(alike) > paging.SIZE:
        return alike
    meant = with_name(typed, [each.player for each in alike])
    return [each for each in alike if each.player in meant]


async def rename(tx: Transaction, key: int, name: str) -> Account:
    sql = f"UPDATE players SET name = ?, search_name = ? WHERE key = ? AND {IS_A_MEMBER}"
    await tx.run(sql, name, search_name(name), key)
    for row in await tx.run(f"SELECT {COLUMNS} FROM players WHERE key = ? AND {IS_A_MEMBER}", key):
        tx.news.append(PlayerChanged(EVERYONE, key))
        return account(row)
    raise Refusal("no_such_player", _("That player has been erased."))


async def standing_of(tx: Transaction, key: int) -> Standing:
    ((is_banned, erased, *row),) = await tx.run(
        f"SELECT banned, NOT {IS_A_MEMBER}, {COLUMNS} FROM players WHERE key = ?", key
    )
    return Standing(account(row), bool(is_banned), bool(erased))


def banned() -> Refusal:
    return Refusal("banned", _("The host has banned this player."))
