"""Reports and announcements in line mode, through the real command."""

import pytest

from tests.support.club import Club, games
from tests.support.host import until
from tests.terminal.hosting import announce, reports

pytestmark = pytest.mark.slow

INSULT = "you are hopeless"


@pytest.fixture
def playing(host, logik):
    """Ada, at a terminal, must set a code against Bo."""

    async def start():
        bo = await host.player("Bo")
        match = await bo.create()
        ada = await logik("join", match, "--server", host.url, "--name", "Ada", "--plain", terminal=True)
        await ada.says("Set your code")
        return ada, bo, match

    return start


async def test_what_follows_the_word_is_the_reason(host, playing):
    ada, bo, match = await playing()
    await bo.ok("chat", match=match, text=INSULT)
    ada.type(" Report he is Rude\n")
    await ada.says("The host has your report about")
    assert await reports(host) == [("Bo", "he is Rude", [INSULT])]


async def test_the_last_match_is_reported_between_rounds(host, logik):
    club = await Club(host).open(1, "round_robin", pause=3600, cycles=2)
    ada = await logik("join", club.id, "--server", host.url, "--name", "Ada", "--plain", terminal=True)
    await ada.says("2 players have joined")
    match = games(await club.start())[0]["match"]
    await ada.says("Set your code")
    await club.players["P0"].ok("resign", match=match)
    await ada.says("Tie-break")
    ada.type("report\n")
    await ada.says("The host has your report about")
    assert await reports(host) == [("P0", "", [])]


async def test_a_person_hears_an_announcement_once_across_a_reconnection(host, playing):
    ada, _bo, _match = await playing()
    await announce(host, "Pizza")
    await ada.says("From the host: Pizza")
    await host.restart()
    await host.clock.advance(1)
    await ada.says("Connected again")
    await announce(host, "Cake")
    await ada.says("From the host: Cake")
    assert ada.out.count("Pizza") == 1


@pytest.mark.parametrize("command", [["solo"], ["learn"], ["watch"], ["bot", "3"]], ids=" ".join)
async def test_a_script_hears_an_announcement_on_standard_error(host, logik, command):
    await announce(host, "Pizza")
    program = await logik(*command, "--server", host.url)
    await until(lambda: "From the host: Pizza\n" in program.err)
    assert "Pizza" not in program.out


async def test_a_guest_who_watches_a_match_or_a_tournament_hears_an_announcement(host, logik):
    match, _ada, _bo = await host.duel()
    club = await Club(host).open(2)
    await announce(host, "Pizza")
    watchers = [await logik("watch", id, "--server", host.url) for id in (match, club.id)]
    await until(lambda: all(each.err.endswith("\n") for each in watchers))
    assert [each.err for each in watchers] == ["From the host: Pizza\n"] * 2
