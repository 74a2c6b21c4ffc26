"""Who meets whom in a round robin, and in which seats: the Berger tables, as a formula.

The players are numbered from 0, and an odd field gets one more number, which stands for the bye. Two players meet in
the round that their numbers add up to, modulo the last number. Whoever would meet themselves meets that last one.

A second cycle swaps the seats. As FIDE advises, the last two rounds of the first then change places, so that nobody has
the same seat three times running.
"""

from logik_server.features.tournaments.event import Event


class BergerTable:
    def __init__(self, event: Event) -> None:
        # The first round gave everyone in the field a game, which those who were removed before it never got.
        field = {player for game in event.games if game.round == 1 for player in game.seats} or set(event.present)
        players: list[int | None] = [player for player in event.entrants if player in field]
        *others, last = players + [None] * (len(players) % 2)
        # Whoever joined last gets the first bye.
        self._players = [others[-1], *others[:-1], last]
        self._numbers = {player: number for number, player in enumerate(self._players)}
        self._last = len(others)
        self._stride = event.header.stride
        self._is_double = event.header.plan.cycles > 1

    def opponent(self, player: int, round: int) -> int | None:
        return self._players[self._opposite(self._numbers[player], round)]

    def pairs(self, round: int) -> list[tuple[int | None, int | None]]:
        """White and Black, where `None` stands for the bye."""
        facing = [(number, self._opposite(number, round)) for number in range(len(self._players))]
        pairs = [(self._players[one], self._players[other]) for one, other in facing if self._is_white(one, other)]
        return pairs if round <= self._last else [(black, white) for white, black in pairs]

    def _opposite(self, number: int, round: int) -> int:
        if self._is_double and round in (self._last - 1, self._last):
            round = 2 * self._last - 1 - round
        total = (round - 1) * self._stride
        if number == self._last:
            return total * len(self._players) // 2 % self._last
        other = (total - number) % self._last
        return self._last if other == number else other

    def _is_white(self, number: int, other: int) -> bool:
        """The last number is Black against the first half. Otherwise the lower is White if their sum is odd."""
        low, high = sorted((number, other))
        low_is_white = low < len(self._players) // 2 if high == self._last else (low + high) % 2 == 1
        return low_is_white == (number == low)
