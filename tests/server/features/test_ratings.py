from itertools import pairwise

from logik_server.admin import Admin
from logik_server.store import paging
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
    ada, bo, cy, di = [await host.player(name) for name in ("Ada", "Bo", "Cy", "Di")]
    for _ in range(20):
        await host.rated(ada, bo, winner=None)
    await host.rated(cy, di, winner=cy)
    table = await standings(ada)
    assert table[:2] == [("Ada", 1500, False, 20), ("Bo", 1500, False, 20)]
    assert table[2][0] == "Cy" and table[2][1] > 1500


async def test_only_finished_matches_between_people_from_the_queue_are_rated(host):
    match, white, black = await host.duel()
    await turn(match, white, black, 1, (BLACK_CODE, MISS))
    programs = await host.player(bot=True), await host.player(bot=True)
    await host.rated(*programs, winner=programs[0])
    for player in white, black:
        await player.ok("queue")
    await white.ok("resign", match=(await white.next("paired"))["match"])
    assert await standings(white) == []


async def test_an_empty_leaderboard_says_which_games_have_standings(host):
    ada = await host.player()
    await host.rated(ada, await host.player("Bo"), winner=ada)
    page = await ada.ok("leaderboard", variant="mastermind")
    assert (page["standings"], page["rated"]) == ([], [{"variant": "logik", "mode": "duel"}])


async def test_pages_of_the_leaderboard_close_up_over_the_banned(host, db, monkeypatch):
    players = [await host.player(f"Player {number}") for number in range(8)]
    for first, second in pairwise(players):
        await host.rated(first, second, first)
    guest = await host.guest()
    everyone = [each["player"] for each in (await guest.ok("leaderboard"))["standings"]]
    for place in 4, 1, 0:
        await Admin(db).ban(everyone.pop(place)["tag"])
    monkeypatch.setattr(paging, "SIZE", 2)
    pages = [await guest.ok("leaderboard", page=number) for number in (1, 2, 3, 4)]
    assert [page["more"] for page in pages] == [True, True, False, False]
    assert [(each["rank"], each["player"]) for page in pages for each in page["standings"]] == [*enumerate(everyone, 1)]
