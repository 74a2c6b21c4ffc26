import os
import signal
import sys

import pytest

from tests.support.host import until

pytestmark = pytest.mark.slow

SLEEP = "[sys.executable, '-c', 'import time; time.sleep(600)', os.path.dirname(__file__) + '/sleeper']"
# One stays in the program's process group, and one leaves it as a daemon would.
START_SLEEPERS = f"[subprocess.Popen({SLEEP}, start_new_session=apart) for apart in (False, True)]"


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("true", "It exited with status 0."),
        ("kill -SEGV $$", "It exited with status 139."),
        ("sleep 600 & exit 3", "It exited with status 3."),
        ("no-such-compiler solver.x", "It exited with status 127."),
        ("exec >&-; sleep 600", "It closed its output."),
        ("yes 123", "It wrote more than it was asked for."),
        ("yes ''", "It wrote more than it was asked for."),
        ("cat /dev/zero", "It wrote more than it was asked for."),
        ("echo 12; sleep 600", "A guess needs 3 pegs, and this has 2."),
        ("echo 012; sleep 600", "pink (0) is not among them"),
        ("echo ---; sleep 600", "A guess needs at least one peg."),
        (r"printf '\377\376\n'; sleep 600", "an encoding that cannot be read"),
    ],
)
async def test_a_broken_program_loses_every_game(arena, command, reason):
    broken, sound = await arena(command, "easy", "--games", 8, "--workers", 1, "--rows", 1)
    assert (broken["faults"], broken["forfeits"], broken["rows"], broken["score"]) == (8, 5, 16, 0)
    assert reason in broken["first_fault"]["reason"]
    assert (sound["faults"], sound["score"]) == (0, 1) and sound["uncracked"]


@pytest.mark.parametrize("command", ["sleep 600", "printf 123; sleep 600", "yes >&2", "trap '' TERM INT; sleep 600"])
async def test_silence_loses_but_our_own_bots_are_not_hurried(arena, command):
    silent, bot = await arena(command, "hard", "--games", 4, "--move-time", 0.02)
    assert silent["first_fault"]["reason"] == "It gave no row in 0.02 s. Is it stuck, or not flushing its lines?"
    assert (silent["faults"], bot["faults"]) == (4, 0)


async def test_a_program_that_stops_reading_cannot_block_the_arena(arena):
    answers_blindly = "import fcntl, termios\nfcntl.fcntl(0, fcntl.F_SETPIPE_SZ, 4096)\nlast = b''\nwhile True:\n" + (
        "    unread = fcntl.ioctl(0, termios.FIONREAD, b'0000')\n"
        "    if unread != last and any(unread): print(123, flush=True)\n"
        "    last = unread"
    )
    [deaf] = await arena(f'{sys.executable} -c "{answers_blindly}"', "--games", 30, "--workers", 1)
    assert (deaf["faults"], deaf["first_fault"]["reason"]) == (1, "It does not read its input.")


async def test_a_crash_costs_one_game_and_is_reported_with_its_last_lines(arena, solver):
    path = solver("if games == 3: raise KeyError('my own words')")
    [crashed] = await arena(path, "--games", 24, "--workers", 4)
    assert (crashed["faults"], crashed["forfeits"], sum(crashed["cracked_in"])) == (8, 0, 16)
    fault = crashed["first_fault"]
    assert (fault["game"], fault["lines"][-1]) == (3, "! KeyError: 'my own words'")
    assert "> hint 3 0\n> end\n> game 3 5 10 1 guesses\n> guess\n! Traceback" in "\n".join(fault["lines"])


async def test_the_reported_code_is_the_one_that_was_being_cracked(arena, solver):
    [broken] = await arena(solver("if left == ['452']: row = '4'"), "--all-codes")
    assert (broken["faults"], broken["first_fault"]["code"], broken["first_fault"]["lines"][-1]) == (1, "452", "< 4")
    assert broken["first_fault"]["code_before"] is None


async def test_a_crash_on_a_games_last_hint_is_traced_to_that_games_code(logik, arena, solver):
    path = solver()
    path.write_text(path.read_text() + "            assert left != ['452'] or black != '3'\n")
    arguments = path, "--all-codes", "--workers", 1, "--seed", 1
    [broken] = await arena(*arguments)
    assert (broken["faults"], broken["first_fault"]["code_before"]) == (1, "452")
    program = await logik("arena", *arguments, "--variant", "codebreaker-easy")
    assert await program.exit_code() == 0 and "That game's code was 452." in program.out


async def test_three_in_a_row_forfeit_the_rest_across_workers(arena, solver):
    path = solver("if rows[:1] and rows[0] != (0, 2): sys.exit(1)")
    runs = [await arena(path, "--games", 12, "--seed", 4, "--workers", workers) for workers in (1, 12)]
    assert [(run["forfeits"] > 0, run["faults"] < 12) for [run] in runs] == [(True, True)] * 2
    assert len({(run["forfeits"], run["faults"], run["rows"]) for [run] in runs}) == 1


async def test_what_a_program_wrote_cannot_drive_the_terminal(logik):
    program = await logik("arena", "printf '\\033[2J\\n' >&2 # \x1b[31m", "--games", 1)
    assert await program.exit_code() == 0
    assert "! \ufffd[2J" in program.out and "\x1b" not in program.out


@pytest.mark.parametrize("then", ["pass", "os._exit(1)"], ids=["finished", "crashed"])
async def test_no_process_is_left_after_a_run(arena, solver, sleepers, then):
    [entrant] = await arena(solver(f"if not rows: {START_SLEEPERS}; {then}"), "--games", 1)
    assert entrant["faults"] == (then != "pass")
    await until(lambda: not sleepers())


@pytest.mark.parametrize(
    ("sent", "code"), [(signal.SIGINT, 130), (signal.SIGTERM, 143), (signal.SIGHUP, 143), (signal.SIGQUIT, 143)]
)
async def test_no_process_is_left_after_a_signal(logik, solver, sleepers, sent, code):
    path = solver(f"{START_SLEEPERS}; time.sleep(600)")
    own_handler = signal.signal(sent, signal.SIG_DFL)  # Under nohup, or in the background, it would inherit an ignore.
    program = await logik("arena", path, "--workers", 2, "--move-time", 600)
    signal.signal(sent, own_handler)
    await until(lambda: len(sleepers()) == 4)
    program.process.send_signal(sent)
    assert await program.exit_code() == code and not program.err
    await until(lambda: not sleepers())


async def test_a_worker_that_is_killed_gives_no_false_result_and_leaves_no_process(logik, solver, sleepers):
    program = await logik("arena", solver(f"{START_SLEEPERS}; time.sleep(600)"), "--workers", 1, "--move-time", 600)
    await until(lambda: len(sleepers()) == 2)
    [worker] = program.children()
    os.kill(int(worker.name), signal.SIGKILL)
    assert await program.exit_code() == 1 and "was killed, so there is no result" in program.err and not program.out
    await until(lambda: not sleepers())


async def test_an_arena_that_is_killed_outright_stops_after_the_games_in_hand(logik, solver, sleepers):
    path = solver(f"if games == 1 and not rows: {START_SLEEPERS}")
    program = await logik("arena", path, "--variant", "codebreaker-easy", "--games", 10**9, "--workers", 2)
    await until(lambda: len(sleepers()) == 4)
    program.process.kill()
    await until(lambda: not sleepers())
