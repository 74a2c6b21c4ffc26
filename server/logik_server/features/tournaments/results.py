"""How a pairing gets its point, and a round its end. The caller has locked the tournament."""

from collections.abc import Mapping

from logik_protocol.concepts import Attendance, Award, Outcome, Reason, Status
from logik_protocol.judge import makers
from logik_server.features.tournaments import sql
from logik_server.features.tournaments.event import Game, Header
from logik_server.match.bots import is_servers_bot
from logik_server.match.facts import Ended
from logik_server.match.state import Match
from logik_server.store.database import Transaction

_WINS = Award.WHITE, Award.BLACK


async def count_matches(tx: Transaction, ended: Mapping[int, Match]) -> None:
    """A match counts unless its pairing has been decided otherwise, or its tournament has been ended."""
    for match in ended.values():
        if match.setup.tournament is None or match.end is None:
            continue
        header = await sql.lock(tx, match.setup.tournament)
        game = await sql.game_of(tx, header, match.setup.id)
        if game and game.award is None and header.status == Status.LIVE:
            forfeit = match.end.outcome == Outcome.ABORTED
            if forfeit and match.end.reason != Reason.RESIGNED:
                await _leave_out(tx, header, [match.seats[seat] for seat in match.end.forfeited])
            await decide(tx, header, game._replace(award=_award(match, match.end), forfeit=forfeit))


async def decide(tx: Transaction, header: Header, game: Game) -> None:
    """Store a result. The round's last one starts the pause, or ends the tournament."""
    await sql.set_result(tx, game)
    await settle(tx, header)


async def settle(tx: Transaction, header: Header) -> None:
    """Save the tournament, and move it on if its round is over."""
    if header.status != Status.LIVE or header.due_at is not None or await sql.undecided(tx, header):
        await sql.save(tx, header)
    elif header.round == header.rounds:
        await finish(tx, header)
    else:
        await sql.save(tx, header._replace(due_at=await tx.now() + header.plan.pause))


async def finish(tx: Transaction, header: Header, *, cancelled: bool = False) -> None:
    ended_at = header.ended_at or await tx.now()
    await sql.save(tx, header._replace(status=Status.OVER, cancelled=cancelled, due_at=None, ended_at=ended_at))


async def remove(tx: Transaction, header: Header, player: int) -> list[Game]:
    """Their results stay, and a game that they are playing goes to their opponent. Gives that game."""
    await sql.set_attendance(tx, header, player, Attendance.REMOVED)
    games = [game for game in await sql.undecided(tx, header) if player in game.seats]
    for game in games:
        await sql.set_result(tx, game._replace(award=_WINS[1 - game.seats.index(player)], forfeit=True))
    await settle(tx, header)
    return games


def _award(match: Match, end: Ended) -> Award:
    if end.winner is not None:
        return _WINS[end.winner]
    if end.outcome == Outcome.DRAW:
        return Award.DRAW
    others = [seat for seat in (0, 1) if seat not in end.forfeited]
    if len(others) != 1:
        return Award.NOBODY
    # Whoever is left after a timeout had no move due, and whoever claimed the match was there.
    return _WINS[others[0]] if end.reason != Reason.RESIGNED or _has_done_their_part(match, others[0]) else Award.NOBODY


def _has_done_their_part(match: Match, seat: int) -> bool:
    """They have moved, or had no move to make yet. A bot always would have."""
    if is_servers_bot(match.seats[seat]) or any(board.maker == seat for board in match.boards):
        return True
    return seat not in makers(match.setup.terms, 1) and not match.boards


async def _leave_out(tx: Transaction, header: Header, players: list[int]) -> None:
    for player in players:
        if await sql.attendance_of(tx, header, player) == Attendance.PLAYING:
            await sql.set_attendance(tx, header, player, Attendance.ABSENT)
