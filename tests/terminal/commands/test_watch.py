import signal

import pytest

from tests.support.host import BLACK_CODE, MISS, turn


@pytest.mark.usefixtures("default_server")
async def test_the_channel_waits_and_moves_from_match_to_match(host, logik, home):
    program = await logik("watch")
    await program.says("Waiting for one to start")
    first = await host.duel()
    await host.clock.advance(1)
    await program.says(r"Ada#\w+ \(White\) v Bo#\w+ \(Black\)")
    second = await host.duel(rows=7)
    for match, white, black in first, second:
        await turn(match, white, black, 1)
        shares = await program.says(r"Chances after row 1: Ada wins (\d+)%, a draw (\d+)%, Bo wins (\d+)%\.")
        assert sum(map(int, shares.groups())) == 100
        await turn(match, white, black, 2, (BLACK_CODE, MISS))
        await program.says("Ada wins. The code was cracked in row 2")
        await program.says("7 rows" if match == first[0] else "Waiting for one to start")
    program.process.send_signal(signal.SIGINT)
    assert await program.exit_code() == 130 and not home.exists()


@pytest.mark.usefixtures("default_server")
async def test_the_channel_leaves_a_deserted_match_for_a_live_one(host, logik):
    gone = await host.player("Gone")
    await gone.create(settings={"mode": "solo"})
    gone.drop()
    program = await logik("watch")
    await program.says("Waiting for Gone")
    await host.duel()
    assert await program.says("here is another(?s:.*)Ada")


async def test_a_spectator_who_waits_for_a_match_is_told_of_a_lost_connection(host, logik):
    program = await logik("watch", "--server", host.url)
    await program.says("Waiting for one to start")
    await host.restart()
    assert await program.says("(?s)connection is lost.*Connected again")
