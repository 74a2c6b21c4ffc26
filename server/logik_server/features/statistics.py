"""Statistics, as counters that each ending adds to, so that reading them never touches the matches."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Set
from typing import NamedTuple

from logik_protocol.concepts import Outcome
from logik_protocol.judge import cracked
from logik_protocol.messages import replies, requests
from logik_protocol.messages.lists import PlayerResults, ServerResults
from logik_server.config.limits import Rate
from logik_server.features.feature import Caller, Feature, Services, handles
from logik_server.match.bots import is_servers_bot
from logik_server.match.state import Match
from logik_server.store.database import Transaction

_SERVER = -1000
_SHARES = 64
"""The server's own counters are the sum of so many players from `_SERVER` down, so that commits seldom share a row."""


class _Game(NamedTuple):
    variant: str
    mode: str
    against_bot: bool


class Statistics(Feature):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._store.hooks.matches_ended.append(_count)

    @handles(requests.Stats, rate=Rate.LISTS)
    async def stats(self, caller: Caller, request: requests.Stats) -> replies.Statistics:
        own = () if caller.player is None else await self._store.read_list(of_player, caller.player)
        return replies.Statistics(await self._store.read_list(_of_server), own)


def result_of(match: Match, seat: int) -> str | None:
    """`win`, `loss` or `draw`, or `None` for a match that does not count."""
    if match.end is None or match.end.outcome == Outcome.ABORTED:
        return None
    if match.end.outcome == Outcome.DRAW:
        return "draw"
    return "win" if match.end.winner == seat else "loss"


async def _count(tx: Transaction, ended: Mapping[int, Match]) -> None:
    # A rated match has no bot or program in it.
    unrated = [(player,) for match in ended.values() if not match.setup.rated for player in match.seats]
    bots = {key for (key,) in await tx.each("SELECT key FROM players WHERE key = ? AND bot", unrated)}
    share = _SERVER - min(ended) % _SHARES
    counts = Counter(tally for match in ended.values() for tally in _tallies(match, bots, share))
    await tx.each(
        "INSERT INTO tallies (player, variant, mode, against_bot, what, count) VALUES (?, ?, ?, ?, ?, ?)"
        " ON CONFLICT (player, variant, mode, against_bot, what) DO UPDATE SET count = tallies.count + excluded.count",
        [(player, *game, what, count) for (player, game, what), count in sorted(counts.items())],
    )


def _tallies(match: Match, bots: Set[int], server: int) -> Iterator[tuple[int, _Game, str]]:
    """What is counted is `win`, `loss`, `draw`, or a number of rows in which a code was cracked."""
    results = [result for seat in range(len(match.seats)) if (result := result_of(match, seat))]
    if not results:
        return

    def game_of(player: int) -> _Game:
        opponents = set(match.seats) - {player}
        return _Game(match.setup.terms.variant, match.setup.terms.mode, not bots.isdisjoint(opponents))

    yield server, game_of(server), results[0]  # The server's results are White's.
    for seat, player in enumerate(match.seats):
        if is_servers_bot(player) or match.setup.coached:
            continue
        yield player, game_of(player), results[seat]
        for board in match.boards:
            if board.breaker == seat and cracked(board):
                yield player, game_of(player), str(len(board.rows))


async def _of_server(tx: Transaction) -> tuple[ServerResults, ...]:
    games = await _read(tx, _SERVER - _SHARES, _SERVER)
    return tuple(ServerResults(*game, counts["win"], counts["loss"], counts["draw"]) for game, counts in games.items())


async def of_player(tx: Transaction, player: int) -> tuple[PlayerResults, ...]:
    results = []
    for game, counts in (await _read(tx, player, player)).items():
        most = max((int(what) for what in counts if what.isdigit()), default=0)
        rows_needed = tuple(counts[str(rows)] for rows in range(1, most + 1))
        results.append(PlayerResults(*game, counts["win"], counts["loss"], counts["draw"], rows_needed))
    return tuple(results)


async def _read(tx: Transaction, first: int, last: int) -> dict[_Game, Counter[str]]:
    games: defaultdict[_Game, Counter[str]] = defaultdict(Counter)
    sql = "SELECT variant, mode, against_bot, what, sum(count) FROM tallies WHERE player BETWEEN ? AND ?"
    for variant, mode, against_bot, what, count in await tx.run(
        f"{sql} GROUP BY 1, 2, 3, 4 ORDER BY 1, 2, 3", first, last
    ):
        games[_Game(variant, mode, bool(against_bot))][what] = int(count)
    return games
