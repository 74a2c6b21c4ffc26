"""Who hears what in a match.

A player's line is stored first, and each node then reads it from the store. A spectator's is kept only in memory, for
as long as the match has an audience, and travels on the bus.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from logik_protocol.errors import Refusal
from logik_protocol.messages import notices, requests
from logik_protocol.messages.state import ChatLine, State
from logik_protocol.text import clean_chat
from logik_protocol.translation import N_, _
from logik_server.cluster.relay import NodeMessage, Relay
from logik_server.config.limits import Limits, Rate
from logik_server.features.blocks import Blocks, has_blocked
from logik_server.features.chat import sql
from logik_server.features.chat.transcript import Transcripts, Utterance
from logik_server.features.feature import Caller, Feature, handles
from logik_server.features.players import Players
from logik_server.live.connections import Connections, News
from logik_server.live.room import Room
from logik_server.live.rooms import Rooms
from logik_server.live.viewer import Outgoing, Viewer
from logik_server.match.state import Step
from logik_server.runtime.budget import Budget
from logik_server.runtime.clock import Clock
from logik_server.runtime.tasks import Tasks
from logik_server.store import players
from logik_server.store.database import Transaction
from logik_server.store.store import Store

_BURST = 5


class Said(NodeMessage, frozen=True):
    utterance: Utterance


class Arrived(NodeMessage, frozen=True):
    """A node has begun to follow the match, and would like its recent chat."""


class SaidEarlier(NodeMessage, frozen=True):
    utterances: tuple[Utterance, ...]


class PlayerSpoke(NodeMessage, frozen=True):
    """Their line is in the store."""


class OpponentSpoke(News, frozen=True):
    """The same for the other player, whom it reaches without the bus too."""

    match: str


class Chat(Feature):
    def __init__(
        self,
        store: Store,
        rooms: Rooms,
        connections: Connections,
        signed_in: Players,
        blocks: Blocks,
        relay: Relay,
        clock: Clock,
        tasks: Tasks,
        limits: Limits,
        *,
        enabled: bool,
    ) -> None:
        self._store = store
        self._rooms = rooms
        self._connections = connections
        self._blocks = blocks
        self._relay = relay
        self._enabled = enabled
        self._rates = Budget(limits.chat_per_minute / 60, _BURST, clock.monotonic)
        self._transcripts = Transcripts(store)
        self._muted: set[Viewer] = set()
        store.hooks.player_erased.append(sql.erase)
        signed_in.when_changed.append(self._transcripts.apply)
        rooms.when_status_changed.append(self._note_step)
        if enabled:
            rooms.when_read.append(self._bring_up_to_date)
        rooms.state_additions.append(self._add_to_state)
        connections.listen(OpponentSpoke, lambda player, news: tasks.start(self._hear_player_spoke(news.match)))
        relay.listen(PlayerSpoke, lambda id, message: tasks.start(self._hear_player_spoke(id)))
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
        async with self._rooms.held(request.match) as room:
            blockers = await self._store.read(_check_may_speak, account.key, room.match.seats)
            self._rates.spend(account.key, N_("Too many chat messages. Try again in {seconds} s."))
            seat = room.match.seat_of(account.key)
            if seat is None:
                utterance = Utterance(ChatLine(account.player, None, text), account.key, blockers)
                self._relay.tell(room.id, Said(self._relay.node, utterance))
                self._say_as_spectator(room, utterance)
            else:
                await self._say_as_player(room, seat, text, withheld=bool(blockers))

    @handles(requests.Mute)
    async def mute(self, caller: Caller, request: requests.Mute) -> None:
        if request.muted:
            self._muted.add(caller)
        else:
            self._muted.discard(caller)

    def caller_left(self, caller: Caller) -> None:
        self._muted.discard(caller)

    async def _say_as_player(self, room: Room, seat: int, text: str, *, withheld: bool) -> None:
        player = room.match.seats[seat]
        await self._store.write(sql.add, room.key, player, seat, text, withheld)
        self._relay.tell(room.id, PlayerSpoke(self._relay.node))
        opponent = room.match.opponent_of(player)
        if opponent is not None and self._connections.elsewhere:
            self._connections.elsewhere.send(opponent, OpponentSpoke(room.id))
        for utterance in await self._transcripts.read_new_lines(room):
            self._tell(room, utterance)

    def _say_as_spectator(self, room: Room, utterance: Utterance) -> None:
        self._transcripts.keep(room).add(utterance)
        self._tell(room, utterance)

    def _tell(self, room: Room, utterance: Utterance) -> None:
        line = utterance.line
        outgoing = Outgoing(notices.Chatted(room.id, line.player, line.seat, line.text))
        for viewer in [*room.players, *room.spectators] if _reaches_players(room, line) else room.spectators:
            if self._wants(viewer, utterance):
                viewer.tell(outgoing)
            elif viewer.player is not None and self._blocks.hides(viewer.player, utterance.speaker):
                utterance.withheld_from.add(viewer.player)

    def _wants(self, viewer: Viewer, utterance: Utterance) -> bool:
        is_blocked = viewer.player in utterance.withheld_from or self._blocks.hides(viewer.player, utterance.speaker)
        return viewer not in self._muted and not is_blocked

    def _note_step(self, step: Step) -> None:
        """A new invitation has no chat, which spares the store a question when somebody joins it."""
        if not step.before.seq and not step.after.prompt and (room := self._rooms.in_memory(step.after.setup.id)):
            self._transcripts.keep(room)

    async def _bring_up_to_date(self, room: Room) -> None:
        for utterance in await self._transcripts.bring_up_to_date(room):
            self._tell(room, utterance)

    def _add_to_state(self, state: State, room: Room, viewer: Viewer) -> State:
        wanted = [each.line for each in self._transcripts.of(room) if self._wants(viewer, each)]
        reaching = [line for line in wanted if state.seat is None or _reaches_players(room, line)]
        return replace(state, chat=tuple(reaching[-sql.LINES_KEPT :])) if reaching else state

    def _ask_for_earlier_lines(self, id: str) -> None:
        if self._rooms.in_memory(id):
            self._relay.tell(id, Arrived(self._relay.node))

    def _send_earlier_lines(self, id: str, message: Arrived) -> None:
        room = self._rooms.in_memory(id)
        if room and (said := self._transcripts.keep(room).by_spectators):
            self._relay.tell(id, SaidEarlier(self._relay.node, tuple(said)))

    def _hear_earlier_lines(self, id: str, message: SaidEarlier) -> None:
        room = self._rooms.in_memory(id)
        if room and not self._transcripts.keep(room).by_spectators:
            for utterance in message.utterances:
                self._say_as_spectator(room, utterance)

    def _hear_line(self, id: str, message: Said) -> None:
        if room := self._rooms.in_memory(id):
            self._say_as_spectator(room, message.utterance)

    async def _hear_player_spoke(self, id: str) -> None:
        """Holding a room brings it up to date."""
        if self._rooms.in_memory(id):
            async with self._rooms.held(id):
                pass


async def _check_may_speak(tx: Transaction, speaker: int, seats: Sequence[int]) -> set[int]:
    """Gives those in the seats who have blocked the speaker."""
    await players.check_not_banned(tx, speaker)
    if await players.is_muted(tx, speaker):
        raise Refusal("muted", _("The host has muted you, so nobody sees your chat."))
    return {player for player in seats if await has_blocked(tx, player, speaker)}


def _reaches_players(room: Room, line: ChatLine) -> bool:
    """A spectator could give a player advice, so the players hear spectators only once the match is over."""
    return line.seat is not None or room.match.end is not None
