import asyncio

import pytest

from logik_protocol import VARIANTS, Settings, random_code
from logik_protocol.concepts import Mode
from tests.support.peer import board

CODE, MISS = [0, 1, 2, 3], [5] * 4


async def test_every_variant_plays_in_every_mode_with_a_spectator_and_a_restart(host):
    ada, bo, guest = await host.client("Ada"), await host.client("Bo"), await host.client()
    halfway, restarted = asyncio.Barrier(len(VARIANTS) * len(Mode) + 1), asyncio.Event()

    async def play(match):
        async for prompt in match.prompts():
            if (prompt.round, prompt.turn) == (1, 1) and match.state.seat == len(match.state.players) - 1:
                await halfway.wait()
                await restarted.wait()
            await match.play(prompt, random_code(match.state.rules))

    async def one(variant, mode):
        views = [await ada.create(Settings(variant=variant, mode=mode, rows=2, clock=60))]
        views += [] if mode == "solo" else [await bo.join(views[0].link)]
        views.append(await guest.watch(views[0].id))
        await asyncio.gather(*map(play, views))
        for view in views:
            assert view.faults == [] and view.state.result.outcome != "aborted"
            assert view.state.boards == views[0].state.boards
            assert len(view.state.boards) == (1 if mode == "solo" else 2)

    async def restart():
        await halfway.wait()
        await host.restart()
        restarted.set()

    await asyncio.gather(restart(), *(one(variant, mode) for variant in VARIANTS for mode in Mode))


async def rounds(host, rows_needed, **settings):
    match, *players = await host.duel(None, variant="mastermind", mode="alternating", rows=4, **settings)
    for round, needed in enumerate(rows_needed, start=1):
        maker, breaker = players[(round + 1) % 2], players[round % 2]
        assert await breaker.refused("set_code", match=match, round=round, code=CODE) == "wrong_turn"
        await maker.set_code(match, CODE, round)
        assert await maker.refused("guess", match=match, round=round, turn=1, guess=CODE) == "wrong_turn"
        for turn in range(1, min(needed, 4) + 1):
            await breaker.guess(match, turn, CODE if turn == needed else MISS, round)
        assert (await breaker.next("code_opened", round=round))["code"] == CODE
    return match, *players


@pytest.mark.parametrize(
    ("scoring", "rows_needed", "winner"),
    [
        ("best", [1, 2, 4, 2], 1),
        ("total", [1, 2, 4, 2], 0),
        ("best", [2, 3, 4, 2], 0),
        ("best", [2, 3, 3, 2], None),
        ("total", [1, 2, 3, 2], None),
        ("best", [5, 4], 0),
        ("total", [5, 5], None),
    ],
)
async def test_alternating_scores(host, scoring, rows_needed, winner):
    match, white, _ = await rounds(host, rows_needed, rounds=len(rows_needed), scoring=scoring)
    assert await white.result(match) == ("draw" if winner is None else "won", winner, "score")


async def test_in_alternating_only_the_mover_can_run_out_of_time(host):
    match, white, _ = await rounds(host, [2], clock=3)
    await host.clock.advance(4)
    assert await white.result(match) == ("won", 0, "timeout")


async def test_solo_keeps_its_code_from_the_player_and_its_seat_from_others(host):
    ada = await host.player()
    match = await ada.create(settings={"mode": "solo", "variant": "master-easy", "clock": 3})
    state = await ada.state(match)
    assert [board(state, 0)[field] for field in ("maker", "code", "salt")] == [None] * 3
    assert await (await host.player()).refused("join", match=match) == "match_full"
    assert await ada.refused("set_code", match=match, round=1, code=CODE) == "wrong_turn"
    assert await ada.refused("queue", settings={"mode": "solo"}) == "bad_settings"
    await ada.guess(match, 1, MISS)
    await host.clock.advance(4)
    assert await ada.result(match) == ("lost", None, "timeout")


async def test_an_empty_slot_earns_a_hint_only_as_a_peg(host):
    for variant, code, hint in ("mastermind-advanced", [0, None, 2, 3], (1, 2)), ("master-easy", CODE, (1, 1)):
        match, white, black = await host.duel((code, code), variant=variant)
        await white.guess(match, 1, [None, 0, 2, 5])
        await black.guess(match, 1, MISS)
        row = (await white.next("revealed"))["rows"][0]
        assert (row["black"], row["white"]) == hint
