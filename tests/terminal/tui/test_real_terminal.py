"""What a person sees and does at a real terminal."""

import pytest

from tests.support.host import BLACK_CODE, MISS, WHITE_CODE
from tests.support.peer import board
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
    assert (await screen.cell("> (Play anyone)")).reverse and not (await screen.cell("Invite a friend")).reverse
    screen.type("down")
    assert (await screen.cell("> (Invite a friend)")).reverse and not (await screen.cell("  (Play anyone)")).reverse

    screen.type("up", "up")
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
    screen.type("&é\"'(", "enter", "enter")
    await screen.shows(r"Your code +Ada's code.*\n +Re  Ye  Bl  Or  Pu .*\n +Guesses by Ada#\w+ +Your guesses")
    await screen.shows("Your guess +turn 1")
    screen.type("-è_&&", "enter")
    await white.guess(match, 1, MISS)
    await screen.shows("Gr  Br  Bk  Re  Re +○○")
    black_hint, white_hint = await screen.cell(r"Bl +(●)○○"), await screen.cell(r"Bl +●(○)○")
    assert (black_hint.fg, white_hint.fg) == ("000000", "ffffff")
    assert black_hint.bg == white_hint.bg == "008787" and not black_hint.reverse
    assert (await screen.cell("(●) +black: right colour, right slot")).fg == "000000"
    assert (await screen.cell("8 (Bk)")).bg == "000000"


async def test_without_colour_hints_are_letters(duel):
    screen, white, match = await duel({"NO_COLOR": "1"})
    screen.type("12345", "enter")
    await screen.shows("Your guess +turn 1")
    screen.type("11111", "enter")
    await white.guess(match, 1, MISS)
    assert (await screen.cell("Bl +(B)ww··")).fg == "default"
    assert await screen.shows("B black: right colour, right slot +w white")


async def test_chat_keeps_the_keyboard_and_gives_away_no_code(duel):
    screen, white, match = await duel()
    screen.type("123", "t", "gl", "enter", "sorry", "enter", "fy")
    assert (await screen.cell("(Chat)  fy")).reverse
    await screen.shows(r"Re  Ye  Bl  __  __ (?s:.*)> gl.*\n.*> sorry(?s:.*)esc leave the chat")
    screen.type("\x15", "76553", "enter", "enter")
    await screen.shows(r"Br  Gr  Pu  Pu  Bl (?s:.*)Set your code(?s:.*)so it was not said")
    assert [line["text"] for line in await white.heard("chat")] == ["gl", "sorry"]
    assert len(await white.heard("code_set")) == 1
    screen.type("right", "enter")
    await white.next("prompt", turn=1)
    await white.ok("resign", match=match)
    assert board(await white.state(match), 0)["code"] == BLACK_CODE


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
