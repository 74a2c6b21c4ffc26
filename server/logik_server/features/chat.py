"""Chat in a match. It is kept only in memory, for as long as the match has an audience."""

from weakref import WeakKeyDictionary

from msgspec.structs import replace

from logik_protocol.errors import Refusal
from logik_protocol.messages import notices, requests
from logik_protocol.messages.state import ChatLine, State
from logik_protocol.text import clean_chat
from logik_protocol.translation import N_, _
from logik_server.cluster.relay import NodeMessage, Relay
from logik_server.config.limits import Limits, Rate
from logik_server.features.feature import Caller, Feature, handles
from logik_server.live.room import Room
from logik_server.live.rooms import Rooms
from logik_server.live.viewer import Outgoing, Viewer
from logik_server.runtime.clock import Clock
from logik_server.runtime.token_buckets import TokenBuckets
from logik_server.store import players
from logik_server.store.store import Store

_BURST = 5
_LINES_KEPT = 30


class Said(NodeMessage, frozen=True, tag="said"):
    line: ChatLine


class Arrived(NodeMessage, frozen=True, tag="arrived"):
    """A node has begun to follow the match, and would like its recent chat."""


class SaidEarlier(NodeMessage, frozen=True, tag="earlier"):
    lines: tuple[ChatLine, ...]


class Chat(Feature):
    def __init__(
        self, store: Store, rooms: Rooms, relay: Relay, clock: Clock, limits: Limits, *, enabled: bool
    ) -> None:
        self.advertised = ("chat",) if enabled else ()
        self._store = store
        self._rooms = rooms
        self._relay = relay
        self._clock = clock
        self._enabled = enabled
        self._rates = TokenBuckets(
            limits.chat_per_minute / 60, _BURST, N_("Too many chat messages. Try again in {seconds} s.")
        )
        self._lines: WeakKeyDictionary[Room, tuple[ChatLine, ...]] = WeakKeyDictionary()
        self._muted: set[Viewer] = set()
        rooms.state_additions.append(self._add_to_state)
        relay.when_joined.append(self._ask_for_earlier_lines)
        relay.listen(Said, self._hear_line)
        relay.listen(Arrived, self._send_earlier_lines)
        relay.listen(SaidEarlier, self._hear_earlier_lines)

    @handles(requests.Chat, rate=Rate.CHAT)
    async def chat(self, caller: Caller, request: requests.Chat) -> None:
        account = caller.account
        if not self._enabled:
            raise Refusal("chat_off", _("The host has turned chat off."))
        text = clean_chat(request.text)
        if await self._store.read(players.is_muted, account.key):
            raise Refusal("muted", _("The host has muted you, so nobody sees your chat."))
        async with self._rooms.held(request.match) as room:
            self._rates.spend(account.key, self._clock.monotonic())
            line = ChatLine(account.player, room.match.seat_of(account.key), text)
            self._say(room, line)
            self._relay.tell(room.id, Said(self._relay.node, line))

    @handles(requests.Mute)
    async def mute(self, caller: Caller, request: requests.Mute) -> None:
        if request.muted:
            self._muted.add(caller)
        else:
            self._muted.discard(caller)

    def caller_left(self, caller: Caller) -> None:
        self._muted.discard(caller)

    def _say(self, room: Room, line: ChatLine) -> None:
        self._lines[room] = (*self._lines.get(room, ()), line)[-_LINES_KEPT:]
        outgoing = Outgoing(notices.Chatted(room.id, line.player, line.seat, line.text))
        hearers = [*room.players, *room.spectators] if _reaches_players(room, line) else room.spectators
        for viewer in hearers:
            if viewer not in self._muted:
                viewer.tell(outgoing)

    def _add_to_state(self, state: State, room: Room, viewer: Viewer) -> State:
        if room not in self._lines or viewer in self._muted:
            return state
        heard = [line for line in self._lines[room] if state.seat is None or _reaches_players(room, line)]
        return replace(state, chat=tuple(heard))

    def _ask_for_earlier_lines(self, id: str) -> None:
        if self._rooms.in_memory(id):
            self._relay.tell(id, Arrived(self._relay.node))

    def _send_earlier_lines(self, id: str, message: Arrived) -> None:
        room = self._rooms.in_memory(id)
        if room and room in self._lines:
            self._relay.tell(id, SaidEarlier(self._relay.node, self._lines[room]))

    def _hear_earlier_lines(self, id: str, message: SaidEarlier) -> None:
        room = self._rooms.in_memory(id)
        if room and room not in self._lines:
            for line in message.lines:
                self._say(room, line)

    def _hear_line(self, id: str, message: Said) -> None:
        if room := self._rooms.in_memory(id):
            self._say(room, message.line)


def _reaches_players(room: Room, line: ChatLine) -> bool:
    """A spectator could give a player advice, so the players hear spectators only once the match is over."""
    return line.seat is not None or room.match.end is not None
