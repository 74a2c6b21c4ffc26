async def test_line_mode_tells_no_time_while_the_connection_is_lost(host, logik):
    program = await logik("solo", "--clock", "90s", "--server", host.url, "--plain", terminal=True)
    await program.says(r"Your guess\. 1m \d+s left")
    await host.stop()
    await program.says("connection is lost")
    program.type("board\n")
    assert (await program.says(r"Your guess\.(.*)\n"))[1].strip() == ""
