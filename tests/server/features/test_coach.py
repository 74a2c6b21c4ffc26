import pytest

from logik_protocol import Refusal, Settings, score
from tests.support.host import MISS, WHITE_CODE


async def test_the_coach_counts_warns_and_suggests_until_the_code_is_cracked(host):
    client = await host.client("Ada")
    match = await client.create(Settings(variant="mastermind", mode="solo"), coach=True)
    assert match.state.coached and await match.codes_left(1, 0) == {0: 1296}
    async for prompt in match.prompts():
        guess = await match.suggest(prompt)
        rows = match.state.boards[0].rows
        review = await match.review(prompt, guess)
        ruled_out = [n for n, row in enumerate(rows, 1) if score(guess, row.guess) != (row.black, row.white)]
        assert (review.repeats, list(review.contradicts)) == (None, ruled_out)
        if rows:
            again = await match.review(prompt, rows[0].guess)
            assert again.repeats == 1 and 1 in again.contradicts
        await match.play(prompt, guess)

    analysis = await match.analyse()
    assert match.state.result.outcome == "won" and analysis.players[0].skill == 1
    assert analysis.story[-1].kind in ("sound", "sound_and_lucky", "sound_but_unlucky")
    with pytest.raises(Refusal, match="This match is over"):
        await match.suggest(prompt)


async def test_a_coached_game_is_marked_everywhere_and_stays_out_of_the_players_statistics(host):
    ada = await host.player()
    match = await ada.create(bot="easy", coach=True)
    await ada.set_code(match, WHITE_CODE)
    await ada.guess(match, (await ada.next("prompt", turn=1))["turn"], MISS)
    await ada.next("revealed")
    await ada.ok("resign", match=match)
    await host.restart()

    ada = await host.again(ada)
    assert (await ada.ok("stats"))["player"] == []
    assert (await ada.ok("history"))["matches"][0]["coached"]
    assert (await ada.ok("export", match=match))["record"]["coached"]
    assert (await ada.state((await ada.ok("rematch", match=match))["match"]))["coached"]


async def test_there_is_no_coach_unless_it_was_asked_for_and_none_against_a_person(host):
    ada, bo = await host.player(), await host.player("Bo")
    assert await ada.refused("create", coach=True) == "bad_settings"
    move = {"match": await ada.create(settings={"mode": "solo"}), "round": 1, "turn": 1}
    assert await ada.refused("suggest", **move) == await ada.refused("review", **move, guess=MISS) == "no_coach"
    assert await ada.refused("count", **move) == "match_running"

    move["match"] = await ada.create(settings={"mode": "solo"}, coach=True)
    assert await bo.refused("suggest", **move) == "not_a_player"
    assert await ada.refused("review", **move, guess=[9] * 5) == "bad_guess"
    assert await ada.refused("suggest", **move | {"turn": 2}) == "wrong_turn"
    assert await ada.refused("suggest", match=await ada.create(bot="easy", coach=True), round=1, turn=0) == "wrong_turn"
