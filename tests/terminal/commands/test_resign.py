async def test_resign_withdraws_an_invitation(ada, output):
    assert "the invitation was withdrawn" in await output("resign", "--invitation", await ada.create())


async def test_withdrawing_leaves_a_match_that_has_begun_alone(host, ada, output):
    match = await ada.create()
    await (await host.player("Bo")).ok("join", match=match)
    assert "Somebody has taken the seat" in await output("resign", "--invitation", match, code=1)
    assert "aborted: you resigned" in await output("resign", match)
    assert "aborted (Ada resigned)" in await output("history")
