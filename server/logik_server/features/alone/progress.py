"""Whether a player is improving. A game's skill is worked out when it is first wanted, and kept with their seat."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from logik_protocol.concepts import Mode, Reason
from logik_protocol.messages.lists import Form, Listing, Progress
from logik_protocol.settings import has_usual_rows
from logik_server.features.analysis.analyses import Analyses
from logik_server.features.feature import Caller, Feature, Services
from logik_server.store.database import Transaction

_LATEST = 10
_PLAYED_OUT = Reason.CRACKED, Reason.BOTH_CRACKED, Reason.OUT_OF_ROWS


class ProgressReports(Feature):
    def __init__(self, services: Services, analyses: Analyses) -> None:
        super().__init__(services)
        self._analyses = analyses
        self._working_for: set[int] = set()

    async def of(self, caller: Caller, history: Sequence[Listing]) -> Progress | None:
        """In the variant that most of the caller's `history` is of."""
        counted = [each for each in history if _counts(each)]
        if not counted:
            return None
        ((variant, _games),) = Counter(each.settings.variant for each in counted).most_common(1)
        games = [each for each in counted if each.settings.variant == variant][: 2 * _LATEST]
        player = caller.account.key
        skills = await self._store.read_list(_skills, player, games)
        pending = [each.match for each in games if each.match not in skills]
        if pending and player not in self._working_for:
            self._working_for.add(player)
            self._tasks.start(self._work_out(caller, player, pending))
        half = (len(games) + 1) // 2
        return Progress(variant, _form(games[:half], skills), _form(games[half:], skills), len(pending))

    async def _work_out(self, caller: Caller, player: int, matches: Sequence[str]) -> None:
        try:
            for id in matches:
                await self._store.write_chore([player], _keep, player, id, await self._analyses.skill_in(id, caller))
        finally:
            self._working_for.remove(player)


def _counts(game: Listing) -> bool:
    """An opening is always skilful, so a game that was given up would pass for an improvement."""
    is_played_out = game.result is not None and game.result.reason in _PLAYED_OUT
    return (
        is_played_out and not game.coached and game.settings.mode != Mode.ALTERNATING and has_usual_rows(game.settings)
    )


def _form(games: Sequence[Listing], skills: dict[str, float]) -> Form:
    rows = [needed for each in games if (needed := _rows_needed(each))]
    known = [skills[each.match] for each in games if each.match in skills]
    return Form(len(games), round(fmean(rows), 2) if rows else None, round(fmean(known), 3) if known else None)


def _rows_needed(game: Listing) -> int | None:
    """None if the opponent cracked their code first."""
    if not game.result:
        return None
    if game.result.reason == Reason.BOTH_CRACKED:
        return game.turn
    if game.result.reason == Reason.CRACKED and game.result.winner == game.seat:
        return game.turn
    return game.turn + 1 if game.turn == game.settings.rows else None


async def _skills(tx: Transaction, player: int, games: Sequence[Listing]) -> dict[str, float]:
    sql = "SELECT id, skill FROM matches JOIN seats ON match = key WHERE id = ? AND player = ? AND skill IS NOT NULL"
    return {row[0]: row[1] for row in await tx.each(sql, [(each.match, player) for each in games])}


async def _keep(tx: Transaction, player: int, id: str, skill: float) -> None:
    sql = "UPDATE seats SET skill = ? WHERE player = ? AND match = (SELECT key FROM matches WHERE id = ?)"
    await tx.run(sql, skill, player, id)
