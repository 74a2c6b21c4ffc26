"""Ratings, one for each player, variant and mode, by the Plackett-Luce model of openskill."""

from logik_protocol.concepts import Mode
from logik_protocol.messages.lists import Game, Standing
from logik_protocol.variants import VARIANTS
from logik_server.match.state import Match
from logik_server.store import players
from logik_server.store.database import Transaction
from logik_server.store.paging import Page, page_of, window

_PROVISIONAL_SIGMA = 6.0


async def rate(tx: Transaction, key: int, match: Match, winner: int | None) -> None:
    from openskill.models import PlackettLuce

    model, game = PlackettLuce(), (match.setup.terms.variant, match.setup.terms.mode)
    before = []
    for player in match.seats:
        known = await tx.run(
            "SELECT mu, sigma FROM ratings WHERE player = ? AND variant = ? AND mode = ?", player, *game
        )
        before.append(model.rating(*known[0]) if known else model.rating())
    shown_before = [_shown(rating.mu) for rating in before]
    after = model.rate([[rating] for rating in before], ranks=[1 if winner in (seat, None) else 2 for seat in (0, 1)])

    for seat, (rating,) in enumerate(after):
        shown, provisional = _shown(rating.mu), rating.sigma > _PROVISIONAL_SIGMA
        await tx.run(
            "INSERT INTO ratings (player, variant, mode, mu, sigma, rating, provisional, matches)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, 1) ON CONFLICT (player, variant, mode) DO UPDATE SET mu = excluded.mu,"
            " sigma = excluded.sigma, rating = excluded.rating, provisional = excluded.provisional,"
            " matches = ratings.matches + 1",
            *(match.seats[seat], *game, rating.mu, rating.sigma, shown, provisional),
        )
        await tx.run(
            "UPDATE seats SET rating_before = ?, rating_after = ?, provisional = ? WHERE match = ? AND seat = ?",
            *(shown_before[seat], shown, provisional, key, seat),
        )


async def leaderboard(tx: Transaction, variant: str, mode: str, page: int) -> Page[Standing]:
    """Established players come before provisional ones."""
    limit, offset = window(page)
    rows = await tx.run(
        f"SELECT matches, {players.RATED_COLUMNS} FROM ratings JOIN players ON key = player"
        " WHERE variant = ? AND mode = ? AND NOT banned ORDER BY provisional, rating DESC, player LIMIT ? OFFSET ?",
        *(variant, mode, limit, offset),
    )
    ranked = enumerate(rows, start=offset + 1)
    return page_of([Standing(rank, players.account(player).player, matches) for rank, (matches, *player) in ranked])


async def games(tx: Transaction) -> tuple[Game, ...]:
    """Those that have standings."""
    sql = "SELECT variant, mode FROM ratings JOIN players ON key = player WHERE variant = ? AND mode = ? AND NOT banned"
    rows = await tx.each(f"{sql} LIMIT 1", [(variant, mode) for variant in VARIANTS for mode in Mode])
    return tuple(Game(variant, mode) for variant, mode in rows)


def _shown(mu: float) -> int:
    """From the mean alone, which unlike openskill's ordinal never rises with a loss."""
    return round(1500 + 40 * (mu - 25))
