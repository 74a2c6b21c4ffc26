"""Random fields, results, leavers, latecomers and restarts on a real server, against the manual's rules."""

from collections import Counter
from random import Random

import pytest

from tests.support.club import Club, column, games, names
from tests.support.host import WHITE_CODE


class Ledger:
    """What the players saw happen. It shares no code with the server."""

    def __init__(self, field):
        self.points = dict.fromkeys(field, 0)
        self.present = set(field)
        self.scores = {}
        self.byes = Counter()

    def score(self, pair, scores):
        for name, other, score in zip(pair, pair[::-1], scores, strict=True):
            self.points[name] += score - self.scores.get((name, other), 0)
            self.scores[name, other] = score

    def check_pairings(self, found, swiss):
        pairs = [names(pairing) for pairing in found["pairings"]]
        assert sorted(name for pair in pairs for name in pair) == sorted(self.present)
        assert not any(tuple(pair) in self.scores for pair in pairs)
        byes = [pair[0] for pair in pairs if len(pair) == 1]
        if swiss:
            assert len(byes) == len(self.present) % 2 and all(map(self.may_sit_out, byes))
            assert self.cost(pairs) == min(map(self.cost, self.possible_rounds()))
        for name in byes:
            self.byes[name] += 1
            self.points[name] += 1

    def check_standings(self, found):
        tiebreaks = dict.fromkeys(self.points, 0)
        for (name, other), score in self.scores.items():
            tiebreaks[name] += score * self.points[other]
        assert column(found, "points") == self.points and column(found, "tiebreak") == tiebreaks
        merits = {name: (self.points[name], tiebreaks[name]) for name in self.points}
        ranks = column(found, "rank")
        assert ranks == {name: 1 + sum(other > merit for other in merits.values()) for name, merit in merits.items()}
        assert list(ranks.values()) == sorted(ranks.values())

    def may_sit_out(self, name):
        return self.byes[name] == min(self.byes[each] for each in self.present)

    def possible_rounds(self):
        def pairings(left):
            if not left:
                yield []
                return
            first, *others = left
            if len(left) % 2 and self.may_sit_out(first):
                yield from ([[first], *rest] for rest in pairings(others))
            for other in others:
                if (first, other) not in self.scores:
                    yield from ([[first, other], *rest] for rest in pairings([n for n in others if n != other]))

        return list(pairings(sorted(self.present)))

    def cost(self, pairs):
        below_the_last = min(self.points[name] for name in self.present) - 0.5
        scores = [[*(self.points[name] for name in pair), below_the_last] for pair in pairs]
        return sum((first - second) ** 2 for first, second, *_ in scores)


async def play_round(club, ledger, found, random):
    for pairing in random.sample(games(found), len(games(found))):
        if random.random() < 0.15:
            present = random.randrange(2)
            await club.seated(pairing)[present].set_code(pairing["match"], WHITE_CODE)
            await club.seated(pairing)[1 - present].ok("resign", match=pairing["match"])
            winner = present
        else:
            winner = random.choice([0, 1, None])
            await club.play(pairing, winner)
        ledger.score(names(pairing), [0.5 if winner is None else float(winner == seat) for seat in (0, 1)])
        if random.random() < 0.1:
            await club.organise("correct_result", match=pairing["match"], award="draw")
            ledger.score(names(pairing), [0.5, 0.5])
        ledger.check_standings(await club.look())
        if random.random() < 0.05:
            await club.host.restart(after=0)
            await club.come_back()


async def come_and_go(club, ledger, random, swiss):
    for name, player in club.players.items():
        if random.random() < (0.1 if name in ledger.present else 0.5):
            await player.ok("leave_tournament" if name in ledger.present else "join_tournament", tournament=club.id)
            ledger.present ^= {name}
    if swiss and len(club.players) < 10 and random.random() < 0.4:
        await club.enter()
        latecomer = list(club.players)[-1]
        ledger.points[latecomer] = 0.5
        ledger.present.add(latecomer)


@pytest.mark.parametrize("seed", range(12))
async def test_pairings_and_standings_are_the_ledgers(host, seed):
    random, swiss = Random(seed), seed % 3 > 0
    fields = {"rounds": random.randint(3, 7)} if swiss else {"format": "round_robin"}
    club = await Club(host).open(random.randint(3, 9), pause=2, **fields)
    ledger = Ledger(club.players)
    found = await club.start()
    while found["status"] == "live":
        ledger.check_pairings(found, swiss)
        await play_round(club, ledger, found, random)
        if found["round"] == found["about"]["rounds"]:
            assert (await club.look())["status"] == "over"
            return
        await come_and_go(club, ledger, random, swiss)
        await host.clock.advance(3)
        found = await club.after(found["round"])
    assert len(ledger.present) < 2 or (swiss and not ledger.possible_rounds())
    ledger.check_standings(found)


@pytest.mark.parametrize("count", [2, 5, 6])
async def test_in_a_full_round_robin_everyone_meets_once_with_the_seats_shared_out(host, count):
    club = await Club(host).open(count, "round_robin")
    found, pairs = await club.start(), []
    while found["status"] == "live":
        pairs += map(names, games(found))
        await club.play_round()
        found = await club.after(found["round"])
    assert len({frozenset(pair) for pair in pairs}) == len(pairs) == count * (count - 1) // 2
    whites = Counter(white for white, _ in pairs)
    assert all(abs(2 * whites[name] - (count - 1)) <= 3 for name in club.players)


async def test_a_block_parts_two_players_only_where_that_costs_nothing(host):
    club = await Club(host).open(4, rounds=2)
    for name, other in ("P0", "P2"), ("P0", "P1"):
        await club.players[name].ok("block", player=club.players[other].tag)
    assert sorted(map(sorted, map(names, games(await club.start())))) == [["P0", "P3"], ["P1", "P2"]]
    await club.play_round()
    assert sorted(names(games(await club.after(1))[0])) == ["P0", "P1"]
