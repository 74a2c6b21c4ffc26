async def test_line_mode_says_why_a_bot_cannot_be_blocked(host, logik):
    program = await logik("play", "--bot", "easy", "--server", host.url)
    program.type("block\nquit\n")
    assert await program.exit_code() == 0 and "there is nothing to block" in program.out
