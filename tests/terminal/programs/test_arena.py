import csv
import io
import json
import os
import re
from pathlib import Path

import pytest

from logik_protocol import VARIANTS
from logik_protocol.pegs import count_codes, objection_to
from logik_terminal.programs.codes import AllCodes

SMALL = "--variant", "codebreaker-easy"


async def test_a_program_reads_just_the_documented_lines(arena, solver):
    path = solver()
    [only] = await arena(path, "--games", 2, "--workers", 1, "--rows", 7)
    game = r"game 3 5 7 1 guesses\n(guess\nhint [0-2] \d\n)*guess\nhint 3 0\nend\n"
    assert re.fullmatch(game * 2, read := path.with_suffix(".py.log").read_text())
    assert (only["name"], only["games"], only["rows"]) == (str(path), 2, read.count("guess\n"))
    assert (only["score"], only["low"], only["high"], only["faults"]) == (None, None, None, 0)


async def test_a_code_that_holds_counts_one_row_more_and_ties_with_the_like(arena):
    stuck = 'while read line; do [ "$line" = guess ] && echo 123; done'
    one, other = await arena(stuck, stuck, "--all-codes", "--rows", 4)
    assert (one["rows"], one["most_rows"], one["uncracked"], one["cracked_in"]) == (59 * 5 + 1, 5, 59, [1, 0, 0, 0])
    assert (one["score"], other["score"], one["gap"]) == (0.5, 0.5, "luck")


async def test_a_seed_repeats_a_run_whatever_the_workers_and_the_other_entrants(arena, solver):
    flaky = solver("if rows[:1] == [(0, 3)]: sys.exit(1)")
    runs = [await arena("easy", flaky, "--games", 90, "--seed", 7, "--workers", workers) for workers in (1, 3)]
    for run in runs:
        del run[1]["first_fault"]["lines"]
    assert runs[0] == runs[1] and runs[0][1]["faults"]
    [alone] = await arena("easy", "--games", 90, "--seed", 7)
    [other] = await arena("easy", "--games", 90, "--seed", 8)
    assert alone["cracked_in"] == runs[0][0]["cracked_in"] != other["cracked_in"]


@pytest.mark.parametrize("variant", ["mastermind-advanced", "codebreaker-hard", "master-easy"])
def test_all_codes_are_each_legal_code_once_in_the_order_of_the_seed(variant):
    rules = VARIANTS[variant]
    one, other = ([*map(codes.code, range(codes.count))] for codes in (AllCodes(rules, 1), AllCodes(rules, 2)))
    assert len(set(one)) == len(one) == count_codes(rules)
    assert not any(objection_to(rules, code, 0) for code in one)
    assert one != other and set(one) == set(other)


async def test_another_seed_draws_other_codes(arena, solver):
    (one,), (other,) = [await arena(solver(), "--games", 90, "--seed", seed) for seed in (7, 8)]
    assert one["cracked_in"] != other["cracked_in"]


async def test_rows_are_read_as_people_write_them(arena, solver):
    plain = solver()
    decorated = solver(r"row = f'\n\ufeff {list(map(int, row))}\r\n'; print('x' * 99_999, file=sys.stderr)", "a b.py")
    one, other = await arena(plain, decorated, "--games", 10)
    assert (other["faults"], other["rows"]) == (0, one["rows"])


async def test_an_entrant_is_a_level_a_file_or_a_shell_command(arena, tmp_path):
    script = tmp_path / "Ada's; bot"
    script.write_text('#!/bin/sh\nwhile read word rest; do [ "$word" = guess ] && echo "${ROW:-123}"; done\n')
    script.chmod(0o755)
    entrants = await arena("Hard", script, f"cd {tmp_path} && ROW=321 ./Ada*", "--all-codes")
    assert [(each["faults"], each["uncracked"]) for each in entrants] == [(0, 0), (0, 59), (0, 59)]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["meduim"], "'meduim' is no file or command, and no bot's level: 1 to 8, easy, medium or hard."),
        ([" "], "is no file or command"),
        ([Path(__file__).parents[3] / "README.md"], "is not executable. Give a command in quotes"),
        (["x" * 300], "is no file or command"),
        (["easy", "--games", "5", "--all-codes"], "either --games or --all-codes"),
        (["easy", "--csv", "--json"], "either --csv or --json"),
        (["easy", "--rows", "31"], "1 to 30 rows"),
    ],
)
async def test_a_wrong_command_is_explained(logik, arguments, complaint):
    program = await logik("arena", *arguments)
    assert await program.exit_code() == 2 and complaint in program.err and not program.out


async def test_the_report_ranks_the_entrants_and_needs_no_data_folder(logik, tmp_path):
    before = set(tmp_path.rglob("*"))
    program = await logik("arena", "false", "hard", *SMALL, "--all-codes", "--seed", 5)
    assert await program.exit_code() == 0 and not program.err
    assert re.match(r"hard\n +Rows +Games\n +1 +1 +#+\n", program.out)
    assert re.search(r"\n1 +hard +3\.267 ± 0\.\d{3} +196 +4 +0\n2 +false +11\.000 ± 0\.000 +660 +11 +60\n", program.out)
    assert re.search(r"\nhard +100\.0% +9\d\.\d%–100\.0% +ahead, beyond luck\nfalse +0\.0%", program.out)
    assert re.search(r"first fault was in game 1, whose code was [1-5]{3}\.\n  It exited with status 1\.", program.out)
    assert "forfeited the last 57 games" in program.out and program.out.endswith("add --seed 5.\n")
    assert set(tmp_path.rglob("*")) == before


async def test_the_csv_has_the_figures_of_the_json_and_keeps_names_as_text(logik, arena):
    entrants = "easy", "=1+1 2", "--games", 20, "--seed", 3
    program = await logik("arena", *entrants, *SMALL, "--csv")
    assert await program.exit_code() == 0
    easy, broken = csv.DictReader(io.StringIO(program.out.removeprefix("\ufeff")))
    expected = (await arena(*entrants))[0]
    assert [float(easy[key]) for key in ("rows", "mean", "low")] == [expected[key] for key in ("rows", "mean", "low")]
    assert [int(easy[f"cracked_in_{row}"]) for row in range(1, 11)] == expected["cracked_in"]
    assert (broken["name"], broken["fault"], broken["seed"]) == ("'=1+1 2", "It exited with status 127.", "3")


async def test_a_terminal_shows_progress(logik, solver, tmp_path):
    go = tmp_path / "go"
    waiting = solver(f"while games == 4 and not os.path.exists({str(go)!r}): time.sleep(0.01)")
    program = await logik(
        "arena", str(waiting), *SMALL, "--games", "5", "--workers", "1", terminal=True, env={"TERM": "xterm"}
    )
    await program.says("3/5")
    go.touch()
    await program.says("5 codes")
    assert await program.exit_code() == 0


async def test_each_core_has_a_copy_of_the_program(arena, solver):
    path = solver("open(f'{__file__}.{os.getpid()}.pid', 'w')")
    await arena(path, "--games", 256)
    assert len(list(path.parent.glob("*.pid"))) == len(os.sched_getaffinity(0))


async def test_the_seed_that_was_drawn_repeats_the_run(logik, arena):
    program = await logik("arena", "easy", *SMALL, "--games", 30, "--json")
    assert await program.exit_code() == 0
    first = json.loads(program.out)
    assert await arena("easy", "--games", 30, "--seed", first["seed"]) == first["entrants"]
