import asyncio
from itertools import permutations

import pytest

from tests.support.club import Club, byes, column, games, names


async def play_out(club):
    """The lower number wins. Gives each round as it began, and then the end."""
    rounds = [await club.look()]
    while rounds[-1]["status"] == "live":
        await club.play_round()
        rounds.append(await club.after(rounds[-1]["round"]))
    return rounds


async def test_the_bye_goes_to_the_lowest_for_whom_the_rest_can_be_paired(host):
    club = await Club(host).open(5, rounds=4)
    await club.start()
    assert [name for found in (await play_out(club))[:-1] for name in byes(found)] == ["P4", "P3", "P2", "P1"]


async def test_a_point_by_forfeit_rules_out_the_bye_while_another_can_take_it(host):
    club = await Club(host).open(5, rounds=3)
    first, second = games(await club.start())
    await club.players["P0"].ok("resign", match=first["match"])
    await club.play(second, None)
    assert names(first) == ["P0", "P2"] and byes(await club.after(1)) == ["P0"]
    for pairing in games(await club.look()):
        await club.play(pairing, names(pairing).index("P2") ^ 1 if "P2" in names(pairing) else 0)
    found = await club.after(2)
    assert min(column(found, "points").values()) == column(found, "points")["P2"] and byes(found) != ["P2"]


async def test_a_second_bye_is_given_sooner_than_end_early(host):
    club = await Club(host).open(3, rounds=5)
    await club.start()
    for round in 1, 2:
        await club.play_round()
        await club.after(round)
    for _ in "DE":
        await club.enter()
    end = (await play_out(club))[-1]
    assert (end["round"], end["about"]["cause"]) == (5, "completed")


async def test_a_player_with_no_rating_is_seeded_between_a_winner_and_a_loser(host):
    club = await Club(host).open(3)
    await host.rated(club.players["P2"], club.players["P0"], winner=club.players["P2"])
    found = await club.start()
    assert names(games(found)[0]) == ["P2", "P1"] and byes(found) == ["P0"]


async def test_whoever_joins_while_the_first_round_is_being_paired_plays_in_it(host):
    club = await Club(host).open(3)
    newcomer = await host.player("New")
    starting = asyncio.ensure_future(club.start())
    watcher = await host.guest()
    while (await watcher.ok("tournament", tournament=club.id))["status"] == "open":
        pass
    await newcomer.ok("join_tournament", tournament=club.id)
    await starting
    own = (await newcomer.ok("tournament", tournament=club.id))["own"]
    assert (len(own["games"]), own["points"]) in [(1, 0), (0, 0.5)]


async def test_a_round_robin_of_six_is_the_berger_table(host):
    club = await Club(host).open(6, "round_robin")
    await club.start()
    number = {"P4": 1, "P0": 2, "P1": 3, "P2": 4, "P3": 5, "P5": 6}
    rounds = [
        {"".join(str(number[name]) for name in names(each)) for each in games(found)} for found in await play_out(club)
    ]
    table = ["16 25 34", "64 53 12", "26 31 45", "65 14 23", "36 42 51"]
    assert rounds[:-1] == [set(round.split()) for round in table]


@pytest.mark.parametrize("count", [2, 3, 4, 6])
async def test_in_a_double_round_robin_each_pair_meets_from_both_seats_and_no_seat_comes_thrice(host, count):
    club = await Club(host).open(count, "round_robin", cycles=2)
    await club.start()
    *rounds, end = await play_out(club)
    pairs = [tuple(names(each)) for found in rounds for each in games(found)]
    assert sorted(pairs) == list(permutations(club.players, 2))
    assert (end["about"]["cycles"], end["about"]["rounds"]) == (2, len(rounds))
    for name in club.players:
        seats = "".join(str(pair.index(name)) for pair in pairs if name in pair)
        assert "000" not in seats and "111" not in seats


@pytest.mark.parametrize(("format", "cycles"), [("swiss", 2), ("round_robin", 0), ("round_robin", 3)])
async def test_only_a_round_robin_has_a_second_cycle_and_none_has_a_third(host, format, cycles):
    ada = await host.player()
    assert await ada.refused("create_tournament", name="League", format=format, cycles=cycles) == "bad_settings"


async def test_an_open_swiss_says_when_its_field_may_run_out_of_pairings(host):
    club = await Club(host).open(6, rounds=5)
    assert (await club.look())["sure_rounds"] == 3
    await club.enter()
    assert (await club.look())["sure_rounds"] is None


async def test_no_pause_is_counted_down_to_a_round_that_cannot_be_paired(host):
    club = await Club(host).open(2, rounds=5, pause=600)
    await club.start()
    await club.play_round()
    found = await club.look()
    assert (found["status"], found["next_round_in"], found["about"]["cause"]) == ("over", None, "no_pairing")


async def test_a_pause_that_needs_somebody_back_says_so_until_they_are(host):
    club = await Club(host).open(2, "round_robin", pause=600)
    await club.enter()
    await club.start()
    for name in "P0", "P1":
        await club.players[name].ok("leave_tournament", tournament=club.id)
    await club.play_round()
    assert (await club.look())["waiting"]
    await club.players["P0"].ok("join_tournament", tournament=club.id)
    assert not (await club.look())["waiting"]


async def test_the_wait_for_no_shows_stands_still_while_the_server_is_down(host):
    club = await Club(host).open(4, pause=1, settings={"clock": 5})
    await club.start()
    while ((await club.look())["next_round_in"] or 0) < 5:
        await host.clock.advance(0.1)
    await host.restart(after=60)
    await club.come_back()
    await host.clock.advance(2)
    for player in club.players.values():
        await player.ok("join_tournament", tournament=club.id)
    assert (await club.sit_out_the_pause(1))["round"] == 2
