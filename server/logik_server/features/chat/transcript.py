"""The recent chat of the matches that are in memory.

A room's transcript caches its players' stored lines, and is the only home of its spectators' lines. On a store of its
own, this node reads each line as it stores it, so a transcript that exists is complete. On a shared store there may
always be more.
"""

from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from logik_protocol.messages.state import ChatLine
from logik_server.features.chat import sql
from logik_server.live.room import Room
from logik_server.store.store import Store


@dataclass(slots=True)
class Transcript:
    """`read_up_to` is the number of the last stored line, and `speakers` has the name that each seat spoke under."""

    speakers: dict[int, str] = field(default_factory=dict)
    lines: list[ChatLine] = field(default_factory=list)
    read_up_to: int = 0

    @property
    def spectators_lines(self) -> list[ChatLine]:
        return [line for line in self.lines if line.seat is None]

    def has_an_old_name(self, room: Room) -> bool:
        return any(room.lineup.players[seat].name != name for seat, name in self.speakers.items())

    def add_stored(self, room: Room, stored: sql.StoredLine) -> ChatLine:
        speaker = room.lineup.players[stored.seat]
        self.read_up_to = stored.number
        self.speakers.setdefault(stored.seat, speaker.name)
        line = ChatLine(speaker, stored.seat, stored.text)
        self.add(line)
        return line

    def add(self, line: ChatLine) -> None:
        """Players and spectators each have their own share, so that neither can push the other out."""
        self.lines.append(line)
        alike = [each for each in self.lines if (each.seat is None) == (line.seat is None)]
        if len(alike) > sql.LINES_KEPT:
            self.lines.remove(alike[0])


class Transcripts:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._by_room: WeakKeyDictionary[Room, Transcript] = WeakKeyDictionary()

    def lines_of(self, room: Room) -> list[ChatLine]:
        transcript = self._by_room.get(room)
        return transcript.lines if transcript else []

    def keep(self, room: Room) -> Transcript:
        """The room's transcript, which begins empty if it has none."""
        return self._by_room.setdefault(room, Transcript())

    async def bring_up_to_date(self, room: Room) -> list[ChatLine]:
        """Like `read_new_lines`, but it asks the store only if the transcript could be behind."""
        known = self._by_room.get(room)
        if known and known.has_an_old_name(room):
            await self._read_again(room, known)
        elif known and not self._store.shared:
            return []
        return await self.read_new_lines(room)

    async def read_new_lines(self, room: Room) -> list[ChatLine]:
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

    async def _read_again(self, room: Room, known: Transcript) -> None:
        """A new name may mean an erasure, which deletes lines. This stops where `known` did, so nothing is new."""
        found = await self._store.read_latest(sql.after, room.key, 0)
        fresh = Transcript(lines=known.spectators_lines)
        for stored in found:
            if stored.number <= known.read_up_to:
                fresh.add_stored(room, stored)
        self._by_room[room] = fresh
