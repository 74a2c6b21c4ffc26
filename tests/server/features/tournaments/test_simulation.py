"""Random fields, results, no-shows, leavers, removals, latecomers and restarts on a real server, against the manual."""

from collections import Counter
from random import Random
from typing import NamedTuple

import pytest

from tests.support.club import Club, column, games, names
from tests.support.host import WHITE_CODE

PAUSE = 2


class Result(NamedTuple):
    """`how` is played, forfeit, bye or pending. A round that a player sat out has no result."""

    how: str
    opponent: str | None = None
    score: float = 0


class Ledger:
    """What the players saw happen. It shares no code with the server. `attendance` is in the order of joining."""

    def __init__(self, field, swiss):
        self.swiss = swiss
        self.attendance = dict.fromkeys(field, "playing")
        self.late = set()
        self.rounds = []

    @property
    def present(self):
        return [name for name, attendance in self.attendance.items() if attendance == "playing"]

    def results(self, name):
        return [round[name] for round in self.rounds if name in round]

    def points(self, name):
        return sum(result.score for result in self.results(name)) + 0.5 * (name in self.late)

    def score(self, pair, scores, how="played"):
        for name, other, score in zip(pair, pair[::-1], scores, strict=True):
            self.rounds[-1][name] = Result(how, other, score)

    def strike_off_unless_paired(self, name, attendance):
        if self.results(name):
            self.attendance[name] = attendance
        else:
            del self.attendance[name]
            self.late.discard(name)

    def check_pairings(self, found):
        pairs = [names(pairing) for pairing in found["pairings"]]
        assert sorted(name for pair in pairs for name in pair) == sorted(self.present)
        assert not any(self.have_met(*pair) for pair in pairs if len(pair) == 2)
        if self.swiss:
            assert self.cost(pairs) == min(map(self.cost, self.possible_rounds()))
            by_points_and_seed = sorted(self.present, key=self.points, reverse=True)
            tables = [min(map(by_points_and_seed.index, pair)) for pair in pairs if len(pair) == 2]
            assert tables == sorted(tables)
        self.rounds.append({pair[0]: Result("bye", None, 1) for pair in pairs if len(pair) == 1})
        for pair in pairs:
            if len(pair) == 2:
                self.score(pair, (0, 0), "pending")

    def check_standings(self, found):
        removed = {name for name, attendance in self.attendance.items() if attendance == "removed"}
        shown = [name for name in self.attendance if name not in removed or self.results(name)]
        assert found["about"]["entrants"] == len(self.attendance) - len(removed)
        assert column(found, "attendance") == {name: self.attendance[name] for name in shown}
        assert column(found, "points") == {name: self.points(name) for name in shown}
        tiebreaks = column(found, "tiebreak")
        if self.swiss:
            assert tiebreaks == {name: self.tiebreak(name, found) for name in shown}
        merits = {name: (name not in removed, self.points(name), tiebreaks[name]) for name in shown}
        ranks = column(found, "rank")
        assert ranks == {name: 1 + sum(other > merit for other in merits.values()) for name, merit in merits.items()}
        assert list(ranks.values()) == sorted(ranks.values())

    def tiebreak(self, name, found):
        all_drawn = 0.5 * (len(self.rounds) if found["status"] == "over" else found["about"]["rounds"])
        total = 0.5 * min(self.points(name), all_drawn) if name in self.late else 0
        for how, opponent, score in self.results(name):
            if how == "played":
                total += score * self.adjusted(opponent)
            elif how != "pending":
                total += score * min(self.points(name), all_drawn if how == "bye" else self.adjusted(opponent))
        return total

    def adjusted(self, name):
        """A round sat out is a draw if the player gave up every later one too."""
        results = [round.get(name) for round in self.rounds]
        given_up = [result is None or (result.how == "forfeit" and not result.score) for result in results]
        total = 0
        for number, result in enumerate(results):
            if result:
                total += result.score
            elif all(given_up[number:]) or (number == 0 and name in self.late):
                total += 0.5
        return total

    def have_met(self, name, other):
        return any(result.opponent == other for result in self.results(name))

    def possible_rounds(self):
        def pairings(left):
            if not left:
                yield []
                return
            first, *others = left
            if len(left) % 2:
                yield from ([[first], *rest] for rest in pairings(others))
            for other in others:
                if not self.have_met(first, other):
                    yield from ([[first, other], *rest] for rest in pairings([n for n in others if n != other]))

        return list(pairings(self.present))

    def can_pair(self):
        return len(self.present) >= 2 and (not self.swiss or bool(self.possible_rounds()))

    def cost(self, pairs):
        """The bye's claim comes first: the fewest points without playing, the lowest score, and the lowest seed."""
        claims = [
            (
                sum(result.score for result in self.results(name) if result.how != "played"),
                self.points(name),
                -self.present.index(name),
            )
            for name, *other in pairs
            if not other
        ]
        return claims, sum((self.points(pair[0]) - self.points(pair[-1])) ** 2 for pair in pairs)


async def settle(club, ledger, pairing, random):
    pair, seated, match = names(pairing), club.seated(pairing), pairing["match"]
    winner = random.randrange(2)
    loser, scores = 1 - winner, (1 - winner, winner)
    match random.choices(["played", "draw", "resigned", "no-show", "removed", "corrected"], [12, 4, 2, 1, 1, 1])[0]:
        case "played":
            await club.play(pairing, winner)
            ledger.score(pair, scores)
        case "draw":
            await club.play(pairing, None)
            ledger.score(pair, (0.5, 0.5))
        case "resigned":
            await seated[loser].ok("resign", match=match)
            ledger.score(pair, scores, "forfeit")
        case "no-show":
            await seated[winner].set_code(match, WHITE_CODE)
            await club.organise("correct_result", match=match, award=("white", "black")[winner])
            ledger.score(pair, scores, "forfeit")
            ledger.attendance[pair[loser]] = "absent"
        case "removed":
            await club.organise("remove_player", player=seated[loser].tag)
            ledger.score(pair, scores, "forfeit")
            ledger.attendance[pair[loser]] = "removed"
        case "corrected":
            await club.play(pairing, winner)
            await club.organise("correct_result", match=match, award="draw")
            ledger.score(pair, (0.5, 0.5))


async def come_and_go(club, ledger, random):
    if ledger.swiss and len(club.players) < 10 and random.random() < 0.5:
        club.players[f"P{len(club.players)}"] = await club.host.player(f"P{len(club.players)}")
    for name, player in 3 * list(club.players.items()):
        attendance = ledger.attendance.get(name)
        chance = 0.02 if attendance == "playing" and ledger.results(name) else 0.3
        if random.random() > chance:
            continue
        if attendance == "removed":
            await club.organise("remove_player", player=player.tag, removed=False)
            ledger.strike_off_unless_paired(name, "left")
        elif attendance != "playing":
            await player.ok("join_tournament", tournament=club.id)
            ledger.attendance[name] = "playing"
            ledger.late |= set() if attendance else {name}
        elif random.random() < 0.5:
            await player.ok("leave_tournament", tournament=club.id)
            ledger.strike_off_unless_paired(name, "left")
        else:
            await club.organise("remove_player", player=player.tag)
            ledger.attendance[name] = "removed"
        ledger.check_standings(await club.look())


@pytest.mark.parametrize("seed", range(40))
async def test_pairings_and_standings_are_the_ledgers(host, seed):
    random, swiss = Random(seed), seed % 5 > 0
    fields = {"rounds": random.randint(3, 7)} if swiss else {"format": "round_robin"}
    club = await Club(host).open(random.randint(3, 9), pause=PAUSE, **fields)
    ledger = Ledger(club.players, swiss)
    found = await club.start()
    while found["status"] == "live":
        ledger.check_pairings(found)
        for pairing in random.sample(games(found), len(games(found))):
            await settle(club, ledger, pairing, random)
            ledger.check_standings(await club.look())
        if random.random() < 0.1:
            await host.restart()
            await club.come_back()
        if (await club.look())["status"] == "live":
            await come_and_go(club, ledger, random)
            assert (await club.look())["waiting"] != ledger.can_pair()
        found = await club.sit_out_the_pause(found["round"])
    ledger.check_standings(found)
    if found["round"] == found["about"]["rounds"]:
        assert found["about"]["cause"] == "completed"
    else:
        assert not ledger.can_pair()
        assert found["about"]["cause"] == ("too_few" if len(ledger.present) < 2 else "no_pairing")


@pytest.mark.parametrize("count", [2, 5, 8])
async def test_in_a_full_round_robin_everyone_meets_once_with_the_seats_shared_out(host, count):
    club = await Club(host).open(count, "round_robin")
    found, pairs = await club.start(), []
    while found["status"] == "live":
        pairs += map(names, games(found))
        await club.play_round()
        found = await club.after(found["round"])
    assert len({frozenset(pair) for pair in pairs}) == len(pairs) == count * (count - 1) // 2
    whites = Counter(white for white, _ in pairs)
    assert all(abs(2 * whites[name] - (count - 1)) <= 1 for name in club.players)


async def test_a_block_parts_two_players_only_where_that_costs_nothing(host):
    club = await Club(host).open(4, rounds=2)
    for name, other in ("P0", "P2"), ("P0", "P1"):
        await club.players[name].ok("block", player=club.players[other].tag)
    assert sorted(map(sorted, map(names, games(await club.start())))) == [["P0", "P3"], ["P1", "P2"]]
    await club.play_round()
    assert sorted(names(games(await club.after(1))[0])) == ["P0", "P1"]
