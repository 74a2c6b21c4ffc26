"""Carries out a line that a player typed: one of line mode's words, or else a row."""

import asyncio
from collections.abc import Callable
from functools import partial

from logik_client.client import Client
from logik_client.match import Match
from logik_console.output import print_lines
from logik_protocol.errors import Refusal
from logik_protocol.messages.requests import Resign
from logik_protocol.names import meant_by
from logik_protocol.notation import normalise
from logik_protocol.translation import _
from logik_protocol.words import Word, read_word
from logik_terminal.controllers.awaited import is_played_alone
from logik_terminal.controllers.chat import ChatOutbox, gives_away
from logik_terminal.controllers.inbox import InboxWatch
from logik_terminal.controllers.players import block_opponent
from logik_terminal.controllers.queue import Queue
from logik_terminal.controllers.reports import report_chat
from logik_terminal.line import news, words
from logik_terminal.line.boards import row
from logik_terminal.line.commentary import Commentary
from logik_terminal.line.keyboard import Keyboard
from logik_terminal.line.moves import TypedMoves
from logik_terminal.text import advice, hints

_NEED_A_MATCH = Word.BOARD, Word.CLAIM, Word.CODE, Word.HINT, Word.RESIGN, Word.SAY, Word.SUGGEST, Word.YES
_NEED_A_BOARD = Word.ANALYSIS, Word.HOLD, Word.LINK, Word.NOTES, Word.OUT, Word.PLAYER, Word.REMATCH, Word.SURE


class Quit(Exception):
    """The player left before the match was over."""


class LineInterpreter:
    def __init__(self, client: Client, keyboard: Keyboard, inbox: InboxWatch, outbox: ChatOutbox, queue: Queue) -> None:
        self._client = client
        self._keyboard = keyboard
        self._inbox = inbox
        self._outbox = outbox
        self._queue = queue
        self._held_back: Callable[[], object] | None = None

    async def carry_out(self, line: str, match: Match | None, moves: TypedMoves) -> None:
        typed = normalise(line)
        if not typed:
            return
        alone = read_word(typed)
        leading = read_word(typed.split()[0])
        rest = "".join(line.split(maxsplit=1)[1:])
        held_back = self._held_back
        self._held_back = None
        if alone == Word.QUIT or (alone == Word.LEAVE and self._queue.wanted and match is None):
            raise Quit
        if alone == Word.HELP:
            print_lines(words.help(match.state if match else None, is_hosted=not self._client.address.local))
        elif alone == Word.INBOX:
            await self._tell_inbox()
        elif alone in (Word.BLOCK, Word.UNBLOCK):
            print(await block_opponent(self._client, match, alone == Word.BLOCK))
        elif leading == Word.REPORT:
            print(await report_chat(self._client, match, rest))
        elif alone == Word.MUTE:
            await self._client.mute(True)
            print(_("Chat is muted."))
        elif alone == Word.UNMUTE:
            await self._client.mute(False)
            print(_("Chat is unmuted."))
        elif leading in _NEED_A_BOARD:
            print(_("'{word}' works only in the full screen and in a browser.", word=leading.shown))
        elif leading == Word.ACCEPT and (is_played_alone(match.state) if match else self._queue.wanted):
            await self._accept(normalise(rest), match)
        elif alone == Word.LEAVE and self._queue.wanted:
            self._queue.want(None)
            print(_("You are no longer in the queue."))
        elif match is None and leading in (*_NEED_A_MATCH, Word.ANYWAY):
            print(_("There is no match yet. Type '{word}' to stop waiting.", word=Word.QUIT.shown))
        elif match and leading == Word.SAY and self._keyboard.is_terminal:
            self._say(match, rest)
        elif match and alone == Word.ANYWAY and held_back:
            held_back()
        elif match and leading == Word.SAY:
            await self._outbox.send(match, rest)
        elif match and leading == Word.BOARD:
            commentary = Commentary(self._client, match, hide_own_code=self._keyboard.is_terminal)
            boards = commentary.boards(match.state, _round_asked(match, normalise(rest)))
            print_lines([*boards, *commentary.next_move(match.state)])
        elif match and alone == Word.CODE:
            codes = [board.code for board in match.state.boards if board.maker == match.state.seat and board.code]
            print(_("Your code is {code}", code=row(codes[-1])) if codes else _("You have not set a code."))
        elif match and alone == Word.HINT:
            print_lines(hints.latest_or_none_yet(match.state))
        elif match and alone == Word.SUGGEST:
            await moves.suggest(match)
        elif match and alone in (Word.YES, Word.ANYWAY):
            await moves.confirm(match)
        elif match and alone == Word.CLAIM:
            await match.claim()
            await asyncio.Future()
        elif match and alone == Word.RESIGN and match.state.daily and self._keyboard.is_terminal:
            self._held_back = partial(self._client.post, Resign(match.id))
            print(advice.resignation(match.state)[1], _("To give up, type '{word}'.", word=Word.ANYWAY.shown))
        elif match and alone == Word.RESIGN:
            await match.resign(before=advice.resignation(match.state)[0])
            await asyncio.Future()  # Nothing more is read: the ending is on its way.
        else:
            await moves.submit(match, line)

    async def _tell_inbox(self) -> None:
        items = self._inbox.items
        print_lines([news.arrival(self._client, item) for item in items] or [_("Nothing else waits for you.")])
        await self._inbox.mark_seen(self._inbox.waits.missed)

    def _say(self, match: Match, text: str) -> None:
        if gives_away(match.state, text):
            self._held_back = partial(self._outbox.add, match, text)
            complaint = _("That has most of a row in it, so it was not said.")
            print(complaint, _("To say it all the same, type '{word}'.", word=Word.ANYWAY.shown))
        else:
            self._outbox.add(match, text)

    async def _accept(self, who: str, game: Match | None) -> None:
        waiting = {each.player: each for each in await self._queue.others()}
        meant = meant_by(who, list(waiting)) if who else list(waiting)
        if len(meant) == 1:
            await self._queue.accept(waiting[meant[0]], game)
        else:
            print(_("Several are waiting: add a tag.") if meant else _("No such player is waiting."))


def _round_asked(match: Match, typed: str) -> int | None:
    rounds = {str(board.round): board.round for board in match.state.boards}
    if typed and typed not in rounds:
        raise Refusal("bad_row", _("There is no board of that round."))
    return rounds.get(typed)
