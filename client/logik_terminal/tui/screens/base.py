"""What every full screen has: a title line, a line of keys, a message, and an outcome that is awaited."""

import asyncio
from collections.abc import Callable, Coroutine, Set
from typing import Any, Generic, TypeVar

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.binding import Binding
from textual.message import Message
from textual.screen import Screen
from textual.widgets import Footer

from logik_client.client import Client
from logik_protocol.errors import Refusal
from logik_protocol.translation import _, translate
from logik_terminal.concurrency import first_finished
from logik_terminal.text import advice
from logik_terminal.tui.input_routing import KeyOwner
from logik_terminal.tui.widgets.clickable_text import Action, ClickableStatic, ClickableText, Hit
from logik_terminal.tui.widgets.entries import as_many_as_fit

T = TypeVar("T")

QUIT = Binding("q", "quit", _("quit"))


class LogikScreen(Screen[None], KeyOwner, Generic[T]):
    """`outcome` runs the screen until `leave` is called. Whatever `follow` or `act` raises comes out of it."""

    AUTO_FOCUS = "OptionList"

    class MatchBegan(Message):
        """The viewer's match on this screen has begun."""

    def __init__(self, client: Client | None, message: str = "") -> None:
        super().__init__()
        self._client = client
        self.message = message
        self.badge: Callable[[], str] = lambda: ""
        self._outcome: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._drawable = False
        self._in_footer: Set[str] | None = None

    async def outcome(self) -> T:
        self._drawable = True
        self.redraw()
        self.set_interval(0.5, self.redraw)
        try:
            return await first_finished(self._outcome, self.follow())
        finally:
            self._drawable = False
            self.workers.cancel_node(self)

    async def follow(self) -> T:
        """Keep the screen up to date with the server."""
        never: asyncio.Future[T] = asyncio.Future()
        return await never

    def leave(self, outcome: T) -> None:
        if not self._outcome.done():
            self._outcome.set_result(outcome)

    def tell(self, message: str) -> None:
        self.message = message
        self.redraw()

    def act(self, work: Coroutine[Any, Any, object], group: str = "default") -> None:
        """Do something with the server. A refusal becomes the screen's message."""

        async def acting() -> None:
            try:
                await work
            except Refusal as refusal:
                self.message = refusal.message
            except Exception as error:  # noqa: BLE001 - passed on, for Textual's own report would print tokens
                if not self._outcome.done():
                    self._outcome.set_exception(error)
            self.redraw()

        self.run_worker(acting(), group=group, description=group)

    def heading(self) -> tuple[list[str], str]:
        """The two ends of the title line. The left one is in parts, and those that find no room are left out."""
        raise NotImplementedError

    def available(self) -> Set[str] | None:
        """The actions whose keys work now, or `None` for all of them."""
        return None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        available = self.available()
        return available is None or action in available

    def action_quit(self) -> None:
        self.app.exit()

    def take_key(self, event: events.Key, *, bound: bool) -> bool:
        self.message = ""
        return False

    def draw(self) -> None:
        """Bring all that lies between the title and the keys up to date."""

    def redraw(self) -> None:
        if self._drawable and self.is_attached and self.app.is_running:
            self.query_one("#title", ClickableStatic).show(self._title())
            self.query_one(Footer).visible = self.has_keyboard
            if self._in_footer != (available := self.available()):
                self._in_footer = available
                self.refresh_bindings()
            self.draw()

    def on_resize(self) -> None:
        self.call_after_refresh(self.redraw)

    def on_screen_suspend(self) -> None:
        self.redraw()

    def on_screen_resume(self) -> None:
        self.redraw()

    @property
    def has_keyboard(self) -> bool:
        """It has not while a dialog is open."""
        return self.is_active

    @property
    def width(self) -> int:
        return min(self.app.size.width, 110)

    def perform(self, action: Action) -> None:
        self.message = ""
        action()
        self.redraw()

    def hit(self, click: Action, other: Action | None = None) -> Hit:
        return Hit(lambda: self.perform(click), other and (lambda: self.perform(other)))

    def _title(self) -> ClickableText:
        parts, right = self.heading()
        lost = self._client is not None and not self._client.connected
        if lost:
            right = f" {translate(advice.LOST)} "
        badge = f" {self.badge()} " if self.badge() else ""
        badge_at = self.width - cell_len(right) - (cell_len(badge) + 1 if badge else 0)
        drawn = ClickableText()
        drawn.add(" LOGIK ", "reverse bold")
        drawn.add(" ")
        room = badge_at - drawn.x - 1
        drawn.fit(Text(as_many_as_fit(parts, room)), room)
        drawn.move_to(badge_at)
        drawn.add(badge, "reverse bold", Hit(lambda: self.app.simulate_key("tab")))
        drawn.move_to(self.width - cell_len(right))
        drawn.add(right, "reverse bold red" if lost else "")
        return drawn
