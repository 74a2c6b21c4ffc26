"""Where line mode takes a person, through the real command."""

import signal

import pytest

from tests.support.club import Club
from tests.support.host import WHITE_CODE, until


@pytest.fixture
def inbox_is_read(proxy):
    """Only what comes after the first reading is news."""
    replies = []
    proxy.down = lambda message: replies.append(message) or [message]
    return lambda: any("due" in each for each in replies)


@pytest.fixture
async def ada(host, proxy, logik, monkeypatch):
    monkeypatch.setenv("LOGIK_SERVER", proxy.url)
    ada = await host.player("Ada")
    assert await (await logik("identity", "import", ada.token)).exit_code() == 0
    return ada


async def test_an_accepted_correspondence_challenge_leaves_a_player_in_the_queue(host, ada, logik, inbox_is_read):
    bo = await host.player("Bo")
    challenge = await ada.create(opponent=bo.tag, settings={"clock": 86400})
    program = await logik("play", "--new", "--plain", terminal=True)
    await program.says("Waiting for an opponent")
    await until(inbox_is_read)
    await bo.ok("join", match=challenge)
    await program.says(rf"Your match against Bo#\w+ has started. To play: .*{challenge}")
    await (await host.player("Cy")).ok("queue")
    assert await program.says("Cy(?s:.*)Set your code")


async def test_what_was_asked_for_is_done_before_a_running_clock_takes_over(host, ada, logik):
    bo = await host.player("Bo")
    running = await bo.create(settings={"clock": 600})
    await ada.ok("join", match=running)
    invitation = await bo.create(settings={"clock": 86400})
    program = await logik("join", invitation, "--plain", terminal=True)
    await program.says(f"To return: .*{invitation}(?s:.*)Set your code")
    program.type("14482\n")
    assert await bo.next("code_set", match=running)


async def test_a_player_who_wakes_is_taken_to_a_match_in_which_no_move_is_due_yet(host, ada, logik):
    bo = await host.player("Bo")
    program = await logik("solo", "--plain", terminal=True)
    await program.says("Your guess")
    program.process.send_signal(signal.SIGSTOP)
    await host.restart()
    bo, elsewhere = await host.again(bo), await host.again(ada)
    match = await bo.create(settings={"mode": "alternating", "clock": 600})
    await elsewhere.ok("join", match=match)
    program.process.send_signal(signal.SIGCONT)
    await program.says("Waiting for Bo to set a code")
    await bo.set_code(match, WHITE_CODE)
    assert await program.says("Your guess")


async def test_a_waiting_entrant_stays_for_the_round_when_an_untimed_match_starts(host, ada, logik, inbox_is_read):
    club, bo = await Club(host).open(1), await host.player("Bo")
    invitation = await ada.create(settings={"clock": None})
    program = await logik("join", club.id, "--name", "Ada", "--plain", terminal=True)
    await program.says("2 players have joined")
    await until(inbox_is_read)
    await bo.ok("join", match=invitation)
    await program.says(rf"Your match against Bo#\w+ has started. To play: .*{invitation}")
    await club.start()
    assert await program.says(r"Your match against P0#\w+ has started")
