"""One code a day for the whole server, and one game of it for each player."""

from collections.abc import Mapping
from datetime import date, datetime, time, timedelta
from math import ceil
from zoneinfo import ZoneInfo

from logik_protocol.concepts import Mode
from logik_protocol.errors import Refusal
from logik_protocol.judge import cracked
from logik_protocol.messages import replies, requests
from logik_protocol.messages.lists import DayResults
from logik_protocol.notation import read_row, write_keys
from logik_protocol.pegs import Pegs, random_code
from logik_protocol.settings import Settings, resolve, rules_for
from logik_protocol.text import quoted
from logik_protocol.translation import _
from logik_server.config.limits import Lane, Rate
from logik_server.features.analysis.analyst import Analyst
from logik_server.features.feature import Caller, Feature, Services, handles
from logik_server.match.state import Match
from logik_server.solver.jobs import Par
from logik_server.store import match_log, site
from logik_server.store.database import Transaction

TERMS = resolve(Settings(mode=Mode.SOLO))
_RULES = rules_for(TERMS)
_DAY = timedelta(days=1)
_UNCRACKED = 0
_LONGEST_STREAK = 3660
_MOST_OTHERS = 20_000


class DailyCodes(Feature):
    def __init__(self, services: Services, analyst: Analyst) -> None:
        super().__init__(services)
        self._analyst = analyst
        self._rooms.before_showing.append(self._check_may_see)
        self._store.hooks.matches_ended.append(_note_results)

    @handles(requests.Daily, rate=Rate.LISTS, slow=True)
    async def daily(self, caller: Caller, request: requests.Daily) -> replies.Day:
        async with caller.turn(Lane.LISTS):
            found = await self._store.read_list(_standing, caller.player, request.day)
            if not await self._store.read_list(_has_finished, caller.player, found.day):
                return found
            code = await self._store.read_list(_code_of, found.day)
            counts = await self._store.read_list(_results_of_others, caller.account.key, found.day)
        par = await self._analyst.ask(Par(_RULES, code, found.day), int, caller)
        cracked_in = tuple(counts.get(rows, 0) for rows in range(1, _RULES.rows + 1))
        found.others = DayResults(cracked_in, counts.get(_UNCRACKED, 0), par)
        return found

    async def _check_may_see(self, match: Match, player: int | None) -> None:
        if match.setup.daily and player not in match.seats:
            await self._store.read(_check_is_no_spoiler, player, match.setup.daily)


def request_of(day: str) -> bytes:
    """It stands for a request's hashed key, so that a player who asks again gets the same match."""
    return day.encode()


async def todays_code(tx: Transaction) -> tuple[str, Pegs]:
    """Whoever asks first draws it."""
    day = (await _today(tx))[0].isoformat()
    await tx.run("INSERT INTO daily_codes VALUES (?, ?) ON CONFLICT DO NOTHING", day, write_keys(random_code(_RULES)))
    return day, await _code_of(tx, day)


async def _code_of(tx: Transaction, day: str) -> Pegs:
    return read_row((await tx.run("SELECT code FROM daily_codes WHERE day = ?", day))[0][0], _RULES)


async def _today(tx: Transaction) -> tuple[date, float]:
    """With the seconds that are left of it. A change of time zone never brings back a day whose code is out."""
    zone, now = ZoneInfo(await site.time_zone(tx)), await tx.now()
    ((latest,),) = await tx.run("SELECT coalesce(max(day), '0001-01-01') FROM daily_codes")
    today = max(datetime.fromtimestamp(now, zone).date(), date.fromisoformat(latest))
    return today, datetime.combine(today + _DAY, time(), zone).timestamp() - now


async def _standing(tx: Transaction, player: int | None, wanted: str | None) -> replies.Day:
    today, seconds_left = await _today(tx)
    day = today if wanted is None else _read_day(wanted, today)
    match = await match_log.requested(tx, player, request_of(day.isoformat()))
    sql = "SELECT day, cracked_in FROM daily_results WHERE player = ? AND day <= ? ORDER BY day DESC LIMIT ?"
    latest = await tx.run(sql, player, day.isoformat(), _LONGEST_STREAK)
    results = {date.fromisoformat(each): rows for each, rows in latest}
    last = day if day in results else day - _DAY
    streak = 0
    while results.get(last - streak * _DAY):
        streak += 1
    next_in = ceil(seconds_left) if day == today else 0
    return replies.Day(day.isoformat(), next_in, match, results.get(day) or None, streak)


def _read_day(text: str, today: date) -> date:
    try:
        day = date.fromisoformat(text)
    except ValueError:
        day = date.max
    if not date(2000, 1, 1) <= day <= today:
        raise Refusal("bad_message", _("There is no daily code for {day}.", day=quoted(text)))
    return day


async def _has_finished(tx: Transaction, player: int | None, day: str) -> bool:
    return bool(await tx.run("SELECT 1 FROM daily_results WHERE player = ? AND day = ?", player, day))


async def _results_of_others(tx: Transaction, player: int, day: str) -> dict[int, int]:
    others = f"SELECT cracked_in FROM daily_results WHERE day = ? AND player <> ? LIMIT {_MOST_OTHERS}"
    rows = await tx.run(f"SELECT cracked_in, count(*) FROM ({others}) AS others GROUP BY cracked_in", day, player)
    return {row[0]: row[1] for row in rows}


async def _check_is_no_spoiler(tx: Transaction, player: int | None, day: str) -> None:
    may_yet_play = day == (await _today(tx))[0].isoformat() or await match_log.requested(tx, player, request_of(day))
    if may_yet_play and not await _has_finished(tx, player, day):
        raise Refusal(
            "daily_first", _("That is a game of the daily code. You can see it once you have finished yours.")
        )


async def _note_results(tx: Transaction, ended: Mapping[int, Match]) -> None:
    results = [
        (match.seats[0], match.setup.daily, len(match.boards[0].rows) if cracked(match.boards[0]) else _UNCRACKED)
        for match in ended.values()
        if match.setup.daily
    ]
    await tx.each("INSERT INTO daily_results (player, day, cracked_in) VALUES (?, ?, ?)", results)
