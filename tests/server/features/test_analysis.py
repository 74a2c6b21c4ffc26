import asyncio

from logik_server.features.analysis import Analyses
from tests.support.host import BLACK_CODE, MISS, turn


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
    assert analysis["players"][0]["luck"] > 5 and analysis["players"][1]["skill"] < 0.5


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
    assert len(jobs) == 2
