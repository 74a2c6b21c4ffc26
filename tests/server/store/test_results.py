"""Ratings, history, statistics and names."""

from tests.support.host import BLACK_CODE, MISS, WHITE_CODE, turn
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


async def test_history_is_paged_and_private_matches_are_in_nobody_elses(host):
    private, ada, bo = await host.duel(private=True)
    await ada.ok("resign", match=private)
    public = [await host.rated(ada, bo, winner=ada) for _ in range(26)]

    async def listed(peer, **fields):
        pages = [await peer.ok("history", page=page, **fields) for page in (1, 2)]
        assert [page["more"] for page in pages] == [True, False]
        return [each["match"] for page in pages for each in page["matches"]][::-1]

    guest, tag = await host.guest(), ada.welcome["player"]["tag"]
    assert await listed(ada) == await listed(ada, player=tag) == [private, *public]
    assert await listed(guest, player=f"Ada#{tag.upper()}") == await listed(guest, everyone=True) == public
    assert await guest.refused("history", player="Ada") == "no_such_player"
    newest = (await ada.ok("history"))["matches"][0]
    assert newest["result"]["winner"] == newest["seat"] and len(newest["result"]["ratings"]) == 2


async def test_statistics_count_seats_results_and_rows(host):
    ada, bo = await host.player("Ada"), await host.player("Bo")
    for guesses in (
        [(BLACK_CODE, MISS)],
        [(MISS, MISS), (MISS, MISS), (BLACK_CODE, WHITE_CODE)],
        [(MISS, WHITE_CODE)],
        [],
    ):
        match = await ada.create()
        await bo.ok("join", match=match)
        await ada.set_code(match, WHITE_CODE)
        await bo.set_code(match, BLACK_CODE)
        for number, pair in enumerate(guesses, start=1):
            await turn(match, ada, bo, number, pair)
        await ada.ask("resign", match=match)
    game = {"variant": "logik", "mode": "duel", "against_bot": False}
    stats = await ada.ok("stats")
    assert stats["server"] == [game | {"white_wins": 1, "black_wins": 1, "draws": 1}]
    assert stats["player"] == [game | {"wins": 1, "losses": 1, "draws": 1, "rows_needed": [1, 0, 1]}]


async def test_statistics_keep_matches_against_programs_apart(host):
    ada, program = await host.player("Ada"), await host.player("Consistent", bot=True)
    match = await ada.create()
    await program.ok("join", match=match)
    await ada.set_code(match, WHITE_CODE)
    await program.set_code(match, BLACK_CODE)
    await turn(match, ada, program, 1, (BLACK_CODE, MISS))
    hers, its = await ada.ok("stats"), await program.ok("stats")
    assert [each["against_bot"] for each in hers["server"] + hers["player"] + its["player"]] == [True, True, False]


async def test_a_new_name_shows_everywhere_and_the_tag_stays(host):
    match, white, black = await host.duel()
    assert await white.refused("rename", name="\n") == "bad_name"
    renamed = (await white.ok("rename", name="Bo"))["player"]
    first, second = (await black.state(match))["players"]
    assert first == renamed == white.welcome["player"] | {"name": "Bo"}
    assert first["name"] == second["name"] and first["tag"] != second["tag"]
