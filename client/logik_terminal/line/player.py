"""Plays a match from lines of input."""

import asyncio

from logik_client.client import Client
from logik_client.match import Match
from logik_protocol.errors import Refusal
from logik_protocol.messages.requests import Browse
from logik_protocol.notation import normalise, write_keys
from logik_terminal import seeking
from logik_terminal.browsing import browse
from logik_terminal.identity.signin import Say
from logik_terminal.line.boards import row
from logik_terminal.line.commentary import Commentary
from logik_terminal.line.keyboard import Keyboard
from logik_terminal.line.rows import Rows
from logik_terminal.line.waiting import wait
from logik_terminal.outbox import Outbox
from logik_terminal.racing import first
from logik_terminal.text import advice, wording
from logik_terminal.text.durations import write_duration

_WARNINGS = 60, 30, 10
_COMMANDS = (
    "Commands: random (draws your code), board [ROUND], code (shows yours), say TEXT, mute, unmute, resign, "
    "quit (the match goes on), help."
)


class Quit(Exception):
    """The player left before the match was over."""


class LinePlayer:
    """From a pipe, a line is taken only when a move is due. At a terminal, commands work at any time."""

    def __init__(self, client: Client, keyboard: Keyboard, say: Say) -> None:
        self._client, self._keyboard, self._say = client, keyboard, say
        self._match: Match | None = None
        self._rows = Rows(say, at_terminal=keyboard.is_terminal)
        self._outbox = Outbox(say)
        self._changed = asyncio.Event()

    async def play(self, seek: seeking.Seek) -> Match:
        try:
            return await first(self._follow(seek), self._obey(), self._outbox.keep_sending())
        except BaseException as cause:
            if self._match:
                self._tell(["", *advice.farewell(self._client, self._match, cause)])
            raise
        finally:
            self._keyboard.hide(False)

    async def _follow(self, seek: seeking.Seek) -> Match:
        match = await wait(self._client, seek, self._say)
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
                prompt = match.state.prompt
                self._keyboard.hide(prompt.turn == 0 and match.due is not None if prompt else not match.state.result)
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
                raise Quit("The input ended before the match did.")
            try:
                await self._carry_out(line)
            except Refusal as refusal:
                if refusal.code not in ("match_over", "bad_server"):
                    self._say(refusal.message)

    async def _next_line(self) -> str | None:
        while True:
            self._changed.clear()
            due = self._match and self._match.due
            if due and (early := self._rows.take_early(due.round)):
                return early
            if not due and not self._keyboard.is_terminal:
                await self._changed.wait()
            elif not self._rows.has_early:
                return await self._keyboard.line()
            elif (line := await first(self._keyboard.line(), self._blank_on_change())) != "":
                return line

    async def _blank_on_change(self) -> str | None:
        await self._changed.wait()
        return ""

    async def _carry_out(self, line: str) -> None:
        word, match = normalise(line), self._match
        if not word:
            return
        verb, rest = word.split()[0], "".join(line.split(maxsplit=1)[1:])
        if word in ("quit", "exit"):
            raise Quit
        if word in ("help", "?"):
            self._tell(_help(match))
        elif word in ("mute", "unmute"):
            await self._client.mute(word == "mute")
            self._say(f"Chat is {word}d.")
        elif match is None and verb == "accept":
            await self._accept(normalise(rest))
        elif match and verb in ("say", "chat") and self._keyboard.is_terminal:
            self._outbox.add(match, rest)
        elif match and verb in ("say", "chat"):
            await self._outbox.send(match, rest)
        elif match is None and verb in ("board", "code", "resign", "say", "chat"):
            self._say("There is no match yet. Type 'quit' to stop waiting.")
        elif match and verb == "board":
            boards = self._commentary.boards(match.state, _round_asked(match, normalise(rest)))
            self._tell([*boards, *self._commentary.awaited(match.state)])
        elif match and word == "code":
            codes = [board.code for board in match.state.boards if board.maker == match.state.seat and board.code]
            self._say(f"Your code is {row(codes[-1])}" if codes else "You have not set a code.")
        elif match and word == "resign":
            await match.resign(before=advice.resignation(match.state)[0])
            await asyncio.Future()  # Nothing more is read: the ending is on its way.
        else:
            await self._rows.enter(match, line)

    async def _accept(self, who: str) -> None:
        waiting = (await browse(self._client, Browse())).queue.entries
        meant = [
            each for each in waiting if who.rpartition("#")[2] in ("", each.player.tag, normalise(each.player.name))
        ]
        if len(meant) == 1:
            await self._client.requeue(meant[0].settings.as_settings())
        else:
            self._say("Several are waiting: add a tag." if meant else "No such player is waiting.")

    def _warn(self, match: Match) -> None:
        if match.due and match.seconds_left and self._client.connected:
            self._say(f"{write_duration(round(match.seconds_left))} left for your move.")

    def _tell(self, lines: list[str]) -> None:
        for line in lines:
            self._say(line)


def _until_warning(match: Match) -> float | None:
    left = (match.due and match.seconds_left) or 0
    return next((left - mark for mark in _WARNINGS if left - mark > 1), None)


def _round_asked(match: Match, typed: str) -> int | None:
    rounds = {str(board.round): board.round for board in match.state.boards}
    if typed and typed not in rounds:
        raise Refusal("bad_row", "There is no board of that round.")
    return rounds.get(typed)


def _help(match: Match | None) -> list[str]:
    if match is None:
        return [_COMMANDS]
    rules = match.state.rules
    example = tuple(range(rules.pegs))
    return [
        wording.code_rule(rules),
        f"Colours: {wording.palette(rules)}.",
        f"Type a row as keys ({write_keys(example)}), markers or colour names, and press Enter.",
        wording.HINT_RULE,
        _COMMANDS,
    ]
