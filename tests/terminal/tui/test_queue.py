"""The queue as a state of the full screen, and those who wait in it."""

import asyncio
from functools import partial

import pytest

from logik_protocol import Settings
from logik_terminal.controllers import finders
from tests.support.peer import PATIENCE
from tests.support.terminal import ESC, F6, F7, terminal

pytestmark = pytest.mark.slow

QUEUED = r"LOGIK.*\nYou are in the queue \(3m a move\)\. +F6 Leave the queue"
CARD = r"Your match against Bo#\w+ has started\..*\n.*Esc"


def playing(client, finder):
    return terminal(lambda navigator: navigator.play(client, finder, []))


def against_a_bot(client, **settings):
    return playing(client, partial(finders.create, settings=Settings(**settings), bot="1"))


async def queue_comes_to_hold(guest, names):
    async with asyncio.timeout(PATIENCE):
        while [each["player"]["name"] for each in (await guest.ok("lobby", follow=True))["queue"]] != names:
            await guest.next("lobby_changed")
    return True


async def take_on_a_bot(screen):
    await screen.click(QUEUED + "(?s:.*)(Play a bot)")
    await screen.shows("Set your code")
    screen.type("12345\r")
    await screen.shows("Turn 1 of")


async def test_the_queue_shows_over_a_bot_game_its_result_and_its_replay(host):
    async with playing(await host.client("Ada"), finders.resume_or_queue) as screen:
        await take_on_a_bot(screen)
        screen.type("11223\r")
        await screen.shows(QUEUED + "(?s:.*)Turn 2 of")
        screen.type("/resign\r")
        await screen.click("Yes")
        await screen.click(QUEUED + "(?s:.*)You resigned(?s:.*)\n.*(/analysis)  ")
        await screen.shows(QUEUED.replace("LOGIK", "Replay"))
        assert await queue_comes_to_hold(await host.guest(), ["Ada"])


@pytest.mark.parametrize("keys", [F6, "/leave\r"])
async def test_the_queue_is_left_from_a_bot_game(host, keys):
    guest = await host.guest()
    async with playing(await host.client("Ada"), finders.resume_or_queue) as screen:
        await take_on_a_bot(screen)
        await queue_comes_to_hold(guest, ["Ada"])
        screen.type(keys)
        await screen.shows("LOGIK.*\n +\n +Your code")
        assert await queue_comes_to_hold(guest, [])


async def test_a_person_who_comes_gets_no_key_that_was_meant_for_the_bot(host):
    bo = await host.player("Bo")
    async with playing(await host.client("Ada"), finders.resume_or_queue) as screen:
        await take_on_a_bot(screen)
        await bo.ok("queue")
        await screen.shows(CARD)
        screen.type(f"11223\r{ESC}")
        assert await screen.shows(r"LOGIK +rated.*\n +\n.*\n +\[__\] __  __  __  __(?s:.*)Set your code")


async def test_the_bot_game_waits_in_the_lobby_after_an_untimed_match_with_a_person(host):
    bo = await host.player("Bo")
    await bo.ok("queue", settings={"clock": None})
    async with against_a_bot(await host.client("Ada")) as screen:
        await screen.click(r"Bo is waiting for an opponent \(no clock\)\. +(F7 Accept)")
        await screen.shows(CARD)
        screen.type(f"{ESC}/quit\r")
        await screen.click("Your matches(?s:.*?)(Level 1 bot) +YOU to move")
        assert await screen.shows("Guesses by Level 1 bot")


async def test_the_queue_outlasts_a_restart_of_the_server(host):
    async with playing(await host.client("Ada"), finders.resume_or_queue) as screen:
        await take_on_a_bot(screen)
        await host.restart()
        await (await host.player("Bo")).ok("queue")
        assert await screen.shows(CARD)


async def test_somebody_who_begins_to_wait_moves_nothing_and_takes_no_key(host):
    async with against_a_bot(await host.client("Ada")) as screen:
        await screen.shows("Set your code")
        screen.type("12")
        before = (await screen.shows(r"Re  Ye \[__\]")).string.split("\n")
        await (await host.player("Bo")).ok("queue", settings={"bank": 300, "increment": 3})
        after = (await screen.shows(r"Bo is waiting for an opponent \(5\+3 time bank\)")).string.split("\n")
        assert [new.split()[0] for old, new in zip(before, after, strict=True) if old != new] == ["Bo"]


async def test_under_a_short_clock_the_one_step_resigns_and_accepts_even_if_taken_twice(host):
    client, bo = await host.client("Ada"), await host.player("Bo")
    await bo.ok("queue")
    async with against_a_bot(client, clock=60) as screen:
        await screen.shows("F7 Resign and accept")
        game = screen.match.id
        screen.type(F7 + F7)
        await screen.shows(r"LOGIK +rated.*\n +\n(?s:.*)" + CARD)
        assert (await client.watch(game)).state.result.reason == "resigned"


async def test_no_game_is_resigned_for_somebody_who_has_just_left(host, proxy):
    bo = await host.player("Bo")
    await bo.ok("queue")
    async with against_a_bot(await host.client("Ada", proxy.url), clock=60) as screen:
        proxy.down = lambda message: [] if message["type"] == "lobby_changed" else [message]
        await screen.shows("F7 Resign and accept")
        await bo.ok("unqueue")
        screen.type(F7)
        await screen.shows("Bo is no longer waiting")
        assert screen.match.state.result is None


async def test_a_long_match_is_accepted_with_no_resignation(host):
    bo = await host.player("Bo")
    await bo.ok("queue", settings={"clock": 86400})
    async with against_a_bot(await host.client("Ada"), clock=60) as screen:
        await screen.click("F7 Accept")
        await bo.next("paired")
        assert screen.match.state.result is None


async def test_a_match_against_a_person_tells_of_nobody_who_waits(host, proxy, duel):
    sent = []
    proxy.up = lambda message: sent.append(message["type"]) or [message]
    async with duel(url=proxy.url) as (screen, _black, _match):
        screen.type("12345\r")
        await screen.shows("Turn 1 of")
        assert "browse" not in sent


async def test_a_long_match_from_the_queue_waits_for_the_end_of_a_short_clock(host):
    client, bo = await host.client("Ada"), await host.player("Bo")
    challenge = await client.create(Settings(clock=600), opponent=bo.tag)
    challenge.leave()
    async with playing(client, partial(finders.queue, settings=Settings(clock=86400))) as screen:
        await screen.shows("You are in the queue")
        await bo.ok("join", match=challenge.id)
        await screen.shows("You are in the queue(?s:.*)Set your code")
        await (await host.player("Cy")).ok("queue", settings={"clock": 86400})
        await screen.shows("LOGIK.*\n +\n(?s:.*)Bo's code")
        await bo.ok("resign", match=challenge.id)
        assert await screen.shows("Your match against Cy#")


async def test_a_player_who_queues_elsewhere_is_told_that_they_no_longer_wait_here(host):
    client = await host.client("Ada")
    async with playing(client, finders.resume_or_queue) as screen:
        await queue_comes_to_hold(await host.guest(), ["Ada"])
        await (await host.player(token=client.token)).ok("queue")
        assert await screen.shows("LOGIK.*\n +\n(?s:.*)Ada now waits in another terminal")
