"""The lobby's lists, also from a server that is too old to page them apart."""

from msgspec.structs import replace

from logik_client.client import Client
from logik_protocol.concepts import Status
from logik_protocol.messages.lists import Listings, WaitingPlayers
from logik_protocol.messages.replies import Browsed, LobbyPage, TournamentList
from logik_protocol.messages.requests import Browse, Lobby, Tournaments


async def browse(client: Client, request: Browse) -> Browsed:
    if "browse" in client.server.features:
        return await client.request(request, Browsed)

    async def matches(status: Status, page: int) -> Listings:
        found = lobby if page == 1 else await client.request(replace(asked, page=page), LobbyPage)
        return Listings(tuple(m for m in found.matches if m.status == status and m.seat is None), found.more)

    asked = Lobby(follow=request.follow)
    lobby = await client.request(asked, LobbyPage)
    own_id = client.player.id if client.player else None
    is_program = client.player is not None and client.player.bot
    queue = tuple(each for each in lobby.queue if each.player.id != own_id and each.player.bot == is_program)
    return Browsed(
        WaitingPlayers(queue, False), await matches(Status.OPEN, request.open), await matches(Status.LIVE, request.live)
    )


async def unfinished_tournaments(client: Client, page: int = 1) -> TournamentList:
    """The viewer's own come first, private ones too. A server that has no tournaments lists none."""
    if "tournaments" not in client.server.features or client.address.local:
        return TournamentList((), False)
    public = await client.request(Tournaments(page=page), TournamentList)
    if client.player is None or page > 1:
        return public
    own = await client.request(Tournaments(mine=True), TournamentList)
    merged = {each.tournament: each for each in (*own.tournaments, *public.tournaments)}
    return TournamentList(tuple(merged.values()), public.more)
