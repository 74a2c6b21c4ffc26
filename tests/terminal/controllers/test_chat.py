async def test_a_row_that_is_typed_as_chat_in_line_mode_is_not_said(host, logik):
    bo = await host.player("Bo")
    program = await logik("join", await bo.create(), "--server", host.url, "--plain", terminal=True)
    await program.says("Set your code")
    program.type("say 14482\nsay good luck\n")
    await program.says("That is a row, so it was not said")
    assert (await bo.next("chat"))["text"] == "good luck"
