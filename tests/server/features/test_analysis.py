import asyncio

import pytest

from logik_server.features.analysis.analyses import Analyses
from tests.support.host import BLACK_CODE, MISS, WHITE_CODE, turn

SMALL_CODES = [1, 1, 0, 0], [0, 0, 0, 5]


def story(analysis):
    return [(remark["kind"], remark["seat"], remark["turn"]) for remark in analysis["story"]]


async def test_analysis_waits_for_the_end_of_the_match(host):
    match, white, black = await host.duel()
    guest = await host.guest()
    await turn(match, white, black, 1)
    assert await guest.refused("analyse", match=match) == await white.refused("analyse", match=match) == "match_running"
    await turn(match, white, black, 2, (BLACK_CODE, MISS))

    slow = await guest.send("analyse", match=match)
    await guest.ok("ping")
    assert not [message for message in guest.log if message.get("id") == slow]
    analysis = (await guest.next("ok", id=slow))["analysis"]
    cracker, repeater = (next(b["rows"] for b in analysis["boards"] if b["breaker"] == seat) for seat in (0, 1))
    assert (cracker[0]["before"], cracker[1]["after"], repeater[1]["contradicts"]) == (32768, 1, [1])
    assert [player["contradictions"] for player in analysis["players"]] == [0, 1]
    assert analysis["players"][0]["luck"] > 5 and analysis["players"][1]["skill"] == 0.5


async def test_spectators_share_one_count_from_public_rows_and_players_get_none(host):
    match, white, black = await host.duel([[0, 1, 2, 3], [5] * 4], variant="mastermind")
    await turn(match, white, black, 1, ([0, 0, 1, 1], [0, 0, 1, 1]))
    await white.guess(match, 2, [2, 3, 4, 5])
    assert await white.refused("count", match=match, round=1, turn=1) == "match_running"

    jobs, run = [], host.feature(Analyses).analyst.worker.run
    host.feature(Analyses).analyst.worker.run = lambda job, kind: (jobs.append(job), run(job, kind))[1]
    guests = [await host.guest() for _ in range(5)]
    for reply in await asyncio.gather(*(guest.ok("count", match=match, round=1, turn=9) for guest in guests)):
        assert reply["counts"] == [{"seat": 0, "rows": 1, "codes": 256}, {"seat": 1, "rows": 1, "codes": 208}]
        assert reply["chances"]["wins"][0] < reply["chances"]["wins"][1] + 0.1 and not reply["chances"]["exact"]
    assert len(jobs) == 3


async def test_the_story_of_a_duel_says_where_it_was_thrown_away(host):
    match, white, black = await host.duel(SMALL_CODES, variant="mastermind")
    await turn(match, white, black, 1, ([0, 0, 0, 0], [0, 0, 1, 1]))
    await turn(match, white, black, 2, ([0, 0, 0, 5], [5, 5, 5, 5]))
    analysis = (await black.ok("analyse", match=match))["analysis"]

    start, second, result = analysis["chances"]
    assert start["wins"][0] == start["wins"][1]
    assert second["exact"] and [*second["wins"], second["draw"]] == pytest.approx([0, 19 / 20, 1 / 20])
    assert result == {"wins": [1, 0], "draw": 0, "exact": True}
    assert (await black.ok("count", match=match, round=1, turn=2))["chances"] == result
    assert ("missed_only_code", 1, 2) in story(analysis) and len(analysis["story"]) == 3
    cracker = next(board for board in analysis["boards"] if board["breaker"] == 0)["rows"][1]
    assert cracker["better"] is None


async def test_a_resignation_ends_the_chances_and_is_told_with_what_it_gave_up(host):
    match, white, black = await host.duel(SMALL_CODES, variant="mastermind")
    await turn(match, white, black, 1, ([0, 0, 0, 0], [0, 0, 1, 1]))
    await white.ok("resign", match=match)
    analysis = (await white.ok("analyse", match=match))["analysis"]
    assert analysis["chances"][1:] == [{"wins": [0, 1], "draw": 0, "exact": True}]
    assert story(analysis) == [("lucky_hint", 1, 1), ("cut_short", 0, 0), ("skill_and_luck", 1, 0)]
    assert analysis["story"][1]["chance"] == 5


async def test_a_match_with_no_row_has_no_chances_and_no_story(host):
    match, white, _ = await host.duel()
    await white.ok("resign", match=match)
    analysis = (await white.ok("analyse", match=match))["analysis"]
    assert analysis["chances"] == analysis["story"] == analysis["players"] == []


async def test_a_last_row_that_cannot_win_shows_no_skill(host):
    match, white, black = await host.duel([[0, 1, 2, 3]] * 2, variant="mastermind", rows=2)
    await turn(match, white, black, 1, ([0, 1, 2, 4], [0, 1, 2, 4]))
    await turn(match, white, black, 2, ([0, 0, 3, 4], [0, 1, 2, 2]))
    analysis = (await white.ok("analyse", match=match))["analysis"]
    assert [player["skill"] for player in analysis["players"]] == [0.5, 1]
    assert analysis["chances"][-1]["draw"] == 1
    assert ("probed_too_late", 0, 2) in story(analysis) and story(analysis)[-1][0].startswith("skill")


async def test_the_last_round_of_an_alternating_match_is_a_race_against_the_first(host):
    match, white, black = await host.duel(None, mode="alternating")
    await white.set_code(match, WHITE_CODE)
    await black.guess(match, 1, MISS)
    await black.guess(match, 2, WHITE_CODE)
    await black.set_code(match, BLACK_CODE, round=2)
    for number, guess in enumerate([MISS, [0, 0, 1, 1, 3], BLACK_CODE], 1):
        await white.guess(match, number, guess, round=2)
    analysis = (await white.ok("analyse", match=match))["analysis"]
    assert analysis["chances"] == [] and analysis["boards"][1]["rows"][1]["why"] == "must_crack"
    assert (await white.ok("count", match=match, round=1, turn=1))["chances"] is None


async def test_the_chances_that_a_resignation_gave_up_come_before_its_result(host):
    match, white, black = await host.duel(SMALL_CODES, variant="mastermind")
    await turn(match, white, black, 1, ([0, 0, 0, 0], [0, 0, 1, 1]))
    await white.ok("resign", match=match)
    analysis = (await white.ok("analyse", match=match))["analysis"]
    assert analysis["before_result"] == (await white.ok("count", match=match, round=1, turn=1))["chances"]
