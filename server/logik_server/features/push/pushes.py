"""Decides what is pushed, and keeps trying until it is sent or out of date.

The node that commits a step sends its pushes, each in a task of its own. They are not stored, so a stop loses those
that are under way. The time for a last warning is in the match's row, and so outlasts a stop.
"""

import asyncio
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from logik_server.features.feature import Feature, Services
from logik_server.features.push import alerts, keys, subscriptions
from logik_server.features.push.alerts import Alert, Facts, Kind
from logik_server.features.push.subscriptions import Subscription
from logik_server.match.bots import is_servers_bot
from logik_server.match.facts import Prompted
from logik_server.match.state import Match, Step
from logik_server.match.timing import Moment, is_long
from logik_server.runtime.budget import Budget
from logik_server.runtime.tasks import Tasks
from logik_server.store import site
from logik_server.store.database import Transaction

if TYPE_CHECKING:
    from logik_server.features.push.sender import Sender

_PAUSES_AFTER_A_FAILURE = 10, 60, 600, 3600
_LOOK_AGAIN_SECONDS = 120
_MOST_UNDER_WAY = 10_000
_OF_A_KIND_AN_HOUR = 60


class Pushes(Feature):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._tasks = Tasks()  # Its own, so that they can be counted.
        self._alerts = Budget(_OF_A_KIND_AN_HOUR / 3600, _OF_A_KIND_AN_HOUR, self._clock.monotonic)
        self._sender: Sender | None = None
        self._loading = asyncio.Lock()
        self._rooms.when_committed.append(self._note_step)
        services.deadlines.when_running_out.append(partial(self._alert_seat, Kind.LAST_WARNING))

    async def stop(self) -> None:
        await self._tasks.stop()
        if self._sender:
            await self._sender.close()

    def _note_step(self, step: Step) -> None:
        match = step.after
        if not isinstance(step.facts[-1], Prompted):
            if match.setup.invited is not None and not (match.prompt or match.end):
                self._tasks.start(self._alert(Alert(Kind.CHALLENGE, match.setup.invited, match.setup.id)))
        elif match.setup.tournament and not step.is_a_move:
            for seat in range(len(match.seats)):
                self._alert_seat(Kind.ROUND, match, seat)
        elif is_long(match):
            for seat in step.facts[-1].seats:
                self._alert_seat(Kind.MOVE, match, seat)

    def _alert_seat(self, kind: Kind, match: Match, seat: int) -> None:
        if not is_servers_bot(player := match.seats[seat]):
            self._tasks.start(self._alert(Alert(kind, player, match.setup.id, match.due_from(seat))))

    async def _alert(self, alert: Alert) -> None:
        """Only what would be sent is counted, so that somebody who is blocked cannot use up the allowance."""
        ids = await self._store.read_latest(subscriptions.of_player, alert.player)
        if not ids or not await self._store.read_list(self._look, alert, ids[0], self._time.now()):
            return
        spender = alert.player, alert.kind
        if len(self._tasks.running) < _MOST_UNDER_WAY and not self._alerts.wait(spender):
            self._alerts.charge(spender)
            for id in ids:
                self._tasks.start(self._deliver(alert, id))

    async def _deliver(self, alert: Alert, id: bytes) -> None:
        sender = await self._loaded_sender()
        pauses = list(_PAUSES_AFTER_A_FAILURE)
        while found := await self._store.read_list(self._look, alert, id, self._time.now()):
            to, facts = found
            if not subscriptions.is_allowed(to.endpoint, self._options.push_services):
                return
            if to.wait > 0:
                await self._clock.sleep(to.wait)
                continue
            payload = await asyncio.to_thread(alerts.payload, alert, facts, to.language)
            answer = await sender.send(to, payload, facts.seconds_left)
            if answer.status in (404, 410):
                await self._store.write_chore([alert.player], subscriptions.drop, id)
            elif answer.retry_after:
                await self._store.write_chore([alert.player], subscriptions.put_off, id, answer.retry_after)
            may_pass = answer.status in (0, 408, 429) or answer.status >= 500
            if not (may_pass and pauses):
                return
            pause = pauses.pop(0)
            await self._clock.sleep(pause if answer.retry_after is None else answer.retry_after)

    async def _look(
        self, tx: Transaction, alert: Alert, id: bytes, moment: Moment
    ) -> tuple[Subscription, Facts] | None:
        """Gives `None` if there is nothing to send. A last warning waits for a player who is looking to turn away."""
        to = await subscriptions.find(tx, id)
        if to is None:
            return None
        if await self._connections.is_looking(tx, alert.player):
            if alert.kind is not Kind.LAST_WARNING:
                return None
            to = to._replace(wait=max(to.wait, _LOOK_AGAIN_SECONDS))
        facts = await alerts.facts_of(tx, alert, moment)
        return (to, facts) if facts else None

    async def _loaded_sender(self) -> "Sender":
        async with self._loading:
            if self._sender is None:
                module = await asyncio.to_thread(import_module, f"{__package__}.sender")
                key = await self._store.read(keys.private_key)
                self._sender = module.Sender(key, await self._store.read(site.url), self._clock)
        return self._sender
