import asyncio
import json
import sys

import pytest

from logik_protocol import VARIANTS
from logik_server.embedding import Limits
from tests.support.holding import hold_back
from tests.support.host import until

pytestmark = pytest.mark.slow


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

    assert f"{running}  {first} 1605? v {second} 1395?  Logik, 2d" in lobby
    assert "--variant mastermind --mode duel --rows 10 --clock none" in lobby
    assert "Program#" in lobby and "is waiting for another program" in lobby and lobby.count("To accept") == 1
    assert "YOU" in mine and "(in 2d)" in mine
    assert match in history and "won (cracked)" in history and "+105" in history
    assert f"Matches of {first}" in history and f"{first} 1500" in history and "1605" not in history
    assert "standings at Logik · Duel" in await output("leaderboard", "--variant", "mastermind")
    assert "1 (100.00%)" in stats and "1 won, 0 lost" in stats and "cracked in  1:    1 #" in stats
    assert leaderboard.index(first) < leaderboard.index(second)
    for data in await asyncio.gather(*(output(*each.split(), "--json") for each in commands)):
        assert json.loads(data).keys() & {"matches", "server", "standings"} and '"type"' not in data


async def test_a_command_that_is_held_back_says_so_apart_from_its_output(new_host, logik):
    host = await new_host(limits=Limits())
    lists = await hold_back(host)
    program = await logik("stats", "--json", "--server", host.url)
    await until(lambda: "Held back by the server's limits" in program.err)
    lists.open.set()
    assert await program.exit_code() == 0 and "server" in json.loads(program.out)


async def test_history_finds_games_played_with_no_server(output, unused_tcp_port):
    await output("solo", "--variant", "master-easy", "--rows", 1, stdin="1111\n")
    assert "lost (out of rows)" in await output("history", "--server", "local")
    # Stands in for the default port, on which the developer may be running a server.
    script = f"import logik_client.address as a; a.DEFAULT_PORT = {unused_tcp_port}; import logik_terminal.__main__"
    assert "lost (out of rows)" in await output("-c", script, "history", program=sys.executable)
    assert "0 won, 1 lost" in await output("-c", script, "stats", program=sys.executable)


async def test_variants(logik):
    table, data = await logik("variants"), await logik("variants", "--json")
    assert [await table.exit_code(), await data.exit_code()] == [0, 0]
    assert "9,727,200" in table.out and list(json.loads(data.out)) == list(VARIANTS)
