"""What an organiser can do."""

import asyncio

import msgspec

from logik_protocol.concepts import Attendance, Award, Format, Status, TournamentCause
from logik_protocol.errors import Refusal
from logik_protocol.messages import replies, requests
from logik_protocol.messages.tournaments import MAX_CYCLES, MAX_SWISS_ROUNDS
from logik_protocol.settings import MAX_CLOCK, Settings, check_choice, resolve
from logik_protocol.text import MAX_TOURNAMENT_NAME, clean_name
from logik_protocol.translation import N_, _
from logik_server.config.limits import Rate
from logik_server.features.feature import Caller, Feature, Services, handles
from logik_server.features.lobby.lists import Lobby
from logik_server.features.tournaments import checks, entering, pairing, results, sql
from logik_server.features.tournaments.event import Game, Header, Plan
from logik_server.features.tournaments.rounds import Rounds
from logik_server.live import play_time, randomness
from logik_server.match.commands import CallOff
from logik_server.store import match_log, players
from logik_server.store.database import Transaction
from logik_server.store.news import Changed


class Organising(Feature):
    def __init__(self, services: Services, rounds: Rounds, lobby: Lobby) -> None:
        super().__init__(services)
        self._rounds = rounds
        self._lobby = lobby

    @handles(requests.CreateTournament, rate=Rate.NEW_TOURNAMENTS)
    async def create(self, caller: Caller, request: requests.CreateTournament) -> replies.TournamentCreated:
        name = clean_name(request.name, MAX_TOURNAMENT_NAME)
        organiser = caller.account.key
        id = await self._store.write(
            [organiser], self._create, organiser, name, _plan_of(request), request, caller.address
        )
        if not request.private:
            self._lobby.changed()
        return replies.TournamentCreated(id)

    @handles(requests.StartTournament, rate=Rate.CHANGES)
    async def start_round(self, caller: Caller, request: requests.StartTournament) -> None:
        await self._store.write([request.tournament], _make_due, caller.account.key, request)
        await self._rounds.move_on(request.tournament)

    @handles(requests.CorrectResult, rate=Rate.CHANGES)
    async def correct(self, caller: Caller, request: requests.CorrectResult) -> None:
        check_choice(request.award, list(Award), N_("There is no result {name}. Choose from {choices}."))
        await self._call_off(await self._store.write([request.tournament], self._correct, caller.account.key, request))
        await self._rounds.move_on(request.tournament)

    @handles(requests.RemovePlayer, rate=Rate.CHANGES)
    async def remove(self, caller: Caller, request: requests.RemovePlayer) -> None:
        await self._call_off(await self._store.write([request.tournament], _remove, caller.account.key, request))
        await self._rounds.move_on(request.tournament)

    @handles(requests.EndTournament, rate=Rate.CHANGES)
    async def end(self, caller: Caller, request: requests.EndTournament) -> None:
        await self._call_off(await self._store.write([request.tournament], _end, caller.account.key, request))
        self._lobby.changed()
        self._relay.hear(Changed(request.tournament))

    async def _call_off(self, games: list[Game]) -> None:
        """These matches no longer count. If the server dies first, they end on time like any other."""
        await asyncio.gather(*(self._rooms.play(game.match, CallOff()) for game in games if game.match))

    async def _create(
        self, tx: Transaction, organiser: int, name: str, plan: Plan, request: requests.CreateTournament, address: str
    ) -> str:
        key = None if request.key is None else players.digest(request.key)
        for (earlier,) in await tx.run(
            "SELECT id FROM tournaments WHERE organiser = ? AND request = ?", organiser, key
        ):
            return str(earlier)
        await players.check_not_banned(tx, organiser)
        await checks.check_quota(tx, organiser, self._limits)
        id = randomness.match_id()
        await tx.run(
            "INSERT INTO tournaments (id, organiser, request, name, plan, listed, rounds, due_at, created_at, address,"
            " status, cancelled, round, version) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 'open', FALSE, 0, 0)",
            *(id, organiser, key, name, msgspec.msgpack.encode(plan), not plan.private, request.rounds),
            *(await play_time.stored_now(tx) + self._limits.abandon_seconds, await tx.now(), address),
        )
        return id

    async def _correct(self, tx: Transaction, player: int, request: requests.CorrectResult) -> list[Game]:
        header = await _find_as_organiser(tx, request.tournament, player)
        game = await sql.game_of(tx, header, request.match)
        if game is None:
            raise Refusal("no_such_match", _("That match is not one of this tournament's."))
        award = Award(request.award)
        if game.award != award:
            no_shows = []
            if game.award is None and (stored := await match_log.load(tx, request.match)):
                no_shows = results.no_shows(stored.match, award, await self._connections.connected(tx, game.seats))
            await results.decide(
                tx, header, game._replace(award=award, forfeit=game.forfeit or bool(no_shows), corrected=True), no_shows
            )
            await results.settle(tx, header)
        return [game]


def _plan_of(request: requests.CreateTournament) -> Plan:
    check_choice(request.format, list(Format), N_("There is no format {name}. Choose from {choices}."))
    terms = resolve(request.settings or Settings())
    if terms.seats == 1:
        raise Refusal("bad_settings", _("A tournament needs a mode for two players."))
    if request.rounds is not None and request.format != Format.SWISS:
        raise Refusal("bad_settings", _("Only a Swiss has a number of rounds. A round robin lasts until all have met."))
    if request.rounds is not None and not 1 <= request.rounds <= MAX_SWISS_ROUNDS:
        raise Refusal("bad_settings", _("A Swiss has 1 to {most} rounds.", most=MAX_SWISS_ROUNDS))
    if not 1 <= request.cycles <= (MAX_CYCLES if request.format == Format.ROUND_ROBIN else 1):
        raise Refusal("bad_settings", _("Each pair meets once, or in a round robin at most twice."))
    if not 0 <= request.pause <= MAX_CLOCK:
        raise Refusal("bad_settings", _("The pause between rounds must be between 0 seconds and 14 days."))
    return Plan(request.format, terms, request.pause, request.private, request.rated, request.cycles)


async def _find_as_organiser(tx: Transaction, id: str, player: int) -> Header:
    header = await sql.find(tx, id)
    checks.check_organiser(header, player)
    return header


async def _make_due(tx: Transaction, player: int, request: requests.StartTournament) -> None:
    """A round that has begun needs nothing more, which makes a resend harmless."""
    header = await _find_as_organiser(tx, request.tournament, player)
    if 1 <= request.round <= header.round:
        return
    checks.check_not_over(header)
    if request.round != header.round + 1:
        raise Refusal("wrong_turn", _("The next round is round {round}.", round=header.round + 1))
    if await sql.undecided(tx, header):
        raise Refusal("match_running", _("A match of this round is still running. Wait for it, or set its result."))
    match pairing.obstacle(await results.load_for_obstacle(tx, header)):
        case TournamentCause.TOO_FEW:
            raise Refusal("too_few", _("A round needs at least two players."))
        case TournamentCause.NO_PAIRING:
            raise Refusal("too_few", _("Those who are here cannot be paired without a repeat."))
    await sql.save(tx, header._replace(status=Status.LIVE, due_at=0))


async def _remove(tx: Transaction, player: int, request: requests.RemovePlayer) -> list[Game]:
    header = await _find_as_organiser(tx, request.tournament, player)
    entrant = (await players.tagged(tx, request.player, or_bot=True)).key
    attendance = await sql.attendance_of(tx, header, entrant)
    if attendance is None and request.removed:
        raise Refusal("no_such_player", _("That player is not in this tournament."))
    if (attendance == Attendance.REMOVED) == request.removed:
        return []
    checks.check_not_cancelled(header)
    if request.removed:
        return await results.remove(tx, header, entrant)
    await entering.let_back(tx, header, entrant)
    await sql.save(tx, header)
    return []


async def _end(tx: Transaction, player: int, request: requests.EndTournament) -> list[Game]:
    header = await _find_as_organiser(tx, request.tournament, player)
    if header.status != Status.OVER:
        cause = TournamentCause.CANCELLED if request.cancel or header.round == 0 else TournamentCause.ENDED
        await results.finish(tx, header, cause)
    elif request.cancel and not header.cancelled:
        checks.check_not_over(header)
    return await sql.undecided(tx, header)
