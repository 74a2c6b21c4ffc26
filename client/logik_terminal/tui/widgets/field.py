"""A field for one line of text."""

from collections.abc import Callable

from textual import events
from textual.widgets import Input


class Field(Input):
    """Its bindings run in turn. Textual would run one once its key had bubbled up, and later letters were in."""

    def __init__(self, submit: Callable[[], object], max_length: int) -> None:
        super().__init__(max_length=max_length, select_on_focus=False)
        self.cursor_blink = False
        self._submit = submit

    async def on_key(self, event: events.Key) -> None:
        for binding in self._bindings.key_to_bindings.get(event.key, ()):
            event.stop()
            await self.run_action(binding.action)

    def on_paste(self, event: events.Paste) -> None:
        """Textual would keep only the first line, and nothing at all of one that is too long."""
        event.text = " ".join(event.text.splitlines())[: (self.max_length or 0) - len(self.value)]

    async def action_submit(self) -> None:
        self._submit()
