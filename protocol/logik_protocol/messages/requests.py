"""What a client may ask."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from logik_protocol.messages.tournaments import DEFAULT_PAUSE
from logik_protocol.pegs import Pegs
from logik_protocol.settings import Settings

LAST_PAGE = 4000
MOST_STANDINGS = 250
PageNumber = Annotated[int, Meta(ge=1, le=LAST_PAGE)]
Time = Annotated[float, Meta(ge=-1e12, le=1e12)]


class Request(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """Each request gets one reply, which repeats its `id`."""

    id: int | None = None


class Hello(Request, frozen=True, tag="hello", forbid_unknown_fields=False):
    """Comes first. Makes a new player, or with `token` is that player again. A `guest` only watches.

    A code in place of the token adds a device, whose `label` is for people to tell it by. Repeated with its `key`, a
    hello that made a device signs in to that one again.
    """

    protocol: int
    name: str | None = None
    token: str | None = None
    bot: bool = False
    guest: bool = False
    password: str | None = None
    key: str | None = None
    label: str = ""


class Link(Request, frozen=True, tag="link"):
    """Get a code that adds one device, for a short while."""


class Recovery(Request, frozen=True, tag="recovery"):
    """Get a code to write down, in place of the last one. It adds a device each time that it is used."""


class Devices(Request, frozen=True, tag="devices"):
    """List one's devices."""


class SignOut(Request, frozen=True, tag="sign_out"):
    """End one of one's devices, with its connections, its subscription and the codes that it made."""

    device: str


class Subscribe(Request, frozen=True, tag="subscribe"):
    """Have web push sent to this device. The first three fields are as the browser gives them."""

    endpoint: str
    p256dh: str
    auth: str
    language: str = "en"


class Unsubscribe(Request, frozen=True, tag="unsubscribe"):
    """Have no more of this player's web push sent there."""

    endpoint: str


class Visible(Request, frozen=True, tag="visible"):
    """Say whether a person can see what this connection shows. While one can, the player gets no web push."""

    visible: bool = True


class Queue(Request, frozen=True, tag="queue"):
    """Wait for a player with the same settings. Repeated with its `key`, it finds the match that it made."""

    settings: Settings | None = None
    key: str | None = None


class Unqueue(Request, frozen=True, tag="unqueue"):
    """Take this connection's entry out of the queue, if it has one."""


class Position(Struct, frozen=True):
    """A match before one of its turns."""

    match: str
    round: int
    turn: int


class Create(Request, frozen=True, tag="create"):
    """Open a match and take seat 0. Repeated with its `key`, it returns the same match.

    A `coach` is for solo and for matches against a `bot`. With the tag of an `opponent` it is a challenge: the free
    seat is kept for that player, and the match may be `rated`.

    `daily` is the asker's one game of today's code. `retry` is a coached solo game that begins at a position of their
    finished match, in disguise. Both are private, and take no other option.
    """

    settings: Settings | None = None
    private: bool = False
    bot: str | None = None
    key: str | None = None
    coach: bool = False
    opponent: str | None = None
    rated: bool = False
    daily: bool = False
    retry: Position | None = None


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
    """List finished matches: one's own, the public ones of the `player` with that tag, or `everyone`'s.

    `opponent` is a tag too. Only matches that ended from `since` and before `until` are listed, in seconds since 1970.
    """

    player: str | None = None
    everyone: bool = False
    page: PageNumber = 1
    opponent: str | None = None
    since: Time | None = None
    until: Time | None = None


class Stats(Request, frozen=True, tag="stats"):
    """Count the server's results, and one's own."""


class Leaderboard(Request, frozen=True, tag="leaderboard"):
    """List the rated players of a variant and mode, best first."""

    variant: str = "logik"
    mode: str = "duel"
    page: PageNumber = 1
    size: Annotated[int, Meta(ge=1, le=MOST_STANDINGS)] = 25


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
    """Count each board's codes, and a duel's chances, after a turn. Other requests may overtake this one."""

    match: str
    round: int
    turn: int


class Review(Request, frozen=True, tag="review"):
    """Ask the coach what speaks against a guess, before it is played. Other requests may overtake this one."""

    match: str
    round: int
    turn: int
    guess: Pegs


class Suggest(Request, frozen=True, tag="suggest"):
    """Ask the coach for a guess. Other requests may overtake this one."""

    match: str
    round: int
    turn: int


class Inbox(Request, frozen=True, tag="inbox"):
    """List what waits for this player: challenges, offers of a rematch, due moves, and endings that they missed."""


class Seen(Request, frozen=True, tag="seen"):
    """Take these matches out of those that the inbox lists as `missed`."""

    matches: Annotated[tuple[str, ...], Meta(max_length=25)]


class Decline(Request, frozen=True, tag="decline"):
    """Turn down a challenge, or the offer of a rematch of a finished match."""

    match: str


class Claim(Request, frozen=True, tag="claim"):
    """End a match whose other player has been disconnected for a minute, as if they had resigned."""

    match: str


class FindPlayers(Request, frozen=True, tag="players"):
    """List whom a person may mean by a name, a tag, or both as in `Ada#k3v7`."""

    name: str


class Profile(Request, frozen=True, tag="profile"):
    """Get the ratings, results and recent matches of the player with that tag."""

    player: str


class GetLadder(Request, frozen=True, tag="ladder"):
    """Get one's own ladder rating."""


class Daily(Request, frozen=True, tag="daily"):
    """Get where one stands with the daily code of that `day`, by default today's."""

    day: str | None = None


class Block(Request, frozen=True, tag="block"):
    """Never meet the player with that tag, nor hear from them. `blocked: false` undoes it."""

    player: str
    blocked: bool = True


class Blocked(Request, frozen=True, tag="blocked"):
    """List the players that one has blocked."""

    page: PageNumber = 1


class Report(Request, frozen=True, tag="report"):
    """Show the host the chat of a `match`, or the name of the `player` with that tag, or both. `text` says why."""

    match: str | None = None
    player: str | None = None
    text: str = ""


class CreateTournament(Request, frozen=True, tag="create_tournament"):
    """Organise a tournament, without joining it. Repeated with its `key`, it returns the same one.

    `format` is `swiss` or `round_robin`, and `rounds` is for a Swiss. `pause` is the seconds between rounds.
    In a round robin of 2 `cycles`, each pair meets once from each seat.
    """

    name: str
    format: str
    rounds: int | None = None
    settings: Settings | None = None
    pause: int = DEFAULT_PAUSE
    private: bool = False
    key: str | None = None
    rated: bool = False
    cycles: int = 1


class JoinTournament(Request, frozen=True, tag="join_tournament"):
    """Enter a tournament, or come back to it. With a level for `bot`, the organiser enters that bot instead."""

    tournament: str
    bot: str | None = None


class LeaveTournament(Request, frozen=True, tag="leave_tournament"):
    """Be left out of the rounds to come. A match that is under way still counts."""

    tournament: str


class StartTournament(Request, frozen=True, tag="start_tournament"):
    """For the organiser: begin the first round, or a later `round` without waiting out the pause."""

    tournament: str
    round: int = 1


class CorrectResult(Request, frozen=True, tag="correct_result"):
    """For the organiser: give the point of a match to `white`, `black` or `nobody`, or share it as a `draw`."""

    tournament: str
    match: str
    award: str


class RemovePlayer(Request, frozen=True, tag="remove_player"):
    """For the organiser: take out the player with that tag. With `removed: false` they may come back."""

    tournament: str
    player: str
    removed: bool = True


class EndTournament(Request, frozen=True, tag="end_tournament"):
    """For the organiser: make the standings final now, or `cancel` the tournament, which takes it off the lists."""

    tournament: str
    cancel: bool = False


class Tournament(Request, frozen=True, tag="tournament"):
    """Get the standings, with each player's `games` if wanted. `follow` turns `tournament_changed` on or off."""

    tournament: str
    follow: bool | None = None
    page: PageNumber = 1
    games: bool = False


class Tournaments(Request, frozen=True, tag="tournaments"):
    """List the public tournaments, or those that are `mine`, newest first: the unfinished ones, or the `finished`."""

    finished: bool = False
    mine: bool = False
    page: PageNumber = 1


class DrawQr(Request, frozen=True, tag="qr"):
    """Get a link as a QR code."""

    link: str


class Ping(Request, frozen=True, tag="ping"):
    """Do nothing but answer."""


REQUESTS = tuple(Request.__subclasses__())
