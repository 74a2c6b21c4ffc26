"""Reports, announcements and the club's title in the full screen."""

import re
from functools import partial

import pytest

from logik_protocol.messages.notices import Announcement
from logik_server.admin import Admin
from logik_terminal.controllers import finders
from tests.support.host import MISS, WHITE_CODE, turn
from tests.support.terminal import ESC, F12, terminal
from tests.terminal.hosting import announce, reports

pytestmark = pytest.mark.slow

INSULT = "you are hopeless"
NO_ANNOUNCEMENT = r"\A(?!(?s:.*)From the host)"
LONG = "Finish your [b]games[/b], please. " * 5 + "Thank you!"


def lobby(client):
    return terminal(lambda navigator: navigator.play(client, None, []))


def board(client, match):
    return terminal(lambda navigator: navigator.play(client, partial(finders.watch, id=match), []))


async def show(navigator, client, match):
    await navigator.show_match(client, await client.watch(match))


async def test_one_word_reports_the_chat(host, duel):
    async with duel() as (screen, bo, match):
        await bo.ok("chat", match=match, text=INSULT)
        await screen.shows(INSULT)
        screen.type("/report\r")
        await screen.shows("The host has your report about")
    assert await reports(host) == [("Bo", "", [INSULT])]


async def test_a_card_reports_the_chat_of_somebody_who_has_just_been_blocked(host, duel):
    async with duel() as (screen, bo, match):
        await bo.ok("chat", match=match, text=INSULT)
        screen.type("/player\r")
        await screen.click("Block")
        await screen.shows("You have blocked Bo")
        await screen.click("(Report) +show the host their name and this chat", times=2)
        await screen.shows("The host has your report about")
    assert await reports(host) == [("Bo", "", [INSULT])]


async def test_a_spectator_who_spoke_has_a_card_that_reports_them(host):
    match, ada, bo = await host.duel()
    await bo.ok("resign", match=match)
    cy = await host.player("Cy")
    await cy.ok("watch", match=match)
    await cy.ok("chat", match=match, text=INSULT)
    async with board(await host.client(token=ada.token), match) as screen:
        await screen.shows(INSULT)
        screen.type("/player\r")
        await screen.click(r"Which player\?.*\n.*Bo#.*\n.*(Cy#)")
        await screen.click("Report")
        await screen.shows("The host has your report about")
    assert await reports(host) == [("Cy", "", [INSULT])]


async def test_a_reason_that_begins_with_a_speakers_name_reports_that_speaker(host):
    match, _ada, _bo = await host.duel()
    for name in "Cy", "Cy Li":
        speaker = await host.player(name)
        await speaker.ok("watch", match=match)
        await speaker.ok("chat", match=match, text=f"I am {name}")
    async with board(await host.client("Di"), match) as screen:
        await screen.shows("I am Cy Li")
        screen.type("/report cy li is rude\r")
        await screen.shows("The host has your report about")
    assert await reports(host) == [("Cy Li", "cy li is rude", ["I am Cy", "I am Cy Li"])]


@pytest.mark.parametrize("typed", ["Cy, rude", "Cy#{cy}: rude", "Di#{di} has a rude name"])
async def test_a_report_is_about_whoever_is_named_first_and_not_the_opponent(host, typed):
    match, ada, bo = await host.duel()
    await bo.ok("resign", match=match)
    cy, di = await host.player("Cy"), await host.player("Di")
    await cy.ok("chat", match=match, text=INSULT)
    async with board(await host.client(token=ada.token), match) as screen:
        await screen.shows("Bo resigned")
        screen.type(f"/report {typed.format(cy=cy.tag, di=di.tag)}\r")
        await screen.shows(f"The host has your report about {typed[:2]}#")
    assert [name for name, _reason, _chat in await reports(host)] == [typed[:2]]


async def test_a_guest_is_told_how_to_report(host):
    match, _ada, _bo = await host.duel()
    guest = await host.client(None)
    async with terminal(lambda navigator: show(navigator, guest, match)) as screen:
        await screen.shows("Waiting for Ada and Bo")
        screen.type("/report\r")
        assert await screen.shows("A guest cannot report. As a player, run:")


async def test_the_chat_shows_the_name_that_the_host_has_given(host, duel):
    async with duel() as (screen, bo, match):
        await bo.ok("chat", match=match, text="gg")
        await screen.shows(r"<Bo#\w+> gg")
        await Admin(host.db).rename(bo.tag, "Polite")
        await host.clock.advance(1)
        assert await screen.shows(r"<Polite#\w+> gg")


async def test_a_card_in_the_lobby_reports_a_name(host):
    client, _rude = await host.client("Ada"), await host.player("Rude")
    async with lobby(client) as screen:
        await screen.shows("Play anyone")
        await screen.press("f r u d e enter")
        await screen.click("(Report) +show the host their name  ")
        await screen.shows("The host has your report about")
    assert await reports(host) == [("Rude", "", [])]


async def test_a_game_with_a_bot_has_nobody_to_report(host):
    ada = await host.player("Ada")
    async with board(await host.client(token=ada.token), await ada.create(bot="easy")) as screen:
        await screen.shows("Set your code")
        screen.type("/report\r")
        assert await screen.shows("There is nobody here to report.")


async def test_an_announcement_moves_nothing_on_a_board(host, duel):
    async with duel(clock=None) as (screen, _bo, _match):
        await screen.pilot.pause()
        before = screen.lines[2:18]
        await announce(host, LONG)
        await screen.shows(r"From the host: Finish your \[b\]games.*… +F12 Read")
        await screen.pilot.pause()
        assert screen.lines[2:18] == before


async def test_an_announcement_takes_no_key_from_a_row(host, duel):
    async with duel() as (screen, _bo, _match):
        screen.type("144")
        await announce(host, "Pizza")
        await screen.shows("From the host: Pizza")
        screen.type("82\r")
        assert await screen.shows("From the host: Pizza(?s:.*)Your guess. +Turn 1")


async def test_a_long_announcement_is_read_whole_and_is_then_gone(host):
    await announce(host, LONG)
    async with lobby(await host.client("Ada")) as screen:
        await screen.click("F12 Read")
        await screen.shows("you!")
        screen.type(ESC)
        assert await screen.shows(NO_ANNOUNCEMENT)


async def test_a_closed_announcement_stays_closed_after_a_reconnection_and_on_the_next_screen(host):
    await announce(host, "Pizza")
    client = await host.client("Ada")
    async with lobby(client) as screen:
        await screen.shows("From the host: Pizza +F12 Close")
        screen.type(F12)
        await screen.shows(NO_ANNOUNCEMENT)
        with client.news() as news:
            await host.restart()
            await host.clock.advance(1)
            while not isinstance(await anext(news), Announcement):
                pass
        await screen.click("Play a bot")
        await screen.shows("Set your code")
        assert "From the host" not in screen.text


async def test_a_new_announcement_shows_after_a_closed_one(host):
    await announce(host, "Pizza")
    async with lobby(await host.client("Ada")) as screen:
        await screen.click("F12 Close")
        await announce(host, "Cake")
        assert await screen.shows("From the host: Cake")


async def test_an_announcement_goes_when_it_expires(host, proxy):
    await announce(host, "Pizza")
    client = await host.client("Ada", proxy.url)
    match = await (await host.player(token=client.token)).create()
    async with board(client, match) as screen:
        await screen.shows("From the host: Pizza")
        proxy.down = lambda sent: [sent | {"expires_in": 0.2} if sent["type"] == "announcement" else sent]
        await announce(host, "Pizza")
        assert await screen.shows(NO_ANNOUNCEMENT)


async def test_the_queue_can_be_left_beside_an_announcement(host):
    await announce(host, LONG)
    async with lobby(await host.client("Ada")) as screen:
        await screen.click("Play anyone")
        await screen.click("From the host: .* F12 Read +(F6 Leave the queue)")
        assert await screen.shows("F12 Read *\n")


async def test_an_announcement_reaches_a_replay(host):
    match, ada, bo = await host.duel()
    await turn(match, ada, bo, 1, (MISS, WHITE_CODE))
    async with board(await host.client(token=ada.token), match) as screen:
        await screen.shows("You lose")
        screen.type("/analysis\r")
        await screen.shows("LOGIK +Replay")
        await announce(host, "Pizza")
        assert await screen.shows("Replay.*\nFrom the host: Pizza")


async def test_the_longest_title_and_line_leave_the_front_page_whole(new_host):
    host = await new_host(title="[b]Sofia[/b] " + "w" * 51, about="[i]Be kind.[/i] " + "word " * 35 + "The end.")
    async with lobby(await host.client("Ada")) as screen:
        await screen.shows("Learn(?s:.*)More ways to play(?s:.*)q quit")
        assert re.search(r"LOGIK +\[b\]Sofia\[/b\] w+…? +Ada#(?s:.*)\[i\]Be kind(?s:.*)end\.", screen.text)
