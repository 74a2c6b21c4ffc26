"""News that is not part of a match's log: no `seq`, best effort, and possibly for some viewers only."""

from msgspec import Struct


class Notice(Struct, frozen=True, gc=False):
    pass


class Paired(Notice, frozen=True, tag="paired"):
    """This connection's queue entry became a match, whose `state` follows."""

    match: str


class Unqueued(Notice, frozen=True, tag="unqueued"):
    """This connection's queue entry is gone, because its player queued on another connection."""


class LobbyChanged(Notice, frozen=True, tag="lobby_changed"):
    """The lobby is worth asking for again. `started` is a public match that has just begun."""

    started: str | None


NOTICES = Paired, Unqueued, LobbyChanged
