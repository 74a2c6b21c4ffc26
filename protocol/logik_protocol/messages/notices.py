"""News that is not part of a match's log: no `seq`, best effort, and possibly for some viewers only."""

from msgspec import Struct

from logik_protocol.messages.state import Player, Seat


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


class PlayerChanged(Notice, frozen=True, tag="player_changed"):
    """This connection's player has a new name."""

    player: Player


class Presence(Notice, frozen=True, tag="presence"):
    """The seats whose players are following the match, and how many others are."""

    match: str
    online: tuple[Seat, ...]
    spectators: int


class Chatted(Notice, frozen=True, tag="chat"):
    """Somebody spoke. `seat` is null for a spectator."""

    match: str
    player: Player
    seat: Seat | None
    text: str


class RematchChanged(Notice, frozen=True, tag="rematch"):
    """The seats that offer a rematch, and its id once all have."""

    match: str
    offers: tuple[Seat, ...]
    next: str | None


class InboxChanged(Notice, frozen=True, tag="inbox_changed"):
    """The inbox of this connection's player is worth asking for again."""


class Started(Notice, frozen=True, tag="started"):
    """A match of this player's has begun, with another player or in a tournament, unseen by this connection."""

    match: str


class Claimable(Notice, frozen=True, tag="claimable"):
    """The opponent owes a move and is gone. The win can be claimed in so many seconds, or null once they are back."""

    match: str
    claim_in: float | None


class TournamentChanged(Notice, frozen=True, tag="tournament_changed"):
    """A tournament that this connection follows is worth asking for again."""

    tournament: str


class HeldBack(Notice, frozen=True, tag="held_back"):
    """A request of this connection's is waiting for its address's limits. It comes each second until the wait ends."""


class Announcement(Notice, frozen=True, tag="announcement"):
    """The host's word to everyone. It takes the place of any earlier one, and holds for `expires_in` seconds."""

    text: str
    expires_in: float


NOTICES = tuple(Notice.__subclasses__())
