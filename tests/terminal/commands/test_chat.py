from tests.support.host import WHITE_CODE


async def test_presence_chat_and_mute_in_line_mode(host, ada, logik, output):
    bo = await host.player("Bo")
    match = await bo.create()
    player = await logik("join", match)
    player.type("say Good  LUCK\n")
    assert (await bo.next("chat"))["text"] == "Good LUCK"
    await bo.ok("unwatch", match=match)
    await player.says("Bo has disconnected")
    await bo.state(match)
    await (await host.guest()).state(match)
    await bo.ok("chat", match=match, text="thanks")
    await player.says(r"Bo is back.\n1 watching.\n<Bo#\w+> thanks")
    assert (await output("chat", match, "see", "you")).endswith("> see you\n")

    player.type("mute\n")
    await player.says("Chat is muted")
    await bo.ok("chat", match=match, text="unheard")
    await bo.set_code(match, WHITE_CODE)
    await player.says("Bo's code is locked in")
    assert "unheard" not in player.out


async def test_chat_says_when_nobody_is_there_to_read_it(host, logik):
    bo = await host.player("Bo")
    match = await bo.create()
    for warned in False, True:
        program = await logik("chat", match, "hello", "--server", host.url)
        assert await program.exit_code() == 0 and ("Nobody else" in program.err) == warned
        await bo.ok("unwatch", match=match)
