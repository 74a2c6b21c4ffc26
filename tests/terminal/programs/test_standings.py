from random import Random

import pytest

from logik_terminal.programs.standings import FAULT, Tally


def standings(games):
    tallies = [Tally(10, place) for place in range(len(games[0]))]
    for outcomes in games:
        for tally in tallies:
            tally.add(outcomes)
    return [tally.standing("", None, 0) for tally in tallies]


def drawn(random, games, *means):
    return [[round(random.uniform(mean - 2, mean + 2)) for mean in means] for _ in range(games)]


def test_fewer_rows_win_a_tie_is_a_half_and_a_fault_loses_even_to_a_code_that_held():
    first, second, third = standings([(3, 3, 5), (FAULT, 11, 4)])
    assert (first.score, second.score, third.score) == (1.5 / 4, 2.5 / 4, 2 / 4)
    assert (first.rows, first.faults, first.uncracked, second.rows, second.uncracked) == (14, 1, 0, 14, 1)


def test_the_interval_of_the_mean_is_students():
    [only] = standings([(4,), (5,), (5,), (6,), (8,)])
    assert (only.mean, only.mean_margin) == (5.6, pytest.approx(1.883, rel=0.01))
    assert standings([(4,)])[0].mean_margin is None


@pytest.mark.parametrize(("wins", "gap"), [(1, "luck"), (3, "luck"), (8, "ahead")])
def test_a_clean_sweep_must_be_long_to_be_more_than_luck(wins, gap):
    winner, _loser = standings([(4, 5)] * wins)
    assert (winner.score, winner.high, winner.gap) == (1, 1, gap)


def test_the_intervals_hold_the_truth_nineteen_times_in_twenty():
    random = Random(0)
    runs = [standings(drawn(random, 60, 5, 5))[0] for _ in range(600)]
    assert 0.93 <= sum(each.low <= 0.5 <= each.high for each in runs) / 600 <= 0.98
    assert 0.93 <= sum(abs(each.mean - 5) <= each.mean_margin for each in runs) / 600 <= 0.98


def test_places_go_by_rows_though_a_gambler_wins_more_games():
    gambler, steady = standings([(4, 5), (4, 5), (11, 5)] * 100)
    assert (gambler.gap, gambler.best_place, steady.gap, steady.worst_place) == ("ahead", 2, "behind", 1)


def test_twelve_equals_share_their_places_between_a_better_and_a_worse():
    best, *equals, worst = standings(drawn(Random(0), 400, 4, *[5] * 12, 6))
    assert (best.best_place, best.worst_place, worst.best_place, worst.worst_place) == (1, 1, 14, 14)
    assert {(each.best_place, each.worst_place) for each in equals} == {(2, 13)}
