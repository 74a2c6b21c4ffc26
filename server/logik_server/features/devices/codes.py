"""Codes that add a device. One that expires works once. A recovery code does not expire, and works until replaced.

Each has 100 random bits, so a plain hash is enough to store it.
"""

import secrets
from textwrap import wrap

from logik_protocol.errors import Refusal
from logik_protocol.notation import normalise
from logik_protocol.translation import _
from logik_server.store.database import Transaction
from logik_server.store.players import digest

HOST = b""
"""The maker of the codes that no device made."""

_ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"
_LENGTH = 20
_MOST_OF_A_MAKER = 10
# What handwriting confuses, and the Cyrillic letters that look like Latin ones.
_LOOKALIKES = str.maketrans("oilавекмнорстух", "011abekmh0pctyx")


def plain(typed: str) -> str:
    """The one spelling of a code, however it was copied."""
    return "".join(filter(str.isalnum, normalise(typed))).translate(_LOOKALIKES)


async def make_link(tx: Transaction, player: int, maker: bytes, seconds: float) -> str:
    sql = "SELECT code FROM codes WHERE player = ? AND maker = ? AND expires_at IS NOT NULL ORDER BY expires_at DESC"
    older = await tx.run(sql, player, maker)
    await tx.each("DELETE FROM codes WHERE code = ?", older[_MOST_OF_A_MAKER - 1 :])
    await tx.run("DELETE FROM codes WHERE player = ? AND expires_at <= unix_now()", player)
    return await _make(tx, player, maker, await tx.now() + seconds)


async def make_recovery(tx: Transaction, player: int, maker: bytes) -> str:
    await tx.run("DELETE FROM codes WHERE player = ? AND expires_at IS NULL", player)
    return await _make(tx, player, maker, None)


async def owner(tx: Transaction, code: str) -> int | None:
    sql = "SELECT player FROM codes WHERE code = ? AND (expires_at IS NULL OR expires_at > unix_now())"
    return next((player for (player,) in await tx.run(sql, digest(code))), None)


async def use(tx: Transaction, code: str) -> None:
    await tx.run("DELETE FROM codes WHERE code = ? AND expires_at IS NOT NULL", digest(code))


def wrong(code: str) -> Refusal:
    if len(code) != _LENGTH:
        return Refusal(
            "bad_token",
            _("That is no token or code. A code has {count} letters and digits, in groups of four.", count=_LENGTH),
        )
    return Refusal(
        "bad_token", _("That code does not work. It is mistyped, or it was used already, has expired or was replaced.")
    )


async def _make(tx: Transaction, player: int, maker: bytes, expires_at: float | None) -> str:
    code = "".join(secrets.choice(_ALPHABET) for _place in range(_LENGTH))
    sql = "INSERT INTO codes (code, player, maker, expires_at) VALUES (?, ?, ?, ?)"
    await tx.run(sql, digest(code), player, maker, expires_at)
    return "-".join(wrap(code, 4))
