import re
import signal

import pytest

from logik_protocol import Settings, score
from tests.support.host import until

pytestmark = pytest.mark.slow

SMALL = Settings(variant="codebreaker-easy", clock=None)
CODE, MISS = (3, 4, 1), (0, 0, 0)
STUCK = 'while read line; do case "$line" in code|guess) echo 123;; esac; done'


async def play_out(match):
    async for prompt in match.prompts():
        await match.try_play(prompt, MISS if prompt.turn else CODE)
    return match.state


async def challenged(client, program):
    tag = (await program.says(r"--with (\w+)"))[1]
    return await client.create(SMALL, opponent=tag)


async def test_it_plays_a_match_by_its_link_as_a_marked_player(host, logik, solver):
    match = await (await host.client("Ada")).create(SMALL)
    program = await logik("bot", path := solver(), match.link, env={"LOGIK_NAME": "Ada"})
    state = await play_out(match)
    assert await program.exit_code() == 0 and f"{match.link}: You win." in program.out
    assert (state.players[1].name, state.players[1].bot, state.board(0).code) == ("solver-bot", True, (4, 3, 2))
    moves = "".join(f"guess\nhint {row.black} {row.white}\n" for row in state.board(1).rows)
    assert path.with_suffix(".py.log").read_text() == f"game 3 5 10 1 guesses\ncode\n{moves}end\n"


async def test_each_round_of_an_alternating_match_is_a_game(host, logik, solver):
    match = await (await host.client("Ada")).create(Settings(variant="codebreaker-easy", mode="alternating", rounds=4))
    program = await logik("bot", path := solver(), match.link)
    assert (await play_out(match)).result.winner == 1 and await program.exit_code() == 0
    breaking, making = r"game .*\n(guess\nhint .*\n)*guess\nhint 3 0\nend\n", r"game .*\ncode\nend\n"
    assert re.fullmatch((breaking + making) * 2, path.with_suffix(".py.log").read_text())


async def test_a_fault_resigns_and_is_explained(host, logik, solver):
    match = await (await host.client("Ada")).create(SMALL)
    program = await logik("bot", solver("if rows: sys.exit('I give up')"), match.link)
    result = (await play_out(match)).result
    assert (result.winner, result.reason, await program.exit_code()) == (0, "resigned", 1)
    assert "It exited with status 1." in program.err and "! I give up" in program.err and "You lose" in program.out


async def test_it_takes_challenges_side_by_side_and_rematches(host, logik, solver):
    program = await logik("bot", solver(), "--server", host.url)
    ada, bo = await host.client("Ada"), await host.client("Bo")
    waiting = await challenged(ada, program)
    await until(lambda: waiting.state.players[1])
    match = await bo.create(SMALL, opponent=waiting.state.players[1].tag)
    assert (await play_out(match)).result.winner == 1
    assert (await play_out(await bo.rematch(match))).result.winner == 0
    assert (await play_out(waiting)).result.winner == 1


async def test_a_board_that_it_cannot_play_costs_only_that_match(host, logik, solver):
    program = await logik("bot", solver("if len(row) > 3: row = '1'"), "--server", host.url)
    ada, tag = await host.client("Ada"), (await program.says(r"--with (\w+)"))[1]
    match = await ada.create(Settings(variant="master-easy"), opponent=tag)
    async for prompt in match.prompts():
        await match.try_play(prompt, (0, 1, 2, 3))
    assert match.state.result.forfeited == (1,)
    assert (await play_out(await ada.create(SMALL, opponent=tag))).result.winner == 1


async def test_a_second_run_is_the_same_player_and_catches_up_without_wasting_a_row(host, logik, solver):
    first = await logik("bot", path := solver(), "--server", host.url)
    match = await challenged(await host.client("Ada"), first)
    async for prompt in match.prompts():
        if prompt.turn == 3:
            break
        await match.play(prompt, MISS if prompt.turn else CODE)
    first.process.send_signal(signal.SIGINT)
    assert await first.exit_code() == 130

    second = await logik("bot", path, "--server", host.url)
    await second.says(r"--with \w+")
    rows = (await play_out(match)).board(1).rows
    assert first.out.splitlines()[0] == second.out.splitlines()[0] and rows[-1].guess == CODE
    assert all(
        score(rows[at].guess, row.guess) == (row.black, row.white) for at in range(len(rows)) for row in rows[:at]
    )


async def test_it_plays_on_through_a_restart_of_the_server(host, logik, solver):
    match = await (await host.client("Ada")).create(SMALL)
    program = await logik("bot", solver(), match.link)
    await match.play(await anext(match.prompts()), CODE)
    await host.restart()
    assert (await play_out(match)).result.winner == 1 and await program.exit_code() == 0


async def test_idle_matches_keep_nobody_out_and_come_back_with_the_next_move(host, logik):
    program = await logik("bot", STUCK, "--server", host.url)
    tag = (await program.says(r"--with (\w+)"))[1]
    crowd = [await host.player(f"Idle {number}") for number in range(22)]
    settings = {"variant": "codebreaker-easy", "clock": None}
    matches = [await each.create(opponent=tag, settings=settings) for each in crowd]
    for each in crowd:
        await each.next("code_set", maker=1)
    await until(lambda: len(program.children()) == 20)

    for each, match in zip(crowd, matches, strict=True):
        await each.set_code(match, list(CODE))
    for each in crowd:
        await each.next("guessed", seat=1)


async def test_a_program_that_hangs_is_ended_with_its_match(host, logik, solver):
    match = await (await host.client("Ada")).create(SMALL)
    program = await logik("bot", path := solver("time.sleep(600)"), match.link, "--move-time", 600)
    await match.play(await anext(match.prompts()), CODE)
    await until(lambda: (log := path.with_suffix(".py.log")).exists() and "guess\n" in log.read_text())
    await match.resign()
    assert await program.exit_code() == 0


async def test_a_second_run_returns_to_a_short_clock_before_its_move_is_due(host, logik):
    first = await logik("bot", STUCK, "--server", host.url)
    ada, tag = await host.player("Ada"), (await first.says(r"--with (\w+)"))[1]
    match = await ada.create(opponent=tag, settings={"variant": "codebreaker-easy"})
    await ada.next("code_set", maker=1)
    first.process.send_signal(signal.SIGINT)
    assert await first.exit_code() == 130
    await (await logik("bot", STUCK, "--server", host.url)).says(match)


async def test_a_second_run_may_catch_up_with_a_row_that_the_last_turn_forbids(host, logik, solver):
    first = await logik("bot", path := solver("if not rows: row = '12-'"), "--server", host.url)
    ada, tag = await host.player("Ada"), (await first.says(r"--with (\w+)"))[1]
    match = await ada.create(opponent=tag, settings={"variant": "codebreaker-easy", "clock": None, "rows": 2})
    await ada.next("joined")
    await ada.set_code(match, [0, 3, 4])
    await ada.next("guessed", seat=1)
    first.process.send_signal(signal.SIGINT)
    assert await first.exit_code() == 130
    await ada.guess(match, 1, list(MISS))
    ada.forget()
    await logik("bot", path, "--server", host.url)
    await ada.next("guessed", seat=1, turn=2)


async def test_two_copies_in_a_tournament_are_two_players(host, logik, solver):
    tournament = await (await host.client("Org")).create_tournament("Class", "round_robin", SMALL, pause=0)
    await tournament.join(bot="hard")
    programs = [await logik("bot", solver(), tournament.link) for _ in range(2)]
    async for state in tournament.updates():
        if state.about.entrants == 3:
            break
    await tournament.start()
    assert [await program.exit_code() for program in programs] == [0, 0]
    placings = await tournament.standings()
    assert {each.player.name for each in placings if not each.player.is_servers_bot} == {"solver-bot", "solver-bot-2"}
    assert not any(game.forfeit for each in placings for game in each.games)
    assert all("solver-bot-2" in program.out for program in programs)


async def test_it_never_plays_as_a_person(host, logik, solver):
    importing = await logik("identity", "import", "--server", host.url)
    importing.type((await host.player("Ada")).token + "\n")
    importing.end_input()
    assert await importing.exit_code() == 0
    program = await logik("bot", solver(), "--server", host.url, "--name", "Ada")
    assert await program.exit_code() == 2 and "is a person" in program.err
