"""What a client may ask."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from logik_protocol.pegs import Pegs
from logik_protocol.settings import Settings

LAST_PAGE = 4000
PageNumber = Annotated[int, Meta(ge=1, le=LAST_PAGE)]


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
    password: str | None = None


class Queue(Request, frozen=True, tag="queue"):
    """Wait for a player with the same settings. Repeated with its `key`, it finds the match that it made."""

    settings: Settings | None = None
    key: str | None = None


class Unqueue(Request, frozen=True, tag="unqueue"):
    """Take this connection's entry out of the queue, if it has one."""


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
    """Give up a match, or withdraw an invitation. With `before`, only if it has had no start, or no reveal."""

    match: str
    before: Literal["start", "reveal"] | None = None


class Lobby(Request, frozen=True, tag="lobby"):
    """List open invitations, live public matches and the queue. `follow` turns `lobby_changed` on or off."""

    follow: bool | None = None
    page: PageNumber = 1


class Browse(Request, frozen=True, tag="browse"):
    """List whom one could accept, join and watch, each at a page of its own. `follow` is as in `lobby`."""

    follow: bool | None = None
    queue: PageNumber = 1
    open: PageNumber = 1
    live: PageNumber = 1


class Playing(Request, frozen=True, tag="playing"):
    """List the public matches that have a player connected, the one that moved last first."""


class Unfinished(Request, frozen=True, tag="unfinished"):
    """List one's own unfinished matches, with whose move it is. Those that wait for the asker come first."""

    page: PageNumber = 1


class History(Request, frozen=True, tag="history"):
    """List finished matches: one's own, the public ones of the `player` with that tag, or `everyone`'s."""

    player: str | None = None
    everyone: bool = False
    page: PageNumber = 1


class Stats(Request, frozen=True, tag="stats"):
    """Count the server's results, and one's own."""


class Leaderboard(Request, frozen=True, tag="leaderboard"):
    """List the rated players of a variant and mode, best first."""

    variant: str = "logik"
    mode: str = "duel"
    page: PageNumber = 1


class Export(Request, frozen=True, tag="export"):
    """Get the record of a finished match."""

    match: str


class OfferRematch(Request, frozen=True, tag="rematch"):
    """Offer or accept a rematch of a finished match, or `withdraw` the offer."""

    match: str
    withdraw: bool = False


class Chat(Request, frozen=True, tag="chat"):
    """Say something to a match's audience."""

    match: str
    text: str


class Mute(Request, frozen=True, tag="mute"):
    """Get no chat on this connection, or get it again."""

    muted: bool = True


class Rename(Request, frozen=True, tag="rename"):
    """Change one's name."""

    name: str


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
