"""One player's, or one guest's, dealings with a server."""

import asyncio
import logging
import platform
import secrets
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import AbstractContextManager, asynccontextmanager, contextmanager

from msgspec.structs import replace

from logik_client.address import LOCAL, Address, read_address, read_any_link, read_link
from logik_client.connection import Connected, Connection, Disconnected, Heard, Released, Reply, Resumed, distrust
from logik_client.feed import Feed, Reader
from logik_client.match import Match
from logik_client.tournament import Tournament
from logik_protocol import validation
from logik_protocol.codec import Push
from logik_protocol.errors import Refusal
from logik_protocol.messages import PROTOCOL, notices, replies, requests
from logik_protocol.messages.lists import Device, Ladder
from logik_protocol.messages.state import Player, State
from logik_protocol.messages.tournaments import DEFAULT_PAUSE
from logik_protocol.settings import Settings
from logik_protocol.translation import N_, _, translate

News = Heard | replies.Queued

HELD_BACK = N_("Held back by the server's limits. Waiting...")
_limits_log = logging.getLogger("logik.limits")

_FINISHED_KEPT = 50


@asynccontextmanager
async def connect(
    server: str | Address | None = None,
    *,
    name: str | None = None,
    token: str | None = None,
    bot: bool = False,
    password: str | None = None,
    patience: float | None = None,
    label: str = "Python",
) -> AsyncIterator["Client"]:
    """Be a new player called `name`, the player who has `token`, or with neither a guest who can only watch.

    A code in place of the token adds a device, whose own token is then `client.token`. The player's list of devices
    shows `label` and the operating system.

    A program that plays should say `bot=True`. A lost connection, or a request that the server cannot serve just
    now, is retried for `patience` seconds, by default for ever. Raises `Unreachable` if no server answers, and
    `Refusal` if it says no.
    """
    address = server if isinstance(server, Address) else read_address(server)
    if address == LOCAL:
        raise Refusal(
            "bad_address", _("'local' exists only inside the logik command. A program needs a running server.")
        )
    client = Client(address, patience)
    is_guest = name is None and token is None
    hello = requests.Hello(PROTOCOL, name, token and token.strip(), bot, is_guest, password)
    if not is_guest:
        system = platform.system().replace("Darwin", "macOS")
        hello = replace(hello, key=secrets.token_hex(16), label=f"{label}, {system}")
    await client._connection.open(hello)
    try:
        yield client
    finally:
        await client._connection.close()


class Client:
    """Made by `connect`. Every call waits out a lost connection, and raises `Refusal` if the server says no."""

    def __init__(self, address: Address, patience: float | None) -> None:
        self.address = address
        self.muted = False
        self._visible: requests.Visible | None = None
        self._connection = Connection(address, self._hear, patience)
        self._feed: Feed[News] = Feed()
        self._matches: dict[str, Match] = {}
        self._asked_for: list[str] = []
        self._expecting = 0
        self._wanted: requests.Queue | None = None
        self._announced = "", 0.0

    @property
    def player(self) -> Player | None:
        return self._connection.welcome.player

    @property
    def token(self) -> str | None:
        """Keep this to be the same player next time."""
        return self._connection.welcome.token

    @property
    def unfinished(self) -> tuple[str, ...]:
        """The ids of this player's unfinished matches when the connection was last made, newest first."""
        return self._connection.welcome.matches

    @property
    def server(self) -> replies.ServerInfo:
        return self._connection.welcome.server

    @property
    def connected(self) -> bool:
        return self._connection.connected

    @property
    def held_back(self) -> bool:
        """Whether requests are waiting for the server's limits. It is true from `HeldBack` until `Released`."""
        return self._connection.held_back

    @property
    def queued_for(self) -> Settings | None:
        """What a running `queue` is waiting for."""
        return (self._wanted.settings or Settings()) if self._wanted else None

    @property
    def announcement(self) -> notices.Announcement | None:
        """The host's latest word to everyone, until it expires. Its `expires_in` counts from now."""
        text, expires_at = self._announced
        left = expires_at - time.time()
        return notices.Announcement(text, left) if left > 0 else None

    def news(self) -> AbstractContextManager[Reader[News]]:
        """All that the server pushes while the block lasts, and news of the connection."""
        return self._feed.read()

    async def request(self, request: requests.Request, reply: type[Reply]) -> Reply:
        """Send any request of the protocol."""
        return await self._connection.request(request, reply)

    def post(self, request: requests.Request) -> None:
        """Send a request if there is a connection, and ignore the reply."""
        self._connection.post(request)

    async def queue(self, settings: Settings | None = None) -> Match:
        """Wait for an opponent who wants the same settings. Cancelling this leaves the queue."""
        self._wanted = requests.Queue(settings, key=secrets.token_hex(16))
        try:
            with self._expect_state(), self.news() as news:
                heard: News = Connected()
                while not isinstance(heard, notices.Paired):
                    if isinstance(heard, notices.Unqueued):
                        raise Refusal("unqueued", _("This player has joined the queue from somewhere else."))
                    if isinstance(heard, Connected):
                        self._feed.publish(await self.request(self._wanted, replies.Queued))
                    heard = await anext(news)
                return await self._followed(heard.match)
        except asyncio.CancelledError:
            self._connection.post(requests.Unqueue())
            raise
        finally:
            self._wanted = None

    async def requeue(self, settings: Settings) -> None:
        """Change what a running `queue` waits for, as when accepting somebody else's settings."""
        if self._wanted:
            before = self._wanted
            self._wanted = wanted = replace(before, settings=settings)
            try:
                await self.request(wanted, replies.Queued)
            except Refusal:
                if self._wanted is wanted:
                    self._wanted = before
                raise

    async def rematch(self, match: Match, *, lasting: bool = False) -> Match:
        """Offer a rematch and wait until it is agreed. Cancelling this withdraws the offer, unless it is `lasting`."""
        try:
            id = (await self.request(requests.OfferRematch(match.id), replies.Rematched)).match
            return await self.watch(id or await match.rematched())
        except asyncio.CancelledError:
            if not lasting:
                self._connection.deliver(requests.OfferRematch(match.id, withdraw=True))
            raise

    async def mute(self, muted: bool = True) -> None:
        """Get no chat, or get it again."""
        self.muted = muted
        await self.request(requests.Mute(muted), replies.Ok)

    async def create(
        self,
        settings: Settings | None = None,
        *,
        private: bool = False,
        bot: str | int | None = None,
        coach: bool = False,
        opponent: str | None = None,
        rated: bool = False,
    ) -> Match:
        """Open a match and take seat 0. A private one can be found only by its link. `bot` is an opponent's level.

        A `coach` is for solo and for matches against a bot. With the tag of an `opponent` it is a challenge, which
        may be `rated`.
        """
        level = None if bot is None else str(bot)
        return await self._create(
            requests.Create(settings, private, level, coach=coach, opponent=opponent, rated=rated)
        )

    async def play_daily(self) -> Match:
        """This player's one game of today's code, which may be under way or over."""
        return await self._create(requests.Create(daily=True))

    async def daily(self, day: str | None = None) -> replies.Day:
        """This player's result and streak for a date such as `2027-03-14`, by default today, and how the others did."""
        return await self.request(requests.Daily(day), replies.Day)

    async def retry(self, match: str, turn: int, round: int = 1) -> Match:
        """A coached solo game that begins, in disguise, where this player stood before a turn of a finished match."""
        return await self._create(requests.Create(retry=requests.Position(self._id(match), round, turn)))

    async def ladder(self) -> Ladder:
        """This player's rating against the server's bots, and the `level` that gives them the most even game."""
        return (await self.request(requests.GetLadder(), replies.LadderFound)).ladder

    async def decline(self, match: str) -> None:
        """Turn down a challenge, or the offer of a rematch. `match` is an id or a link."""
        await self.request(requests.Decline(self._id(match)), replies.Ok)

    async def inbox(self) -> replies.Waits:
        """The challenges, offers of a rematch and due moves that wait, the match for `now`, and `missed` endings."""
        return await self.request(requests.Inbox(), replies.Waits)

    async def seen(self, *matches: str) -> None:
        """Take these out of the inbox's `missed`, by their ids."""
        if matches:
            await self.request(requests.Seen(matches), replies.Ok)

    def set_visible(self, visible: bool = True) -> None:
        """Say whether a person can see what this client shows. While one can, the player gets no web push."""
        self._visible = requests.Visible(visible)
        self.post(self._visible)

    async def link(self) -> replies.Linked:
        """A `code` that adds one device, within `expires_in` seconds."""
        return await self.request(requests.Link(), replies.Linked)

    async def recovery(self) -> str:
        """A code to write down, in place of the last one. It ends when this device is signed out."""
        return (await self.request(requests.Recovery(), replies.RecoveryCode)).code

    async def devices(self) -> tuple[Device, ...]:
        """This one comes first."""
        return (await self.request(requests.Devices(), replies.DeviceList)).devices

    async def sign_out(self, device: str) -> None:
        """End a device by its id. If it is this one, every later call raises `bad_token`."""
        await self.request(requests.SignOut(device), replies.Ok)

    async def find_players(self, name: str) -> replies.PlayerPage:
        """Whom a person may mean by a name, a tag, or both as in `Ada#k3v7`."""
        return await self.request(requests.FindPlayers(name), replies.PlayerPage)

    async def profile(self, tag: str) -> replies.Profiled:
        return await self.request(requests.Profile(tag), replies.Profiled)

    async def block(self, tag: str, blocked: bool = True) -> None:
        """Never meet that player, nor hear from them, or undo it."""
        await self.request(requests.Block(tag, blocked), replies.Ok)

    async def report(self, tag: str | None = None, *, match: str | None = None, text: str = "") -> None:
        """Show the host that player's name, the chat of a `match` by its id or link, or both. `text` says why."""
        await self.request(requests.Report(match and self._id(match), tag, text), replies.Ok)

    async def create_tournament(
        self,
        name: str,
        format: str = "swiss",
        settings: Settings | None = None,
        *,
        rounds: int | None = None,
        pause: int = DEFAULT_PAUSE,
        private: bool = False,
        rated: bool = False,
        cycles: int = 1,
    ) -> Tournament:
        """Organise a `swiss` or a `round_robin`, without joining it. `pause` is the seconds between rounds.

        In a round robin of 2 `cycles`, each pair meets once from each seat.
        """
        request = requests.CreateTournament(name, format, rounds, settings, pause, private, rated=rated, cycles=cycles)
        return await self.tournament((await self.request(request, replies.TournamentCreated)).tournament)

    async def tournament(self, tournament: str) -> Tournament:
        """Look at one, by its id or its link."""
        id = read_any_link(tournament, str(self.address)).tournament or tournament.partition("#")[0]
        return Tournament(self, await self.request(requests.Tournament(id), replies.TournamentPage))

    async def join(self, match: str) -> Match:
        """Take the free seat, or return to one's own. `match` is an id or a link."""
        return await self._follow(requests.Join(self._id(match)))

    async def watch(self, match: str) -> Match:
        return await self._follow(requests.Watch(self._id(match)))

    def follows(self, id: str) -> bool:
        """Whether this client follows that match, or has asked to."""
        return id in self._matches or id in self._asked_for

    def _id(self, match: str) -> str:
        return read_link(match, str(self.address))[1] or match.partition("#")[0]

    async def _create(self, request: requests.Create) -> Match:
        with self._expect_state():
            return await self._followed((await self.request(request, replies.Created)).match)

    async def _follow(self, request: requests.Join | requests.Watch) -> Match:
        self._asked_for.append(request.match)
        try:
            with self._expect_state():
                await self.request(request, replies.Ok)
                return await self._followed(request.match)
        finally:
            self._asked_for.remove(request.match)

    async def _followed(self, id: str) -> Match:
        """Wait for a state that has been promised, and ask again if the connection drops first."""
        with self.news() as news:
            while id not in self._matches:
                if not self.connected or isinstance(await anext(news), Disconnected):
                    await self.request(requests.Watch(id), replies.Ok)
        return self._matches[id]

    @contextmanager
    def _expect_state(self) -> Iterator[None]:
        """A state may come before the reply that names its match. At other times a stray one is ignored."""
        self._expecting += 1
        try:
            yield
        finally:
            self._expecting -= 1

    def _forget(self, id: str) -> None:
        if self._matches.pop(id, None):
            self._connection.post(requests.Unwatch(id))

    def _hear(self, heard: Heard | Exception) -> None:
        if isinstance(heard, Connected) and self._visible:
            self._connection.post(self._visible)  # Before any match is watched, which counts as seeing its end.
        if isinstance(heard, Connected) and self.muted:
            self._connection.post(requests.Mute())
        if isinstance(heard, Connected | Disconnected | Resumed | Exception):
            for each in list(self._matches.values()):
                each._hear(heard)
        elif isinstance(heard, notices.HeldBack):
            _limits_log.warning(translate(HELD_BACK))
        elif not isinstance(heard, Released):
            with distrust():
                self._take(heard)
        self._feed.publish(heard)

    def _take(self, heard: Push) -> None:
        match = self._matches.get(getattr(heard, "match", ""))
        validation.check(heard, match.state if match else None)
        if match:
            match._hear(heard)
        elif isinstance(heard, notices.PlayerChanged):
            self._connection.welcome.player = heard.player
        elif isinstance(heard, notices.Announcement):
            self._announced = heard.text, time.time() + heard.expires_in
        elif isinstance(heard, State) and self._expecting:
            # A bot that plays on for days need not remember to leave.
            for old in [each for each in self._matches.values() if each.state.result][:-_FINISHED_KEPT]:
                old.leave()
            self._matches[heard.match] = Match(self._connection, heard, self._forget)
