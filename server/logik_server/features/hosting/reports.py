"""Players' reports of chat and of names. A report keeps its own copy of the evidence."""

from collections.abc import Sequence
from typing import NamedTuple

from logik_protocol.errors import Refusal
from logik_protocol.messages import requests
from logik_protocol.messages.state import Player
from logik_protocol.text import clean_chat
from logik_protocol.translation import _
from logik_server.config.limits import Rate
from logik_server.features.chat.chat import Chat
from logik_server.features.chat.transcript import Utterance
from logik_server.features.feature import Caller, Feature, Services, handles
from logik_server.features.hosting import acts
from logik_server.runtime.logs import log
from logik_server.store import players
from logik_server.store.database import Transaction
from logik_server.store.news import EVERYONE
from logik_server.store.paging import Page, page_of, window

_BYTES_A_LINE = 1500


class Line(NamedTuple):
    player: Player
    text: str


class Report(NamedTuple):
    """It is about a `player`, who then had that `name`. A spectator's report of a whole match's chat has neither."""

    number: int
    created_at: float
    closed_at: float | None
    reporter: Player
    player: Player | None
    name: str | None
    match: str | None
    text: str
    chat: list[Line]


class Reports(Feature):
    def __init__(self, services: Services, chat: Chat) -> None:
        super().__init__(services)
        self._chat = chat

    @handles(requests.Report, rate=Rate.LISTS)
    async def report(self, caller: Caller, request: requests.Report) -> None:
        reporter = caller.account.key
        text = clean_chat(request.text) if request.text.strip() else ""
        if request.match is None and request.player is None:
            raise Refusal("bad_message", _("A report needs a match or a player."))
        about, heard = None, []
        if request.match is not None:
            async with self._rooms.ready_to_watch(request.match) as room:
                heard = self._chat.heard_by(reporter, room)
                about = room.match.opponent_of(reporter) if reporter in room.match.seats else None
        if request.player is not None:
            about = (await self._store.read_list(players.reachable, request.player)).key
        if about == reporter:
            raise Refusal("bad_settings", _("You cannot report yourself."))
        self._budgets.spend(caller.address, Rate.REPORTS, _BYTES_A_LINE * (1 + len(heard)))
        if await self._store.write([EVERYONE], _add, reporter, about, request.match, text, heard):
            self._metrics.reports.inc()
            log.info("A player has made a report. Read it with 'logik players reports'.")


async def latest(tx: Transaction, page: int, *, with_closed: bool) -> Page[Report]:
    sql = "SELECT key, created_at, closed_at, reporter, player, name, match, note FROM reports"
    which = "" if with_closed else "WHERE closed_at IS NULL"
    rows, more = page_of(await tx.run(f"{sql} {which} ORDER BY key DESC LIMIT ? OFFSET ?", *window(page)))
    reports = []
    for key, created_at, closed_at, reporter, about, name, match, text in rows:
        by, player = [each and (await players.standing_of(tx, each)).account.player for each in (reporter, about)]
        reports.append(Report(key, created_at, closed_at, by, player, name, match, text, await _chat_of(tx, key)))
    return Page(tuple(reports), more)


async def close(tx: Transaction, numbers: Sequence[int]) -> int | None:
    """If one of them is not open, it closes none and gives that number."""
    for number in numbers:
        if not await tx.run("SELECT 1 FROM reports WHERE key = ? AND closed_at IS NULL", number):
            return number
    for number in dict.fromkeys(numbers):
        await tx.run("UPDATE reports SET closed_at = unix_now() WHERE key = ?", number)
        ((about,),) = await tx.run("SELECT player FROM reports WHERE key = ?", number)
        await acts.note(tx, "reports", about, f"closed number {number}")
    return None


async def _add(
    tx: Transaction, reporter: int, about: int | None, match: str | None, text: str, heard: Sequence[Utterance]
) -> bool:
    """Gives `False` if it only repeats an open report. An erasure takes the same lock, so it leaves nothing behind."""
    await players.check_not_banned(tx, reporter)
    sql = f"SELECT key, name FROM players WHERE key = ? AND {players.IS_A_MEMBER}"
    named = {about, *(each.speaker for each in heard)}
    names = {row[0]: row[1] for row in await tx.each(sql, [(each,) for each in named])}
    lines = [(each.speaker, each.line.text) for each in heard if each.speaker in names]
    fields = reporter, about if about in names else None, names.get(about), match, text
    sql = "SELECT key, reporter, player, name, match, note FROM reports WHERE reporter = ? AND closed_at IS NULL"
    for key, *earlier in await tx.run(f"{sql} ORDER BY key DESC LIMIT 1", reporter):
        if tuple(earlier) == fields and [(int(by.id), line) for by, line in await _chat_of(tx, key)] == lines:
            return False
    sql = "INSERT INTO reports (reporter, player, name, match, note, created_at) VALUES (?, ?, ?, ?, ?, unix_now())"
    key = await tx.insert_keyed(sql, *fields)
    await tx.each("INSERT INTO evidence VALUES (?, ?, ?, ?)", [(key, n, *line) for n, line in enumerate(lines)])
    return True


async def _chat_of(tx: Transaction, report: int) -> list[Line]:
    sql = f"SELECT line, {players.COLUMNS} FROM evidence JOIN players ON key = speaker WHERE report = ? ORDER BY number"
    return [Line(players.account(speaker).player, line) for line, *speaker in await tx.run(sql, report)]
