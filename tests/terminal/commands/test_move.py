import asyncio
import json

from tests.support.host import BLACK_CODE, MISS


async def test_a_match_by_single_moves_from_a_script_that_runs_twice(host, ada, output):
    bo = await host.player("Bo")
    match = await bo.create()
    assert "no seat" in await output("move", match, "14482", code=1)
    assert (await bo.state(match))["players"][1] is None
    await ada.ok("join", match=match)

    assert "Waiting for Bo to set a code." in await output("move", match, "random", "--turn", 0)
    again, early = await asyncio.gather(
        output("move", match, "random", "--turn", 0), output("move", match, "11223", code=4)
    )
    assert "already played" in again and "No move is due yet. Waiting for Bo to set a code." in early

    await bo.set_code(match, BLACK_CODE)
    assert json.loads(await output("move", match, "1", "1", "2", "2", "3", "--turn", 1, "--json"))["hint"] is None
    await bo.guess(match, 1, MISS)
    again, other, ahead, short, unknown = await asyncio.gather(
        output("move", "--json", "--turn", 1, match, "11223"),
        output("move", match, "11224", "--turn", 1, code=1),
        output("move", match, "11224", "--turn", 3, code=4),
        output("move", match, "112", code=2),
        output("move", match, "red", "mauve", code=2),
    )
    assert json.loads(again).items() >= {"repeated": True, "hint": {"black": 1, "white": 0}, "due": True}.items()
    assert "cannot be changed" in other and "turn 2" in ahead and "5" in short and "'mauve' is not a colour" in unknown

    await bo.guess(match, 2, MISS)
    won = await output("move", match, "76553")
    assert "Turn 2: 76553" in won and "You win. The code was cracked in row 2." in won
    again, over = await asyncio.gather(
        output("move", match, "76553", "--turn", 2), output("move", match, "76553", code=5)
    )
    assert again.endswith(won) and "This match is over. You win" in over


async def test_rows_that_begin_with_a_dash_against_a_bot(host, ada, output):
    match = await ada.create(bot="easy", settings={"variant": "master-hard"})
    assert "locked in: 123456" in await output("move", match, "123456")
    assert "Turn 1: -11299" in await output("move", match, "-ReReYeGyGy")
    assert "Turn 2: --1234" in await output("move", match, "--1234", "--turn", 2)
    assert "not a colour" in await output("move", match, "-,peach,1,2,3,4", code=2)
    assert "Usage: logik move" in await output("move", "-h")


async def test_a_repeat_is_recognised_in_the_next_round(host, ada, output):
    bo = await host.player("Bo")
    short, long = [await bo.create(settings={"mode": "alternating", "rounds": rounds}) for rounds in (2, 4)]
    for match in short, long:
        await ada.ok("join", match=match)
        await bo.set_code(match, BLACK_CODE)
    assert "Add --round" in await output("move", long, "76553", "--turn", 1, code=2)
    for _run in range(2):
        said = await asyncio.gather(
            output("move", short, "76553", "--turn", 1), output("move", long, "76553", "--turn", 1, "--round", 1)
        )
        assert all(each.endswith("Set your code.\n") and "Round 2 of" in each for each in said)
