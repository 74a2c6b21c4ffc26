"""The recent chat of the matches that are in memory.

A room's transcript caches its players' stored lines, and is the only home of its spectators' lines. On a store of its
own, this node reads each line as it stores it, so a transcript that exists is complete. On a shared store there may
always be more.
"""

from collections import Counter
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from msgspec import Struct
from msgspec.structs import replace

from logik_protocol.messages.state import ChatLine
from logik_server.features.chat import sql
from logik_server.live.room import Room
from logik_server.store import players
from logik_server.store.store import Store

MOST_LINES = 2000


class Utterance(Struct):
    """A line, and the players who had blocked its speaker when it was said. A spectator's has an `id`."""

    line: ChatLine
    speaker: int
    withheld_from: set[int]
    id: str = ""


@dataclass(slots=True)
class Transcript:
    """`read_up_to` is the number of the last stored line."""

    utterances: list[Utterance] = field(default_factory=list)
    read_up_to: int = 0
    lines_by: Counter[int] = field(default_factory=Counter)

    @property
    def by_spectators(self) -> list[Utterance]:
        return [each for each in self.utterances if each.line.seat is None]

    def add_stored(self, room: Room, stored: sql.StoredLine) -> Utterance:
        self.read_up_to = stored.number
        speaker = room.match.seats[stored.seat]
        line = ChatLine(room.lineup.players[stored.seat], stored.seat, stored.text)
        utterance = Utterance(line, speaker, set(room.match.seats) - {speaker} if stored.withheld else set())
        self.add(utterance)
        return utterance

    def add(self, utterance: Utterance) -> None:
        """Room is made at the cost of whoever has said most, so that nobody can push out another's few lines."""
        self.utterances.append(utterance)
        self.lines_by[utterance.speaker] += 1
        if self.lines_by[utterance.speaker] > sql.LINES_KEPT or len(self.utterances) > MOST_LINES:
            ((loudest, _lines),) = self.lines_by.most_common(1)
            self.remove(next(each for each in self.utterances if each.speaker == loudest))

    def remove(self, utterance: Utterance) -> None:
        self.utterances.remove(utterance)
        self.lines_by -= Counter([utterance.speaker])


class Transcripts:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._by_room: WeakKeyDictionary[Room, Transcript] = WeakKeyDictionary()

    def of(self, room: Room) -> list[Utterance]:
        transcript = self._by_room.get(room)
        return transcript.utterances if transcript else []

    def keep(self, room: Room) -> Transcript:
        """The room's transcript, which begins empty if it has none."""
        return self._by_room.setdefault(room, Transcript())

    async def apply(self, news: players.PlayerChanged) -> None:
        """Lines take their speaker's new name, and go with one who is erased."""
        standing = await self._store.read_latest(players.standing_of, news.player)
        for transcript in self._by_room.values():
            for each in [each for each in transcript.utterances if each.speaker == news.player]:
                each.line = replace(each.line, player=replace(each.line.player, name=standing.account.player.name))
                if standing.erased:
                    transcript.remove(each)

    async def bring_up_to_date(self, room: Room) -> list[Utterance]:
        """Like `read_new_lines`, but it asks the store only if the transcript could be behind."""
        return [] if room in self._by_room and not self._store.shared else await self.read_new_lines(room)

    async def read_new_lines(self, room: Room) -> list[Utterance]:
        """Gives each stored line once, however many ask at a time."""
        known = self._by_room.get(room)
        found = await self._store.read_latest(sql.after, room.key, known.read_up_to if known else 0)
        transcript = self.keep(room)
        new = []
        for stored in found:
            # Another node's line can be found before the step that seated its player.
            if stored.seat >= len(room.lineup.players):
                break
            if stored.number > transcript.read_up_to:
                new.append(transcript.add_stored(room, stored))
        return new
