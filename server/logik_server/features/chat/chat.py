"""Who hears what in a match.

A player's line is stored first, and each node then reads it from the store. A spectator's is kept only in memory, for
as long as the match has an audience, and travels on the bus.
"""

from collections.abc import Set
from itertools import islice

from msgspec.structs import replace

from logik_protocol.errors import Refusal
from logik_protocol.messages import notices, requests
from logik_protocol.messages.state import ChatLine, State
from logik_protocol.text import clean_chat
from logik_protocol.translation import N_, _
from logik_server.config.limits import Rate
from logik_server.features.blocks import Blocks
from logik_server.features.chat import sql
from logik_server.features.chat.transcript import Transcripts, Utterance
from logik_server.features.feature import Caller, Feature, Services, handles
from logik_server.live import randomness
from logik_server.live.room import Room
from logik_server.live.viewer import Outgoing, Viewer
from logik_server.match.state import Step
from logik_server.runtime.budget import Budget
from logik_server.store import match_log
from logik_server.store.news import News
from logik_server.store.players import PlayerChanged

_BURST = 5
_LINES_SHOWN = 30


class Said(News, frozen=True):
    """Spectators' lines, of which the hearer may have some already."""

    utterances: tuple[Utterance, ...]


class Chat(Feature):
    def __init__(self, services: Services, blocks: Blocks) -> None:
        super().__init__(services)
        self._blocks = blocks
        self._rates = Budget(self._limits.chat_per_minute / 60, _BURST, self._clock.monotonic)
        self._transcripts = Transcripts(self._store)
        self._muted: set[Viewer] = set()
        self._relay.listen(PlayerChanged, self._transcripts.apply)
        self._rooms.when_status_changed.append(self._note_step)
        if self._options.chat:
            self._rooms.when_read.append(self._bring_up_to_date)
        self._rooms.state_additions.append(self._add_to_state)
        self._relay.listen(Said, self._hear_said)
        services.sync.when_node_came.append(self._send_earlier_lines)

    @handles(requests.Chat, rate=Rate.CHAT)
    async def chat(self, caller: Caller, request: requests.Chat) -> None:
        account = caller.account
        if not self._options.chat:
            raise Refusal("chat_off", _("The host has turned chat off."))
        text = clean_chat(request.text)
        self._rates.spend(account.key, N_("Too many chat messages. Try again in {seconds} s."))
        async with self._rooms.ready_to_watch(request.match) as room:
            seat = room.match.seat_of(account.key)
            if seat is None:
                blockers = await self._store.read_latest(sql.check_may_speak, account.key, room.match.seats)
                utterance = Utterance(ChatLine(account.player, None, text), account.key, blockers, randomness.salt())
                self._relay.send_by_bus(room.elsewhere.nodes, Said(room.id, (utterance,)))
                self._say_as_spectator(room, utterance)
            else:
                await self._store.write(match_log.locks_of(room.match), sql.add, room.key, room.match, seat, text)
                for utterance in await self._transcripts.read_new_lines(room):
                    self._tell(room, utterance)

    @handles(requests.Mute)
    async def mute(self, caller: Caller, request: requests.Mute) -> None:
        if request.muted:
            self._muted.add(caller)
        else:
            self._muted.discard(caller)

    def caller_left(self, caller: Caller) -> None:
        self._muted.discard(caller)

    def heard_by(self, player: int, room: Room) -> list[Utterance]:
        """All that could reach them when it was said. So a block that came later hides nothing."""
        is_seated = player in room.match.seats
        sent = [each for each in self._transcripts.of(room) if player not in each.withheld_from]
        return [each for each in sent if not is_seated or _reaches_players(room, each.line)]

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
        wanted = (each.line for each in reversed(self._transcripts.of(room)) if self._wants(viewer, each))
        reaching = (line for line in wanted if state.seat is None or _reaches_players(room, line))
        latest = tuple(islice(reaching, _LINES_SHOWN))
        return replace(state, chat=latest[::-1]) if latest else state

    def _send_earlier_lines(self, room: Room, nodes: Set[str]) -> None:
        if said := self._transcripts.keep(room).by_spectators:
            self._relay.send_by_bus(nodes, Said(room.id, tuple(said[-_LINES_SHOWN:])))

    def _hear_said(self, news: Said) -> None:
        if room := self._rooms.in_memory(str(news.topic)):
            known = {each.id for each in self._transcripts.of(room)}
            for utterance in news.utterances:
                if utterance.id not in known:
                    self._say_as_spectator(room, utterance)


def _reaches_players(room: Room, line: ChatLine) -> bool:
    """A spectator could give a player advice, so the players hear spectators only once the match is over."""
    return line.seat is not None or room.match.end is not None
