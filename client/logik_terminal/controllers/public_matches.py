"""One public match after another, for a spectator who has named none."""

import asyncio
from collections import deque

from logik_client.client import Client
from logik_client.connection import Connected
from logik_client.match import Match
from logik_protocol.concepts import Status
from logik_protocol.messages.notices import LobbyChanged
from logik_protocol.messages.replies import BeingPlayed, LobbyPage
from logik_protocol.messages.requests import LAST_PAGE, Lobby, Playing
from logik_protocol.translation import _
from logik_terminal.controllers.awaited import until_over
from logik_terminal.controllers.finders import Progress

_DESERTED_SECONDS = 5
_IDLE_SECONDS = 200
_RESULT_SECONDS = 6


class PublicMatches:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._shown: deque[str] = deque(maxlen=1000)

    async def next(self, client: Client, progress: Progress) -> Match:
        """Finds a match that has not been shown yet."""
        with client.news() as news:
            id = await self._pick()
            if id is None:
                progress.waiting(_("No public match is live. Waiting for one to start."))
            while id is None:
                heard = await anext(news)
                # Taken from the notice, because a match between bots can be over before the lobby is read.
                if isinstance(heard, LobbyChanged) and heard.started and heard.started not in self._shown:
                    id = heard.started
                elif isinstance(heard, LobbyChanged | Connected):
                    id = await self._pick()
        self._shown.append(id)
        return await client.watch(id)

    async def until_stalled(self, match: Match) -> None:
        """Returns when nothing is happening in this match, and there is another to show."""
        seq = match.state.seq
        idle = 0
        while True:
            await asyncio.sleep(1)
            state = match.state
            stands_still = state.seq == seq and self._client.connected
            idle = idle + 1 if stands_still else 0
            seq = state.seq
            people = [seat for seat, player in enumerate(state.players) if player and not player.is_servers_bot]
            patience = _IDLE_SECONDS if set(people) & set(state.online) else _DESERTED_SECONDS
            if idle >= patience and not state.result and await self._being_played():
                return

    async def until_result_is_seen(self, match: Match) -> None:
        await until_over(match)
        await asyncio.sleep(_RESULT_SECONDS)

    async def _pick(self) -> str | None:
        return await self._being_played() or await self._any_live()

    async def _being_played(self) -> str | None:
        for each in (await self._client.request(Playing(), BeingPlayed)).matches:
            if (each.idle or 0) < _IDLE_SECONDS and each.match not in self._shown:
                return each.match
        return None

    async def _any_live(self) -> str | None:
        for page in range(1, LAST_PAGE):
            lobby = await self._client.request(Lobby(follow=True, page=page), LobbyPage)
            fresh = [each for each in lobby.matches if each.status == Status.LIVE and each.match not in self._shown]
            if fresh:
                return max(fresh, key=lambda each: each.settings.time_control.is_brisk).match
            if not lobby.more:
                break
        return None
