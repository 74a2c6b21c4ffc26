"""The real `logik` command against a bare opponent."""

import signal

import pytest

from tests.support.host import BLACK_CODE, MISS, WHITE_CODE
from tests.support.peer import board


@pytest.fixture
def seated(host, logik):
    """Starts `logik join` as Black. White, a bare peer, has set WHITE_CODE, which is typed 14482."""

    async def start(url=None, opponent="Ada", settings=None, **options):
        white = await host.player(opponent)
        match = await white.create(settings=settings)
        program = await logik("join", match, "--server", url or host.url, "--plain", **options)
        await white.next("joined")
        await white.set_code(match, WHITE_CODE)
        return match, white, program

    return start


@pytest.mark.parametrize(
    "script",
    [
        b"76553\n11223\n14482\n",
        "\ufeff\r\n7 6 5 5 3\r\n\r\nRe,Re,Ye,Ye,Bl\r\nЧервен orange ORANGE noir ２".encode(),
        "76553\r\n11223\r\n14482\r\n".encode("utf-16"),
        b"76553\r11223\r14482\r",
        b"7655\nhelp\n76553\nrandom\n1122x\n\xff\xfe\n11223\n14482\n",
    ],
    ids=["clean", "as typed", "utf-16", "old line ends", "with mistakes"],
)
async def test_a_script_plays_a_match(seated, script):
    match, white, program = await seated()
    program.type(script)
    program.end_input()
    for turn in 1, 2:
        await white.next("prompt", turn=turn)
        await white.guess(match, turn, MISS)
    assert await program.exit_code() == 0
    state = await white.state(match)
    assert board(state, 0)["code"] == BLACK_CODE
    assert [row["guess"] for row in board(state, 1)["rows"]] == [MISS, WHITE_CODE]
    assert "You win. The code was cracked in row 2." in program.out and "verified" in program.out
    assert "1.  11223  Re Re Ye Ye Bl  1 black, 1 white" in program.out and "\x1b" not in program.out


async def test_resign_in_a_script_waits_for_its_turn(seated):
    match, white, program = await seated()
    program.type("random\n11223\nresign\n")
    await program.says("Your guess is locked in. Waiting for Ada.")
    await white.guess(match, 1, MISS)
    assert await program.exit_code() == 0 and await white.result(match) == ("won", 0, "resigned")


async def test_news_appears_while_input_is_awaited(host, seated):
    match, white, program = await seated(settings={"clock": 12})
    program.type("random\n")
    await program.says(r"Turn 1 of 10. Your guess. 12s left.")
    await white.guess(match, 1, MISS)
    await program.says("Ada's guess is locked in")
    await program.says("10s left for your move")
    await host.restart()
    await program.says("(?s)connection is lost.*Connected again")
    await host.clock.advance(13)
    assert await program.exit_code() == 0 and "no row was revealed. You ran out of time" in program.out


async def test_a_code_typed_twice_is_not_played_as_a_guess(host, logik):
    program = await logik("join", await (await host.player()).create(), "--server", host.url, "--plain", terminal=True)
    await program.says("Set your code")
    program.type("76553\n7 6 5 5 3\n")
    assert await program.says("already locked in")


async def test_at_a_terminal_a_row_that_looks_like_a_slip_must_be_typed_once_more(seated):
    match, white, program = await seated(terminal=True)
    await program.says("Set your code")
    program.type("76553\n")
    await program.says("Your guess")
    program.type("76553\n")
    await program.says("That is your own code")
    await white.guess(match, 1, MISS)
    program.type("11223\n")
    await program.says("Turn 2")
    program.type("11223\n")
    await program.says("You have just played 11223")
    assert len(await white.heard("guessed")) == 2
    program.type("11223\nsorry\n")
    assert await white.next("guessed", turn=2, seat=1)
    assert await program.says("'sorry' is not a colour")


async def test_a_row_typed_early_never_becomes_the_next_rounds_code(host, logik):
    program = await logik("play", "--invite", "--mode", "alternating", "--server", host.url, "--plain", terminal=True)
    match = (await program.says(r"/m/(\w+)"))[1]
    program.type("14482\n88888\n")
    await program.says("kept(?s:.*)kept")
    bo = await host.player("Bo")
    await bo.ok("join", match=match)
    await program.says("Waiting for Bo to guess")
    program.type("77777\n")
    await program.says("no more moves in this round")
    await bo.guess(match, 1, WHITE_CODE)
    await bo.set_code(match, BLACK_CODE, round=2)
    await program.says("dropped, because its round is over")
    await bo.ok("rename", name="Bob")
    await program.says(r"Bo#\w+ is now Bob#")
    program.type("board 1\n")
    await program.says("Bob's guesses at your code .14482")
    assert len(await bo.heard("guessed")) == 1


async def test_at_a_terminal_the_code_is_hidden_and_early_rows_are_kept(seated):
    match, white, program = await seated(terminal=True)
    await program.says("Set your code")
    program.type("76553\n")
    await program.says("Your guess")
    program.type("11223\n")
    await program.says("11223(?s:.*)Your guess is locked in")
    program.type("77777\n")
    await program.says("kept for when one is")
    program.type("88888\n")
    await program.says("in place of the one before")
    await white.guess(match, 1, MISS)
    await program.says("Turn 2(?s:.*)Your guess is locked in")
    await white.guess(match, 2, MISS)
    assert [row["guess"] for row in board(await white.state(match), 1)["rows"]] == [[0, 0, 1, 1, 2], [7] * 5]
    assert "76553" not in program.out and "\x1b" not in program.out
    program.type("code\nresign\n")
    await program.says("Your code is 76553")
    assert await program.exit_code() == 0


@pytest.mark.parametrize(("leave", "code"), [("end of input", 1), ("ctrl+c", 130), ("quit", 0)])
async def test_leaving_prints_the_time_left_and_a_command_that_returns(seated, logik, leave, code):
    match, white, program = await seated()
    program.type("76553\n")
    await program.says("Your guess")
    if leave == "ctrl+c":
        program.process.send_signal(signal.SIGINT)
    else:
        program.type("quit\n" * (leave == "quit"))
        program.end_input()
    assert await program.exit_code() == code
    command = (await program.says(r"You have (?:3m|2m \d+s) left for this move.\nTo return: (.*)"))[1]
    returned = await logik("-c", f"exec {command}", program="sh")
    returned.type("14482\n")
    await white.guess(match, 1, MISS)
    assert await returned.exit_code() == 0 and "You win" in returned.out


async def test_ctrl_d_leaves_at_once_when_nothing_has_been_typed(logik):
    program = await logik("solo", "--plain", terminal=True)
    await program.says("Your guess")
    program.type("\x04")
    assert await program.says("To return: ")


async def test_a_match_without_the_queue_spends_nothing_on_the_lobby(logik, proxy):
    sent = []
    proxy.up = lambda message: sent.append(message["type"]) or [message]
    program = await logik("solo", "--server", proxy.url, "--plain")
    program.type("11223\nresign\n")
    program.end_input()
    await program.exit_code()
    assert "guess" in sent and "lobby" not in sent


async def test_a_false_hint_is_shown_loudly(seated, proxy):
    def lie(message):
        if message["type"] == "revealed":
            message["rows"][1]["white"] += 1
        return [message]

    proxy.down = lie
    match, white, program = await seated(proxy.url)
    program.type("random\n11223\nresign\n")
    await white.next("prompt", turn=1)
    await white.guess(match, 1, MISS)
    assert await program.exit_code() == 3
    assert "WARNING: THE SERVER IS CHEATING OR BROKEN. The hint" in program.out and "verified" not in program.out


async def test_a_name_cannot_drive_the_terminal_even_from_a_hostile_server(seated, proxy):
    def rename(message):
        players = message.get("players", ())
        for player in players if None not in players else ():
            player["name"] = "\x1b[2J\r\u202e[/x]"
        return [message]

    proxy.down = rename
    *_, program = await seated(proxy.url)
    assert await program.exit_code() == 1 and "A name holds control" in program.err
    assert not set(program.out + program.err) & set("\x1b\r\u202e")
