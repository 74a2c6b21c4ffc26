"""What every full screen has: a title line, a line of keys, a message, and an outcome that is awaited."""

import asyncio
from collections.abc import Coroutine, Iterable
from typing import Any, Generic, NamedTuple, TypeVar

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.screen import Screen

from logik_client.client import Client
from logik_client.racing import first
from logik_client.tui.canvas import Action, Canvas, Drawing, Hit
from logik_protocol.errors import Refusal

T = TypeVar("T")


class Key(NamedTuple):
    """`name` is a character, or Textual's name for a key. Without a `label` it works but is not shown."""

    name: str
    label: str
    action: Action


class Stage(Screen[None], Generic[T]):
    """`outcome` runs the screen until `leave` is called. Whatever `follow` or `act` raises comes out of it."""

    AUTO_FOCUS = "OptionList"

    def __init__(self, client: Client | None, message: str = "") -> None:
        super().__init__()
        self._client, self.message = client, message
        self._outcome: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._drawable = False

    async def outcome(self) -> T:
        self._drawable = True
        self.redraw()
        self.set_interval(0.5, self.redraw)
        try:
            return await first(self._outcome, self.follow())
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

    def heading(self) -> tuple[str, str]:
        """The two ends of the title line."""
        raise NotImplementedError

    def keys(self) -> Iterable[Key]:
        raise NotImplementedError

    def draw(self) -> None:
        """Bring all that lies between the title and the keys up to date."""

    def redraw(self) -> None:
        if self._drawable and self.is_attached and self.app.is_running:
            self.query_one("#title", Drawing).show(self._title())
            self.query_one("#keys", Drawing).show(self._keys())
            self.draw()

    def on_resize(self) -> None:
        self.call_after_refresh(self.redraw)

    def on_key(self, event: events.Key) -> None:
        typed = event.character if event.is_printable else event.key
        if self.typing:
            return
        for key in self.keys():
            if key.name == (typed or "").lower():
                event.stop()
                event.prevent_default()
                self.perform(key.action)
                return

    @property
    def typing(self) -> bool:
        return False

    @property
    def width(self) -> int:
        return min(self.app.size.width, 110)

    def perform(self, action: Action) -> None:
        self.message = ""
        action()
        self.redraw()

    def hit(self, click: Action, other: Action | None = None) -> Hit:
        return Hit(lambda: self.perform(click), other and (lambda: self.perform(other)))

    def _title(self) -> Canvas:
        left, right = self.heading()
        lost = self._client is not None and not self._client.connected
        right = " Connection lost. Reconnecting... " if lost else right
        canvas = Canvas()
        canvas.fit(Text.assemble((" LOGIK ", "reverse bold"), f" {left}"), self.width - cell_len(right) - 1)
        canvas.move_to(self.width - cell_len(right))
        canvas.add(right, "reverse bold red" if lost else "")
        return canvas

    def _keys(self) -> Canvas:
        canvas, margin = Canvas(), (self.app.size.width - self.width) // 2
        for key in self.keys():
            if key.label:
                name = {"escape": "esc", "left": "←", "right": "→", "up": "↑"}.get(key.name, key.name)
                if canvas.x + len(name) + len(key.label) + 1 > margin + self.width:
                    canvas.newline()
                canvas.move_to(margin)
                canvas.add(Text.assemble((name, "bold"), (f" {key.label}", "dim")), hit=self.hit(key.action))
                canvas.add("  "[: margin + self.width - canvas.x])
        return canvas
