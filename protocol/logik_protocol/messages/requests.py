"""What a client may ask."""

from msgspec import Struct

from logik_protocol.pegs import Pegs
from logik_protocol.settings import Settings


class Request(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """Each request gets one reply, which repeats its `id`."""

    id: int | None = None


class Hello(Request, frozen=True, tag="hello", forbid_unknown_fields=False):
    """Comes first. Makes a new player, or with `token` is that player again. A `guest` only watches."""

    protocol: int
    name: str | None = None
    token: str | None = None
    bot: bool = False
    guest: bool = False


class Queue(Request, frozen=True, tag="queue"):
    """Wait for a player with the same settings. Repeated with its `key`, it finds the match that it made."""

    settings: Settings | None = None
    key: str | None = None


class Create(Request, frozen=True, tag="create"):
    """Open a match and take seat 0. Repeated with its `key`, it returns the same match."""

    settings: Settings | None = None
    private: bool = False
    bot: str | None = None
    key: str | None = None


class Join(Request, frozen=True, tag="join"):
    """Take the free seat, or return to one's own."""

    match: str


class Watch(Request, frozen=True, tag="watch"):
    """Get a match's `state`, and its events from then on."""

    match: str


class Unwatch(Request, frozen=True, tag="unwatch"):
    """Get no more of a match's events."""

    match: str


class SetCode(Request, frozen=True, tag="set_code"):
    """Lock one's code for a round."""

    match: str
    round: int
    code: Pegs


class Guess(Request, frozen=True, tag="guess"):
    """Lock one's guess for a turn."""

    match: str
    round: int
    turn: int
    guess: Pegs


class Resign(Request, frozen=True, tag="resign"):
    """Give up a match, or withdraw an invitation."""

    match: str


class Lobby(Request, frozen=True, tag="lobby"):
    """List the live public matches. With `follow`, `lobby_changed` notices come from then on."""

    follow: bool = False


class Analyse(Request, frozen=True, tag="analyse"):
    """Judge every row of a finished match. Other requests may overtake this one."""

    match: str


class Count(Request, frozen=True, tag="count"):
    """Count the codes that fit each board's hints up to a turn. Other requests may overtake this one."""

    match: str
    round: int
    turn: int


class Ping(Request, frozen=True, tag="ping"):
    """Do nothing but answer."""


REQUESTS = tuple(Request.__subclasses__())
