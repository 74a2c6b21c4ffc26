"""The real command under a catalogue that has no Latin letters. Any English that still shows was not marked."""

import asyncio
import json
import re
import sys
from pathlib import Path
from string import ascii_letters

import pytest

from logik_protocol.titles import variants_by_game
from tests.support.host import MISS, WHITE_CODE
from tests.support.records import RECORD
from tests.support.tour import tour

pytestmark = pytest.mark.slow

LETTERS = str.maketrans(ascii_letters, "абцдефгхийклмнопщрстувшжызАБЦДЕФГХИЙКЛМНОПЩРСТУВШЖЫЗ")
COMMANDS_LINKS_TAGS_AND_IDS = r"/\S*logik .*|logik \w+ --.*|--\w+ [a-z-]+|http://\S+|#\w+|\b[a-z0-9]{16}\b"
CUT_BY_A_DIALOG = r"\S*[│╭╰]|[│╮╯]\S*"
NAMES = {"Ada", "Bo", "Cy", "sam", "LOGIK", *" ".join(variants_by_game()).split()}
KEYS = {*"bcfjlmopqstxF"}


def pseudo(english):
    return re.sub(r"(\{\w+\})|[a-zA-Z]", lambda found: found[1] or found[0].translate(LETTERS), english)


def said(english):
    return re.escape(pseudo(english))


def english_in(text):
    return set(re.findall(r"[a-zA-Z]+(?:-[a-z]+)*", re.sub(COMMANDS_LINKS_TAGS_AND_IDS, "", text))) - NAMES


@pytest.fixture
def translated(host):
    return {"PYTHONPATH": str(Path(__file__).parent / "pseudo_translation"), "LOGIK_SERVER": host.url}


async def test_line_mode_and_the_lists(host, logik, translated, tmp_path):
    bo = await host.player("Bo")
    await bo.ok("queue")
    player = await logik("play", env=translated)
    player.type("help\n765\n76553\nmute\nboard 9\n11223\nhint\ncode\n14482\n")
    match = (await bo.next("paired"))["match"]
    await bo.set_code(match, WHITE_CODE)
    for turn in 1, 2:
        await bo.next("prompt", turn=turn)
        await bo.guess(match, turn, MISS)
    assert await player.exit_code() == 0 and await player.says(said("The code was cracked in row 2."))
    assert english_in(player.out + player.err) == set()

    await bo.create(settings={"mode": "alternating", "clock": 90000})
    await bo.ok("queue")
    (tmp_path / "match.json").write_text(json.dumps(RECORD))
    commands = ["matches"], ["history"], ["stats"], ["leaderboard"], ["variants"], ["rules"], ["replay", match]
    commands += ["inbox"], ["profile"], ["profile", "Bo"], ["block"], ["move", match, "14482", "--turn", 2]
    commands += ["analyse", match, "--table"], ["verify", tmp_path / "match.json"]
    programs = [await logik(*words, env=translated) for words in commands]
    assert not any(await asyncio.gather(*(program.exit_code() for program in programs)))
    assert [english_in(program.out) for program in programs if program.out] == [set()] * len(programs)


async def test_the_coach(logik, translated):
    player = await logik("solo", "--coach", "--rows", 3, "--variant", "codebreaker-easy", env=translated)
    player.type("help\nyes\n1--\n1--\nsuggest\n222\n")
    assert await player.exit_code() == 0 and await player.says(said("repeats row 1."))
    assert english_in(player.out) == set()


async def test_the_lesson(logik, translated):
    player = await logik("learn", env=translated)
    player.type("111\nresign\n123\nresign\n")
    assert await player.exit_code() == 0 and await player.says(said("That is all there is to it."))
    assert english_in(player.out) == set()


async def test_the_help_of_every_players_command_and_option(logik, translated):
    script = """if True:
        import typer
        from logik_terminal.commands.program import app
        from logik_terminal.commands.language import HOST_COMMANDS
        commands = [typer.main.get_command(app)]
        for command in commands:
            commands += [each for name, each in getattr(command, "commands", {}).items() if name not in HOST_COMMANDS]
            print(command.help, *(getattr(each, "help", None) or "" for each in command.params), sep="\\n")
    """
    program = await logik("-c", script, program=sys.executable, env=translated)
    assert await program.exit_code() == 0 and await program.says(said("Crack a random code."))
    assert english_in(re.sub(r"(?m)^  .*logik [^#\n]*", "", program.out)) <= {"en", "fr", "bg"}


async def test_the_full_screen(host, cleanup, translated):
    def check(text):
        assert english_in(re.sub(CUT_BY_A_DIALOG, "", text)) <= KEYS, text

    await tour(host, cleanup, translated, pseudo, check)
