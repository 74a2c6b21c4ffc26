"""Finished games for the tests of playing alone."""

from tests.support.host import BLACK_CODE, MISS, turn


async def finish_daily(client, *guesses):
    """With no guesses it gives up. Gives the code."""
    match = await client.play_daily()
    rows = iter(guesses)
    async for prompt in match.prompts():
        await (match.play(prompt, next(rows)) if guesses else match.resign())
    match.leave()
    return match.state.boards[0].code


async def wasted_second_row(host):
    """Ada repeats her first guess, and then wins. Bo makes no mistake in that row."""
    match, ada, bo = await host.duel()
    await turn(match, ada, bo, 1)
    await turn(match, ada, bo, 2, (MISS, [0, 3, 4, 5, 1]))
    await turn(match, ada, bo, 3, (BLACK_CODE, [0, 3, 6, 7, 1]))
    await ada.result(match)
    return match, ada, bo
