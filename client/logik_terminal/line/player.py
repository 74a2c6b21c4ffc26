"""Plays a match from lines of input."""

import asyncio

from logik_client.client import Client
from logik_client.match import Match
from logik_protocol.errors import Refusal
from logik_protocol.messages.requests import Browse
from logik_protocol.notation import normalise, write_keys
from logik_protocol.translation import _
from logik_terminal.chat_outbox import ChatOutbox
from logik_terminal.concurrency import first_finished
from logik_terminal.finding import finders
from logik_terminal.finding.lobby import browse
from logik_terminal.line.boards import row
from logik_terminal.line.commentary import Commentary
from logik_terminal.line.keyboard import Keyboard
from logik_terminal.line.moves import TypedMoves
from logik_terminal.line.waiting import wait
from logik_terminal.line.words import Word, list_words, read_word
from logik_terminal.text import Reporter, advice, wording
from logik_terminal.text.durations import write_duration

_WARNING_SECONDS = 60, 30, 10


class Quit(Exception):
    """The player left before the match was over."""


class LinePlayer:
    """From a pipe, a line is taken only when a move is due. At a terminal, commands work at any time."""

    def __init__(self, client: Client, keyboard: Keyboard, report: Reporter) -> None:
        self._client = client
        self._keyboard = keyboard
        self._report = report
        self._match: Match | None = None
        self._moves = TypedMoves(report, at_terminal=keyboard.is_terminal)
        self._outbox = ChatOutbox(report)
        self._changed = asyncio.Event()

    async def play(self, finder: finders.MatchFinder) -> Match:
        try:
            return await first_finished(self._follow(finder), self._obey(), self._outbox.keep_sending())
        except BaseException as cause:
            if self._match:
                self._tell(["", *advice.farewell(self._client, self._match, cause)])
            raise
        finally:
            self._keyboard.hide(False)

    async def _follow(self, finder: finders.MatchFinder) -> Match:
        match = await wait(self._client, finder, self._report)
        self._commentary = Commentary(self._client, match, hide_own_code=self._keyboard.is_terminal)
        self._match = match
        with match.updates() as updates:
            while True:
                try:
                    async with asyncio.timeout(_until_warning(match)):
                        update = await anext(updates)
                except TimeoutError:
                    self._warn(match)
                    continue
                self._keyboard.hide(_may_be_typing_code(match))
                self._tell(self._commentary.tell(update))
                if update.state.result:
                    return match
                if updates.unread.empty():
                    self._changed.set()

    async def _obey(self) -> Match:
        """Never returns: it ends with the match, or raises `Quit`."""
        while True:
            line = await self._next_line()
            if line is None:
                raise Quit(_("The input ended before the match did."))
            try:
                await self._carry_out(line)
            except Refusal as refusal:
                if refusal.code not in ("match_over", "bad_server"):
                    self._report(refusal.message)

    async def _next_line(self) -> str | None:
        while True:
            self._changed.clear()
            due = self._match and self._match.due
            if due and (early := self._moves.take_early(due.round)):
                return early
            if not due and not self._keyboard.is_terminal:
                await self._changed.wait()
            elif not self._moves.has_early:
                return await self._keyboard.line()
            elif (line := await first_finished(self._keyboard.line(), self._blank_on_change())) != "":
                return line

    async def _blank_on_change(self) -> str | None:
        await self._changed.wait()
        return ""

    async def _carry_out(self, line: str) -> None:
        typed = normalise(line)
        if not typed:
            return
        match = self._match
        alone = read_word(typed)
        leading = read_word(typed.split()[0])
        rest = "".join(line.split(maxsplit=1)[1:])
        if alone == Word.QUIT:
            raise Quit
        if alone == Word.HELP:
            self._tell(_help(match))
        elif alone == Word.MUTE:
            await self._client.mute(True)
            self._report(_("Chat is muted."))
        elif alone == Word.UNMUTE:
            await self._client.mute(False)
            self._report(_("Chat is unmuted."))
        elif match is None and leading == Word.ACCEPT:
            await self._accept(normalise(rest))
        elif match is None and leading in (Word.BOARD, Word.CODE, Word.RESIGN, Word.SAY):
            self._report(_("There is no match yet. Type '{word}' to stop waiting.", word=Word.QUIT))
        elif match and leading == Word.SAY and self._keyboard.is_terminal:
            self._outbox.add(match, rest)
        elif match and leading == Word.SAY:
            await self._outbox.send(match, rest)
        elif match and leading == Word.BOARD:
            boards = self._commentary.boards(match.state, _round_asked(match, normalise(rest)))
            self._tell([*boards, *self._commentary.awaited(match.state)])
        elif match and alone == Word.CODE:
            codes = [board.code for board in match.state.boards if board.maker == match.state.seat and board.code]
            self._report(_("Your code is {code}", code=row(codes[-1])) if codes else _("You have not set a code."))
        elif match and alone == Word.RESIGN:
            await match.resign(before=advice.resignation(match.state)[0])
            await asyncio.Future()  # Nothing more is read: the ending is on its way.
        else:
            await self._moves.submit(match, line)

    async def _accept(self, who: str) -> None:
        waiting = (await browse(self._client, Browse())).queue.entries
        meant = [
            each for each in waiting if who.rpartition("#")[2] in ("", each.player.tag, normalise(each.player.name))
        ]
        if len(meant) == 1:
            await self._client.requeue(meant[0].settings.as_settings())
        else:
            self._report(_("Several are waiting: add a tag.") if meant else _("No such player is waiting."))

    def _warn(self, match: Match) -> None:
        if match.due and match.seconds_left and self._client.connected:
            self._report(_("{time} left for your move.", time=write_duration(round(match.seconds_left))))

    def _tell(self, lines: list[str]) -> None:
        for line in lines:
            self._report(line)


def _may_be_typing_code(match: Match) -> bool:
    """That includes the wait for an opponent, when a code may be typed early."""
    if match.state.prompt is None:
        return not match.state.result
    return match.state.prompt.turn == 0 and match.due is not None


def _until_warning(match: Match) -> float | None:
    left = (match.due and match.seconds_left) or 0
    return next((left - mark for mark in _WARNING_SECONDS if left - mark > 1), None)


def _round_asked(match: Match, typed: str) -> int | None:
    rounds = {str(board.round): board.round for board in match.state.boards}
    if typed and typed not in rounds:
        raise Refusal("bad_row", _("There is no board of that round."))
    return rounds.get(typed)


def _help(match: Match | None) -> list[str]:
    if match is None:
        return [list_words()]
    rules = match.state.rules
    example = tuple(range(rules.pegs))
    return [
        wording.code_rule(rules),
        wording.palette(rules),
        _("Type a row as keys ({example}), markers or colour names, and press Enter.", example=write_keys(example)),
        wording.hint_rule(),
        list_words(),
    ]
