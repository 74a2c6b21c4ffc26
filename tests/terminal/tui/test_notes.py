"""Notes, and what is kept of a board between visits."""

import json
import stat

import pytest

from logik_protocol import Settings
from logik_terminal.controllers.kept import MOST_FILES
from tests.support.terminal import F2, terminal


@pytest.fixture
async def solo(host):
    """Opens one and the same match, as often as it is called."""
    client = await host.client("Ada")
    id = (await client.create(Settings(mode="solo"))).id

    async def flow(navigator):
        await navigator.show_match(client, await client.watch(id))

    return lambda: terminal(flow)


@pytest.fixture
def folder(home):
    return home / "logik" / "boards"


async def visit(solo, typed, shown):
    async with solo() as screen:
        await screen.shows("Your guess. +Turn")
        screen.type(typed)
        await screen.shows(shown)


async def test_the_palette_fades_what_is_ruled_out_of_the_cursors_slot(solo):
    async with solo() as screen:
        await screen.shows("Turn 1")
        screen.type("/out 38 @2\r/out 1\r")
        await screen.shows("x Re  2 Ye  3 Bl .* 8 Bk")
        screen.type("5")
        await screen.shows("x Re  2 Ye  x Bl .* x Bk")


async def test_a_click_in_the_grid_rules_out_and_a_second_makes_certain(solo):
    async with solo() as screen:
        await screen.click("F2 notes")
        await screen.click("@2  Re  Ye  (Bl)")
        await screen.click("@2  Re  Ye   (·)")
        await screen.shows("@2  Re  Ye ✓Bl")


async def test_a_click_on_a_colours_key_rules_it_out_of_every_slot(solo):
    async with solo() as screen:
        await screen.click("F2 notes")
        await screen.click("1   (2)   3")
        await screen.shows(r"(@\d  Re   ·  Bl.*\n){5}")


async def test_a_held_peg_starts_the_next_row(solo):
    async with solo() as screen:
        await screen.click("F2 notes")
        await screen.click(r"@3 .*(\[ \])")
        screen.type("12345\r")
        await screen.shows(r"2>\[__\] __  Bl  __")


async def test_the_draft_and_the_notes_are_kept_in_a_private_file(solo, folder):
    await visit(solo, "/sure 4 @1\r12", r"Re  Ye \[__\]")
    assert [stat.S_IMODE(file.stat().st_mode) for file in folder.iterdir()] == [0o600]
    await visit(solo, F2, r"1> Re  Ye \[__\].*\n@1  Re  Ye  Bl ✓Or")


async def test_the_file_goes_when_the_match_ends(solo, folder):
    async with solo() as screen:
        await screen.shows("Turn 1")
        screen.type("/out 1\r")
        await screen.shows("x Re")
        await screen.match.resign()
        await screen.shows("You resigned")
        await screen.pilot.pause()
        assert list(folder.iterdir()) == []


@pytest.mark.parametrize(
    "damage",
    [
        lambda _kept: "\x00{",
        lambda kept: json.dumps(kept | {"notes": []}),
        lambda kept: json.dumps(kept | {"slots": [99] * 5}),
        lambda kept: json.dumps(kept | {"waiting": [[1, [0]]]}),
    ],
)
async def test_a_damaged_file_gives_an_empty_board(solo, folder, damage):
    await visit(solo, "12", r"Re  Ye \[__\]")
    (file,) = folder.iterdir()
    file.write_text(damage(json.loads(file.read_text())))
    await visit(solo, "3", r"1> Bl \[__\]")


async def test_a_folder_that_cannot_be_written_does_not_disturb_the_match(solo, folder):
    folder.parent.mkdir(parents=True)
    folder.touch()
    await visit(solo, "12345\r", "Turn 2")


async def test_the_oldest_files_make_room(solo, folder):
    folder.mkdir(parents=True)
    for number in range(MOST_FILES):
        (folder / str(number)).touch()
    await visit(solo, "1", r"Re \[__\]")
    assert len(list(folder.iterdir())) == MOST_FILES
