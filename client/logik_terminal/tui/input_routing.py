"""Where each key and click goes.

Keys have one owner: the dialog if one is open, else the screen, which may lend them to its chat. Each key is dealt
with before the next is looked at, so one that changes the owner takes effect at once, however fast the typing.

A repeated key or click never acts on what took the first one's place. Nor does typing that was under way when the
screen changed by itself.
"""

from collections.abc import Hashable
from math import inf
from time import monotonic

from textual import events
from textual.app import App
from textual.errors import NoWidget

from logik_terminal.tui.cyrillic_keys import CyrillicKeys

REPEAT_SECONDS = 0.5
STILL_TYPING_SECONDS = 1.0


class KeyOwner:
    """A screen or a dialog. It may have a use for typing, besides its bindings."""

    def take_key(self, event: events.Key, *, bound: bool) -> bool:
        """Returns whether the key was taken. `bound` says that otherwise a binding gets it."""
        return False

    def take_paste(self, text: str) -> None:
        pass

    def redraw(self) -> None:
        pass


class Clickable:
    """A widget whose parts do different things."""

    def meaning_of(self, click: events.MouseDown) -> Hashable:
        raise NotImplementedError


class FooterPress(events.Key):
    """The key that a click on the footer stands for."""


class InputRouter:
    def __init__(self, app: App[None]) -> None:
        self._app = app
        self._cyrillic_keys = CyrillicKeys()
        self._press: Hashable = None
        self._meaning: Hashable = None
        self._pressed_at = -inf
        self._ignoring_click = False
        self._last_ignored_at = -inf

    def ignore_until_pause(self) -> None:
        self._last_ignored_at = monotonic()

    async def handle(self, event: events.Event) -> bool:
        """Returns whether the event is dealt with."""
        if self._is_still_typing(event):
            self._ignoring_click = True
            return True
        owner = self._app.screen
        if isinstance(event, events.Key) and isinstance(owner, KeyOwner):
            taken = await self._handle_key(owner, event)
            owner.redraw()
            return taken
        if isinstance(event, events.Paste) and isinstance(owner, KeyOwner):
            owner.take_paste(event.text)
            owner.redraw()
            return True
        if isinstance(event, events.MouseDown):
            self._ignoring_click = self._is_slip(event.screen_offset, self._under(event), event.time)
        return isinstance(event, events.MouseDown | events.MouseUp) and self._ignoring_click

    async def _handle_key(self, owner: KeyOwner, event: events.Key) -> bool:
        key = event.key.lower() if len(event.key) == 1 else event.key
        bindings = self._app.screen.active_bindings
        if (latin := self._cyrillic_keys.read(key, bindings)) != key:
            key = latin
            event = events.Key(latin, event.character)
        bound = bindings.get(key)
        # A click on the footer comes again as a key, which is then no new press.
        from_footer = isinstance(event, FooterPress)
        if not from_footer and self._is_slip(key, (owner, bound and bound.binding.action), event.time) and bound:
            return True
        if not (bound and bound.binding.priority) and owner.take_key(event, bound=bound is not None):
            return True
        if bound:
            await self._app.run_action(bound.binding.action, bound.node)
        return bound is not None

    def _is_still_typing(self, event: events.Event) -> bool:
        if not isinstance(event, events.Key | events.Paste | events.MouseDown):
            return False
        if isinstance(event, events.Key) and event.key == "ctrl+c":
            return False
        if monotonic() - self._last_ignored_at >= STILL_TYPING_SECONDS:
            return False
        self.ignore_until_pause()
        return True

    def _under(self, event: events.MouseDown) -> Hashable:
        try:
            widget, _ = self._app.screen.get_widget_at(*event.screen_offset)
        except NoWidget:
            return None
        if isinstance(widget, Clickable):
            return widget, widget.meaning_of(event)
        return widget

    def _is_slip(self, press: Hashable, meaning: Hashable, time: float) -> bool:
        repeated = press == self._press and time - self._pressed_at < REPEAT_SECONDS
        self._pressed_at = time
        if not repeated:
            self._press = press
            self._meaning = meaning
        return meaning != self._meaning
