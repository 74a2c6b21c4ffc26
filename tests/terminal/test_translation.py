"""The real command under a catalogue that has no Latin letters. Any English that still shows was not marked."""

import asyncio
import json
import re
import sys
from pathlib import Path
from string import ascii_letters

import pytest

from logik_protocol import VARIANTS
from tests.support.host import BLACK_CODE, MISS, WHITE_CODE
from tests.support.records import RECORD
from tests.support.screen import Screen

LETTERS = str.maketrans(ascii_letters, "абцдефгхийклмнопщрстувшжызАБЦДЕФГХИЙКЛМНОПЩРСТУВШЖЫЗ")
COMMANDS_LINKS_TAGS_AND_IDS = r"/\S*logik .*|logik \w+ --.*|http://\S+|#\w+|\b[a-z0-9]{16}\b"
NAMES = {"Ada", "Bo", "Cy", "sam", "LOGIK", *VARIANTS}
LINE_MODE_WORDS = {"random", "board", "code", "say", "mute", "unmute", "resign", "quit", "help"}
KEYS = {"enter", "esc", "home", "end", *"afhlnqrstxy"}


def said(english):
    return re.escape(english.translate(LETTERS))


def english_in(text):
    return set(re.findall(r"[a-zA-Z]+(?:-[a-z]+)*", re.sub(COMMANDS_LINKS_TAGS_AND_IDS, "", text))) - NAMES


@pytest.fixture
def translated(host):
    return {"PYTHONPATH": str(Path(__file__).parent / "pseudo_translation"), "LOGIK_SERVER": host.url}


async def test_line_mode_and_the_lists(host, logik, translated, tmp_path):
    bo = await host.player("Bo")
    await bo.ok("queue")
    player = await logik("play", env=translated)
    player.type("help\n765\n76553\nmute\nboard 9\n11223\ncode\n14482\n")
    match = (await bo.next("paired"))["match"]
    await bo.set_code(match, WHITE_CODE)
    for turn in 1, 2:
        await bo.next("prompt", turn=turn)
        await bo.guess(match, turn, MISS)
    assert await player.exit_code() == 0 and await player.says(said("You win: the code was cracked in 2 rows."))
    assert english_in(player.out + player.err) <= LINE_MODE_WORDS

    await bo.create(settings={"mode": "alternating", "clock": 90000})
    await bo.ok("queue")
    (tmp_path / "match.json").write_text(json.dumps(RECORD))
    commands = ["matches"], ["history"], ["stats"], ["leaderboard"], ["variants"], ["analyse", match], ["replay", match]
    programs = [await logik(*words, env=translated) for words in (*commands, ["verify", tmp_path / "match.json"])]
    assert not any(await asyncio.gather(*(program.exit_code() for program in programs)))
    assert [english_in(program.out) for program in programs if program.out] == [set()] * len(programs)


async def test_the_help_of_every_command_and_option(logik, translated):
    script = """if True:
        import typer
        from logik_terminal.commands import app
        commands = [typer.main.get_command(app)]
        for command in commands:
            commands += getattr(command, "commands", {}).values()
            print(command.help, *(getattr(each, "help", None) or "" for each in command.params), sep="\\n")
    """
    program = await logik("-c", script, program=sys.executable, env=translated)
    assert await program.exit_code() == 0 and await program.says(said("Crack a random code."))
    assert english_in(re.sub(r"(?m)^  .*logik [^#\n]*", "", program.out)) == set()


async def test_the_full_screen(host, cleanup, translated):
    bo = await host.player("Bo")
    screen = await Screen.start(cleanup, env=translated)

    async def see(english, *keys):
        """Waits for a screen, checks it, and then types."""
        text = (await screen.shows(said(english))).string
        assert english_in(text) <= KEYS, text
        screen.type(*keys)

    await see("Play anyone", "s")
    await see("rows by default", "escape", "?")
    await see("Hints never say", " ")
    await see("Play anyone", "enter")
    await see("Keep waiting")
    await bo.ok("queue")
    match = (await bo.next("paired"))["match"]
    await bo.set_code(match, WHITE_CODE)
    await see("Set your code", "765", "enter")
    await see("Fill the row first", "53", "enter")
    await see("turn 1 of 10", "f")
    await see("Are you sure?", "n", "14482", "enter")
    await see("Your guess is locked in.", "t")
    await see("leave the chat", "escape")
    await bo.guess(match, 1, BLACK_CODE)
    await see("It is a draw: both codes were cracked in 1 row.", "a")
    await see("against a hint", "?")
    await see("The first two figures", " ", "escape")
    await see("Every code and hint was verified.", "right", "escape")
    await see("Your last matches", "q")
    assert await screen.program.exit_code() == 0
