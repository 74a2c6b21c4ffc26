"""Statistics as counters that each ending adds to, so that reading them never touches the matches."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence, Set

from logik_protocol.judge import cracked
from logik_protocol.messages.lists import PlayerResults, ServerResults
from logik_server.match.state import Match
from logik_server.store.database import Transaction

_SERVER = 0  # in place of a player's key
Game = tuple[str, str, bool]


async def add(tx: Transaction, ended: Sequence[Match]) -> None:
    unrated = [(player,) for match in ended if not match.setup.rated for player in match.seats]
    bots = {key for (key,) in await tx.each("SELECT key FROM players WHERE key = ? AND bot", unrated)}
    counts = Counter(entry for match in ended for entry in _entries(match, bots))
    await tx.each(
        "INSERT INTO tallies (player, variant, mode, against_bot, what, count) VALUES (?, ?, ?, ?, ?, ?)"
        " ON CONFLICT (player, variant, mode, against_bot, what) DO UPDATE SET count = tallies.count + excluded.count",
        [(*entry, count) for entry, count in sorted(counts.items())],
    )


async def of_server(tx: Transaction) -> tuple[ServerResults, ...]:
    games = await _read(tx, _SERVER)
    return tuple(ServerResults(*game, n["win"], n["loss"], n["draw"]) for game, n in games.items())


async def of_player(tx: Transaction, player: int) -> tuple[PlayerResults, ...]:
    results = []
    for game, n in (await _read(tx, player)).items():
        most = max((int(what) for what in n if what.isdigit()), default=0)
        rows_needed = tuple(n[str(rows)] for rows in range(1, most + 1))
        results.append(PlayerResults(*game, n["win"], n["loss"], n["draw"], rows_needed))
    return tuple(results)


def _entries(match: Match, bots: Set[int]) -> Iterator[tuple[int, str, str, bool, str]]:
    """The server's results are White's. A number counts a code cracked in that many rows."""
    end = match.end
    if end is None or end.outcome == "aborted":
        return

    def game(player: int) -> Game:
        return match.setup.terms.variant, match.setup.terms.mode, not bots.isdisjoint({*match.seats} - {player})

    for seat, player in [(0, _SERVER), *enumerate(match.seats)]:
        if player >= 0:
            yield player, *game(player), "draw" if end.outcome == "draw" else "win" if end.winner == seat else "loss"
    for board in match.boards:
        if cracked(board) and (player := match.seats[board.breaker]) > 0:
            yield player, *game(player), str(len(board.rows))


async def _read(tx: Transaction, player: int) -> dict[Game, Counter[str]]:
    games: defaultdict[Game, Counter[str]] = defaultdict(Counter)
    sql = "SELECT variant, mode, against_bot, what, count FROM tallies WHERE player = ? ORDER BY 1, 2, 3"
    for variant, mode, against_bot, what, count in await tx.run(sql, player):
        games[variant, mode, bool(against_bot)][what] = count
    return games
