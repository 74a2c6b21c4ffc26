"""What all the screens and dialogs of one signed-in player share."""

from collections.abc import Callable
from typing import NamedTuple

from logik_client.client import Client
from logik_client.match import Match
from logik_protocol.settings import resolve
from logik_protocol.translation import _
from logik_terminal.controllers.inbox import InboxWatch
from logik_terminal.controllers.queue import Queue, is_in_the_way
from logik_terminal.text import wording
from logik_terminal.tui.screens.settings import ChosenSettings


class PlayerSession(NamedTuple):
    """`shown` gives the match on the screen. `go_to` leaves any screen for a match, with a message to show there."""

    client: Client
    inbox: InboxWatch
    queue: Queue
    chosen: ChosenSettings
    shown: Callable[[], Match | None]
    go_to: Callable[[Match, str], None]

    @property
    def has_players(self) -> bool:
        """Whether there is anybody to look up."""
        return not self.client.address.local

    def badge(self) -> str:
        """With no connection there is no telling what still waits."""
        waiting = self.inbox.items
        if not (waiting and self.client.connected):
            return ""
        count = f"{len(waiting)}+" if self.inbox.waits.more else str(len(waiting))
        if any(item.is_a_start for item in waiting):
            return _("F9: inbox {count}, new match", count=count)
        return _("F9: inbox {count}", count=count)

    def queue_line(self) -> str:
        if self.queue.wanted is None:
            return ""
        terms = resolve(self.queue.wanted)
        if is_in_the_way(self.shown(), terms):
            return _("You will be in the queue ({terms}) after this game.", terms=wording.brief_terms(terms))
        return _("You are in the queue ({terms}).", terms=wording.brief_terms(terms))
