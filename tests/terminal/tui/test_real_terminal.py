"""What a person sees and does at a real terminal."""

import asyncio
import signal
import tempfile
from pathlib import Path

import pytest

from tests.support.host import BLACK_CODE, MISS, WHITE_CODE
from tests.support.peer import board
from tests.support.programs import LOGIK
from tests.support.screen import Screen


@pytest.fixture
def duel(host, cleanup):
    """Black is at the terminal, with a code to set. White is a bare peer who has set WHITE_CODE, typed 14482."""

    async def start(env=None):
        white = await host.player("Ada")
        match = await white.create()
        screen = await Screen.start(cleanup, "join", match, "--server", host.url, env=env)
        await white.next("joined")
        await white.set_code(match, WHITE_CODE)
        await screen.shows("Set your code")
        return screen, white, match

    return start


async def test_the_lobbys_selection_shows_and_follows_its_entry(host, cleanup):
    bo, cy = await host.player("Bo"), await host.player("Cy")
    wanted = await bo.create()
    screen = await Screen.start(cleanup, env={"LOGIK_SERVER": host.url})
    await screen.shows("Invitations")
    assert (await screen.cell("> (Learn)")).reverse and not (await screen.cell("Play a bot")).reverse
    screen.type("up", "enter")
    assert (await screen.cell(r"> Play a bot +\[(1)")).reverse and not (await screen.cell("by link")).reverse

    screen.type("up")
    await screen.shows("> Bo#")
    newer = await cy.create()
    await screen.shows(r"  Cy#.*\n> Bo#")
    await bo.ok("resign", match=wanted)
    await host.clock.advance(1)
    await screen.shows("> Bo#.*no longer there")
    screen.type("enter", "up")
    await screen.shows("> Cy#")
    assert (await cy.state(newer))["players"][1] is None
    screen.type("enter")
    await screen.shows("Cy's code(?s:.*)Set your code")


async def test_a_duel_says_whose_each_half_is_and_black_looks_black(duel):
    screen, white, match = await duel()
    screen.type("&é\"'(", "enter")
    await screen.shows(r"Your code +Ada's code.*\n +Re  Ye  Bl  Or  Pu .*\n +Guesses by Ada#\w+ +Your guesses")
    await screen.shows("Your guess. +Turn 1")
    screen.type("-è_&&", "enter")
    await white.guess(match, 1, MISS)
    await screen.shows("Gr  Br  Bk  Re  Re +○○")
    black_hint, white_hint = await screen.cell(r"Bl +(●)○○"), await screen.cell(r"Bl +●(○)○")
    assert (black_hint.fg, white_hint.fg) == ("000000", "ffffff")
    assert black_hint.bg == white_hint.bg == "008787" and not black_hint.reverse
    assert (await screen.cell("(●) +black: right colour, right slot")).fg == "000000"
    assert (await screen.cell("8 (Bk)")).bg == "000000"


@pytest.mark.parametrize("row", ["76553", "brgrpupubl", "\r76553"])
async def test_esc_counts_when_it_arrives_together_with_the_next_key(duel, row):
    screen, _, _ = await duel()
    screen.type(f"11111\x1b{row}", "enter")
    await screen.shows(r"Your code +Ada's code.*\n +Br  Gr  Pu  Pu  Bl (?s:.*)Turn 1")


async def test_without_colour_hints_are_letters(duel):
    screen, white, match = await duel({"NO_COLOR": "1"})
    screen.type("12345", "enter")
    await screen.shows("Your guess. +Turn 1")
    screen.type("11111", "enter")
    await white.guess(match, 1, MISS)
    assert (await screen.cell("Bl +(B)ww··")).fg == "default"
    assert await screen.shows("B black: right colour, right slot +w white")


async def test_chat_keeps_the_keyboard_and_gives_away_no_code(duel):
    screen, white, _ = await duel()
    screen.type("123", "\t", "gl", "enter", "sorry", "enter", "fy")
    await screen.shows(r"Re  Ye  Bl  __  __ (?s:.*)> gl.*\n.*> sorry.*\n Chat  fy.*\n.*esc leave the chat")
    assert (await screen.cell("(Chat)  fy")).reverse
    screen.type("\x15", "76553", "enter", "enter")
    await screen.shows(r"so it was not said(?s:.*)Chat  76553")
    assert [line["text"] for line in await white.heard("chat")] == ["gl", "sorry"]


async def test_the_draft_waiting_rows_and_notes_survive_a_kill(duel, host, cleanup):
    screen, white, match = await duel()
    screen.type("76553\r11223\r34455\r/out 8\r12")
    await screen.shows(r"locked.*\n.*waiting.*\n.*3  Re  Ye \[__\]")
    await screen.program.kill()
    await white.guess(match, 1, MISS)
    screen = await Screen.start(cleanup, "join", match, "--server", host.url)
    await screen.shows(r"2> Bl  Or  Or  Pu  Pu  held.*\n.*3  Re  Ye \[__\](?s:.*)x Bk(?s:.*)when you left")


async def test_the_clock_is_true_after_the_process_was_stopped(duel, host):
    screen, white, match = await duel()
    screen.type("76553\r11223\r")
    await screen.shows("Your guess is locked in")
    screen.program.process.send_signal(signal.SIGSTOP)
    await white.guess(match, 1, MISS)
    await host.clock.advance(100)
    await asyncio.sleep(5.1)  # The client can tell a suspension only by the real time that it took.
    screen.program.process.send_signal(signal.SIGCONT)
    await screen.shows(r"Turn 2 of 10. +1m [12]\ds left")


async def test_a_terminal_that_is_not_utf_8_gets_line_mode(duel):
    screen, white, match = await duel({"PYTHONIOENCODING": "iso-8859-1"})
    screen.program.type('è-(("\n'.encode("iso-8859-1"))
    await white.next("prompt", turn=1)
    await white.ok("resign", match=match)
    assert await screen.program.exit_code() == 0 and "so this is line mode" in screen.program.out
    assert board(await white.state(match), 0)["code"] == BLACK_CODE


async def test_a_byte_that_is_not_utf_8_ends_the_full_screen_with_a_sentence(duel):
    screen, *_ = await duel()
    screen.program.type(b"\xe9\"'")
    assert await screen.program.exit_code() == 1 and "does not type in UTF-8" in screen.program.out


async def test_the_lobby_takes_a_server_and_a_name(host, cleanup):
    await (await host.player("Bo")).ok("queue")
    screen = await Screen.start(cleanup, "--server", host.url, "--name", "Zoé")
    await screen.shows(r"Zoé#(?s:.*)Bo#")


async def test_an_invitations_command_works_as_pasted_even_if_it_needs_two_lines(host, cleanup, logik):
    with tempfile.TemporaryDirectory(prefix="a long way from home ", dir="/tmp") as folder:
        program = Path(folder) / "logik"
        program.symlink_to(LOGIK)
        screen = await Screen.start(cleanup, "play", "--invite", "--server", host.url, program=program)
        shown = (await screen.shows(r"(?s)or run:(.*)It works only on this machine"))[1]
        copied = [line.rstrip() for line in shown.strip().splitlines()]
        assert len(copied) == 2
        friend = await logik("-c", "exec " + "\n".join(copied), program="sh", env={"LOGNAME": "bo"})
        await friend.says("Set your code")
        await screen.shows("Set your code")
