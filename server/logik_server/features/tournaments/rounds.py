"""Starts each round when it is due, on whichever node gets to it first."""

from collections.abc import Sequence
from functools import partial

from logik_protocol.concepts import Attendance, Award, Format, Status, TournamentCause
from logik_server.features.feature import Feature, Services
from logik_server.features.tournaments import pairing, results, sql
from logik_server.features.tournaments.event import Event, Game, Header
from logik_server.features.tournaments.pairing import Seats
from logik_server.live import play_time
from logik_server.live.new_match import draft_match
from logik_server.match.bots import is_servers_bot
from logik_server.match.state import Step
from logik_server.match.timing import Moment
from logik_server.runtime.keyed_locks import KeyedLocks
from logik_server.store import match_log
from logik_server.store.database import Transaction
from logik_server.store.match_log import Hooks, NewMatch, Stored
from logik_server.store.news import Changed, Topic

_AT_ONCE = 20
_PAUSES_FOR_NO_SHOWS = 10
_LONGEST_WAIT_SECONDS = 600


class Rounds(Feature):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.worker = services.new_worker()
        self._locks = KeyedLocks()
        self._store.hooks.matches_ended.append(results.count_matches)
        services.deadlines.other_waits.append(_any_waiting)
        self._rooms.when_status_changed.append(self._note_step)

    async def tick(self) -> None:
        for id in await self._store.read_latest(_due):
            if not self._locks.of(id).locked():
                self._tasks.start(self.move_on(id))

    async def move_on(self, id: str) -> None:
        """After a change. Each match that ends asks, and a round's worth of them must not queue for the lock."""
        if await self._store.read_latest(_is_due, id):
            await self._advance(id)
        self._relay.hear(Changed(id))

    def _note_step(self, step: Step) -> None:
        if step.after.end and step.after.setup.tournament:
            self._tasks.start(self.move_on(step.after.setup.tournament))

    async def _advance(self, id: str) -> None:
        """Start the next round if it is due. An open tournament that is due has lapsed, and is cancelled."""
        async with self._locks.of(id):
            while event := await self._store.read(_load_if_due, id):
                cause = pairing.obstacle(event) if event.header.status == Status.LIVE else TournamentCause.LAPSED
                if cause:
                    await self._store.write([id], _wait_or_finish, event, cause)
                elif wait := self._reserve(event):
                    await self._store.write([id], _put_off, event, wait)
                else:
                    await self._start(event, await self._pair(event))

    def _reserve(self, event: Event) -> float:
        """Gives the seconds for which the limits hold the next round back."""
        header = event.header
        return self._budgets.reserve_round(header.address or header.id, header.plan.terms, len(event.present) // 2)

    async def _start(self, event: Event, pairs: Sequence[Seats]) -> None:
        moment = await self._time.wake()
        drafts = [self._draft(event, seats, moment) for seats in pairs if len(seats) == 2]
        byes = [seats[0] for seats in pairs if len(seats) == 1]
        locks: list[Topic] = [event.header.id, *(player for player in event.present if not is_servers_bot(player))]
        stored = await self._store.write(locks, _store_round, event, drafts, byes, self._store.hooks)
        for match, draft in zip(stored, drafts, strict=False):
            self._rooms.open(match, draft.step)

    async def _pair(self, event: Event) -> list[Seats]:
        if event.header.plan.format == Format.ROUND_ROBIN:
            return pairing.round_robin(event)
        players = pairing.swiss_order(event)
        job = pairing.swiss_job(event, players, await self._store.read(_blocks_among, event.header))
        places = await self.worker.run(job, list[list[int]])
        return pairing.evenly_seated(event, [tuple(players[place] for place in pair) for pair in places])

    def _draft(self, event: Event, seats: Seats, moment: Moment) -> NewMatch:
        plan = event.header.plan
        rated = plan.rated and not any(event.entrants[player].player.bot for player in seats)
        return draft_match(
            plan.terms,
            dict.fromkeys(seats),
            moment,
            self._limits,
            private=plan.private,
            rated=rated,
            tournament=event.header.id,
        )


async def _any_waiting(tx: Transaction) -> bool:
    return bool(await tx.run("SELECT 1 FROM tournaments WHERE due_at IS NOT NULL LIMIT 1"))


async def _due(tx: Transaction) -> list[str]:
    query = "SELECT id FROM tournaments WHERE due_at <= ? ORDER BY due_at LIMIT ?"
    return [id for (id,) in await tx.run(query, await play_time.stored_now(tx), _AT_ONCE)]


async def _is_due(tx: Transaction, id: str) -> bool:
    query = "SELECT 1 FROM tournaments WHERE id = ? AND due_at <= ?"
    return bool(await tx.run(query, id, await play_time.stored_now(tx)))


async def _load_if_due(tx: Transaction, id: str) -> Event | None:
    return await sql.load(tx, await sql.find(tx, id)) if await _is_due(tx, id) else None


async def _blocks_among(tx: Transaction, header: Header) -> list[tuple[int, int]]:
    entrants = "(SELECT player FROM entrants WHERE tournament = ?)"
    query = f"SELECT player, blocked FROM blocks WHERE player IN {entrants} AND blocked IN {entrants}"
    return [(player, blocked) for player, blocked in await tx.run(query, header.key, header.key)]


async def _store_round(
    tx: Transaction, event: Event, drafts: Sequence[NewMatch], byes: Sequence[int], hooks: Hooks
) -> list[Stored]:
    """Gives the new matches. It gives none if the round has been started meanwhile, or somebody has come or gone."""
    header = await sql.find(tx, event.header.id)
    if (header.status, header.round) != (Status.LIVE, event.header.round):
        return []
    if Event(header, await sql.entrants(tx, header), ()).present != event.present:
        return []
    rounds = header.rounds or pairing.usual_rounds(event)
    header = header._replace(round=header.round + 1, rounds=rounds, due_at=None, waited=False)
    stored = await tx.together([partial(match_log.create, new=draft, hooks=hooks) for draft in drafts])
    games = [Game(header.round, each.match.seats, each.match.setup.id, None) for each in stored]
    games += [Game(header.round, (player,), None, Award.WHITE) for player in byes]
    await sql.add_games(tx, header, games)
    await results.settle(tx, header)
    return stored


async def _put_off(tx: Transaction, event: Event, seconds: float) -> None:
    header = await sql.find(tx, event.header.id)
    if (header.status, header.round) == (Status.LIVE, event.header.round):
        await sql.save(tx, header._replace(due_at=await play_time.stored_now(tx) + seconds))


async def _wait_or_finish(tx: Transaction, event: Event, cause: TournamentCause) -> None:
    """No round can be paired. If that is for no-shows, as when a room loses its network, it waits once more."""
    header = await sql.find(tx, event.header.id)
    if header.version != event.header.version:
        return
    if not header.waited and any(each.attendance == Attendance.ABSENT for each in event.entrants.values()):
        wait = min(_PAUSES_FOR_NO_SHOWS * header.plan.pause, _LONGEST_WAIT_SECONDS)
        await sql.save(tx, header._replace(due_at=await play_time.stored_now(tx) + wait, waited=True))
    else:
        await results.finish(tx, header, cause)
