from logik_protocol.sharing import daily_lines
from tests.support.host import until


async def crack(match, code, misses=()):
    rows = iter([*misses, code])
    async for prompt in match.prompts():
        await match.play(prompt, next(rows))


async def todays_code(host):
    match = await (await host.client("Scout")).play_daily()
    await match.resign()
    await until(lambda: match.state.result)
    return match.state.boards[0].code


def one_off(code):
    """Its first peg has a colour that is not in the code."""
    return min(set(range(8)) - set(code)), *code[1:]


async def test_the_daily_code_is_played_and_shared_without_its_colours(host):
    code, client = await todays_code(host), await host.client("Ada")
    match = await client.play_daily()
    await crack(match, code, [one_off(code)])
    day = await client.daily()
    assert (day.match, day.rows, day.streak, day.others.uncracked) == (match.id, 2, 1, 1)
    assert daily_lines(match.state) == [f"Logik {day.day} 2/10", "⚫⚫⚫⚫➖", "⚫⚫⚫⚫⚫"]


async def test_a_row_is_tried_again_by_its_matchs_link(host):
    code, client = await todays_code(host), await host.client("Ada")
    match = await client.play_daily()
    await crack(match, code, [one_off(code)])
    again = await client.retry(match.link, 2)
    assert again.state.coached and again.due.turn == 2
    assert [(row.black, row.white) for row in again.state.board(0).rows] == [(4, 0)]


async def test_a_newcomer_stands_at_the_foot_of_the_ladder(host):
    ladder = await (await host.client("Ada")).ladder()
    assert (ladder.level, ladder.rating.value) == ("1", 1000)


async def test_a_bots_level_may_be_a_number(host):
    ada = await host.client("Ada")
    assert (await ada.create(bot=8)).state.players[1].tag == "HARD"
    tournament = await ada.create_tournament("Bots", "swiss")
    await tournament.join(bot=1)
    assert [each.player.tag for each in await tournament.standings()] == ["LEVEL1"]
