import pytest

from tests.support.host import MISS, WHITE_CODE
from tests.support.services import both_databases


async def lose(player, level, rows_played=1, **options):
    """By resigning. Gives the `ended` event."""
    match = await player.create(bot=level, **options)
    rules = (await player.next("state", match=match))["rules"]
    await player.set_code(match, WHITE_CODE[: rules["pegs"]] if rules["colours"] == 8 else [0, 1, 2, 3])
    if rows_played:
        await player.next("prompt", match=match, turn=1)
        await player.guess(match, 1, MISS[: rules["pegs"]])
        await player.next("revealed", match=match)
    await player.ask("resign", match=match)
    return await player.next("ended", match=match)


async def win(host, player, level):
    """By a look at the code, as only a host could."""
    match = await player.create(bot=level)
    await player.set_code(match, WHITE_CODE)
    await player.next("prompt", match=match, turn=1)
    await player.guess(match, 1, list(host.node.rooms.in_memory(match).match.board(0, 1).code))
    return await player.next("ended", match=match)


async def ladder(player):
    return (await player.ok("ladder"))["ladder"]


async def test_a_newcomer_is_offered_the_first_level(host):
    assert await ladder(await host.player()) == {
        "rating": {"value": 1000, "provisional": True},
        "level": "1",
        "matches": 0,
        "points": [],
    }


@both_databases
async def test_beating_each_even_opponent_leads_to_the_top(host):
    ada, levels = await host.player(), ["1"]
    while levels[-1] != "8":
        ended = await win(host, ada, levels[-1])
        assert ended["ladder"]["after"] > ended["ladder"]["before"] and not ended["ratings"]
        levels.append(ended["ladder"]["level"])
    assert levels == sorted(levels) and 6 <= len(levels) <= 14
    found = await ladder(ada)
    assert (found["rating"]["value"], len(found["points"])) == (ended["ladder"]["after"], len(levels) - 1)
    assert (await (await host.again(ada)).state(ended["match"]))["result"]["ladder"] == ended["ladder"]


async def test_a_resignation_costs_more_against_a_weaker_level(host):
    to_weak, to_strong = [(await lose(await host.player(), level))["ladder"] for level in "18"]
    assert to_weak["after"] < to_strong["after"] < 1000 == to_weak["before"]


async def test_it_is_apart_from_ratings_against_people(host):
    ada, bo = await host.player("Ada"), await host.player("Bo")
    await win(host, ada, "hard")
    profile, leaderboard = await bo.ok("profile", player=ada.tag), await bo.ok("leaderboard")
    assert (profile["ratings"], profile["ladder"]["matches"], profile["progress"]) == ([], 1, None)
    assert leaderboard["standings"] == leaderboard["rated"] == []
    match = await host.rated(ada, bo, ada)
    assert [each["before"] for each in (await ada.state(match))["result"]["ratings"]] == [1500, 1500]


@pytest.mark.parametrize(
    "options",
    [{"coach": True}, {"settings": {"rows": 9}}, {"settings": {"variant": "mastermind"}}, {"rows_played": 0}],
    ids=["coached", "other rows", "another variant", "aborted"],
)
async def test_other_games_leave_it_be(host, options):
    ada = await host.player()
    assert (await lose(ada, "4", **options))["ladder"] is None and (await ladder(ada))["matches"] == 0


async def test_a_program_has_none(host):
    program = await host.player("Solver", bot=True)
    assert (await lose(program, "4"))["ladder"] is None
    assert (await program.ok("profile", player=program.tag))["ladder"] is None


async def test_the_named_levels_are_three_of_the_eight(host):
    ada = await host.player()
    for level in "3", "easy", "7", "medium", "8", "hard", "5":
        await lose(ada, level)
    results = (await ada.ok("profile", player=ada.tag))["results"]
    assert [(each["against"], each["losses"]) for each in results] == [
        ("easy", 2),
        ("5", 1),
        ("medium", 2),
        ("hard", 2),
    ]
    assert (await ada.ok("profile", player="LEVEL5"))["versus"]["losses"] == 1
    assert await ada.refused("create", bot="9") == "bad_settings"
