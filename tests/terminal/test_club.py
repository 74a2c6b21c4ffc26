"""The commands for lists, records, rematches, chat and identities."""

import asyncio
import json
import sys

import pytest

from tests.support.host import BLACK_CODE, MISS, WHITE_CODE, turn
from tests.support.records import RECORD


@pytest.fixture
def output(logik):
    async def run(*arguments, code=0, stdin="", **options):
        program = await logik(*arguments, **options)
        program.type(stdin)
        program.end_input()
        assert await program.exit_code() == code, program.err
        return program.out if code == 0 else program.err

    return run


@pytest.fixture
async def ada(host, output, monkeypatch):
    """A bare peer, whose identity the command line has imported."""
    monkeypatch.setenv("LOGIK_SERVER", host.url)
    ada = await host.player("Ada")
    assert "You are now Ada#" in await output("identity", "import", stdin=f"\ufeff  {ada.token.upper()}\r\n")
    return ada


async def test_lists(host, ada, output):
    twin = await host.player("Ada")
    match = await host.rated(ada, twin, winner=ada)
    running = await ada.create(settings={"clock": 172800})
    await twin.ok("join", match=running)
    await twin.ok("queue", settings={"variant": "mastermind", "clock": None})
    await (await host.player("Program", bot=True)).ok("queue")
    commands = "matches", "matches --mine", "history", "stats", "leaderboard"
    lobby, mine, history, stats, leaderboard = await asyncio.gather(*(output(*each.split()) for each in commands))
    first, second = (f"Ada#{player.welcome['player']['tag']}" for player in (ada, twin))

    assert f"{running}  {first} 1605? v {second} 1395?  logik, 2d" in lobby
    assert "--variant mastermind --mode duel --rows 10 --clock none" in lobby
    assert "Program#" in lobby and "is waiting for another program" in lobby and lobby.count("To accept") == 1
    assert "YOU" in mine and "(in 2d)" in mine
    assert match in history and "won (cracked)" in history and "+105" in history
    assert f"Matches of {first}" in history and f"{first} 1500" in history and "1605" not in history
    assert "standings at logik duel" in await output("leaderboard", "--variant", "mastermind")
    assert "1 (100.00%)" in stats and "1 won, 0 lost" in stats and "cracked in  1:    1 #" in stats
    assert leaderboard.index(first) < leaderboard.index(second)
    for data in await asyncio.gather(*(output(*each.split(), "--json") for each in commands)):
        assert json.loads(data).keys() & {"matches", "server", "standings"} and '"type"' not in data


async def test_history_finds_games_played_with_no_server(output, unused_tcp_port):
    await output("solo", "--variant", "master-easy", "--rows", 1, stdin="1111\n")
    assert "lost (out of rows)" in await output("history", "--server", "local")
    # Stands in for the default port, on which the developer may be running a server.
    script = f"import logik_client.address as a; a.DEFAULT_PORT = {unused_tcp_port}; import logik_terminal.__main__"
    assert "lost (out of rows)" in await output("-c", script, "history", program=sys.executable)
    assert "0 won, 1 lost" in await output("-c", script, "stats", program=sys.executable)


async def test_an_export_verifies_replays_and_analyses_with_no_server(host, output, tmp_path):
    match, white, black = await host.duel()
    link = f"{host.url.removesuffix('/ws')}/m/{match}"
    assert "only when it is over" in await output("export", link, code=1)
    await turn(match, white, black, 1, (BLACK_CODE, MISS))
    exported, online = await asyncio.gather(output("export", link), output("analyse", link))
    assert json.loads(exported) == (await white.ok("export", match=match))["record"]
    await host.stop()

    file = tmp_path / "my match"
    file.write_text(exported, "utf-16", newline="\r\n")
    verified, replayed, analysed = await asyncio.gather(
        *(output(verb, file) for verb in ("verify", "replay", "analyse"))
    )
    assert "2 commitments, 2 hints and the result" in verified and analysed == online
    assert "76553  Br Gr Pu Pu Bl  5 black, 0 white  Ada" in replayed


async def test_a_false_or_unreadable_record(output, tmp_path):
    false = json.dumps(RECORD).replace('"white": 1', '"white": 2')
    for verb in "verify", "analyse":
        assert "The hint for Black's row 1" in await output(verb, "-", stdin=false, code=3)
    long_name = json.dumps(RECORD).replace('"Ada"', f'"{"A" * 1_900_000}"')
    for verb in "verify", "replay":
        assert "A name has 1 to 32 characters" in await output(verb, "-", stdin=long_name, code=1)
    assert "cut short" in await output("verify", "-", stdin=false[:99], code=1)
    assert "No such file" in await output("verify", "missing.json", code=1)
    assert "Is a directory" in await output("verify", tmp_path, code=1)


async def test_a_rematch_is_one_command_and_a_spectator_follows(host, ada, logik):
    bo = await host.player("Bo")
    match = await host.rated(ada, bo, winner=bo)
    spectator, player = await logik("watch", match, "--follow"), await logik("rematch", match)
    await player.says("Waiting for Bo to agree")
    await bo.next("rematch")
    await spectator.says("(?s)Ratings: .*Waiting for a rematch")
    new = (await bo.ok("rematch", match=match))["match"]
    await player.says(f"{new}(?s:.*)Set your code")
    assert await spectator.says("to set a code")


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


async def test_a_waiting_player_accepts_other_settings_in_one_step(host, logik):
    player, bo = await logik("play", "--server", host.url, "--plain", terminal=True), await host.player("Bo")
    await player.says("--invite")
    await bo.ok("queue", settings={"variant": "master-easy"})
    await host.clock.advance(1)
    player.type((await player.says(r"is waiting to play master-easy.*type '(accept \w+)'"))[1] + "\n")
    assert (await bo.next("state"))["rated"]


async def test_resign_withdraws_an_invitation(ada, output):
    assert "the invitation was withdrawn" in await output("resign", "--invitation", await ada.create())


async def test_withdrawing_leaves_a_match_that_has_begun_alone(host, ada, output):
    match = await ada.create()
    await (await host.player("Bo")).ok("join", match=match)
    assert "Somebody has taken the seat" in await output("resign", "--invitation", match, code=1)
    assert "aborted: you resigned" in await output("resign", match)
    assert "aborted (Ada resigned)" in await output("history")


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
