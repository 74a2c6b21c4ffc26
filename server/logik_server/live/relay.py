"""What this node says to the others. No secret crosses the bus: a move is announced, then read from the store."""

import msgspec
from msgspec import Struct

from logik_protocol.messages.state import ChatLine
from logik_server.cluster.bus import Bus
from logik_server.live import randomness
from logik_server.match.state import Step

EVERYONE = "all"


class _Word(Struct, frozen=True, array_like=True):
    node: str


class Moved(_Word, frozen=True, tag="moved"):
    seq: int


class CompanyChanged(_Word, frozen=True, tag="company"):
    pass


class AudienceChanged(_Word, frozen=True, tag="audience"):
    pass


class Said(_Word, frozen=True, tag="said"):
    line: ChatLine


class Arrived(_Word, frozen=True, tag="arrived"):
    """A node has begun to follow the match, and would like its recent chat."""


class SaidEarlier(_Word, frozen=True, tag="earlier"):
    lines: tuple[ChatLine, ...]


class QueueChanged(_Word, frozen=True, tag="queue"):
    pass


class LobbyNews(_Word, frozen=True, tag="lobby"):
    started: str | None


Word = Moved | CompanyChanged | AudienceChanged | Said | Arrived | SaidEarlier | QueueChanged | LobbyNews
decode = msgspec.msgpack.Decoder(Word).decode


class Relay:
    """A topic is a match's id, a node's id, or `EVERYONE`."""

    def __init__(self, bus: Bus) -> None:
        self.bus, self.node = bus, f"node-{randomness.match_id()}"

    def tell(self, topic: str, word: Word) -> None:
        self.bus.publish(topic, msgspec.msgpack.encode(word))

    def moved(self, step: Step) -> None:
        self.tell(step.after.setup.id, Moved(self.node, step.after.seq))
