"""The title and description that a chat program shows for a pasted link.

Anyone can ask for a page, so it tells only what any guest could find in a public list. A private match looks the same
as one that does not exist, and a server with a password tells nothing.
"""

import asyncio
import re
from contextlib import suppress
from typing import NamedTuple

from logik_protocol import titles
from logik_protocol.concepts import Status
from logik_protocol.errors import Refusal
from logik_protocol.messages.lists import Listing
from logik_server.config.limits import Rate
from logik_server.features.tournaments import sql as tournaments
from logik_server.live.randomness import could_be_an_id
from logik_server.node import Node
from logik_server.store import listings
from logik_server.store.database import Transaction

_LINK = re.compile(r"/([mt])/([^/]+)")
_PATIENCE_SECONDS = 0.25


class Preview(NamedTuple):
    title: str
    description: str


async def of(node: Node, path: str, address: str) -> Preview:
    """A page never fails or waits long for the sake of its preview."""
    link = _LINK.match(path)
    if link and could_be_an_id(link[2]) and not node.options.password:
        with suppress(Refusal, TimeoutError):
            node.budgets.spend(address, Rate.LISTS)
            async with asyncio.timeout(_PATIENCE_SECONDS):
                if found := await node.store.read_list(_of_match if link[1] == "m" else _of_tournament, link[2]):
                    return _titled(node, found)
    return plain(node, path)


def plain(node: Node, path: str) -> Preview:
    """It tells nothing of the page that its path does not."""
    link = _LINK.match(path)
    if link is None:
        return _titled(node, _preview("Logik, the two-player Mastermind duel"))
    return _titled(node, _preview("A match of Logik" if link[1] == "m" else "A Logik tournament"))


def _titled(node: Node, preview: Preview) -> Preview:
    title, about = (None, None) if node.options.password else (node.options.title, node.options.about)
    return Preview(
        f"{title} · {preview.title}" if title else preview.title,
        f"{preview.description} {about}" if about else preview.description,
    )


async def _of_match(tx: Transaction, id: str) -> Preview | None:
    keys = [key for (key,) in await tx.run("SELECT key FROM matches WHERE id = ?", id)]
    for listing in await listings.of_keys(tx, keys, None):
        if not listing.private:
            return _preview(_title_of(listing), titles.game_title(listing.settings.variant, listing.settings.mode))
    return None


def _title_of(listing: Listing) -> str:
    """It has no result, since a preview is kept for good and would spoil a replay."""
    names = [player.name for player in listing.players if player]
    if len(names) == 2:
        return f"{names[0]} against {names[1]} at Logik"
    if listing.status == Status.OPEN:
        return f"{names[0]} invites you to play Logik"
    return f"{names[0]} plays Logik"


async def _of_tournament(tx: Transaction, id: str) -> Preview | None:
    header = await tournaments.find(tx, id)
    if header.plan.private or header.cancelled:
        return None
    game = titles.game_title(header.plan.terms.variant, header.plan.terms.mode)
    return _preview(f"{header.name}, a Logik tournament", game)


def _preview(title: str, game: str = "") -> Preview:
    return Preview(title, f"{game}. {titles.TAGLINE}" if game else titles.TAGLINE)
