"""A script that has no move left to make does not wait for another person, and no input is read for ever."""

import pytest

from tests.support.club import Club, column
from tests.support.host import MISS, WHITE_CODE
from tests.support.programs import LOGIK


@pytest.fixture
def script(host, logik):
    async def start(lines, *arguments):
        program = await logik(*arguments, "--server", host.url, "--name", "Ada")
        program.type(lines)
        program.end_input()
        return program

    return start


async def test_a_challenge_is_sent_with_a_greeting(host, script):
    bo = await host.player("Bo")
    program = await script("say hello\n\nquit\n", "play", "--with", "Bo", "--clock", "2d")
    assert await program.exit_code() == 0
    (challenge,) = (await bo.ok("inbox"))["challenges"]
    assert [line["text"] for line in (await bo.state(challenge["match"]))["chat"]] == ["hello"]


async def test_a_challenge_is_withdrawn(host, script):
    bo = await host.player("Bo")
    assert await (await script("resign\n", "play", "--with", "Bo", "--clock", "2d")).exit_code() == 0
    assert (await bo.ok("inbox"))["challenges"] == []


@pytest.mark.parametrize("way", [(), ("--invite",)])
@pytest.mark.parametrize(("lines", "code"), [("help\nquit\n", 0), ("", 1)])
async def test_no_opponent_is_waited_for(script, way, lines, code):
    assert await (await script(lines, "play", *way)).exit_code() == code


async def test_a_move_by_correspondence_is_made_and_its_answer_not_waited_for(host, script):
    bo = await host.player("Bo")
    match = await bo.create(settings={"clock": 2 * 86400})
    assert await (await script("random\nquit\n", "join", match)).exit_code() == 0
    assert (await bo.state(match))["prompt"]["seats"] == [0]


async def test_with_a_short_clock_the_last_hint_is_waited_for(host, script):
    bo = await host.player("Bo")
    match = await bo.create()
    program = await script("random\n11223\nquit\n", "join", match)
    await bo.next("joined")
    await bo.set_code(match, WHITE_CODE)
    await program.says("Your guess is locked in")
    await bo.guess(match, 1, MISS)
    assert await program.exit_code() == 0 and "1 black, 1 white" in program.out


async def test_an_offer_of_a_rematch_is_left_standing(host, script):
    bo = await host.player("Bo")
    match = await bo.create(settings={"clock": 2 * 86400})
    assert await (await script("resign\n", "join", match)).exit_code() == 0
    assert await (await script("quit\n", "rematch", match)).exit_code() == 0
    assert (await bo.ok("rematch", match=match))["match"]


@pytest.mark.parametrize(("lines", "code"), [("quit\n", 0), ("", 1)])
async def test_a_tournament_is_entered_and_its_start_not_waited_for(host, script, lines, code):
    club = await Club(host).open(0)
    assert await (await script(lines, "join", club.id)).exit_code() == code
    assert column(await club.look(), "attendance") == {"Ada": "playing"}


@pytest.mark.parametrize(
    ("source", "complaint"),
    [("cat /dev/zero", "a line that does not end"), ("yes", "make no move"), ("yes ''", "make no move")],
)
async def test_input_that_never_ends_is_refused(host, logik, source, complaint):
    program = await logik("-c", f"exec {LOGIK} solo --server {host.url} < <({source})", program="bash")
    assert await program.exit_code() == 1 and complaint in program.err


@pytest.mark.parametrize(
    ("command", "complaint"),
    [("restore - --create", "not a Logik backup"), ("serve --password-file /dev/zero", "too long")],
)
async def test_a_hosts_command_refuses_input_that_never_ends(logik, db, command, complaint):
    program = await logik("-c", f"exec {LOGIK} {command} --db {db} < /dev/zero", program="bash")
    assert await program.exit_code() != 0 and complaint in program.err and not db.exists()
