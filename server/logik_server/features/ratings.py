"""Ratings, one for each player, variant and mode, by the Plackett-Luce model of openskill.

So that nobody can climb by beating one friend, only 5 of a pair's matches count in 14 days. Whether one counts does
not depend on its result, or the stronger player would have everything to lose and nothing to gain.
"""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from logik_protocol.concepts import Mode, Outcome
from logik_protocol.messages import replies, requests
from logik_protocol.messages.lists import Game, RatingHistory, RatingPoint, Standing
from logik_protocol.messages.state import Rating
from logik_protocol.settings import Settings, resolve
from logik_protocol.variants import VARIANTS
from logik_server.config.limits import Rate
from logik_server.features.feature import Caller, Feature, Services, handles
from logik_server.match.bots import is_servers_bot
from logik_server.match.state import Match
from logik_server.store import players
from logik_server.store.database import Transaction
from logik_server.store.paging import Page, page_of, window

_PROVISIONAL_SIGMA = 6.0
_DRIFT = 25 / 300
_MOST_REPEATS = 5
_REPEAT_SECONDS = 14 * 24 * 3600
_POINTS_SHOWN = 100
_OF_GAME = "FROM ratings WHERE variant = ? AND mode = ?"
_LOG_OF_PLAYER = "FROM rating_log WHERE player = ? AND variant = ? AND mode = ?"
_BANNED = "(SELECT key FROM players WHERE banned)"
_ORDER = "ORDER BY provisional, rating DESC, player"


class Skill(NamedTuple):
    mu: float
    sigma: float

    @classmethod
    def shown_as(cls, rating: int, sigma: float = 25 / 3) -> "Skill":
        """By default it is as uncertain as a newcomer's."""
        return cls(25 + (rating - 1500) / 40, sigma)

    @property
    def shown(self) -> int:
        """From the mean alone, which unlike openskill's ordinal never rises with a loss."""
        return round(1500 + 40 * (self.mu - 25))

    @property
    def is_provisional(self) -> bool:
        return self.sigma > _PROVISIONAL_SIGMA


_NEWCOMER = Skill.shown_as(1500)


class Ratings(Feature):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._store.hooks.matches_ended.append(_rate_all)

    @handles(requests.Leaderboard, rate=Rate.LISTS)
    async def leaderboard(self, caller: Caller, request: requests.Leaderboard) -> replies.LeaderboardPage:
        terms = resolve(Settings(variant=request.variant, mode=request.mode))
        page = await self._store.read_list(_leaderboard, terms.variant, terms.mode, request.page, request.size)
        return replies.LeaderboardPage(page.entries, page.more, await self._store.read_list(_rated_games))


async def histories_of(tx: Transaction, player: int, *, with_private: bool) -> tuple[RatingHistory, ...]:
    """The game that they have played most comes first.

    Both players of a match get a point at the same instant, which says that they met. So a private match's is left out.
    """
    sql = "SELECT variant, mode, rating, provisional, matches FROM ratings WHERE player = ? ORDER BY matches DESC, 1, 2"
    latest = (
        f"SELECT ended_at, rating, (SELECT private FROM matches WHERE key = match) {_LOG_OF_PLAYER}"
        f" ORDER BY ended_at DESC, match DESC LIMIT {_POINTS_SHOWN}"
    )
    histories = []
    for variant, mode, rating, provisional, matches in await tx.run(sql, player):
        rows = reversed(await tx.run(latest, player, variant, mode))
        points = tuple(RatingPoint(at, value) for at, value, private in rows if with_private or not private)
        histories.append(RatingHistory(variant, mode, Rating(rating, bool(provisional)), matches, points))
    return tuple(histories)


async def _rate_all(tx: Transaction, ended: Mapping[int, Match]) -> None:
    await tx.together([partial(_rate, key=key, match=match) for key, match in ended.items() if match.setup.rated])


async def _rate(tx: Transaction, key: int, match: Match) -> None:
    if match.end is None or match.end.outcome == Outcome.ABORTED:
        return
    game = match.setup.terms.variant, match.setup.terms.mode
    white, black = match.seats
    sql = f"SELECT count(*) {_LOG_OF_PLAYER} AND ended_at > ? AND opponent = ?"
    ((repeats,),) = await tx.run(sql, white, *game, await tx.now() - _REPEAT_SECONDS, black)
    known = await skills_of(tx, game, match.seats)
    before = [known.get(player, _NEWCOMER) for player in match.seats]
    if repeats < _MOST_REPEATS:
        await move(tx, key, match, game, before)
    else:
        await _record(tx, key, before, dict(enumerate(before)), repeated=True)


async def _record(
    tx: Transaction, key: int, before: Sequence[Skill], after: Mapping[int, Skill], *, repeated: bool
) -> None:
    await tx.each(
        "UPDATE seats SET rating_before = ?, rating_after = ?, provisional = ?, repeated = ?"
        " WHERE match = ? AND seat = ?",
        [(before[seat].shown, skill.shown, skill.is_provisional, repeated, key, seat) for seat, skill in after.items()],
    )


async def skills_of(tx: Transaction, game: tuple[str, str], keys: Sequence[int]) -> dict[int, Skill]:
    sql = f"SELECT player, mu, sigma {_OF_GAME} AND player = ?"
    rows = await tx.each(sql, [(*game, player) for player in keys])
    return {player: Skill(mu, sigma) for player, mu, sigma in rows}


async def move(
    tx: Transaction, key: int, match: Match, game: tuple[str, str], before: Sequence[Skill], drift: float = _DRIFT
) -> None:
    """From the skills that the seats had `before`. The server's bots keep theirs."""
    from openskill.models import PlackettLuce

    model = PlackettLuce(tau=drift)
    winner = match.end and match.end.winner
    ranks = [1.0 if winner in (seat, None) else 2.0 for seat in (0, 1)]
    rated = model.rate([[model.rating(*skill)] for skill in before], ranks=ranks)
    after = {
        seat: Skill(each.mu, each.sigma) for seat, (each,) in enumerate(rated) if not is_servers_bot(match.seats[seat])
    }
    own_game = [(match.seats[seat], *game) for seat in (0, 1)]
    await tx.each(
        "INSERT INTO ratings (player, variant, mode, mu, sigma, rating, provisional, matches)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, 1) ON CONFLICT (player, variant, mode) DO UPDATE SET mu = excluded.mu,"
        " sigma = excluded.sigma, rating = excluded.rating, provisional = excluded.provisional,"
        " matches = ratings.matches + 1",
        [(*own_game[seat], *skill, skill.shown, skill.is_provisional) for seat, skill in after.items()],
    )
    now = await tx.now()
    await tx.each(
        "INSERT INTO rating_log (player, variant, mode, ended_at, match, rating, opponent)"
        " VALUES (?, ?, ?, ?, ?, ?, ?)",
        [(*own_game[seat], now, key, skill.shown, match.seats[1 - seat]) for seat, skill in after.items()],
    )
    await _record(tx, key, before, after, repeated=False)


async def _leaderboard(tx: Transaction, variant: str, mode: str, page: int, size: int) -> Page[Standing]:
    """Established players come before provisional ones. Those with the same rating share a rank."""
    limit, offset = window(page, size)
    keys = await _ranked(tx, variant, mode, limit, offset)
    rows = await tx.each(
        f"SELECT matches, {players.RATED_COLUMNS} FROM ratings JOIN players ON key = player"
        " WHERE player = ? AND variant = ? AND mode = ?",
        [(player, variant, mode) for player in keys],
    )
    tied_before = await _tied_above(tx, variant, mode, keys[0]) if offset and keys else 0
    ranks: dict[Rating | None, int] = {}
    standings = []
    for place, (matches, *row) in enumerate(rows, start=offset + 1):
        player = players.account(row).player
        rank = ranks.setdefault(player.rating, place if ranks else place - tied_before)
        standings.append(Standing(rank, player, matches))
    return page_of(standings, size)


async def _tied_above(tx: Transaction, variant: str, mode: str, player: int) -> int:
    """How many with this player's rating are listed before them. They are fewer than the rows that a page skips."""
    ((provisional, rating),) = await tx.run(
        f"SELECT provisional, rating {_OF_GAME} AND player = ?", variant, mode, player
    )
    tied = f"SELECT count(*) {_OF_GAME} AND provisional = ? AND rating = ? AND player < ? AND player NOT IN {_BANNED}"
    return int((await tx.run(tied, variant, mode, provisional, rating, player))[0][0])


async def _ranked(tx: Transaction, variant: str, mode: str, limit: int, offset: int) -> list[int]:
    """Leaves out the banned afterwards, because skipping to a late page is twice as quick with no test on each row."""
    places = f"SELECT provisional, -rating, player {_OF_GAME}"
    banned = {tuple(row) for row in await tx.run(f"{places} AND player IN {_BANNED}", variant, mode)}
    rows = await tx.run(f"{places} {_ORDER} LIMIT ? OFFSET ?", variant, mode, limit + len(banned), offset)
    found = [tuple(row) for row in rows]
    banned_above = sum(place < found[0] for place in banned) if found else 0
    return [place[-1] for place in found if place not in banned][banned_above : banned_above + limit]


async def _rated_games(tx: Transaction) -> tuple[Game, ...]:
    """Those that have standings."""
    sql = f"SELECT variant, mode {_OF_GAME} AND player NOT IN {_BANNED} {_ORDER} LIMIT 1"
    rows = await tx.each(sql, [(variant, mode) for variant in VARIANTS for mode in Mode])
    return tuple(Game(variant, mode) for variant, mode in rows)
