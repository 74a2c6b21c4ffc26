"""Games against the server, played on a bare connection."""

from tests.support.host import MISS, WHITE_CODE
from tests.support.peer import board


async def give_up_daily(player):
    match = await player.create(daily=True)
    await player.ok("resign", match=match)
    return match


async def code_of(player, finished):
    return board(await player.state(finished), 0)["code"]


async def todays_code(host):
    """Somebody gives it up, and so sees it."""
    scout = await host.player("Scout")
    return await code_of(scout, await give_up_daily(scout))


def miss_of(code):
    """It earns four black pegs."""
    return [(code[0] + 1) % 8, *code[1:]]


async def crack_daily(player, code, misses=0):
    """Each miss is the same guess, so the second is a mistake."""
    match = await player.create(daily=True)
    for turn, guess in enumerate([miss_of(code)] * misses + [code], start=1):
        await player.guess(match, turn, guess)
    return match


async def lose_to_bot(player, match):
    """By resigning once a row is revealed, so that it counts."""
    await player.ok("watch", match=match)
    await player.set_code(match, WHITE_CODE)
    await player.next("prompt", match=match, turn=1)
    await player.guess(match, 1, MISS)
    await player.next("revealed", match=match)
    await player.ok("resign", match=match)
