import asyncio
import hashlib
import re

import pytest

from tests.support.host import BLACK_CODE, CODES, MISS, WHITE_CODE, turn
from tests.support.peer import board
from tests.support.services import both_databases

pytestmark = both_databases


@pytest.mark.parametrize(
    ("guesses", "result"),
    [
        ((BLACK_CODE, MISS), ("won", 0, "cracked")),
        ((MISS, WHITE_CODE), ("won", 1, "cracked")),
        ((BLACK_CODE, WHITE_CODE), ("draw", None, "both_cracked")),
    ],
)
async def test_a_crack_ends_the_match_only_once_both_have_guessed(host, guesses, result):
    match, white, black = await host.duel()
    await white.guess(match, 1, guesses[0])
    assert await black.heard("revealed", "ended") == []
    await black.guess(match, 1, guesses[1])
    assert await white.result(match) == await black.result(match) == result


async def test_guesses_in_the_same_instant_both_count_until_the_rows_run_out(host):
    match, white, black = await host.duel()
    for number in range(1, 11):
        await turn(match, white, black, number)
    assert await white.result(match) == ("draw", None, "out_of_rows")
    reveals = await black.heard("revealed")
    assert [each["turn"] for each in reveals] == list(range(1, 11))
    assert reveals[0]["rows"] == [
        {"seat": 0, "guess": MISS, "black": 1, "white": 0},
        {"seat": 1, "guess": MISS, "black": 1, "white": 1},
    ]


async def test_what_comes_while_a_guess_is_being_stored_waits_for_it(host):
    match, white, black = await host.duel()
    second_tab, guest = await host.again(white), await host.guest()
    await black.guess(match, 1, MISS)
    await white.send("guess", match=match, round=1, turn=1, guess=BLACK_CODE)
    twice = second_tab.ask("guess", match=match, round=1, turn=1, guess=MISS)
    twice, resigned, _ = await asyncio.gather(twice, black.ask("resign", match=match), guest.ok("watch", match=match))
    assert twice["type"] == "error" and await white.result(match) == ("won", 0, "cracked")
    assert resigned.get("code", "match_over") == "match_over"
    assert (await guest.next("state"))["result"]["winner"] == 0


async def test_a_guess_that_is_being_stored_is_answered_before_the_server_stops(host):
    match, white, _black = await host.duel()
    room = host.node.rooms.in_memory(match)
    asked = await white.send("guess", match=match, round=1, turn=1, guess=MISS)
    while not room.lock.locked():
        await asyncio.sleep(0)
    await host.restart()
    await white.next("ok", id=asked)
    assert board(await (await host.again(white)).state(match), 0)["pending"] == MISS


async def test_a_crack_in_the_last_row_wins(host):
    match, white, black = await host.duel(rows=1)
    await turn(match, white, black, 1, (BLACK_CODE, MISS))
    assert await white.result(match) == ("won", 0, "cracked")


async def test_opened_codes_match_their_commitments(host):
    match, white, _ = await host.duel((WHITE_CODE, WHITE_CODE))
    await white.ok("resign", match=match)
    locked, opened = await white.heard("code_set"), await white.heard("code_opened")
    assert len(opened) == 2 and locked[0]["commitment"] != locked[1]["commitment"]
    for commitment, code in zip(locked, opened, strict=True):
        assert re.fullmatch("[0-9a-f]{32,}", code["salt"])
        assert hashlib.sha256(f"{code['salt']}:0,3,3,7,1".encode()).hexdigest() == commitment["commitment"]


async def test_resigning_aborts_before_the_first_reveal_and_loses_after_it(host):
    match, white, black = await host.duel()
    await white.ok("resign", match=match)
    assert await black.result(match) == ("aborted", None, "resigned")

    match, white, black = await host.duel()
    await turn(match, white, black, 1)
    await white.ok("resign", match=match)
    assert await black.result(match) == ("won", 1, "resigned")
    await white.ok("resign", match=match)
    assert await black.refused("resign", match=match) == "match_over"


async def test_moves_are_checked_in_the_documented_order(host):
    match, white, black = await host.duel()
    stranger = await host.player("Cy")
    move = {"match": match, "round": 1}
    assert await stranger.refused("guess", **move, turn=9, guess=[]) == "not_a_player"
    for wrong in 0, 2, -1, 2**63:
        assert await white.refused("guess", **move, turn=wrong, guess=[]) == "wrong_turn"
    assert await white.refused("set_code", match=match, round=2, code=MISS) == "wrong_turn"
    for pegs in MISS[1:], [*MISS, 0], [*MISS[1:], 8], [*MISS[1:], -1], [*MISS[1:], None]:
        assert await white.refused("guess", **move, turn=1, guess=pegs) == "bad_guess"

    await turn(match, white, black, 1, (BLACK_CODE, MISS))
    await white.guess(match, 1, BLACK_CODE)
    await white.set_code(match, WHITE_CODE)
    assert await white.refused("guess", **move, turn=1, guess=MISS) == "already_played"
    assert await white.refused("set_code", **move, code=[]) == "already_played"
    assert await white.refused("guess", **move, turn=2, guess=[]) == "match_over"


async def test_a_guess_is_refused_while_codes_are_being_set(host):
    match, white, _ = await host.duel([WHITE_CODE])
    for number in 0, 1:
        assert await white.refused("guess", match=match, round=1, turn=number, guess=MISS) == "wrong_turn"


async def test_matches_that_differ_only_in_a_live_secret_look_the_same(host):
    async def seen_by_others(code, guess):
        white, black, spectator = await host.player("Ada"), await host.player("Bo"), await host.guest()
        match = await white.create()
        await spectator.ok("watch", match=match)
        await black.ok("join", match=match)
        await white.set_code(match, code)
        await black.set_code(match, BLACK_CODE)
        await white.guess(match, 1, guess)
        for viewer in black, spectator:
            await viewer.state(match)
        told = [m for viewer in (black, spectator) for m in viewer.log if "seq" in m]
        return re.sub(r"'(id|tag|commitment|match)': '\w+'", "", str(told))

    assert await seen_by_others(WHITE_CODE, BLACK_CODE) == await seen_by_others(MISS, MISS)


async def test_a_player_sees_their_own_secrets_and_no_salt(host):
    match, white, _ = await host.duel()
    await white.guess(match, 1, MISS)
    state = await white.state(match)
    assert [board(state, 0)[field] for field in ("code", "salt", "pending")] == [None, None, MISS]
    assert [board(state, 1)[field] for field in ("code", "salt", "pending")] == [WHITE_CODE, None, None]


async def test_spectators_join_at_any_point_and_miss_nothing(host):
    match, white, black = await host.duel()
    spectators = [await host.guest() for _ in range(12)]

    async def play():
        for number in range(1, 11):
            await turn(match, white, black, number)

    async def arrive():
        return [await spectator.state(match) for spectator in spectators]

    _, states = await asyncio.gather(play(), arrive())
    for spectator, state in zip(spectators, states, strict=True):
        await spectator.ok("ping")
        assert spectator.events() == [event for event in white.events() if event["seq"] > state["seq"]]
    assert [each["code"] for each in (await (await host.guest()).state(match))["boards"]] == list(CODES)


async def test_a_move_needs_no_subscription(host):
    match, white, black = await host.duel()
    await white.ok("unwatch", match=match)
    await turn(match, white, black, 1)
    assert len(await black.heard("revealed")) == 1 and await white.heard("revealed") == []


async def test_a_match_leaves_memory_with_its_last_viewer(host):
    match, white, black = await host.duel()
    for player in white, black:
        await player.ok("unwatch", match=match)
    assert await white.refused("watch", match="nothing") == "no_such_match"
    assert len(host.node.rooms) == 0
    await turn(match, white, black, 1)
    assert len(host.node.rooms) == 0
    assert len(board(await white.state(match), 0)["rows"]) == 1


async def test_a_resignation_is_refused_once_its_premise_has_gone(host):
    match, white, black = await host.duel()
    assert await white.refused("resign", match=match, before="start") == "too_late"
    await turn(match, white, black, 1)
    assert await white.refused("resign", match=match, before="reveal") == "too_late"
    assert (await white.state(match))["result"] is None
    invitation = await white.create()
    for _ in range(2):
        await white.ok("resign", match=invitation, before="start")
