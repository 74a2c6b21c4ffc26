"""Nobody is put under two short clocks. A program can mind any number of them, so it is never busy."""

from logik_protocol.errors import Refusal
from logik_protocol.translation import _
from logik_server.store.database import Transaction


def busy(player: str) -> str:
    """The SQL for whether a short clock runs for this player, who is a column or a parameter."""
    return (
        "EXISTS (SELECT 1 FROM seats JOIN matches ON matches.key = match JOIN players ON players.key = seats.player"
        f" WHERE seats.player = {player} AND seats.ended_at IS NULL AND started AND short_clock AND NOT players.bot)"
    )


async def is_busy(tx: Transaction, player: int) -> bool:
    """In a write that has locked the player, so that the answer stays true."""
    return bool(await tx.run(f"SELECT 1 WHERE {busy('?')}", player))


async def check_not_busy(tx: Transaction, player: int) -> None:
    if await is_busy(tx, player):
        raise Refusal("match_running", _("A short clock is running in another match of yours. Finish that one first."))
