"""Lists of matches, read from the derived rows alone."""

from collections import defaultdict

from logik_protocol.messages.replies import Listing
from logik_protocol.messages.state import Player
from logik_server.store import players
from logik_server.store.database import Transaction
from logik_server.store.matches import decode_setup

PAGE = 50


async def live(tx: Transaction) -> tuple[Listing, ...]:
    """The newest public matches that are being played."""
    page = "SELECT key, setup FROM matches WHERE NOT private AND status <> 'over' AND status = 'live'"
    rows = await tx.run(
        f"SELECT setup, {players.COLUMNS} FROM ({page} ORDER BY key DESC LIMIT ?) AS page"
        " JOIN seats ON match = page.key JOIN players ON players.key = player ORDER BY page.key DESC, seat",
        PAGE,
    )
    seated: defaultdict[bytes, list[Player]] = defaultdict(list)
    for setup, *player in rows:
        seated[setup].append(players.account(player).player)
    setups = ((decode_setup(setup), each) for setup, each in seated.items())
    return tuple(Listing(setup.id, setup.terms, tuple(each)) for setup, each in setups)
