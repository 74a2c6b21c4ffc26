import asyncio
import csv
import io
import re
from datetime import datetime
from pathlib import Path

import pytest

from logik_console.spreadsheet import print_csv
from logik_protocol.messages import requests
from logik_terminal.controllers import pages

NAMES = ["=1+1", "+A1", "-A1", "@SUM(A1)", "2e45", 'Žofie, "名"; 1']


async def test_every_page_is_written_whatever_the_language_and_encoding(host, ada, output):
    matches = []
    for name in [*NAMES, *(f"Player {number}" for number in range(21))]:
        matches.append(await host.rated(ada, opponent := await host.player(name), winner=opponent))
    env = {"PYTHONIOENCODING": "latin-1", "PYTHONPATH": str(Path(__file__).parents[1] / "pseudo_translation")}
    texts = await asyncio.gather(*(output(each, "--csv", env=env) for each in ("history", "leaderboard", "stats")))
    assert all(text.startswith("\ufeff") and text.count("\n") == text.count("\r\n") for text in texts)
    history, leaderboard, stats = (
        list(csv.DictReader(io.StringIO(text[1:]), quoting=csv.QUOTE_NONNUMERIC)) for text in texts
    )

    assert [row["match"].lstrip("'") for row in reversed(history)] == matches
    assert [row["black"] for row in reversed(history)][:6] == [*(f"'{name}" for name in NAMES[:5]), NAMES[5]]
    oldest = {"white": "Ada", "white_rating": 1500, "white_change": -105, "winner": "black", "result": "lost"}
    assert history[-1].items() >= oldest.items() and datetime.fromisoformat(history[-1]["ended"])
    ratings = [row["rating"] for row in leaderboard]
    assert len(ratings) == 28 and [row["rank"] for row in leaderboard] == [ratings.index(each) + 1 for each in ratings]
    assert [(row["scope"], row["black_wins"], row["losses"]) for row in stats] == [
        ("server", 27, ""),
        ("player", "", 27),
    ]


async def test_lists_that_change_while_they_are_read_have_each_entry_once(host):
    client = await host.client()
    players = [await host.player(f"Player {number}") for number in range(28)]
    matches = []
    for white, black in zip(players, [*players[1:], players[0]], strict=True):
        matches.append(await host.rated(white, black, winner=None))
        await host.clock.advance(0.1)

    history = pages.history(client, requests.History(everyone=True))
    newest = await anext(history)
    await host.rated(*players[:2], winner=None)
    assert [newest.match, *[each.match async for each in history]] == matches[::-1]

    last = (await players[0].ok("leaderboard", page=2))["standings"][-2:]
    rising, falling = (next(each for each in players if each.tag == place["player"]["tag"]) for place in last)
    standings = pages.leaderboard(client, requests.Leaderboard())
    best = await anext(standings)
    await host.rated(rising, falling, winner=rising)
    tags = [best.player.tag, *[each.player.tag async for each in standings]]
    assert sorted(tags) == sorted(each.tag for each in players)


async def test_only_text_that_a_spreadsheet_would_change_is_marked(capsysbinary):
    marked = ["\tA", "\rA", " =A1", "＝A1", "'A", "2345", "007", "3+2", "1/2", "mar2", "5%", "12:30 pm", "TRUE", "#N/A"]
    kept = ["Ada", "k3v7", "2e4x", "R2-D2", "May", "A=B", "", -12, 0.5]

    async def rows():
        yield [*marked, *kept]

    await print_csv(["heading"], rows())
    text = capsysbinary.readouterr().out.decode("utf-8-sig")
    _heading, row = csv.reader(io.StringIO(text, newline=""), quoting=csv.QUOTE_NONNUMERIC)
    assert row == [*(f"'{each}" for each in marked), *kept]


SPLIT_TEXTS = ["x;=6*7;", "x; +A1", 'x;"@A1";', "x;＝1", "x\t-A1\t", "x\n=1\r\n=2", ";=1;;=2", "x;'y", "'x;'=1", "x;y;"]


async def printed(capsysbinary, texts):
    async def rows():
        for text in texts:
            yield [1, text, "k3v7"]

    await print_csv(["rank", "name", "tag"], rows())
    return io.StringIO(capsysbinary.readouterr().out.decode("utf-8-sig"), newline="")


@pytest.mark.parametrize("separator", ",;\t")
async def test_no_cell_is_a_formula_whatever_separates_cells(capsysbinary, separator):
    cells = [cell for row in csv.reader(await printed(capsysbinary, SPLIT_TEXTS), delimiter=separator) for cell in row]
    assert [cell for cell in cells if cell.lstrip(' "').startswith(tuple("=＝+-@"))] == []


async def test_a_program_gets_the_text_back_as_the_manual_says(capsysbinary):
    rows = csv.DictReader(await printed(capsysbinary, SPLIT_TEXTS))
    assert [re.sub(r"(^|[;\t\r\n])'", r"\1", row["name"]) for row in rows] == SPLIT_TEXTS
