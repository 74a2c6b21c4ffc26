"""Merges the notices of changes that cost their maker one request, but everybody else a message.

A few viewers are told at once. A crowd is told of quick changes as one, and a slice at a time, since each who hears
may ask for more. However often something changes, everyone has heard within five seconds.
"""

from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from math import ceil

from logik_server.live.viewer import Viewer
from logik_server.runtime.clock import Clock
from logik_server.runtime.tasks import Tasks

FEW = 8

_ROUND_SECONDS = 0.25
_MOST_SLICES = 20

Send = Callable[[Sequence[Viewer]], None]


@dataclass(slots=True)
class _Subject:
    viewers: Collection[Viewer]
    send: Send
    is_untold: bool = False
    owed: dict[Viewer, None] = field(default_factory=dict)


class Merger:
    def __init__(self, clock: Clock, tasks: Tasks) -> None:
        self._clock = clock
        self._tasks = tasks
        self._subjects: dict[Hashable, _Subject] = {}

    def tell(self, name: Hashable, viewers: Collection[Viewer], send: Send, *, is_frequent: bool = False) -> None:
        """`send` tells some of the `viewers` how things are by then. One who has left the collection is not told.

        Of something that `is_frequent`, even a few hear only the first change at once.
        """
        if subject := self._subjects.get(name):
            subject.viewers, subject.send, subject.is_untold = viewers, send, True
        elif len(viewers) > FEW:
            self._merge(name, _Subject(viewers, send, is_untold=True))
        elif viewers:
            send(list(viewers))
            if is_frequent:
                self._merge(name, _Subject(viewers, send))

    def _merge(self, name: Hashable, subject: _Subject) -> None:
        if not self._subjects:
            self._tasks.start(self._keep_telling())
        self._subjects[name] = subject

    async def _keep_telling(self) -> None:
        try:
            while self._subjects:
                await self._clock.sleep(_ROUND_SECONDS)
                self._subjects = {name: each for name, each in self._subjects.items() if each.is_untold or each.owed}
                for subject in list(self._subjects.values()):
                    _tell_a_slice(subject)
        finally:
            self._subjects = {}  # After a bug, the next change starts it again.


def _tell_a_slice(subject: _Subject) -> None:
    if subject.is_untold:
        subject.owed |= dict.fromkeys(subject.viewers)  # Those who are still owed earlier news keep their place.
        subject.is_untold = False
    some = list(islice(subject.owed, max(FEW, ceil(len(subject.viewers) / _MOST_SLICES))))
    for viewer in some:
        del subject.owed[viewer]
    subject.send([viewer for viewer in some if viewer in subject.viewers])
