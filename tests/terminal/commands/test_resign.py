async def test_resign_withdraws_an_invitation(ada, output):
    assert "The invitation was withdrawn" in await output("resign", "--invitation", await ada.create())


async def test_withdrawing_leaves_a_match_that_has_begun_alone(host, ada, output):
    match = await ada.create()
    await (await host.player("Bo")).ok("join", match=match)
    assert "Somebody has taken the seat" in await output("resign", "--invitation", match, code=1)
    assert "no row was revealed. You resigned" in await output("resign", match)
    assert "aborted (Ada resigned)" in await output("history")


async def test_with_both_players_saved_nobody_resigns_until_one_is_named(host, ada, output):
    match, bo = await ada.create(), await host.player("Bo")
    await bo.ok("join", match=match)
    await output("identity", "import", bo.token)
    for command in ("resign", match), ("move", match, "random"), ("chat", match, "hello"):
        assert "Choose with --name: Ada, Bo." in await output(*command, code=1)
    await output("resign", match, "--name", "Bo")
    assert "aborted (Bo resigned)" in await output("history", "--name", "Ada")
