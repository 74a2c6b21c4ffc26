import asyncio

import pytest

from logik_client import Released, connect
from logik_protocol import Refusal, Settings
from logik_protocol.messages.notices import HeldBack
from logik_server.embedding import Limits
from tests.support.holding import hold_back
from tests.support.host import BLACK_CODE, MISS, WHITE_CODE, until
from tests.support.peer import PATIENCE


async def test_a_challenge_from_a_typed_name_to_a_profile(host):
    ada, bo = await host.client("Ada"), await host.client("Bo")
    (found,) = (await ada.find_players("bo")).players
    declined = await ada.create(opponent=found.tag)
    await bo.decline(declined.link)
    assert [prompt async for prompt in declined.prompts()] == [] and declined.state.declined

    match = await ada.create(Settings(bank=180, increment=2), opponent=found.tag, rated=True)
    assert match.state.invited.name == "Bo"
    theirs = await bo.join((await bo.inbox()).challenges[0].match)
    assert 170 < theirs.seconds_left <= 180 and theirs.claim_in is None and theirs.state.invited is None
    with pytest.raises(Refusal, match="gone for a minute"):
        await theirs.claim()
    await ada.block(found.tag)
    assert (await ada.profile(found.tag)).blocked


@pytest.mark.parametrize("version", ["1.0.0", "1.1.0"])
async def test_an_older_server_is_refused_with_the_advice_to_upgrade_it(proxy, version):
    proxy.down = lambda welcome: [welcome | {"server": welcome["server"] | {"version": version}}]
    with pytest.raises(Refusal, match=f"runs Logik {version}.*upgrade it") as refused:
        async with connect(proxy.url, name="Ada"):
            pass
    assert refused.value.code == "unsupported"


async def test_settings_that_are_refused_leave_the_wait_as_it_was(host):
    ada = await host.client("Ada")
    waiting = asyncio.create_task(ada.queue(Settings(clock=77)))
    await until(lambda: ada.queued_for)
    with pytest.raises(Refusal):
        await ada.requeue(Settings(rows=1000))
    assert ada.queued_for == Settings(clock=77)
    waiting.cancel()


async def test_a_program_is_told_while_its_request_waits_for_a_limit(new_host, caplog):
    host = await new_host(limits=Limits())
    ada = await host.client("Ada")
    lists = await hold_back(host)
    with ada.news() as news:
        asking = asyncio.create_task(ada.inbox())
        assert await anext(news) == HeldBack() and ada.held_back
        lists.open.set()
        await asking
        assert await anext(news) == Released() and not ada.held_back
    assert caplog.messages == ["Held back by the server's limits. Waiting..."]


async def test_a_program_is_told_while_it_waits_to_send_a_request_again(new_host):
    host = await new_host(limits=Limits(matches_per_address=100))
    ada = await host.client("Ada")
    bo = await host.player()
    for _ in range(100):
        await bo.ask("create")
    creating = asyncio.create_task(ada.create())
    await until(lambda: ada.held_back)
    creating.cancel()


async def test_a_token_may_come_with_the_end_of_its_line(host):
    ada = await host.client("Ada")
    assert (await host.client(token=f"{ada.token}\r\n")).player == ada.player


async def test_a_move_that_comes_too_late_is_no_fault_of_a_program(host):
    ada, bo = await host.client("Ada"), await host.client("Bo")
    match = await ada.create()
    theirs = await bo.join(match.id)
    prompt = await anext(match.prompts())
    with pytest.raises(Refusal, match="5 pegs"):
        await match.try_play(prompt, [0])
    assert await match.try_play(prompt, WHITE_CODE)
    assert not await match.try_play(prompt, BLACK_CODE)
    await theirs.resign()
    assert not await theirs.try_play(prompt, BLACK_CODE)


async def test_a_program_is_taken_from_a_match_that_the_organiser_has_decided_to_its_next(host):
    organiser = await host.client("Org")
    tournament = await organiser.create_tournament("Arena", "round_robin", pause=0)
    players = [await host.client(name) for name in ("Ada", "Bo", "Cy", "Di")]
    views = [await player.tournament(tournament.id) for player in players]
    for view in views:
        await view.join()
    await tournament.start()
    rounds = [view.matches() for view in views]
    matches = [await anext(each) for each in rounds]
    for pegs in WHITE_CODE, MISS:
        for match in matches:
            await match.play(await anext(match.prompts()), pegs)

    async def think_for_ever():
        async for _prompt in matches[0].prompts():
            pass

    thinking = asyncio.create_task(think_for_ever())
    for id in {match.id for match in matches}:
        await tournament.correct(id, "draw")
    await tournament.start(2)
    await asyncio.wait_for(thinking, PATIENCE)
    assert matches[0].state.result is None
    assert (await anext(rounds[0])).due.turn == 0
    for each in rounds:
        await each.aclose()
