"""A player's place in the queue, which lasts whatever else they do, and the others who wait there."""

import asyncio
from collections.abc import Callable, Sequence
from typing import NoReturn

from logik_client.client import Client
from logik_client.match import Match
from logik_protocol.errors import Refusal
from logik_protocol.messages.lists import Waiting
from logik_protocol.messages.notices import LobbyChanged
from logik_protocol.messages.replies import Browsed, Queued
from logik_protocol.messages.requests import Browse, Lobby, Resign
from logik_protocol.settings import Settings, Terms
from logik_protocol.translation import _
from logik_terminal.concurrency import first_finished
from logik_terminal.controllers.awaited import is_under_a_short_clock
from logik_terminal.controllers.rereader import Rereader
from logik_terminal.text import Reporter, wording

_PAUSE_SECONDS = 1.5


class Queue:
    """`wanted` is what the player waits for, if they do. `is_entered` is set once the server has their entry."""

    def __init__(self, client: Client, tell: Reporter, changed: Callable[[], None] = lambda: None) -> None:
        self.wanted: Settings | None = None
        self.is_entered = asyncio.Event()
        self.paired: asyncio.Queue[Match] = asyncio.Queue()
        self._client = client
        self._tell = tell
        self._changed = changed
        self._has_changed = asyncio.Event()

    def want(self, settings: Settings | None) -> None:
        """`None` leaves the queue."""
        self.wanted = settings
        self._has_changed.set()
        self._changed()

    async def others(self) -> Sequence[Waiting]:
        return (await self._client.request(Browse(), Browsed)).queue.entries

    async def accept(self, waiting: Waiting, game: Match | None = None) -> None:
        """A `game` that is in the way is resigned. Nothing is given up for somebody who has just left."""
        must_resign = game is not None and is_in_the_way(game, waiting.settings)
        if (must_resign or self.wanted) and waiting not in await self.others():
            raise Refusal("too_late", _("{name} is no longer waiting.", name=wording.player_name(waiting.player)))
        if game and must_resign:
            self._client.post(Resign(game.id))
        self.want(waiting.settings.as_settings())

    async def run(self, refused: Callable[[Refusal], None]) -> NoReturn:
        while True:
            while self.wanted is None:
                await self._next_change()
            try:
                settings = self.wanted
                if match := await first_finished(self._wait(settings), self._until_left(settings), self._report()):
                    self.paired.put_nowait(match)
                    self.want(None)
            except Refusal as refusal:
                self.want(None)
                refused(refusal)
            self.is_entered.clear()

    async def _next_change(self) -> None:
        await self._has_changed.wait()
        self._has_changed.clear()

    async def _wait(self, settings: Settings) -> Match | None:
        try:
            return await self._client.queue(settings)
        except Refusal as refusal:
            if refusal.code == "unqueued":
                moved = _("{name} now waits in another terminal instead.", name=self._name)
                raise Refusal("unqueued", self._with_advice(moved)) from None
            raise

    async def _until_left(self, sent: Settings) -> None:
        while self.wanted:
            if self.wanted == sent:
                await self._next_change()
            else:
                sent = self.wanted
                await self._client.requeue(sent)

    async def _report(self) -> None:
        with self._client.news() as news:
            async for heard in news:
                if isinstance(heard, Queued) and heard.replaced:
                    moved = _("{name} was already waiting in another terminal, and now waits here.", name=self._name)
                    self._tell(self._with_advice(moved))
                if isinstance(heard, Queued) and heard.busy and not self.is_entered.is_set():
                    self._tell(_("A short clock is running in another match of yours. You will be paired after it."))
                if isinstance(heard, Queued):
                    self.is_entered.set()

    @property
    def _name(self) -> str:
        return wording.player_name(self._client.player)

    def _with_advice(self, news: str) -> str:
        advice = _(
            "{name} is one player, who cannot be paired with themselves. For an opponent, use another --name.",
            name=self._name,
        )
        return f"{news} {advice}"


def is_in_the_way(game: Match | None, wanted: Terms) -> bool:
    """The queue puts nobody under two short clocks."""
    return is_under_a_short_clock(game) and wanted.time_control.is_one_sitting


async def follow_others(client: Client, tell: Callable[[Sequence[Waiting]], None]) -> NoReturn:
    """`tell` gets whom the player could accept, each time that may have changed."""

    async def read() -> None:
        tell((await client.request(Browse(follow=True), Browsed)).queue.entries)

    try:
        await Rereader(client, lambda heard: isinstance(heard, LobbyChanged), _PAUSE_SECONDS).run(read)
    finally:
        client.post(Lobby(follow=False))
