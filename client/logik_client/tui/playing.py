"""The match screen, for a player or a spectator."""

import asyncio
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.widgets import Input, Static

from logik_client import advice, wording
from logik_client.client import Client
from logik_client.match import Match
from logik_client.tui.boards import Boards, Scene
from logik_client.tui.canvas import Canvas, Drawing
from logik_client.tui.dialogs import Confirm, RulesDialog
from logik_client.tui.moves import Moves
from logik_client.tui.speller import Speller
from logik_client.tui.stage import Key, Stage
from logik_client.tui.status import status
from logik_protocol.errors import Refusal
from logik_protocol.text import MAX_CHAT

_LINGER_SECONDS = 6


@dataclass
class Preferences:
    """What lasts from one match to the next."""

    hide_code: bool = False


class Replay:
    """The outcome when the viewer asks for the replay."""


class MatchStage(Stage[Match | Replay | None]):
    """Gives the rematch, `Replay`, or `None` to leave. On a `channel` it leaves by itself after the result."""

    AUTO_FOCUS = ""

    def __init__(self, client: Client, match: Match, preferences: Preferences, message: str, *, channel: bool) -> None:
        super().__init__(client, message)
        self.client, self.match, self._preferences, self._channel = client, match, preferences, channel
        self.moves = Moves(self, match)
        self._speller = Speller(self.moves.spell, self.moves.undo_random)
        self._codes_left: dict[int, int] = {}
        self._offering = False

    def compose(self) -> ComposeResult:
        yield Drawing("title")
        yield Boards()
        yield Drawing("palette")
        yield Static(id="status")
        yield Drawing("chat")
        chat = Input(placeholder="Say something. Enter sends, Esc closes.", max_length=MAX_CHAT)
        chat.display = False
        yield chat
        yield Drawing("keys")

    async def follow(self) -> Match | None:
        match, asked, counted = self.match, None, None
        earlier_rematch = match.state.rematch.next
        with match.updates() as updates:
            async for update in updates:
                state, due = match.state, match.due
                self.moves.keep_up()
                if state.result:
                    self._speller.text = ""
                if due and asked != (due.round, due.turn):
                    asked = due.round, due.turn
                    self.app.bell()
                if state.seat is None and state.prompt and counted != (state.prompt.round, state.prompt.turn):
                    counted = state.prompt.round, state.prompt.turn
                    self.act(self._count(*counted))
                self.redraw()
                if self._channel and update.state.result:
                    await asyncio.sleep(_LINGER_SECONDS)
                    break
                if (rematch := state.rematch.next) and not earlier_rematch and not self._offering:
                    return await self.client.watch(rematch)
        return None

    def heading(self) -> tuple[str, str]:
        state = self.match.state
        return wording.terms(state.settings) + ", rated" * state.rated, f"{state.spectators:,} watching" * bool(
            state.spectators
        )

    def keys(self) -> Iterator[Key]:
        state, client = self.match.state, self.client
        if self.moves.active:
            yield from self.moves.keys()
        if state.seat is not None and not state.result:
            if len(state.players) == 2 and state.prompt:
                yield Key("h", "show code" if self._preferences.hide_code else "hide code", self._hide)
            yield Key("f", "resign" if state.prompt else "withdraw", self._resign)
        if state.result and (state.rematch.next or (state.seat is not None and None not in state.players)):
            yield Key("n", "take back offer" if self._offering else "rematch", self._rematch)
        if state.result and any(board.rows for board in state.boards):
            yield Key("a", "replay and analysis", partial(self.leave, Replay()))
        if not state.result:
            yield Key("l", "link", self._copy_link)
        if "chat" in client.server.features and not client.address.local:
            if client.player:
                yield Key("t", "chat", self._open_chat)
            yield Key(
                "s",
                "unmute" if client.muted else "mute" * bool(state.chat),
                lambda: self.act(client.mute(not client.muted)),
            )
        yield Key("pageup", "", partial(self.query_one(Boards).page, -1))
        yield Key("pagedown", "", partial(self.query_one(Boards).page, 1))
        yield Key("?", "rules", lambda: self.app.push_screen(RulesDialog(state.settings, state.rules)))
        yield Key("escape", "next" if self._channel else "lobby" * bool(client.player), partial(self.leave, None))
        yield Key("q", "quit", self.app.exit)

    def draw(self) -> None:
        state, moves = self.match.state, self.moves
        editor = moves.editor if moves.active else None
        scene = Scene(
            state, self.hit, editor, moves.on_code, self._preferences.hide_code, moves.sending, self._codes_left
        )
        self.query_one(Boards).show(scene, self.width)
        self.query_one("#palette", Drawing).show(moves.draw_palette(self.width) if editor else Canvas())
        spelt = self._speller.prompt(hidden=self._preferences.hide_code and moves.on_code)
        self.query_one("#status", Static).update(status(self.client, self.match, spelt or self.message))
        chat = Canvas()
        lines = [] if self.client.muted else [Text(wording.chat(line)) for line in state.chat[-3:]]
        wrapped = [part for line in lines for part in line.wrap(self.app.console, self.width)]
        chat.text = Text("\n").join(wrapped[-3:])
        self.query_one("#chat", Drawing).show(chat)

    @property
    def typing(self) -> bool:
        return self.query_one(Input).display

    def on_key(self, event: events.Key) -> None:
        typed = (event.character or "") if event.is_printable else ""
        if self.typing and event.key == "escape":
            event.prevent_default()
            self._close_chat()
        elif not self.typing and self.match.state.seat is not None and not self.match.state.result:
            is_key = any(key.name == typed.lower() for key in self.keys())
            if self._speller.press(event.key, typed, is_key=is_key):
                event.prevent_default()
                self.redraw()
            elif typed and not is_key and self.moves.active:
                self.perform(partial(self.moves.type, typed))

    def on_paste(self, event: events.Paste) -> None:
        if self.moves.active:
            self.perform(partial(self.moves.type, event.text))

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if event.value.strip():
            self.act(self._say(event.value))
        event.input.clear()
        self._close_chat()

    async def _say(self, text: str) -> None:
        try:
            await self.match.say(text)
        except Refusal:
            self.query_one(Input).value = text
            raise

    def _open_chat(self) -> None:
        chat = self.query_one(Input)
        chat.display = True
        self.set_focus(chat)

    def _close_chat(self) -> None:
        self.query_one(Input).display = False
        self.set_focus(None)

    async def _count(self, round: int, turn: int) -> None:
        self._codes_left = await self.match.codes_left(round, turn - 1) if turn else {}

    def _hide(self) -> None:
        self._preferences.hide_code = not self._preferences.hide_code

    def _copy_link(self) -> None:
        link = advice.shareable_link(self.client, self.match)
        self.app.copy_to_clipboard(link)
        self.message = f"Link: {link}"

    def _resign(self) -> None:
        question = "Resign this match?" if self.match.state.prompt else "Withdraw the invitation?"
        self.app.push_screen(Confirm(question, lambda: self.act(self.match.resign())))

    def _rematch(self) -> None:
        async def offer() -> None:
            try:
                agreed = self.match.state.rematch.next
                self.leave(await (self.client.watch(agreed) if agreed else self.client.rematch(self.match)))
            finally:
                self._offering = False

        if self._offering:
            self.workers.cancel_group(self, "rematch")
        else:
            self._offering = True
            self.act(offer(), "rematch")
