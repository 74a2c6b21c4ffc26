import asyncio

from tests.support.host import BLACK_CODE, MISS, WHITE_CODE, turn
from tests.support.peer import PATIENCE
from tests.support.services import both_databases


async def duel(ada, bo, turns, ending=(BLACK_CODE, MISS), **settings):
    match = await ada.create(settings=settings)
    await bo.ok("join", match=match)
    await asyncio.gather(ada.set_code(match, WHITE_CODE), bo.set_code(match, BLACK_CODE))
    for number in range(1, turns + 1):
        await turn(match, ada, bo, number, ending if number == turns else (MISS, MISS))
    return match


async def progress(player):
    return (await player.ok("profile", player=player.tag))["progress"]


async def settled(player):
    async with asyncio.timeout(PATIENCE):
        while (found := await progress(player))["pending"]:
            await asyncio.sleep(0.02)
    return found


async def test_a_player_with_no_games_has_none(host):
    assert await progress(await host.player()) is None


@both_databases
async def test_rows_come_at_once_and_skill_follows_and_is_kept(host):
    ada, bo = await host.player("Ada"), await host.player("Bo")
    matches = [await duel(ada, bo, rows) for rows in (5, 4, 2, 1)]
    first = await progress(ada)
    assert (first["variant"], first["pending"]) == ("logik", 4)
    assert [first["latest"], first["before"]] == [{"games": 2, "rows": rows, "skill": None} for rows in (1.5, 4.5)]

    found = await settled(ada)
    skills = [(await ada.ok("analyse", match=each))["analysis"]["players"][0]["skill"] for each in matches]
    assert abs(found["before"]["skill"] - sum(skills[:2]) / 2) < 0.001
    assert found["before"]["skill"] < found["latest"]["skill"]
    await host.restart()
    assert await progress(await host.again(ada)) == found


async def test_a_code_that_held_counts_one_row_more_and_a_board_cut_short_counts_no_rows(host):
    ada, bo = await host.player("Ada"), await host.player("Bo")
    await duel(ada, bo, 10, ending=(MISS, MISS))
    await duel(ada, bo, 2, ending=(MISS, WHITE_CODE))
    found = await progress(ada)
    assert (found["latest"]["rows"], found["before"]["rows"]) == (None, 11)


async def test_a_game_that_was_given_up_does_not_count(host):
    ada, bo = await host.player("Ada"), await host.player("Bo")
    await ada.ok("resign", match=await duel(ada, bo, 1, ending=(MISS, MISS)))
    assert await progress(ada) is None


async def test_it_compares_ten_games_with_ten_of_the_usual_board(host):
    ada, bo = await host.player("Ada"), await host.player("Bo")
    for rows in [3] * 2 + [2] * 10 + [1] * 10:
        await duel(ada, bo, rows)
        host.clock.jump(1)
    await duel(ada, bo, 4, rows=5)
    found = await progress(ada)
    assert [(found[part]["games"], found[part]["rows"]) for part in ("latest", "before")] == [(10, 1), (10, 2)]
