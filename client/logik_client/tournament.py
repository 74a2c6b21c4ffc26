"""One tournament as this client sees it."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import AbstractContextManager, aclosing
from typing import Any, Protocol

from logik_client.address import Address
from logik_client.connection import Connected, Reply
from logik_client.feed import Reader
from logik_client.match import Match
from logik_protocol.concepts import Status
from logik_protocol.messages import notices, requests
from logik_protocol.messages.replies import Ok, TournamentPage
from logik_protocol.messages.tournaments import Placing


class _Client(Protocol):
    """What a tournament needs of the client that made it."""

    address: Address

    def news(self) -> AbstractContextManager[Reader[Any]]: ...

    def post(self, request: requests.Request) -> None: ...

    async def request(self, request: requests.Request, reply: type[Reply]) -> Reply: ...

    async def watch(self, match: str) -> Match: ...


class Tournament:
    """`state` is how it stood when it was last asked for. The last four requests are for its organiser."""

    def __init__(self, client: _Client, state: TournamentPage) -> None:
        self.id = state.about.tournament
        self.state = state
        self._client = client

    @property
    def link(self) -> str:
        return self._client.address.tournament_link(self.id)

    async def updates(self) -> AsyncGenerator[TournamentPage, None]:
        """Its state now, and after each change, until it is over."""
        with self._client.news() as news:
            while True:
                news.skip()
                self.state = await self._client.request(requests.Tournament(self.id, follow=True), TournamentPage)
                yield self.state
                if self.state.status == Status.OVER:
                    self._client.post(requests.Tournament(self.id, follow=False))
                    return
                await self._until_stale(news)

    async def matches(self) -> AsyncIterator[Match]:
        """Each match of this player's as its round begins, until the tournament is over.

        A match that the organiser has decided may still run when the next begins. It is then left, which ends its
        `prompts`, so that the next is not forfeited.
        """
        given: set[str] = set()
        match = await self._next_match(given, None)
        while match:
            coming = asyncio.create_task(self._next_match(given, match))
            try:
                yield match
                match = await coming
            finally:
                coming.cancel()

    async def standings(self) -> list[Placing]:
        """All of them, each with its games. If a result comes between two pages, they are read again."""
        while True:
            pages = [await self._page(1)]
            while pages[-1].more:
                pages.append(await self._page(len(pages) + 1))
            if all(page.version == pages[0].version for page in pages):
                self.state = pages[0]
                return [placing for page in pages for placing in page.standings]

    async def join(self, *, bot: str | int | None = None) -> None:
        """Enter, or come back. With a level for `bot`, the organiser enters that bot instead."""
        await self._ask(requests.JoinTournament(self.id, None if bot is None else str(bot)))

    async def leave(self) -> None:
        await self._ask(requests.LeaveTournament(self.id))

    async def start(self, round: int = 1) -> None:
        """Begin the first round, or a later one without waiting out the pause."""
        await self._ask(requests.StartTournament(self.id, round))

    async def correct(self, match: str, award: str) -> None:
        """Give the point of a match to `white`, `black` or `nobody`, or share it as a `draw`."""
        await self._ask(requests.CorrectResult(self.id, match, award))

    async def remove(self, tag: str, removed: bool = True) -> None:
        await self._ask(requests.RemovePlayer(self.id, tag, removed))

    async def end(self, *, cancel: bool = False) -> None:
        await self._ask(requests.EndTournament(self.id, cancel))

    async def _until_stale(self, news: AsyncIterator[object]) -> None:
        while True:
            heard = await anext(news)
            if isinstance(heard, Connected) or heard == notices.TournamentChanged(self.id):
                return

    async def _next_match(self, given: set[str], last: Match | None) -> Match | None:
        async with aclosing(self.updates()) as updates:
            async for state in updates:
                for game in state.own.games if state.own and state.status == Status.LIVE else ():
                    if game.match and game.points is None and game.match not in given:
                        given.add(game.match)
                        if last:
                            await self._leave_if_running(last)
                        return await self._client.watch(game.match)
        return None

    async def _leave_if_running(self, match: Match) -> None:
        if not match.state.result:
            # News of its end may still be on the way from another node.
            match = await self._client.watch(match.id)
        if not match.state.result:
            match.leave()

    async def _ask(self, request: requests.Request) -> None:
        await self._client.request(request, Ok)
        self.state = await self._client.request(requests.Tournament(self.id), TournamentPage)

    async def _page(self, number: int) -> TournamentPage:
        return await self._client.request(requests.Tournament(self.id, page=number, games=True), TournamentPage)
