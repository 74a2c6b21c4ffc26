from random import Random

import msgspec
import pytest

from logik_protocol import Refusal, Settings
from logik_protocol.settings import resolve
from tests.support.host import BLACK_CODE, MISS, WHITE_CODE, turn


async def banks(peer, match):
    return (await peer.state(match))["prompt"]["banks"]


@pytest.mark.parametrize("seed", range(6))
async def test_a_bank_runs_only_while_its_player_is_awaited_and_ends_the_match_on_time(host, seed):
    random = Random(seed)
    increment = random.choice([0, 2])
    match, *players = await host.duel(None, bank=12, increment=increment, rows=30)
    follower = await (await host.client()).watch(match)
    left, number = [12, 12], 0
    while True:
        thinking = [random.choice([0, 1.25, 2.5, 5.75]) + seat / 8 for seat in (0, 1)]
        flagged = [seat for seat in (0, 1) if thinking[seat] > left[seat] - 0.25]
        spent = 0
        for seat in sorted({0, 1} - set(flagged), key=thinking.__getitem__):
            if flagged and thinking[seat] > min(left[each] for each in flagged) - 0.25:
                flagged.append(seat)
                continue
            await host.clock.advance(thinking[seat] - spent)
            spent = thinking[seat]
            await (players[seat].guess(match, number, MISS) if number else players[seat].set_code(match, WHITE_CODE))
            left[seat] += increment - spent
        if flagged:
            break
        number += 1
        assert await banks(players[0], match) == pytest.approx(left, abs=0.06)

    loser = min(flagged, key=left.__getitem__)
    await host.clock.advance(left[loser] - spent - 0.05)
    assert (await players[0].state(match))["result"] is None
    await host.clock.advance(0.25)
    assert await players[0].result(match) == ("won", 1 - loser, "timeout") and follower.faults == []


async def test_a_nearly_empty_bank_runs_out_on_time_after_a_long_wait_for_the_other(host):
    match, white, black = await host.duel(bank=100)
    await black.guess(match, 1, MISS)
    await host.clock.advance(99.7)
    await white.guess(match, 1, MISS)
    await white.guess(match, 2, MISS)
    await host.clock.advance(20.1)
    assert (await white.state(match))["prompt"]["seconds_left"] == 79.9
    await black.guess(match, 2, MISS)
    await host.clock.advance(0.45)
    assert await white.result(match) == ("won", 1, "timeout")


async def test_a_bank_runs_out_with_nobody_connected_though_the_last_deadline_was_far(host):
    match, white, black = await host.duel(bank=100)
    await black.guess(match, 1, MISS)
    await host.clock.advance(95)
    await turn(match, white, black, 1)
    await white.guess(match, 2, MISS)
    await host.clock.advance(10)
    await black.guess(match, 2, MISS)
    for player in white, black:
        player.drop()
    await host.clock.advance(5.2)
    assert (await host.again(white)).welcome["matches"] == []


async def test_downtime_is_given_back_and_leaves_everyone_time_to_return(host):
    match, white, black = await host.duel(bank=100, increment=1)
    await black.guess(match, 1, MISS)
    await host.clock.advance(40)
    await host.restart(after=5000)
    white = await host.again(white)
    assert await banks(white, match) == pytest.approx([61, 102], abs=1.01)
    await host.clock.advance(55)
    await host.restart(after=5000)
    white = await host.again(white)
    prompt = (await white.state(match))["prompt"]
    assert prompt["seconds_left"] == 30 and prompt["banks"] == pytest.approx([7, 102], abs=1.01)
    await host.clock.advance(10)
    await white.guess(match, 1, MISS)
    await white.guess(match, 2, MISS)
    assert await banks(white, match) == pytest.approx([8, 102], abs=2.01)


async def test_in_the_grace_a_follower_sees_the_bank_stand_and_has_the_whole_grace_to_move(host):
    match, white, black = await host.duel(bank=100)
    await host.clock.advance(95)
    await host.restart(after=5000)
    follower = await (await host.client(token=white.token)).watch(match)
    with follower.updates() as updates:
        await (await host.again(black)).guess(match, 1, MISS)
        while (await anext(updates)).state.prompt.seats != (0,):
            pass
    assert follower.banks[0] == follower.state.prompt.banks[0] <= 6 and follower.seconds_left > 20


async def test_followers_hear_both_banks_with_every_move(host):
    match, white, black = await host.duel(None, bank=60, increment=2)
    follower = await (await host.client()).watch(match)
    with follower.updates() as updates:
        await host.clock.advance(5)
        await white.set_code(match, WHITE_CODE)
        while (await anext(updates)).state.prompt.seats != (1,):
            pass
    assert (follower.state.prompt.banks, follower.state.prompt.seconds_left) == ((57, 55), 55)
    assert follower.banks[0] == 57 and 50 < follower.banks[1] < 55
    await black.set_code(match, BLACK_CODE)
    assert (await white.next("prompt", turn=1))["banks"] == [57, 57]


async def test_a_person_can_lose_on_a_bank_against_a_bot_or_alone(host):
    ada = await host.player()
    solo = await ada.create(settings={"mode": "solo", "bank": 5})
    duel = await ada.create(settings={"bank": 5}, bot="easy")
    await ada.guess(solo, 1, MISS)
    await ada.set_code(duel, WHITE_CODE)
    await ada.next("prompt", match=duel, turn=1)
    await ada.guess(duel, 1, MISS)
    await ada.next("guessed", match=duel, turn=2)
    await host.clock.advance(6)
    assert [await ada.result(match) for match in (solo, duel)] == [("lost", None, "timeout"), ("won", 1, "timeout")]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"bank": 60, "clock": 60}, "not both"),
        ({"increment": 2}, "needs one"),
        ({"bank": 0}, "time bank must be"),
        ({"bank": 60, "increment": -1}, "increment must be"),
    ],
)
def test_a_bank_that_cannot_be_is_refused(settings, cause):
    with pytest.raises(Refusal, match=cause):
        resolve(Settings(**settings))


def test_terms_without_a_bank_are_encoded_as_the_queue_of_1_0_0_encoded_them():
    encoded = b'{"variant":"logik","mode":"duel","rows":10,"rounds":null,"scoring":null,"clock":180}'
    assert msgspec.json.encode(resolve(Settings())) == encoded
