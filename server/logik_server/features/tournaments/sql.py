"""Reads tournaments, and makes the small changes that every larger one is built from."""

from collections.abc import Sequence

import msgspec

from logik_protocol.concepts import Attendance, Award, Status
from logik_protocol.errors import Refusal
from logik_protocol.text import quoted
from logik_protocol.translation import _
from logik_server.features.tournaments.event import Entrant, Event, Game, Header, Plan
from logik_server.live.randomness import could_be_an_id
from logik_server.store import players
from logik_server.store.database import Row, Transaction
from logik_server.store.news import Changed

COLUMNS = ", ".join(Header._fields)
OF_PLAYER = "SELECT key FROM tournaments WHERE organiser = ? UNION SELECT tournament FROM entrants WHERE player = ?"

_ENTRANTS = "entrants JOIN players ON key = entrants.player"
# A ban reaches into finished tournaments too, for as long as it lasts.
_ATTENDANCE = "CASE WHEN banned THEN 'removed' ELSE attendance END"
_GAMES = "SELECT round, white, black, match, award, forfeit, corrected FROM games WHERE tournament = ?"


def header_of(row: Row) -> Header:
    """Read `COLUMNS`."""
    key, id, organiser, name, plan, status, cancelled, *rest = row
    return Header(
        key, id, organiser, name, msgspec.msgpack.decode(plan, type=Plan), Status(status), bool(cancelled), *rest
    )


async def find(tx: Transaction, id: str) -> Header:
    for row in await tx.run(f"SELECT {COLUMNS} FROM tournaments WHERE id = ?", id) if could_be_an_id(id) else ():
        return header_of(row)
    raise Refusal("no_such_tournament", _("There is no tournament {id} on this server. Check the link.", id=quoted(id)))


async def save(tx: Transaction, header: Header) -> None:
    """Every change locks the tournament, and ends with this."""
    tx.news.append(Changed(header.id))
    await tx.run(
        "UPDATE tournaments SET listed = ?, status = ?, cancelled = ?, round = ?, rounds = ?, due_at = ?,"
        " ended_at = ?, waited = ?, cause = ?, cut_short = ?, address = ?, version = version + 1 WHERE key = ?",
        *(not (header.plan.private or header.cancelled), header.status, header.cancelled),
        *(header.round, header.rounds, header.due_at, header.ended_at, header.waited),
        *(header.cause, header.cut_short, header.address, header.key),
    )


async def load(tx: Transaction, header: Header) -> Event:
    """In a read, which sees one moment throughout, or under the lock."""
    rows = await tx.run(f"{_GAMES} AND round <= ? ORDER BY round, number", header.key, header.round)
    return Event(header, await entrants(tx, header), tuple(map(_game, rows)))


async def entrants(tx: Transaction, header: Header) -> dict[int, Entrant]:
    rows = await tx.run(
        f"SELECT {_ATTENDANCE}, late, {players.RATED_COLUMNS} FROM {_ENTRANTS}"
        " LEFT JOIN ratings ON ratings.player = key AND variant = ? AND mode = ? WHERE tournament = ? ORDER BY number",
        *(header.plan.terms.variant, header.plan.terms.mode, header.key),
    )
    found = [
        Entrant(*players.account(player), Attendance(attendance), bool(late)) for attendance, late, *player in rows
    ]
    return {entrant.key: entrant for entrant in found}


async def attendance_of(tx: Transaction, header: Header, player: int | None) -> Attendance | None:
    rows = await tx.run("SELECT attendance FROM entrants WHERE tournament = ? AND player = ?", header.key, player)
    return Attendance(rows[0][0]) if rows else None


async def count_entrants(tx: Transaction, header: Header) -> int:
    sql = f"SELECT count(*) FROM {_ENTRANTS} WHERE tournament = ? AND {_ATTENDANCE} <> 'removed'"
    return int((await tx.run(sql, header.key))[0][0])


async def set_attendance(tx: Transaction, header: Header, player: int, attendance: Attendance) -> None:
    sql = "UPDATE entrants SET attendance = ? WHERE tournament = ? AND player = ?"
    await tx.run(sql, attendance, header.key, player)


async def strike_off(tx: Transaction, header: Header, player: int) -> None:
    """For somebody who was never paired. If they come again, it is as a newcomer."""
    await tx.run("DELETE FROM entrants WHERE tournament = ? AND player = ?", header.key, player)


async def has_been_paired(tx: Transaction, header: Header, player: int) -> bool:
    sql = "SELECT 1 FROM games WHERE tournament = ? AND (white = ? OR black = ?) LIMIT 1"
    return bool(await tx.run(sql, header.key, player, player))


async def game_of(tx: Transaction, header: Header, match: str) -> Game | None:
    rows = await tx.run(f"{_GAMES} AND match = ?", header.key, match) if could_be_an_id(match) else ()
    return _game(rows[0]) if rows else None


async def undecided(tx: Transaction, header: Header) -> list[Game]:
    """The games of the current round that have no result."""
    return list(map(_game, await tx.run(f"{_GAMES} AND round = ? AND award IS NULL", header.key, header.round)))


async def add_games(tx: Transaction, header: Header, games: Sequence[Game]) -> None:
    await tx.each(
        "INSERT INTO games (tournament, round, number, white, black, match, award, forfeit, corrected)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, FALSE, FALSE)",
        [
            (header.key, game.round, number, *(*game.seats, None)[:2], game.match, game.award)
            for number, game in enumerate(games)
        ],
    )


async def set_result(tx: Transaction, game: Game) -> None:
    sql = "UPDATE games SET award = ?, forfeit = ?, corrected = ? WHERE match = ?"
    await tx.run(sql, game.award, game.forfeit, game.corrected, game.match)


async def count_unfinished(tx: Transaction, player: int) -> int:
    """Of those that the player organises or has entered."""
    sql = f"SELECT count(*) FROM tournaments WHERE ended_at IS NULL AND key IN ({OF_PLAYER})"
    return int((await tx.run(sql, player, player))[0][0])


async def all_of(tx: Transaction, player: int) -> list[str]:
    return [id for (id,) in await tx.run(f"SELECT id FROM tournaments WHERE key IN ({OF_PLAYER})", player, player)]


def _game(row: Row) -> Game:
    round, white, black, match, award, forfeit, corrected = row
    seats = (white,) if black is None else (white, black)
    return Game(round, seats, match, award and Award(award), bool(forfeit), bool(corrected))
