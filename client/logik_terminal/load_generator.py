"""Plays many real duels at once against a server, checks every hint, and times the reveals."""

import asyncio
import random
import secrets
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field

from logik_client.address import Address
from logik_client.connection import Connected, Connection, Disconnected, Heard, Unreachable
from logik_protocol.errors import Refusal
from logik_protocol.hints import Hint, score
from logik_protocol.messages import PROTOCOL, events, requests
from logik_protocol.messages.replies import Created, Ok
from logik_protocol.messages.state import Row, State
from logik_protocol.pegs import Pegs, random_code
from logik_protocol.settings import Settings
from logik_protocol.variants import VARIANTS

_RULES = VARIANTS["logik"]
_SEATING_AT_ONCE = 50
_PATIENCE = 60


@dataclass
class Load:
    """`pace` is the seconds from one turn of a match to its next; with 0 they follow at once.

    A delay runs from when a turn's second guess was due to be sent until both players have the reveal, so a
    slow server cannot hide by holding up the next guess.
    """

    address: Address
    players: int
    pace: float
    rows: int = 30
    password: str | None = None
    in_matches: int = 0
    matches: int = 0
    delays: list[float] = field(default_factory=list)
    errors: Counter[str] = field(default_factory=Counter)

    async def __aenter__(self) -> "Load":
        """Seats everyone, and starts the play."""
        self._pairs = [_Pair(self) for _pair in range(self.players // 2)]
        self._playing: list[asyncio.Task[None]] = []
        try:
            for at in range(0, len(self._pairs), _SEATING_AT_ONCE):
                await asyncio.gather(*(pair.sit_down() for pair in self._pairs[at : at + _SEATING_AT_ONCE]))
        except BaseException:
            await self.__aexit__()
            raise
        self._playing = [asyncio.create_task(pair.play()) for pair in self._pairs]
        return self

    async def __aexit__(self, *_exception: object) -> None:
        for task in self._playing:
            task.cancel()
        await asyncio.gather(*self._playing, return_exceptions=True)
        for at in range(0, len(self._pairs), 10 * _SEATING_AT_ONCE):
            await asyncio.gather(*(pair.get_up() for pair in self._pairs[at : at + 10 * _SEATING_AT_ONCE]))


class _Player:
    """Keeps only the rows of the latest turn, which is far cheaper than a `Match`."""

    def __init__(self, load: Load) -> None:
        self.connection = Connection(load.address, self._hear, _PATIENCE)
        self.match = ""
        self.opened = False
        self._load = load
        self._in_match = False
        self._turn = 0
        self._rows: dict[int, Row | events.SeatRow] = {}
        self._news = asyncio.Event()
        self._failure: Exception | None = None

    def follow(self, match: str) -> None:
        if self.match:
            self.connection.post(requests.Unwatch(self.match))
        self.match = match
        self._turn = 0

    async def revealed(self, turn: int) -> dict[int, Row | events.SeatRow]:
        while self._turn < turn:
            if self._failure:
                raise self._failure
            self._news.clear()
            await self._news.wait()
        return self._rows

    def _hear(self, heard: Heard | Exception) -> None:
        match heard:
            case events.Revealed() if heard.match == self.match:
                self._turn = heard.turn
                self._rows = {row.seat: row for row in heard.rows}
                self._news.set()
            case State():
                self._count(in_match=True)
                if heard.match == self.match and heard.boards and heard.boards[0].rows:
                    self._turn = len(heard.boards[0].rows)
                    self._rows = {b.breaker: b.rows[-1] for b in heard.boards}
                    self._news.set()
            case Disconnected():
                self._count(in_match=False)
                self._load.errors["A connection was lost."] += 1
            case Connected() if self.match:
                self.connection.post(requests.Watch(self.match))
            case Exception():
                self._failure = heard
                self._news.set()

    def _count(self, in_match: bool) -> None:
        if in_match != self._in_match:
            self._load.in_matches += 1 if in_match else -1
        self._in_match = in_match


class _Pair:
    def __init__(self, load: Load) -> None:
        self._load = load
        self._players = (_Player(load), _Player(load))

    async def sit_down(self) -> None:
        for player in self._players:
            await player.connection.open(requests.Hello(PROTOCOL, "Load", bot=True, password=self._load.password))
            player.opened = True
        await self._begin()

    async def get_up(self) -> None:
        for player in self._players:
            if player.opened:
                player.connection.post(requests.Resign(player.match))
                await player.connection.close()

    async def play(self) -> None:
        load = self._load
        clock = asyncio.get_running_loop().time
        due = clock() + load.pace * random.uniform(0.1, 1.1)
        while True:
            try:
                for turn in range(1, load.rows + 1):
                    await self._turn(turn, due if load.pace else None)
                    due += load.pace * random.uniform(0.8, 1.2)
                load.matches += 1
            except (Refusal, Unreachable, TimeoutError) as error:
                load.errors[str(error) or "A turn was never revealed."] += 1
                await asyncio.sleep(1)
                due = clock() + load.pace
            with suppress(Refusal, Unreachable):  # The next turn then fails, and is counted.
                await self._begin()

    async def _begin(self) -> None:
        white, black = self._players
        create = requests.Create(Settings(rows=self._load.rows), private=True, key=secrets.token_hex(8))
        match = (await white.connection.request(create, Created)).match
        for player in self._players:
            player.follow(match)
        await black.connection.request(requests.Join(match), Ok)
        self._codes = random_code(_RULES, _random), random_code(_RULES, _random)
        for player, code in zip(self._players, self._codes, strict=True):
            await player.connection.request(requests.SetCode(match, 1, code), Ok)

    async def _turn(self, turn: int, due: float | None) -> None:
        clock = asyncio.get_running_loop().time
        pace = self._load.pace
        guesses = [_miss(code) for code in reversed(self._codes)]
        async with asyncio.timeout(_PATIENCE + 2 * pace):
            for player, guess, early in zip(self._players, guesses, (pace * random.uniform(0.1, 0.7), 0), strict=True):
                if due:
                    await asyncio.sleep(due - early - clock())
                sent = due or clock()
                await player.connection.request(requests.Guess(player.match, 1, turn, guess), Ok)
            seen = [await player.revealed(turn) for player in self._players]
        self._load.delays.append(clock() - sent)
        expected = {seat: (guess, score(self._codes[1 - seat], guess)) for seat, guess in enumerate(guesses)}
        if any({seat: (r.guess, Hint(r.black, r.white)) for seat, r in rows.items()} != expected for rows in seen):
            self._load.errors["A revealed row or its hint was wrong."] += 1


_random = random.Random()


def _miss(code: Pegs) -> Pegs:
    guess = tuple(random.choices(range(_RULES.colours), k=_RULES.pegs))
    return _miss(code) if guess == code else guess


def percentile(values: list[float], share: float) -> float:
    return sorted(values)[min(int(len(values) * share), len(values) - 1)]
