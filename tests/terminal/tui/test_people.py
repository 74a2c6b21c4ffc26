"""Challenges, the inbox, cards, banks and claims in the full screen."""

from functools import partial

import pytest

from logik_protocol import Settings
from logik_server.store import paging
from logik_terminal.controllers import challenges, finders
from tests.support.host import BLACK_CODE, MISS, WHITE_CODE, turn
from tests.support.terminal import terminal

pytestmark = pytest.mark.slow


async def test_a_challenge_by_name_is_made_declined_made_again_and_withdrawn(host):
    client, bo, namesake = await host.client("Ada"), await host.player("Bo"), await host.player("bo")
    namesake.drop()
    finder = partial(challenges.challenge_by_name, name="BO", settings=Settings(), rated=True)
    async with terminal(lambda navigator: navigator.play(client, finder, [])) as screen:
        await screen.click(f"Bo#{bo.tag}")
        await screen.shows(
            rf"Waiting for Bo#{bo.tag} to accept your challenge \(rated, no clock(?s:.*)/resign withdraws"
        )
        await bo.ok("decline", match=screen.match.id)
        await screen.shows(f"Bo#{bo.tag} declined the challenge")

        await screen.press("escape")
        await screen.shows("Play anyone")
        await screen.press("f z enter")
        await screen.shows("No player on")
        await screen.press("backspace " + " ".join(namesake.tag))
        await screen.press("enter")
        await screen.click("Settings")
        await screen.shows("rows by default")
        await screen.press("down down down left enter")
        await screen.click(r"(Challenge, unrated).*30\+0 time bank", times=2)
        await screen.shows("only while you(?s:.*)is offline, and will find the challenge")
        await screen.press("escape")
        await screen.shows(f"bo#{namesake.tag} +your challenge")
        await screen.press("end p")
        await screen.shows(f"bo#{namesake.tag}, offline")
        await screen.press("escape f9")
        await screen.click("Withdraw")
        await screen.shows("is withdrawn")
    assert (await (await host.again(namesake)).ok("inbox"))["challenges"] == []


async def test_the_inbox_is_answered_and_a_card_blocks(host):
    client, bo, cy = await host.client("Ada"), await host.player("Bo"), await host.player("Cy")
    await cy.create(opponent=client.player.tag, settings={"clock": 60})
    cy.drop()
    async with terminal(lambda navigator: navigator.play(client, None, [])) as screen:
        await screen.shows("inbox 1")
        match = await bo.create(opponent=client.player.tag, rated=True, settings={"bank": 180, "increment": 2})
        await screen.click("inbox 2")
        await screen.click("Accept Cy")
        await screen.shows("challenger is offline")
        await screen.click("Accept Cy.*\n.*(Decline)")
        await screen.shows("You have declined the challenge from Cy")
        await screen.click(r"(Accept Bo).*rated, 3\+2 time bank", times=2)
        await screen.shows(r"\d:\d\d +Guesses by Bo.* \d:\d\d +Your guesses(?s:.*)Set your code")
        assert "inbox" not in screen.text

        screen.type("/player\r")
        await screen.click("Block")
        await screen.shows("You have blocked Bo")
        assert "Challenge," not in screen.text
        await screen.click("Unblock")
        await screen.shows("You no longer block")
        await screen.press("escape")
        await bo.ok("resign", match=match)
        await screen.shows("aborted")
        screen.type("/rematch\r")
        await screen.shows("You have offered a rated rematch")
        await bo.ok("decline", match=match)
        await screen.shows("was turned down")

        await screen.press("escape")
        await bo.ok("rematch", match=match)
        await screen.shows("inbox 1(?s:.*)Play anyone")
        await screen.press("f9")
        await screen.click("Offers of a rematch(?s:.*)(Accept Bo)")
        await screen.shows("Set your code")
        assert screen.match.id == (await bo.next("started"))["match"]


async def test_ones_own_profile_unblocks(host):
    client, bo = await host.client("Ada"), await host.player("Bo")
    await client.block(bo.tag)
    async with terminal(lambda navigator: navigator.play(client, None, [])) as screen:
        await screen.click("More ways to play")
        await screen.click("Other(?s:.*)(your profile)")
        await screen.click(r"\(you\)(?s:.*)(Unblock) +Bo#")
        assert await screen.shows("You no longer block Bo#")


async def test_stored_chat_is_read_back_and_a_win_is_claimed(host):
    match, ada, bo = await host.duel(codes=(WHITE_CODE, BLACK_CODE), clock=600)
    await turn(match, ada, bo, 1, (MISS, MISS))
    for word in "one", "two", "three", "four":
        await bo.ok("chat", match=match, text=word)
    await host.restart()
    client = await host.client(token=ada.token)
    async with terminal(lambda navigator: navigator.play(client, partial(finders.join, id=match), [])) as screen:
        await screen.shows("> three.*\n.*> four")
        await screen.press("tab up up")
        await screen.shows("> one")
        await screen.press("escape")
        await host.clock.advance(2)
        await screen.shows("Bo is gone. You can claim the match in")
        await host.clock.advance(61)
        await client.watch(match)  # The countdown on the screen does not run on the fake clock.
        await screen.shows("/claim claims the match(?s:.*)enter play .* /claim .* /quit")
        screen.type("/claim\r")
        await screen.shows("A claim wins")
        await screen.press("y enter")
        assert await screen.shows("You win. Bo was gone for a minute, so the match was claimed.")


async def test_a_challenge_behind_a_page_of_newer_matches_is_listed_and_not_made_twice(host):
    ada, bo = await host.player("Ada"), await host.player("Bo")
    match = await ada.create(opponent=bo.tag, settings={"clock": None})
    for _ in range(paging.SIZE):
        await ada.ok("unwatch", match=await ada.create())
    client = await host.client(token=ada.token)
    finder = partial(challenges.challenge_by_name, name="Bo", settings=Settings(), rated=False)
    async with terminal(lambda navigator: navigator.play(client, finder, [])) as screen:
        await screen.shows("/resign withdraws(?s:.*)You have already made this challenge")
        assert screen.match.id == match
        await screen.press("f9")
        await screen.shows("Your challenges.*\n.*Wait for Bo#")


async def test_the_badge_is_hidden_while_the_inbox_cannot_be_read(host):
    client, bo = await host.client("Ada"), await host.player("Bo")
    await bo.create(opponent=client.player.tag)
    async with terminal(lambda navigator: navigator.play(client, None, [])) as screen:
        await screen.shows("inbox 1")
        await host.stop()
        await screen.shows("connection is lost")
        assert "inbox 1" not in screen.text
        await host.start()
        await screen.shows("inbox 1")
