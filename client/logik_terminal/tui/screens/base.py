"""What every full screen has: a title, a line of keys, a message, and an outcome that is awaited."""

import asyncio
from collections.abc import Iterator, Mapping
from functools import partial
from typing import ClassVar, Generic, TypeVar

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType

from logik_client.client import HELD_BACK, Client
from logik_client.connection import Connected, Disconnected, Released
from logik_protocol.messages.notices import HeldBack, PlayerChanged
from logik_protocol.translation import _, translate
from logik_terminal.concurrency import first_finished
from logik_terminal.controllers import announcements
from logik_terminal.text import advice
from logik_terminal.tui.cyrillic_keys import CyrillicKeys
from logik_terminal.tui.screens.dialogs import Dialog, Notice
from logik_terminal.tui.screens.view import View
from logik_terminal.tui.session import PlayerSession
from logik_terminal.tui.widgets.clickable_text import ClickableStatic, ClickableText
from logik_terminal.tui.widgets.entries import as_many_as_fit, cut
from logik_terminal.tui.widgets.footer import Key, draw_banner, draw_keys, name_of_key, room_beside

T = TypeVar("T")

QUIT = Binding("q", "quit", _("quit"))
_SPARE = {"quit": 4, "link": 3, "first": 2, "last": 2, "organise": 1}


class LogikScreen(View, Generic[T]):
    """`outcome` runs the screen until `leave` is called. Whatever `follow` raises comes out of it."""

    AUTO_FOCUS = "OptionList"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("f12", "announcement", show=False)]

    def __init__(self, client: Client | None, message: str = "") -> None:
        super().__init__()
        self._client = client
        self.set_reactive(LogikScreen.message, message)
        self.session: PlayerSession | None = None
        self.closed_announcements: set[str] = set()
        self._outcome: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._drawable = False

    async def outcome(self) -> T:
        self._drawable = True
        self.redraw()
        try:
            return await first_finished(self._outcome, self.follow(), self._follow_connection())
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

    def heading(self) -> tuple[list[str], str]:
        """The two ends of the title line. The left one is in parts, and later ones that find no room are left out."""
        raise NotImplementedError

    def keys(self) -> Iterator[Key]:
        """For the footer."""
        raise NotImplementedError

    def draw(self) -> None:
        """Bring all that lies between the title and the keys up to date."""

    def redraw(self) -> None:
        """The dialogs over it are redrawn too, since they tell of the same things."""
        if self._drawable and self.is_attached and self.app.is_running:
            self.query_one("#title", ClickableStatic).show(self._title())
            keys = draw_keys(self.keys() if self.is_active else (), (self.app.size.width - self.width) // 2, self.width)
            self.query_one("#keys", ClickableStatic).show(keys)
            self.draw()
            for dialog in self.app.screen_stack:
                if isinstance(dialog, Dialog):
                    dialog.redraw()

    def action_announcement(self) -> None:
        """Puts it away. One that was cut short is first shown whole."""
        if announced := self._announcement():
            if self._is_cut_short(announced):
                self.app.push_screen(Notice(_("Announcement"), Text(announced)))
            self.closed_announcements.add(announced)
            self.redraw()

    def on_resize(self) -> None:
        self.call_after_refresh(self.redraw)

    def on_screen_suspend(self) -> None:
        self.redraw()

    def on_descendant_focus(self) -> None:
        self.redraw()

    @property
    def width(self) -> int:
        return min(self.app.size.width, 110)

    async def _follow_connection(self) -> T:
        if self._client:
            with announcements.followed(self._client, self.redraw), self._client.news() as news:
                async for heard in news:
                    if isinstance(heard, Connected | Disconnected | HeldBack | Released | PlayerChanged):
                        self.redraw()
        return await self._outcome

    def _title(self) -> ClickableText:
        (first, *others), right = self.heading()
        style = ""
        if self._client and not self._client.connected:
            right, style = f" {translate(advice.LOST)} ", "reverse bold red"
        elif self._client and self._client.held_back:
            right, style = f" {translate(HELD_BACK)} ", "reverse"
        badge = f" {waiting} " if self.session and (waiting := self.session.badge()) else ""
        badge_at = self.width - cell_len(right) - (cell_len(badge) + 1 if badge else 0)
        drawn = ClickableText()
        drawn.add(" LOGIK ", "reverse bold")
        drawn.add(" ")
        room = badge_at - drawn.x - 1
        drawn.fit(Text(as_many_as_fit([cut(first, room), *others], room)), room)
        drawn.move_to(badge_at)
        drawn.add(badge, "reverse bold", partial(self.app.simulate_key, "f9"))
        drawn.move_to(self.width - cell_len(right))
        drawn.add(right, style)
        announced = self._announcement()
        if news := announced or self._queue_line():
            drawn.newline()
            step = _("Read") if self._is_cut_short(announced) else _("Close")
            draw_banner(drawn, news, self._banner_keys(step if announced else ""), self.width)
        return drawn

    def _queue_line(self) -> str:
        return self.session.queue_line() if self.session else ""

    def _announcement(self) -> str:
        announced = announcements.in_words(self._client) if self._client else ""
        return "" if announced in self.closed_announcements else announced

    def _is_cut_short(self, announced: str) -> bool:
        return cell_len(announced) > room_beside(self._banner_keys(_("Close")), self.width)

    def _banner_keys(self, for_announcement: str) -> list[Key]:
        """An announcement and the queue share one line, so that no board moves."""
        keys = [Key("F12", for_announcement, self.action_announcement)] if for_announcement else []
        if self._queue_line():
            keys.append(Key("F6", _("Leave the queue"), partial(self.app.simulate_key, "f6")))
        return keys


class ShortcutScreen(LogikScreen[T]):
    """One on which nothing is typed, so that letters can be keys: in either case, and on a Cyrillic keyboard too."""

    _cyrillic_keys = CyrillicKeys()

    def conditions(self) -> Mapping[str, object]:
        """For each action whose key does not always work, whether it does now."""
        raise NotImplementedError

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self.conditions().get(action, True))

    def keys(self) -> Iterator[Key]:
        first_keys: dict[str, Binding] = {}
        for active in self.active_bindings.values():
            if active.binding.show and active.node is self:
                first_keys.setdefault(active.binding.action, active.binding)
        for action, binding in first_keys.items():
            press = partial(self.app.simulate_key, binding.key)
            yield Key(name_of_key(binding.key), binding.description, press, _SPARE.get(action, 0))

    def action_leave(self, outcome: T) -> None:
        self.leave(outcome)

    def action_quit(self) -> None:
        self.app.exit()

    def on_key(self, event: events.Key) -> None:
        self.message = ""
        if len(event.key) == 1:
            event.key = self._cyrillic_keys.read(event.key.lower(), self.active_bindings)
