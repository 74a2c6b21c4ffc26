"""Plays a match from lines of input."""

import asyncio
import sys
from collections import Counter
from collections.abc import Awaitable
from functools import partial

from logik_client.client import Client
from logik_client.match import Match
from logik_console.output import print_lines
from logik_protocol.concepts import LEVEL_BY_WORD
from logik_protocol.errors import Refusal
from logik_protocol.notation import normalise
from logik_protocol.settings import Settings
from logik_protocol.translation import _
from logik_protocol.words import Word, read_word
from logik_terminal.concurrency import first_finished
from logik_terminal.controllers import awaited, finders
from logik_terminal.controllers.chat import ChatOutbox
from logik_terminal.controllers.counts import keep_counting
from logik_terminal.controllers.inbox import InboxWatch, Item
from logik_terminal.controllers.lesson import Lesson
from logik_terminal.controllers.queue import Queue
from logik_terminal.line import news, script
from logik_terminal.line.commentary import Commentary
from logik_terminal.line.interpreter import LineInterpreter, Quit
from logik_terminal.line.keyboard import Keyboard
from logik_terminal.line.lesson import LessonCommentary
from logik_terminal.line.moves import TypedMoves
from logik_terminal.line.waiting import tell_of_others, wait, wait_in_queue
from logik_terminal.text import advice, daily, offers
from logik_terminal.text.durations import write_duration

_WARNING_SECONDS = 60, 30, 10


class LinePlayer:
    """From a pipe, a line is taken when a move is due or the script is leaving. At a terminal, at any time.

    Only somebody at a terminal is taken to the match that needs them now. A script's rows were written for its own, so
    it is merely told, on standard error.
    """

    def __init__(self, client: Client, keyboard: Keyboard, lesson: Lesson | None = None) -> None:
        self._client = client
        self._lesson = lesson
        self._keyboard = keyboard
        self._match: Match | None = None
        self._seeks_opponent = False
        self._moves = TypedMoves(keyboard)
        self._outbox = ChatOutbox(print)
        self._changed = asyncio.Event()
        self._inbox = InboxWatch(client, lambda: self._match)
        self._queue = Queue(client, print)
        self._interpreter = LineInterpreter(client, keyboard, self._inbox, self._outbox, self._queue)
        self._print_news = partial(print, file=sys.stdout if keyboard.is_terminal else sys.stderr)

    async def play(self, finder: finders.MatchFinder) -> Match:
        try:
            return await first_finished(
                self._inbox.follow(self._tell_arrivals),
                self._play_or_be_taken(finder),
                self._outbox.keep_sending(),
                self._queue.run(self._hear_refusal),
            )
        except BaseException as cause:
            if self._match and not self._is_lesson(self._match):
                print_lines(["", *advice.on_quitting(self._client, self._match, cause)])
            raise
        finally:
            self._keyboard.hide(False)

    def _is_lesson(self, match: Match) -> bool:
        return self._lesson is not None and match is self._lesson.match

    async def _play_or_be_taken(self, finder: finders.MatchFinder) -> Match:
        """A player who is in the queue when their game ends goes on waiting."""
        way: Match | finders.MatchFinder = finder
        while True:
            way = await first_finished(self._be_called(), self._follow(way), self._obey())
            if not isinstance(way, Match):
                continue
            if not (way.state.result and way is self._match):
                self._leave_for(way)
                continue
            await self._tell_of_the_day(way)
            if self._queue.wanted is None and self._queue.paired.empty():
                return way
            self._put_aside()
            way = partial(finders.queue, settings=self._queue.wanted or Settings())

    async def _be_called(self) -> Match | finders.MatchFinder:
        """What the player asked for comes first, until it has given a match or has to wait."""
        await self._changed.wait()
        return await self._inbox.next_call(self._tell_of_call, stays=not self._keyboard.is_terminal)

    def _hear_refusal(self, refusal: Refusal) -> None:
        if self._match is None:
            raise refusal
        print(refusal.message)

    async def _tell_of_the_day(self, match: Match) -> None:
        if match.state.daily and match.state.seat is not None:
            report = daily.report(await self._client.daily(match.state.daily))
            print_lines(["", *report, "", *daily.lines_to_share(self._client, match.state)])

    def _leave_for(self, match: Match) -> None:
        self._put_aside(but=match)
        print(offers.called_to(match.state))

    def _put_aside(self, but: Match | None = None) -> None:
        """Nothing that was typed until now was meant for the next match."""
        self._moves.drop_early()
        self._moves = TypedMoves(self._keyboard)
        if self._match and self._match is not but:
            print_lines(advice.on_quitting(self._client, self._match, None))
            self._match.leave()
        self._match = None
        print()

    def _tell_of_call(self, id: str) -> None:
        self._print_news(news.needed_elsewhere(self._client, id))

    def _tell_arrivals(self, items: list[Item]) -> None:
        for item in items:
            self._print_news(news.arrival(self._client, item))

    async def _follow(self, way: Match | finders.MatchFinder) -> Match:
        """Gives the match when it is over, or else the one that the queue has made meanwhile."""
        match = way if isinstance(way, Match) else await self._find(way)
        kind = LessonCommentary if self._is_lesson(match) else Commentary
        commentary = kind(self._client, match, hide_own_code=self._keyboard.is_terminal)
        self._match = match
        work: list[Awaitable[Match]] = [
            self._comment(match, commentary),
            keep_counting(match, lambda counts: print_lines(commentary.counts(counts))),
        ]
        if self._keyboard.is_terminal:
            work.append(news.tell_of_claims(self._client, match))
        if self._keyboard.is_terminal and awaited.meets_the_queue(self._client, match) and not self._lesson:
            work.append(tell_of_others(self._client, match))
        if not awaited.is_under_a_short_clock(match):
            work.insert(0, self._queue.paired.get())
        return await first_finished(*work)

    async def _find(self, finder: finders.MatchFinder) -> Match:
        found = await wait(self._client, finder, self._tell_of_wait)
        if isinstance(found, Match):
            return found
        return await wait_in_queue(self._client, self._queue, found, self._tell_of_wait, self._keyboard.is_terminal)

    def _tell_of_wait(self, line: str) -> None:
        print(line)
        self._seeks_opponent = True
        self._changed.set()

    async def _comment(self, match: Match, commentary: Commentary) -> Match:
        with match.updates() as updates:
            while True:
                try:
                    async with asyncio.timeout(_until_warning(match)):
                        update = await anext(updates)
                except TimeoutError:
                    self._warn(match)
                    continue
                self._keyboard.hide(_may_be_typing_code(match))
                print_lines(commentary.tell(update))
                if update.state.result:
                    return match
                if updates.unread.empty():
                    self._changed.set()

    async def _obey(self) -> finders.MatchFinder:
        """Returns only if the player asks for a game to pass the wait. It ends with the match, or raises `Quit`."""
        lines_by_turn: Counter[tuple[int, int] | None] = Counter()
        while True:
            line = await self._next_line()
            if line is None:
                raise Quit(_("The input ended before the match did."))
            prompt = self._match and self._match.state.prompt
            turn = (prompt.round, prompt.turn) if prompt else None
            lines_by_turn[turn] += 1
            if lines_by_turn[turn] > script.MOST_LINES_A_MOVE and not self._keyboard.is_terminal:
                raise script.endless()
            if self._match is None and self._queue.wanted and (finder := _bot_asked_for(line)):
                return finder
            try:
                await self._interpreter.carry_out(line, self._match, self._moves)
            except Refusal as refusal:
                if refusal.code not in ("match_over", "bad_server"):
                    print(refusal.message)

    async def _next_line(self) -> str | None:
        while True:
            self._changed.clear()
            due = self._match and self._match.due
            if due and (early := self._moves.take_early(due.round)):
                return early
            if not due and not self._keyboard.is_terminal:
                leaving = script.until_leaving(self._keyboard, self._ways_out())
                if await first_finished(self._blank_on_change(), leaving):
                    return await self._keyboard.line()
            elif not self._moves.has_early:
                return await self._keyboard.line()
            elif (line := await first_finished(self._keyboard.line(), self._blank_on_change())) != "":
                return line

    def _ways_out(self) -> list[Word | None]:
        """Until a finder waits, it may not have made the challenge or the offer that it was asked for."""
        if self._match:
            return script.ways_out(self._match.state)
        return [Word.QUIT, None] if self._seeks_opponent else []

    async def _blank_on_change(self) -> str | None:
        await self._changed.wait()
        return ""

    def _warn(self, match: Match) -> None:
        if match.due and (left := awaited.seconds_left(self._client, match)):
            bell = "\a" if self._keyboard.is_terminal and left <= awaited.LOW_SECONDS else ""
            print(_("{time} left for your move.", time=write_duration(round(left))) + bell)


def _bot_asked_for(line: str) -> finders.MatchFinder | None:
    first, _space, level = normalise(line).partition(" ")
    if read_word(first) != Word.BOT:
        return None
    if level in LEVEL_BY_WORD:
        return partial(finders.create, settings=Settings(), bot=level)
    return None if level else finders.resume_or_bot


def _may_be_typing_code(match: Match) -> bool:
    """That includes the wait for an opponent, when a code may be typed early."""
    if match.state.prompt is None:
        return not match.state.result
    return match.state.prompt.turn == 0 and match.due is not None


def _until_warning(match: Match) -> float | None:
    left = (match.due and match.seconds_left) or 0
    return next((left - mark for mark in _WARNING_SECONDS if left - mark > 1), None)
