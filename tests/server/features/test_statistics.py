from tests.support.host import BLACK_CODE, MISS, WHITE_CODE, turn
from tests.support.services import both_databases

pytestmark = both_databases


async def test_statistics_count_seats_results_and_rows(host):
    ada, bo = await host.player("Ada"), await host.player("Bo")
    for guesses in (
        [(BLACK_CODE, MISS)],
        [(MISS, MISS), (MISS, MISS), (BLACK_CODE, WHITE_CODE)],
        [(MISS, WHITE_CODE)],
        [],
    ):
        match = await ada.create()
        await bo.ok("join", match=match)
        await ada.set_code(match, WHITE_CODE)
        await bo.set_code(match, BLACK_CODE)
        for number, pair in enumerate(guesses, start=1):
            await turn(match, ada, bo, number, pair)
        await ada.ask("resign", match=match)
    game = {"variant": "logik", "mode": "duel", "against_bot": False}
    stats = await ada.ok("stats")
    assert stats["server"] == [game | {"white_wins": 1, "black_wins": 1, "draws": 1}]
    assert stats["player"] == [game | {"wins": 1, "losses": 1, "draws": 1, "rows_needed": [1, 0, 1]}]


async def test_statistics_keep_matches_against_programs_apart(host):
    ada, program = await host.player("Ada"), await host.player("Consistent", bot=True)
    match = await ada.create()
    await program.ok("join", match=match)
    await ada.set_code(match, WHITE_CODE)
    await program.set_code(match, BLACK_CODE)
    await turn(match, ada, program, 1, (BLACK_CODE, MISS))
    hers, its = await ada.ok("stats"), await program.ok("stats")
    assert [each["against_bot"] for each in hers["server"] + hers["player"] + its["player"]] == [True, True, False]
