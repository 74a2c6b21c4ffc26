import asyncio
import signal

import pytest

from logik_server.features.analysis.analyses import Analyses
from logik_server.features.bots import Bots
from logik_server.features.tournaments.rounds import Rounds
from tests.support.club import Club, games
from tests.support.host import MISS, WHITE_CODE, turn


@pytest.mark.slow
async def test_bots_rounds_and_analyses_move_again_after_their_workers_hang(host, caplog):
    ada = await host.player()
    against_bot = await ada.create(bot="easy")
    await ada.set_code(against_bot, WHITE_CODE)
    await ada.next("guessed", seat=1)
    finished, white, black = await host.duel()
    await turn(finished, white, black, 1)
    await white.ok("resign", match=finished)
    await white.ok("count", match=finished, round=1, turn=0)
    first_club, second_club = await Club(host).open(4), await Club(host).open(4)
    await first_club.start()

    workers = host.feature(Bots).worker, host.feature(Analyses).analyst.worker, host.feature(Rounds).worker
    hung = [worker._process for worker in workers]
    for process in hung:
        process.send_signal(signal.SIGSTOP)
    await ada.guess(against_bot, 1, MISS)
    waiting = asyncio.gather(
        ada.next("guessed", seat=1, turn=2), white.ok("analyse", match=finished), second_club.start()
    )
    assert await black.create() and not waiting.done()

    _guessed, analysed, _started = await waiting
    assert analysed["analysis"]["story"] and len(games(await second_club.look())) == 2
    assert [process.poll() for process in hung] == [-signal.SIGKILL] * 3
    assert caplog.text.count("gave no answer in 10 s") == 3
