from itertools import pairwise

from logik_server.admin import Admin
from tests.support.host import BLACK_CODE, MISS, turn
from tests.support.services import both_databases

pytestmark = both_databases


async def standings(peer, **game):
    page = await peer.ok("leaderboard", **game)
    return [(each["player"]["name"], *each["player"]["rating"].values(), each["matches"]) for each in page["standings"]]


async def test_a_rating_changes_once_however_the_last_move_is_resent(host):
    ada, bo = await host.player("Ada"), await host.player("Bo")
    match = await host.rated(ada, bo, winner=ada)
    ended, state = await bo.next("ended"), await ada.state(match)
    change = ended["ratings"][state["seat"]]
    assert state["result"]["ratings"] == ended["ratings"] and change["before"] == 1500 < change["after"]

    await host.restart()
    bo = await host.again(bo)
    await bo.guess(match, 1, MISS)
    assert await standings(bo) == [("Ada", change["after"], True, 1), ("Bo", 3000 - change["after"], True, 1)]
    assert (await bo.state(match))["result"] == state["result"]
    assert await standings(bo, variant="mastermind") == await standings(bo, mode="alternating") == []


async def test_established_players_rank_above_provisional_ones(host):
    ada, cy, di = [await host.player(name) for name in ("Ada", "Cy", "Di")]
    for _ in range(7):
        other = await host.player("Other")
        for _ in range(4):
            await host.rated(ada, other, winner=None)
    await host.rated(cy, di, winner=cy)
    table = await standings(ada)
    assert table[0] == ("Ada", 1500, False, 28) and table[1][0] == "Cy" and table[1][1] > 1500


async def test_a_repeated_result_between_one_pair_stops_moving_their_ratings(host):
    ada, bo = await host.player("Ada"), await host.player("Bo")
    for number in range(7):
        await host.rated(*(ada, bo)[:: (-1) ** number], winner=ada)
    changes = [each["result"]["ratings"][each["seat"]] for each in (await ada.ok("history"))["matches"]][::-1]
    assert [change["after"] > change["before"] for change in changes] == [True] * 5 + [False] * 2
    assert [change.get("repeated") for change in changes] == [None] * 5 + [True] * 2
    assert (await standings(ada))[0] == ("Ada", changes[4]["after"], True, 5)

    await host.rated(ada, bo, winner=bo)
    assert (await standings(ada))[0][1] == changes[4]["after"]
    await host.rated(ada, await host.player("Cy"), winner=ada)
    assert (await standings(ada))[0][3] == 6


async def test_a_repeated_result_counts_again_a_fortnight_later(new_host, tmp_path):
    host = await new_host(tmp_path / "with a fake clock.db")
    ada, bo = await host.player("Ada"), await host.player("Bo")
    for days in 0, 0, 0, 0, 0, 13, 2:
        host.clock.jump(days * 86400)
        ada, bo = await host.again(ada), await host.again(bo)
        await host.rated(ada, bo, winner=ada)
    assert (await standings(ada))[0][3] == 6


async def test_only_finished_matches_between_people_from_the_queue_or_a_rated_challenge_are_rated(host):
    match, white, black = await host.duel()
    await turn(match, white, black, 1, (BLACK_CODE, MISS))
    await host.queued(await host.player(bot=True), await host.player(bot=True))
    await white.ok("resign", match=await white.create(opponent=black.tag, rated=True))
    assert await standings(white) == []
    await host.queued(await host.player("Cy"), white)
    assert [each[0] for each in await standings(white)] == ["Cy", "Ada"]


async def test_an_empty_leaderboard_says_which_games_have_standings(host):
    ada = await host.player()
    await host.rated(ada, await host.player("Bo"), winner=ada)
    page = await ada.ok("leaderboard", variant="mastermind")
    assert (page["standings"], page["rated"]) == ([], [{"variant": "logik", "mode": "duel"}])


async def test_pages_of_the_leaderboard_close_up_over_the_banned(host, db):
    players = [await host.player(f"Player {number}") for number in range(8)]
    for first, second in pairwise(players):
        await host.rated(first, second, first)
    guest = await host.guest()
    everyone = [each["player"] for each in (await guest.ok("leaderboard"))["standings"]]
    for place in 4, 1, 0:
        await Admin(db).ban(everyone.pop(place)["tag"])
    pages = [await guest.ok("leaderboard", page=number, size=2) for number in (1, 2, 3, 4)]
    assert [page["more"] for page in pages] == [True, True, False, False]
    assert [each["player"] for page in pages for each in page["standings"]] == everyone
    assert await guest.refused("leaderboard", size=251) == "bad_message"


async def test_equal_ratings_share_a_rank_across_pages_and_the_banned_take_none(host, db):
    players = [await host.player(f"Player {number}") for number in range(10)]
    await host.rated(*players[:2], winner=players[0])
    await host.rated(*players[2:4], winner=players[2])
    for first, second in zip(players[4::2], players[5::2], strict=True):
        await host.rated(first, second, winner=None)
    await Admin(db).ban(players[4].tag)
    pages = [await players[0].ok("leaderboard", page=number, size=3) for number in (1, 2, 3)]
    assert [[each["rank"] for each in page["standings"]] for page in pages] == [[1, 1, 3], [3, 3, 3], [3, 8, 8]]
