import pytest


@pytest.fixture
async def at_terminal(host, logik):
    bo = await host.player("Bo")
    program = await logik("join", await bo.create(), "--server", host.url, "--plain", terminal=True)
    await program.says("Set your code")
    return program, bo


async def test_line_mode_holds_back_chat_with_most_of_a_row(at_terminal):
    program, bo = at_terminal
    program.type("say 4482 oops\n\nsay good luck\n")
    await program.says("so it was not said")
    assert (await bo.next("chat"))["text"] == "good luck"


async def test_anyway_says_the_line_that_was_just_held_back(at_terminal):
    program, bo = at_terminal
    program.type("say 14482\nhint\nanyway\nsay in 2026\nanyway\n")
    assert (await bo.next("chat"))["text"] == "in 2026"


async def test_a_word_of_the_board_is_no_row_in_line_mode(at_terminal):
    program, _ = at_terminal
    program.type("out 38 @2\nnotes\n")
    assert await program.says("'out' works only in the full screen(?s:.*)'notes' works only")
