"""What screens and dialogs have in common: a message, and work with the server."""

from collections.abc import Coroutine
from typing import Any

from textual.message import Message
from textual.reactive import var
from textual.screen import Screen
from textual.worker import Worker

from logik_protocol.errors import Refusal

Work = Coroutine[Any, Any, str | None]


class View(Screen[None]):
    message = var("", init=False)

    class Failed(Message):
        """Ends the application, with an error that is no refusal."""

        def __init__(self, error: Exception) -> None:
            super().__init__()
            self.error = error

    def redraw(self) -> None:
        """Bring it up to date."""

    def watch_message(self) -> None:
        self.redraw()

    def on_screen_resume(self) -> None:
        self.redraw()

    def act(self, work: Work) -> Worker[None]:
        """Do something with the server. What that gives, or else its refusal, becomes the message."""

        async def acting() -> None:
            try:
                self.message = await work or self.message
            except Refusal as refusal:
                self.message = refusal.message
            except Exception as error:  # noqa: BLE001 - passed on, for Textual's own report would print tokens
                self.post_message(self.Failed(error))
            self.redraw()

        return self.run_worker(acting(), description="request")
