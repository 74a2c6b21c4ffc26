import asyncio

from logik_terminal.controllers.starts import Starts
from tests.support.club import Club
from tests.support.host import until


async def test_line_mode_keeps_a_waiting_entrant_for_the_round_when_another_match_starts(host, logik):
    club = await Club(host).open(1)
    ada, bo = await host.player("Ada"), await host.player("Bo")
    importing = await logik("identity", "import", ada.token, "--server", host.url)
    assert await importing.exit_code() == 0
    invitation = await ada.create()
    program = await logik("join", club.id, "--server", host.url, "--name", "Ada", "--plain", terminal=True)
    await program.says("2 players have joined")
    await bo.ok("join", match=invitation)
    await program.says(f"Another match of yours has started. To play: .*{invitation}")
    await club.start()
    assert await program.says(r"Your match against P0#\w+ has started")


async def test_a_player_who_becomes_busy_while_a_match_is_fetched_is_told_of_it(host, proxy):
    client, bo = await host.client("Ada", proxy.url), await host.player("Bo")
    elsewhere = await host.player(token=client.token)
    begun = await bo.create()
    await elsewhere.ok("join", match=begun)
    other = await client.create(bot="easy")
    shown, told = [], []

    def become_busy(message):
        shown.append(other)
        return [message]

    proxy.up = become_busy
    starts = Starts(client, lambda: shown[0] if shown else None)
    starts.add(begun)
    going = asyncio.create_task(starts.next(told.append))
    await until(lambda: told)
    assert told == [begun] and not going.done()
    going.cancel()
