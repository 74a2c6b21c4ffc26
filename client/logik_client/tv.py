"""A channel that always shows some public match."""

from collections import deque
from collections.abc import AsyncIterator

from logik_client.client import Client
from logik_client.link import Connected
from logik_client.match import Match
from logik_protocol.messages.lists import Listing
from logik_protocol.messages.notices import LobbyChanged
from logik_protocol.messages.replies import LobbyPage
from logik_protocol.messages.requests import LAST_PAGE, Lobby

_BRISK_CLOCK = 600


async def channel(client: Client) -> AsyncIterator[Match | None]:
    """Gives one match after another, and `None` whenever it has to wait for one."""
    shown: deque[str] = deque(maxlen=100)
    while True:
        with client.news() as news:
            id = await _pick(client, shown)
            if id is None:
                yield None
            while id is None:
                heard = await anext(news)
                # Taken from the notice, because a match between bots can be over before the lobby is read.
                if isinstance(heard, LobbyChanged) and heard.started and heard.started not in shown:
                    id = heard.started
                elif isinstance(heard, LobbyChanged | Connected):
                    id = await _pick(client, shown)
        shown.append(id)
        match = await client.watch(id)
        try:
            yield match
        finally:
            match.leave()


async def _pick(client: Client, shown: deque[str]) -> str | None:
    for page in range(1, LAST_PAGE):
        lobby = await client.request(Lobby(follow=True, page=page), LobbyPage)
        if fresh := [listing for listing in lobby.matches if listing.status == "live" and listing.match not in shown]:
            return min(fresh, key=_slow).match
        if not lobby.more:
            break
    return None


def _slow(listing: Listing) -> bool:
    return listing.settings.clock is None or listing.settings.clock > _BRISK_CLOCK
