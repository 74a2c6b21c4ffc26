async def test_a_player_whose_name_an_import_takes_keeps_their_matches(host, ada, output, logik):
    first, other = await ada.create(), await host.player("Ada")
    tagged = f"Ada#{ada.welcome['player']['tag']}"
    assert f"--name '{tagged}'" in await output("identity", "import", other.token)
    assert ada.token in await output("identity", "show", "--name", tagged)
    assert await (await logik("join", first, "--name", "Ada")).says("Open invitation")
    assert (await ada.state(first))["players"][1] is None
    assert other.token in await output("identity", "show", "--name", "Ada")


async def test_a_name_in_the_environment_is_as_good_as_the_flag(ada, output):
    match = await ada.create()
    assert "no identity" in await output("resign", match, code=1, env={"LOGIK_NAME": "Ben"})
    assert "<Ben#" in await output("chat", match, "hi", env={"LOGIK_NAME": "Ben"})


async def test_an_identity_moves_to_another_device_and_keeps_up_with_a_new_name(host, ada, output, tmp_path):
    elsewhere = {"XDG_DATA_HOME": str(tmp_path / "laptop"), "HOME": str(tmp_path / "laptop"), "LOGNAME": "lovelace"}
    assert "no identity" in await output("identity", "show", code=1, env=elsewhere)
    assert "does not know that token" in await output("identity", "import", "0" * 48, code=1, env=elsewhere)
    await output("identity", "import", stdin=await output("identity", "show"), env=elsewhere)
    assert "no identity" in await output("identity", "--name", "Bo", "rename", "Eve", code=1)
    await output("identity", "rename", "Countess")
    tag = ada.welcome["player"]["tag"]
    assert f"Countess#{tag}" in await output("identity", "show", env=elsewhere)
    assert f"Countess#{tag}" in await output("identity", "show", "--name", "countess")


async def test_a_token_is_read_from_a_file_that_powershell_wrote(host, output):
    bo = await host.player("Bo")
    written = f"  {bo.token}\r\n".encode("utf-16")
    assert "You are now Bo#" in await output("identity", "import", "--server", host.url, stdin=written)


async def test_the_token_of_a_private_link_goes_to_the_links_server(host, new_host, output, tmp_path):
    default, bo = await new_host(tmp_path / "default.db"), await host.player("Bo")
    link = f"<http://127.0.0.1:{host.port}/m/abc#player={bo.token}>"
    assert "You are now Bo#" in await output("identity", "import", stdin=link, env={"LOGIK_SERVER": default.url})
