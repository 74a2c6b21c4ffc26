"""Plays a match from lines of input."""

import asyncio
from collections import deque

from logik_client import advice, seeking, wording
from logik_client.client import Client
from logik_client.durations import write_duration
from logik_client.match import Match
from logik_client.plain.boards import row
from logik_client.plain.commentary import Commentary
from logik_client.plain.keyboard import Keyboard
from logik_client.plain.waiting import wait
from logik_client.racing import first
from logik_client.signin import Say
from logik_protocol.errors import Refusal
from logik_protocol.judge import breaker_of
from logik_protocol.messages.replies import LobbyPage
from logik_protocol.messages.requests import Lobby
from logik_protocol.messages.state import Prompt
from logik_protocol.notation import normalise, read_row, write_keys
from logik_protocol.pegs import check_code, check_guess, random_code

_WARNINGS = 60, 30, 10
_COMMANDS = (
    "Commands: random (draws your code), board, code (shows yours), say TEXT, mute, unmute, resign, "
    "quit (the match goes on), help."
)


class Quit(Exception):
    """The player left before the match was over."""


class LinePlayer:
    """From a pipe, a line is taken only when a move is due. At a terminal, commands work at any time."""

    def __init__(self, client: Client, keyboard: Keyboard, say: Say) -> None:
        self._client, self._keyboard, self._say = client, keyboard, say
        self._match: Match | None = None
        self._held: deque[str] = deque()
        self._changed = asyncio.Event()

    async def play(self, seek: seeking.Seek) -> Match:
        try:
            return await first(self._follow(seek), self._obey())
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
                if refusal.code != "match_over":
                    self._say(refusal.message)

    async def _next_line(self) -> str | None:
        while True:
            self._changed.clear()
            due = self._match and self._match.due
            if due and self._held:
                return self._held.popleft()
            if not due and not self._keyboard.is_terminal:
                await self._changed.wait()
            elif not self._held:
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
        elif match and verb in ("say", "chat"):
            await match.say(rest)
        elif match is None and verb in ("board", "code", "resign", "say", "chat"):
            self._say("There is no match yet. Type 'quit' to stop waiting.")
        elif match and word == "board":
            self._tell([*self._commentary.boards(match.state), *self._commentary.awaited(match.state)])
        elif match and word == "code":
            codes = [board.code for board in match.state.boards if board.maker == match.state.seat and board.code]
            self._say(f"Your code is {row(codes[-1])}" if codes else "You have not set a code.")
        elif match and word == "resign":
            await match.resign()
            await asyncio.Future()  # Nothing more is read: the ending is on its way.
        elif match and match.due:
            await self._move(match, match.due, line)
        elif match and normalise(line) != "random" and self._is_own_code(match, line):
            self._say("That code is already locked in.")
        else:
            self._held.append(line)
            self._say("No move is due yet, so that line is kept for when one is.")

    def _is_own_code(self, match: Match, line: str) -> bool:
        """It is typed unseen, so people type it twice. As a guess, it would be shown to the opponent."""
        prompt, board = match.state.prompt, match.state.board(breaker_of(match.state.seat))
        return bool(prompt and prompt.turn == 0 and board and read_row(line, match.state.rules) == board.code)

    async def _accept(self, who: str) -> None:
        waiting = seeking.acceptable(self._client, await self._client.request(Lobby(), LobbyPage))
        meant = [
            each for each in waiting if who.rpartition("#")[2] in ("", each.player.tag, normalise(each.player.name))
        ]
        if len(meant) == 1:
            await self._client.requeue(meant[0].settings.as_settings())
        else:
            self._say("Several are waiting: add a tag." if meant else "No such player is waiting.")

    async def _move(self, match: Match, prompt: Prompt, line: str) -> None:
        rules = match.state.rules
        if normalise(line) != "random":
            pegs = read_row(line, rules)
        elif prompt.turn == 0:
            pegs = random_code(rules)
        else:
            raise Refusal("bad_row", "'random' draws a code. A guess is yours to choose.")
        if prompt.turn:
            check_guess(rules, pegs, prompt.turn)
        else:
            check_code(rules, pegs)
        await match.play(prompt, pegs)

    def _warn(self, match: Match) -> None:
        if match.due and match.seconds_left and self._client.connected:
            self._say(f"{write_duration(round(match.seconds_left))} left for your move.")

    def _tell(self, lines: list[str]) -> None:
        for line in lines:
            self._say(line)


def _until_warning(match: Match) -> float | None:
    left = (match.due and match.seconds_left) or 0
    return next((left - mark for mark in _WARNINGS if left - mark > 1), None)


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
