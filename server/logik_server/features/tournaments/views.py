"""Tournaments as the wire has them."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from logik_protocol.concepts import Format, Status
from logik_protocol.messages import replies, requests
from logik_protocol.messages.tournaments import Encounter, Pairing, Placing, TournamentListing
from logik_server.features.tournaments import pairing, sql
from logik_server.features.tournaments.event import Event, Game, Header
from logik_server.features.tournaments.standings import Place, as_counted, standings
from logik_server.store import players
from logik_server.store.database import Transaction
from logik_server.store.paging import SIZE, Page, page_of, window

_GAMES_A_PAGE = 2000
"""With the longest names, so many keep a page within the default `buffer_bytes`."""


class Table:
    """One version of a tournament, worked out once for all who ask about it."""

    def __init__(self, event: Event, about: TournamentListing) -> None:
        self.header = event.header
        self._entrants = event.entrants
        self._about = about
        self._games_of: dict[int, list[Game]] = defaultdict(list)
        counted = as_counted(event)
        for game in counted.games:
            for player in game.seats:
                self._games_of[player].append(game)
        self._places = standings(counted)
        self._pairings = tuple(self._pairing(game) for game in counted.games if game.round == event.header.round)
        self._is_pausing = self.header.status == Status.LIVE and self.header.due_at is not None
        self._is_waiting = self._is_pausing and pairing.obstacle(event) is not None
        self._sure_rounds = _sure_rounds(event)

    def page(self, request: requests.Tournament, asker: int | None, now: float) -> replies.TournamentPage:
        header = self.header
        size = min(_GAMES_A_PAGE // header.round, SIZE) if request.games and header.round else SIZE
        places = self._places[(request.page - 1) * size : request.page * size]
        own = next((place for place in self._places if place.entrant.key == asker), None)
        entrant = self._entrants.get(asker or 0)
        return replies.TournamentPage(
            name=header.name,
            status=header.status,
            round=header.round,
            standings=tuple(self._placing(place, with_games=request.games) for place in places),
            more=len(self._places) > request.page * size,
            pairings=self._pairings,
            own=own and self._placing(own, with_games=True),
            next_round_in=round(max((header.due_at or 0) - now, 0), 1) if self._is_pausing else None,
            about=replace(self._about, attendance=entrant and entrant.attendance),
            version=header.version,
            waiting=self._is_waiting,
            sure_rounds=self._sure_rounds,
        )

    def _pairing(self, game: Game) -> Pairing:
        seated = tuple(self._entrants[key].player for key in game.seats)
        return Pairing(game.match, seated, game.award, game.forfeit, game.corrected)

    def _placing(self, place: Place, *, with_games: bool) -> Placing:
        entrant = place.entrant
        games = self._games_of.get(entrant.key, ()) if with_games else ()
        encounters = tuple(self._encounter(game, game.seats.index(entrant.key)) for game in games)
        return Placing(
            place.rank, entrant.player, place.points, place.tiebreak, entrant.attendance, entrant.late, encounters
        )

    def _encounter(self, game: Game, seat: int) -> Encounter:
        opponent = self._entrants[game.seats[1 - seat]].player if game.match else None
        points = game.award.points(seat) if game.award else None
        return Encounter(game.round, game.match, seat, opponent, points, game.forfeit, game.corrected)


async def table_of(tx: Transaction, id: str) -> Table:
    header = await sql.find(tx, id)
    return Table(await sql.load(tx, header), await _listing(tx, header, None))


async def listed(tx: Transaction, request: requests.Tournaments, asker: int | None) -> Page[TournamentListing]:
    """Newest first."""
    ended = "ended_at IS NOT NULL" if request.finished else "ended_at IS NULL"
    whose = f"NOT cancelled AND key IN ({sql.OF_PLAYER})" if request.mine else "listed"
    parameters: Sequence[object] = (asker, asker) if request.mine else ()
    query = f"SELECT {sql.COLUMNS} FROM tournaments WHERE {whose} AND {ended} ORDER BY key DESC LIMIT ? OFFSET ?"
    rows, more = page_of(await tx.run(query, *parameters, *window(request.page)))
    return Page(tuple([await _listing(tx, sql.header_of(row), asker) for row in rows]), more)


async def _listing(tx: Transaction, header: Header, asker: int | None) -> TournamentListing:
    (organiser,) = await tx.run(f"SELECT {players.COLUMNS} FROM players WHERE key = ?", header.organiser)
    return TournamentListing(
        tournament=header.id,
        name=header.name,
        format=header.plan.format,
        status=header.status,
        cancelled=header.cancelled,
        round=header.round,
        rounds=header.rounds,
        settings=header.plan.terms,
        pause=header.plan.pause,
        private=header.plan.private,
        rated=header.plan.rated,
        organiser=players.account(organiser).player,
        entrants=await sql.count_entrants(tx, header),
        attendance=await sql.attendance_of(tx, header, asker),
        created_at=header.created_at,
        ended_at=header.ended_at,
        cause=header.cause,
        cut_short=bool(header.cut_short),
        cycles=header.plan.cycles,
    )


def _sure_rounds(event: Event) -> int | None:
    """Only before the start of a Swiss that asks for more."""
    header = event.header
    if header.status != Status.OPEN or header.plan.format != Format.SWISS or len(event.present) < 2:
        return None
    sure = pairing.sure_rounds(len(event.present))
    return sure if sure < (header.rounds or 0) else None
