"""How a pairing gets its point, and a round its end. The caller has locked the tournament."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial

from logik_protocol.concepts import Attendance, Award, Format, Outcome, Reason, Status, TournamentCause
from logik_protocol.judge import has_rows
from logik_server.features.tournaments import pairing, sql
from logik_server.features.tournaments.event import Event, Game, Header
from logik_server.live import play_time
from logik_server.match.bots import is_servers_bot
from logik_server.match.facts import Ended
from logik_server.match.state import Match
from logik_server.store import match_log
from logik_server.store.database import Transaction

_WINS = Award.WHITE, Award.BLACK


async def count_matches(tx: Transaction, ended: Mapping[int, Match]) -> None:
    by_tournament: dict[str, list[Match]] = {}
    for match in ended.values():
        if match.setup.tournament:
            by_tournament.setdefault(match.setup.tournament, []).append(match)
    await tx.together([partial(_count_in, id=id, matches=matches) for id, matches in by_tournament.items()])


async def _count_in(tx: Transaction, id: str, matches: Sequence[Match]) -> None:
    """A match counts unless its pairing has been decided otherwise, or its tournament has been ended."""
    header = await sql.find(tx, id)
    if header.status != Status.LIVE:
        return
    if any(await tx.together([partial(_count, header=header, match=match) for match in matches])):
        await settle(tx, header)


async def _count(tx: Transaction, header: Header, match: Match) -> bool:
    game = await sql.game_of(tx, header, match.setup.id)
    if game is None or game.award is not None or match.end is None:
        return False
    forfeit = match.end.outcome == Outcome.ABORTED
    stayed_away = match.end.forfeited if forfeit and match.end.reason != Reason.RESIGNED else ()
    decided = game._replace(award=_award(match.end), forfeit=forfeit)
    await decide(tx, header, decided, [match.seats[seat] for seat in stayed_away])
    return True


def no_shows(match: Match, award: Award, connected: Collection[int]) -> list[int]:
    """Those who get nothing from a match that the organiser decides before any row, and who did not turn up for it.

    Either it was waiting for them alone, or they are not connected and have not done their part.
    """
    if match.prompt is None or has_rows(match.boards):
        return []
    makers = {board.maker for board in match.boards}
    return [
        player
        for seat, player in enumerate(match.seats)
        if not award.points(seat) and not is_servers_bot(player)
        if match.prompt.seats == (seat,) or (player not in connected and (match.due_from(seat) or seat not in makers))
    ]


async def decide(tx: Transaction, header: Header, game: Game, no_shows: Collection[int]) -> None:
    """Store a result. The caller then settles the tournament."""
    for player in no_shows:
        if await sql.attendance_of(tx, header, player) == Attendance.PLAYING:
            await sql.set_attendance(tx, header, player, Attendance.ABSENT)
    await sql.set_result(tx, game)


async def settle(tx: Transaction, header: Header) -> None:
    """Save the tournament, and move it on if its round is over. There is no pause before a round that cannot be."""
    if header.status != Status.LIVE or header.due_at is not None or await sql.undecided(tx, header):
        await sql.save(tx, header)
        return
    if header.round == header.rounds:
        await finish(tx, header, TournamentCause.COMPLETED)
        return
    event = await load_for_obstacle(tx, header)
    may_return = any(each.attendance in (Attendance.ABSENT, Attendance.LEFT) for each in event.entrants.values())
    if not may_return and (cause := pairing.obstacle(event)):
        await finish(tx, header, cause)
    else:
        await sql.save(tx, header._replace(due_at=await play_time.stored_now(tx) + header.plan.pause))


async def load_for_obstacle(tx: Transaction, header: Header) -> Event:
    """A round robin's games are many, and have no bearing on whether it can be paired."""
    if header.plan.format == Format.SWISS:
        return await sql.load(tx, header)
    return Event(header, await sql.entrants(tx, header), ())


async def finish(tx: Transaction, header: Header, cause: TournamentCause) -> None:
    """One that has had no round has no standings to keep, so it is cancelled."""
    cancelled = cause == TournamentCause.CANCELLED or header.round == 0
    over = header._replace(status=Status.OVER, cause=cause, cancelled=cancelled, due_at=None, ended_at=await tx.now())
    await sql.save(tx, over._replace(address=None, cut_short=bool(await sql.undecided(tx, header))))


async def remove(tx: Transaction, header: Header, player: int) -> list[Game]:
    """Their results stay, and a game that they are playing goes to their opponent. Gives that game."""
    await sql.set_attendance(tx, header, player, Attendance.REMOVED)
    running = await sql.undecided(tx, header) if header.status == Status.LIVE else []
    games = [game for game in running if player in game.seats]
    for game in games:
        stored = await match_log.load(tx, game.match or "")
        was_played = stored is not None and has_rows(stored.match.boards)
        await sql.set_result(tx, game._replace(award=_WINS[1 - game.seats.index(player)], forfeit=not was_played))
    await settle(tx, header)
    return games


def _award(end: Ended) -> Award:
    if end.winner is not None:
        return _WINS[end.winner]
    if end.outcome == Outcome.DRAW:
        return Award.DRAW
    return _WINS[1 - end.forfeited[0]] if len(end.forfeited) == 1 else Award.NOBODY
