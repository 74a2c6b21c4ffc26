"""Chat in a match. It is kept only in memory, for as long as the match has an audience."""

from logik_protocol.errors import Refusal
from logik_protocol.messages.state import ChatLine
from logik_protocol.text import clean_chat
from logik_server.config.limits import Limits
from logik_server.live.relay import Relay, Said
from logik_server.live.rooms import Rooms
from logik_server.runtime.clock import Clock
from logik_server.runtime.token_buckets import TokenBuckets
from logik_server.store.players import Account

_BURST = 5


class Chat:
    def __init__(self, rooms: Rooms, clock: Clock, limits: Limits, relay: Relay, *, enabled: bool) -> None:
        self._relay = relay
        self._rooms, self._clock, self._enabled = rooms, clock, enabled
        self._rates = TokenBuckets(limits.chat_per_minute / 60, _BURST, "chat messages")

    async def say(self, id: str, account: Account, text: str) -> None:
        if not self._enabled:
            raise Refusal("chat_off", "The host has turned chat off.")
        text = clean_chat(text)
        async with self._rooms.held(id) as room:
            self._rates.spend(account.key, self._clock.monotonic())
            line = ChatLine(account.player, room.match.seat_of(account.key), text)
            room.say(line)
            self._relay.tell(id, Said(self._relay.node, line))
