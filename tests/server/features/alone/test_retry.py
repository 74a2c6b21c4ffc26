import pytest

from logik_protocol import score
from tests.support.host import BLACK_CODE, MISS, turn
from tests.support.peer import board

ROWS = [0, 0, 1, 1, 2], [6, 3, 4, 0, 5], [7, 1, 3, 6, 0]


async def played(host, rows=ROWS, **options):
    match, ada, bo = await host.duel(**options)
    for number, row in enumerate(rows, 1):
        await turn(match, ada, bo, number, (row, MISS[: len(row)]))
    return match, ada, bo


def position(match, turn=3, round=1):
    return {"match": match, "round": round, "turn": turn}


async def test_the_position_is_as_it_was_in_other_colours(host):
    match, ada, _bo = await played(host, rows=ROWS, clock=None)
    await ada.ok("resign", match=match)
    again = await ada.create(retry=position(match))
    state = await ada.state(again)
    assert (state["coached"], state["private"], state["settings"]["mode"]) == (True, True, "solo")
    rows = board(state, 0)["rows"]
    assert [(row["black"], row["white"]) for row in rows] == [score(BLACK_CODE, row) for row in ROWS[:2]]
    assert sorted(rows[0]["guess"]) != ROWS[0] or sorted(rows[1]["guess"]) != sorted(ROWS[1])
    left = [(await ada.ok("count", match=each, round=1, turn=2))["counts"][0] for each in (match, again)]
    assert left[0] == left[1] and state["prompt"]["turn"] == 3

    await host.restart()
    ada = await host.again(ada)
    await ada.guess(again, 3, (await ada.ok("suggest", match=again, round=1, turn=3))["guess"])
    assert len(board(await ada.state(again), 0)["rows"]) == 3


async def test_the_slots_are_shuffled_too(host):
    """The odd peg stays in its slot for all of 12 tries only once in 244 million runs."""
    match, ada, _bo = await played(host, [[0, 0, 0, 0, 1], MISS])
    await ada.ok("resign", match=match)
    slots = set()
    for _ in range(12):
        again = await ada.create(retry=position(match, turn=2))
        [row] = board(await ada.state(again), 0)["rows"]
        slots |= {slot for slot, peg in enumerate(row["guess"]) if row["guess"].count(peg) == 1}
        await ada.ok("resign", match=again)
    assert slots != {4}


async def test_the_board_and_its_empty_slots_are_kept(host):
    codes = [0, None, 1, 1], [None, 2, 3, 3]
    match, ada, _bo = await played(host, [[None, None, 3, 0], [1, 2, 3, 4]], codes=codes, variant="mastermind-advanced")
    await ada.ok("resign", match=match)
    state = await ada.state(await ada.create(retry=position(match, turn=2)))
    [row] = board(state, 0)["rows"]
    assert (state["settings"]["variant"], row["guess"].count(None), row["black"]) == ("mastermind-advanced", 2, 2)


async def test_it_counts_for_nothing(host):
    match, ada, _bo = await played(host)
    await ada.ok("resign", match=match)
    before = await ada.ok("profile", player=ada.tag)
    again = await ada.create(retry=position(match))
    await ada.guess(again, 3, list(host.node.rooms.in_memory(again).match.board(0, 1).code))
    after = await ada.ok("profile", player=ada.tag)
    assert (after["results"], after["progress"]) == (before["results"], None)


async def test_only_a_player_of_a_finished_match_may_ask(host):
    match, ada, _bo = await played(host)
    assert await ada.refused("create", retry=position(match)) == "match_running"
    await ada.ok("resign", match=match)
    assert await (await host.player("Cy")).refused("create", retry=position(match)) == "not_a_player"
    assert await ada.refused("create", retry=position(match), bot="1") == "bad_settings"


@pytest.mark.parametrize("place", [{"turn": 0}, {"turn": -1}, {"turn": 4}, {"round": 2}])
async def test_a_row_that_was_not_played_is_refused(host, place):
    match, ada, _bo = await played(host)
    await ada.ok("resign", match=match)
    assert await ada.refused("create", retry=position(match, **place)) == "wrong_turn"
