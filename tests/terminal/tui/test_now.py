"""Where the full screen takes a player, and what it tells them of the rest."""

from functools import partial

import pytest

from logik_protocol import Settings
from logik_terminal.controllers import finders
from tests.support.club import Club
from tests.support.host import until
from tests.support.terminal import terminal

pytestmark = pytest.mark.slow


def lobby(client):
    return terminal(lambda navigator: navigator.play(client, None, []))


def queue(client):
    return terminal(lambda navigator: navigator.play(client, partial(finders.queue, settings=Settings()), []))


async def test_the_lobby_opens_at_a_match_whose_short_clock_is_running(host):
    _match, ada, _bo = await host.duel(clock=600)
    async with lobby(await host.client(token=ada.token)) as screen:
        assert await screen.shows("Your guess(?s:.*)This match needs you now")


async def test_a_player_who_leaves_the_match_is_fetched_back_only_by_a_reconnection(host):
    _match, ada, bo = await host.duel(clock=600)
    async with lobby(await host.client(token=ada.token)) as screen:
        await screen.shows("Your guess")
        screen.type("/quit\r")
        await bo.create(opponent=ada.tag)
        await screen.shows("inbox 2(?s:.*)Your matches")
        await host.restart()
        assert await screen.shows("This match needs you now")


async def test_a_player_who_left_their_challenge_is_fetched_when_it_is_accepted(host):
    ada, bo = await host.player("Ada"), await host.player("Bo")
    match = await ada.create(opponent=bo.tag)
    client = await host.client(token=ada.token)
    async with terminal(lambda navigator: navigator.play(client, partial(finders.join, id=match), [])) as screen:
        await screen.shows("Bo")
        screen.type("/quit\r")
        await screen.shows("Your matches")
        await bo.ok("join", match=match)
        assert await screen.shows("Set your code")


async def test_a_round_takes_a_player_out_of_a_correspondence_match(host):
    club = await Club(host).open(1)
    match, ada, _bo = await host.duel(clock=86400)
    await ada.ok("join_tournament", tournament=club.id)
    client = await host.client(token=ada.token)
    async with terminal(lambda navigator: navigator.play(client, partial(finders.join, id=match), [])) as screen:
        await screen.shows("Your guess")
        await club.start()
        assert await screen.shows("Your match against P0#.* has started.*\n.*Press Esc")


async def test_a_round_waits_for_the_end_of_another_match_with_a_short_clock(host):
    club = await Club(host).open(1)
    match, ada, bo = await host.duel(clock=600)
    await ada.ok("join_tournament", tournament=club.id)
    async with lobby(await host.client(token=ada.token)) as screen:
        await screen.shows("Your guess")
        await club.start()
        await screen.shows("Another match of yours needs you now")
        assert screen.match.id == match
        await bo.ok("resign", match=match)
        assert await screen.shows("Your match against P0#.* has started")


async def test_an_accepted_correspondence_challenge_leaves_a_player_in_the_queue(host):
    ada, bo = await host.player("Ada"), await host.player("Bo")
    challenge = await ada.create(opponent=bo.tag, settings={"clock": 86400})
    async with queue(await host.client(token=ada.token)) as screen:
        await screen.shows("You are in the queue(?s:.*)your challenge")
        await bo.ok("join", match=challenge)
        assert await screen.shows("You are in the queue(?s:.*)Your match against Bo#.* has started. F9")


async def test_a_player_who_is_taken_to_a_challenge_stays_in_the_queue(host):
    ada, bo = await host.player("Ada"), await host.player("Bo")
    challenge = await ada.create(opponent=bo.tag, settings={"clock": 600})
    async with queue(await host.client(token=ada.token)) as screen:
        await screen.shows("You are in the queue")
        await bo.ok("join", match=challenge)
        assert await screen.shows("You will be in the queue .* after this game(?s:.*)Set your code")


async def test_a_loss_on_time_waits_in_the_inbox_until_it_is_shown(host):
    match, ada, bo = await host.duel(clock=3600)
    for player in ada, bo:
        await player.guess(match, 1, [0, 0, 1, 1, 2])
    await bo.guess(match, 2, [0, 0, 1, 1, 2])
    await ada.ok("unwatch", match=match)
    await host.clock.advance(3601)
    await bo.result(match)
    async with lobby(await host.client(token=ada.token)) as screen:
        await screen.click("inbox 1")
        await screen.shows(r"While you were away.*\n.*Bo#\w+ +You lose, Bo wins. You ran out of time.")
        await until(lambda: "inbox 1" not in screen.text)
        assert (await ada.ok("inbox"))["missed"] == [] and "You ran out of time" in screen.text


async def test_the_full_screen_says_that_it_is_visible(host, proxy):
    client, sent = await host.client("Ada", proxy.url), []
    proxy.up = lambda message: sent.append(message) or [message]
    async with lobby(client):
        await until(lambda: {"type": "visible"} in sent)
    assert sent.count({"type": "visible"}) == 1
