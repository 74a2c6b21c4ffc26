"""The stored devices. The hash of its token stands for a device, and the token itself is never stored.

A repeated hello must get the same token again. So a token is derived from a stored salt and from that hello's secrets,
which only its sender has.
"""

import hmac
import re
from collections.abc import Sequence
from typing import NamedTuple

from logik_protocol.errors import Refusal
from logik_protocol.translation import _
from logik_server.live import randomness
from logik_server.store import players
from logik_server.store.database import Transaction
from logik_server.store.news import Changed
from logik_server.store.players import Account, digest

_DIGITS = 48


class Found(NamedTuple):
    account: Account
    label: str
    last_seen: float | None


def is_a_token(text: str) -> bool:
    return bool(re.fullmatch(f"[0-9a-f]{{{_DIGITS}}}", text))


def public_id(device: bytes) -> str:
    return device[:6].hex()


async def add(tx: Transaction, player: int, label: str, request: str | None = None, *, is_used: bool = True) -> str:
    """Gives the new device's token. `request` is the secrets of the hello that asked for it."""
    salt = randomness.salt() if request else None
    token = _derived(salt, request) if salt and request else randomness.token()
    await tx.run(
        "INSERT INTO devices (device, player, label, request, salt, last_seen)"
        " VALUES (?, ?, ?, ?, ?, CASE WHEN ? THEN unix_now() END)",
        *(digest(token), player, label, request and digest(request), salt, is_used),
    )
    return token


async def requested(tx: Transaction, request: str | None) -> str | None:
    """The token of the device that this request has already made, if any."""
    if request is not None:
        for (salt,) in await tx.run("SELECT salt FROM devices WHERE request = ?", digest(request)):
            return _derived(salt, request)
    return None


async def find(tx: Transaction, device: bytes) -> Found:
    sql = f"SELECT banned, label, last_seen, {players.COLUMNS} FROM devices JOIN players ON key = player"
    for is_banned, label, last_seen, *row in await tx.run(f"{sql} WHERE device = ?", device):
        if is_banned:
            raise players.banned()
        return Found(players.account(row), label, last_seen)
    raise Refusal("bad_token", _("This server does not know that token. Its device may have been signed out."))


async def owner(tx: Transaction, device: bytes) -> int:
    """Refuses if the device has been signed out, or its player is banned."""
    return (await find(tx, device)).account.key


async def of_player(tx: Transaction, player: int) -> list[bytes]:
    return [device for (device,) in await tx.run("SELECT device FROM devices WHERE player = ?", player)]


async def note_use(tx: Transaction, device: bytes, label: str) -> None:
    """A token that comes with a second label has been copied."""
    await tx.run("UPDATE devices SET last_seen = unix_now() WHERE device = ?", device)
    if label:
        await tx.run("UPDATE devices SET label = ? WHERE device = ? AND label = ''", label, device)
        await tx.run("UPDATE devices SET shared = TRUE WHERE device = ? AND label <> ?", device, label)


async def make_room(tx: Transaction, player: int, most: float) -> None:
    """Removes the device that has been unused longest, since a refusal would lock out somebody who has lost them all.

    It spares those on which more may depend: one that is shared, or that has made a code.
    """
    rows = await tx.run(
        "SELECT device FROM devices WHERE player = ?"
        " ORDER BY shared OR EXISTS (SELECT 1 FROM codes WHERE codes.player = devices.player AND maker = device),"
        " coalesce(last_seen, 0)",
        player,
    )
    if len(rows) >= most:
        await remove(tx, player, rows[0])


async def remove(tx: Transaction, player: int, devices: Sequence[bytes]) -> None:
    """With all that belongs to them. The player's last visit must outlast them."""
    await tx.run("UPDATE players SET last_seen_at = unix_now() WHERE key = ?", player)
    for table, column in ("subscriptions", "device"), ("codes", "maker"), ("devices", "device"):
        await tx.each(f"DELETE FROM {table} WHERE player = ? AND {column} = ?", [(player, each) for each in devices])
    tx.news.append(Changed(player))


def _derived(salt: str, request: str) -> str:
    return hmac.digest(salt.encode(), request.encode(), "sha256").hex()[:_DIGITS]
