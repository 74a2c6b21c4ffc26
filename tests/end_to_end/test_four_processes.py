import stat

from logik_console.folders import data_folder


async def test_host_play_and_watch_through_a_kill(logik):
    """The commands are the ones that the server prints, run by a shell that knows nothing of this project."""
    server = await logik("serve", "--port", 0)
    port = (await server.says(r"ws://127.0.0.1:(\d+)/ws"))[1]
    play, watch = [(await server.says(rf"  (\S+ {verb} .*)"))[1] for verb in ("play", "watch")]
    await server.says("--host 0.0.0.0")
    assert stat.S_IMODE((data_folder() / "server.db").stat().st_mode) == 0o600

    async def paste(command):
        return await logik("-c", f"exec {command}", program="/bin/sh", env={"PATH": "/usr/bin:/bin"})

    spectator, first = await paste(watch), await paste(play)
    await first.says("Waiting for an opponent")
    second = await paste(play)
    await second.says("here you are sam-2")

    first.type("12345\n11111\n88877\n")
    second.type("88877\n22222\n")
    await first.says("Turn 2(?s:.*)Your guess is locked in")
    await spectator.says("Turn 2")

    await server.kill()
    second.type("33333\n")
    await logik("serve", "--port", port)

    assert [await first.exit_code(), await second.exit_code()] == [0, 0]
    assert "You win. The code was cracked in row 2" in first.out and "You lose, sam wins" in second.out
    await spectator.says("(?s)2.  88877  Bk Bk Bk Br Br  5 black, 0 white.*sam wins.*verified")


async def test_a_server_that_cannot_start_says_why_in_one_line(new_process, logik, tmp_path):
    running = await new_process(db=tmp_path / "held.db")
    cases = {
        "already in use": ("--port", running.port),
        "Another Logik server": ("--port", 0, "--db", tmp_path / "held.db"),
        "Cannot write the database": ("--port", 0, "--db", tmp_path),
    }
    for cause, flags in cases.items():
        program = await logik("serve", *flags)
        assert await program.exit_code() == 1
        assert cause in program.err and program.err.count("\n") == 1 and not program.out
