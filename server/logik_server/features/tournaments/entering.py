"""Joining a tournament, leaving it, and coming back.

Only somebody who has been paired can sit out and come back. Anyone else is simply in or not, so every way in goes
through a newcomer's checks.
"""

from logik_protocol.concepts import Attendance, Format, Status, TournamentCause
from logik_protocol.errors import Refusal
from logik_protocol.messages import requests
from logik_protocol.messages.tournaments import MAX_PLAYERS
from logik_protocol.settings import read_level
from logik_protocol.translation import _
from logik_server.config.limits import Rate
from logik_server.features.feature import Caller, Feature, handles
from logik_server.features.tournaments import checks, results, sql
from logik_server.features.tournaments.event import Header
from logik_server.match.bots import KEYS, is_servers_bot
from logik_server.store import players
from logik_server.store.database import Transaction
from logik_server.store.news import Changed

_NAME_AFTER_ERASURE = "Tournament"


class TournamentEntries(Feature):
    @handles(requests.JoinTournament, rate=Rate.CHANGES)
    async def join(self, caller: Caller, request: requests.JoinTournament) -> None:
        if request.bot is not None:
            read_level(request.bot)
        await self._store.write([request.tournament, caller.account.key], self._join, caller.account.key, request)
        self._relay.hear(Changed(request.tournament))

    @handles(requests.LeaveTournament, rate=Rate.CHANGES)
    async def leave(self, caller: Caller, request: requests.LeaveTournament) -> None:
        await self._store.write([request.tournament], _leave, caller.account.key, request.tournament)
        self._relay.hear(Changed(request.tournament))

    async def _join(self, tx: Transaction, sender: int, request: requests.JoinTournament) -> None:
        header = await sql.find(tx, request.tournament)
        await players.check_not_banned(tx, sender)
        player = sender
        if request.bot is not None:
            checks.check_organiser(header, sender)
            player = KEYS[read_level(request.bot)]
        attendance = await sql.attendance_of(tx, header, player)
        if attendance == Attendance.PLAYING:
            return
        checks.check_not_over(header)
        if attendance == Attendance.REMOVED:
            if not is_servers_bot(player):
                raise Refusal("removed", _("The organiser has removed you from this tournament."))
            await let_back(tx, header, player)
            attendance = await sql.attendance_of(tx, header, player)
        if attendance is None:
            await self._enter(tx, header, player)
        else:
            await sql.set_attendance(tx, header, player, Attendance.PLAYING)
        await sql.save(tx, header)

    async def _enter(self, tx: Transaction, header: Header, player: int) -> None:
        _check_takes_newcomers(header)
        ((count, last),) = await tx.run("SELECT count(*), max(number) FROM entrants WHERE tournament = ?", header.key)
        await checks.check_has_room(tx, header)
        if count >= 2 * MAX_PLAYERS:  # Those who were removed are remembered, and only so many can be.
            raise checks.full()
        if player != header.organiser and not is_servers_bot(player):
            await checks.check_quota(tx, player, self._limits)
        await tx.run(
            "INSERT INTO entrants (tournament, player, number, attendance, late) VALUES (?, ?, ?, ?, ?)",
            *(header.key, player, (last or 0) + 1, Attendance.PLAYING, header.round > 0),
        )


async def let_back(tx: Transaction, header: Header, player: int) -> None:
    """Undo a removal. While there are rounds to come, the player then chooses whether to return."""
    if not await sql.has_been_paired(tx, header, player):
        await sql.strike_off(tx, header, player)
        return
    await checks.check_has_room(tx, header)
    await sql.set_attendance(
        tx, header, player, Attendance.PLAYING if header.status == Status.OVER else Attendance.LEFT
    )


def _check_takes_newcomers(header: Header) -> None:
    if header.status == Status.LIVE and header.plan.format == Format.ROUND_ROBIN:
        raise Refusal("too_late", _("This round robin has begun, so nobody else can join. You can still watch it."))
    if header.round == header.rounds:
        raise Refusal("too_late", _("The last round has begun, so nobody else can join. You can still watch it."))


async def _leave(tx: Transaction, player: int, id: str) -> None:
    header = await sql.find(tx, id)
    attendance = await sql.attendance_of(tx, header, player)
    if header.status == Status.OVER or attendance in (None, Attendance.LEFT, Attendance.REMOVED):
        return
    if await sql.has_been_paired(tx, header, player):
        await sql.set_attendance(tx, header, player, Attendance.LEFT)
    else:
        await sql.strike_off(tx, header, player)
    await sql.save(tx, header)


async def remove_banned(tx: Transaction, id: str, player: int) -> None:
    """A tournament that has begun runs on without its organiser, but nobody could start an open one.

    The name that they gave it is their words too. That and their address go if they are erased.
    """
    header = await sql.find(tx, id)
    if header.organiser == player and (await players.standing_of(tx, player)).erased:
        await tx.run("UPDATE tournaments SET name = ?, request = NULL WHERE key = ?", _NAME_AFTER_ERASURE, header.key)
        header = header._replace(address=None)
    if header.status == Status.OVER:
        await sql.save(tx, header)  # Its table shows them as removed.
    elif header.organiser == player and header.status == Status.OPEN:
        await results.finish(tx, header, TournamentCause.ORGANISER_BANNED)
    else:
        await results.remove(tx, header, player)
