"""How long each feature takes through the command, the full screen, the page and the library.

python -m tests.benchmarks.ways_in [DATABASE]

The small case is a new server with one short duel and a tournament of four. The large case is the DATABASE of `costs`:
lists are those of a player with 10,000 matches, a match is the longest that the rules allow, and the tournament is a
round robin of 256. A command is timed from its start to its exit. A screen or a page is timed from the start of its
process or its navigation until it shows the result. Each is tried three times, and the first try is given beside the
least, because only the first finds the server's caches empty.
"""

import asyncio
import os
import tempfile
import time
from asyncio.subprocess import PIPE
from collections import defaultdict
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import NamedTuple

from logik_client import connect
from logik_client.address import read_address
from logik_protocol import VARIANTS, Settings, random_code
from logik_protocol.messages import replies, requests
from logik_terminal.identity.identities import Identities
from tests.benchmarks.costs import copy_of_database
from tests.benchmarks.harness import server
from tests.benchmarks.large_database import HOARDER, VETERAN, VETERANS_TAG
from tests.browser import chromium
from tests.browser.tab import sign_in, site
from tests.support.host import BLACK_CODE, MISS, turn
from tests.support.programs import LOGIK
from tests.support.screen import Screen
from tests.support.terminal import F9

TRIES = 3
times = defaultdict(lambda: defaultdict(list))


class Case(NamedTuple):
    """The player with the token `reader` reads the lists. The `player` is in the `finished` and the `live` match."""

    name: str
    db: Path
    reader: str
    readers_tag: str
    player: str
    finished: str
    live: str
    tournament: str
    variant: str


@asynccontextmanager
async def timed(case, way, feature):
    began = time.perf_counter()
    yield
    times[way, feature][case.name].append(1000 * (time.perf_counter() - began))


async def small_case(running, db):
    finished, ada, bo = await running.duel(clock=None)
    for number in range(1, 6):
        await turn(finished, ada, bo, number, ([number, 1, 2, 3, 4], [0, number, 5, 6, 7]))
    await turn(finished, ada, bo, 6, (BLACK_CODE, MISS))
    await running.rated(ada, bo, ada, clock=None)
    live = await ada.create(settings={"clock": None})
    await bo.ok("join", match=live)
    tournament = (await ada.ok("create_tournament", name="League", format="round_robin"))["tournament"]
    for name in "Cy", "Di", "Ed", "Flo":
        await (await running.player(name)).ok("join_tournament", tournament=tournament)
    await ada.ok("start_tournament", tournament=tournament)
    return Case("small", db, ada.token, ada.tag, ada.token, finished, live, tournament, "logik")


async def run(*words, script=""):
    process = await asyncio.create_subprocess_exec(LOGIK, *map(str, words), stdin=PIPE, stdout=PIPE, stderr=PIPE)
    out, err = await process.communicate(script.encode())
    assert process.returncode == 0, (words, err)
    return out.decode()


async def commands(case, folder):
    record = folder / "record.json"
    record.write_text(await run("export", case.finished))
    reader, player, database = ("--name", "reader"), ("--name", "owner"), ("--db", case.db)
    asked = {
        "--help": ["--help"],
        "variants": ["variants"],
        "matches": ["matches"],
        "matches --mine": ["matches", "--mine", *player],
        "inbox": ["inbox", *player],
        "history": ["history", *reader],
        "history --csv": ["history", "--csv", *reader],
        "stats": ["stats", *reader],
        "profile": ["profile", *reader],
        "leaderboard": ["leaderboard"],
        "leaderboard --csv": ["leaderboard", "--csv"],
        "export": ["export", case.finished],
        "verify": ["verify", record],
        "analyse": ["analyse", case.finished],
        "analyse, offline": ["analyse", record],
        "replay": ["replay", record, "--plain"],
        "chat": ["chat", case.live, "Hello", *player],
        "tournament list": ["tournament", "list"],
        "tournament results": ["tournament", "results", case.tournament],
        "tournament results --csv": ["tournament", "results", case.tournament, "--csv"],
        "identity devices": ["identity", "devices", *reader],
        "identity link": ["identity", "link", *reader],
        "arena, 100 games": ["arena", "medium", "--games", 100, "--variant", case.variant],
        "players list": ["players", "list", *database],
        "players list --find": ["players", "list", "--find", "a", *database],
        "players mute": ["players", "mute", case.readers_tag, *database],
        "players unmute": ["players", "unmute", case.readers_tag, *database],
        "players export": ["players", "export", case.readers_tag, *database],
        "players reports": ["players", "reports", *database],
        "players log": ["players", "log", *database],
        "announce": ["announce", "Hello", "--minutes", 1, *database],
        "backup": ["backup", folder / "backup.db", *database],
    }
    for feature, words in asked.items():
        async with timed(case, "command", feature):
            await run(*words)
    (folder / "backup.db").unlink()
    guesses = "".join(f"{row[: VARIANTS[case.variant].pegs]}\n" for row in ("1122334", "5566778", "1234567"))
    for feature, words, code in ("solo", ["solo"], ""), ("play --bot", ["play", "--bot", "hard"], "random\n"):
        async with timed(case, "command", f"{feature}, 3 guesses"):
            await run(*words, "--variant", case.variant, "--new", *reader, script=f"{code}{guesses}resign\n")


async def full_screen(case):
    reader, player = ("--name", "reader"), ("--name", "owner")
    screens = {
        "start": ([*reader], "Play anyone"),
        "a live match": (["join", case.live, *player], "Set your code|Turn 1 of|sets the code"),
        "watching": (["watch", case.live], "Ada|Player"),
        "replay": (["replay", case.finished], "Replay"),
        "tournament": (["watch", case.tournament], "League"),
        "a bot game": (["play", "--bot", "hard", "--variant", case.variant, "--new", *reader], "Set your code"),
    }
    after_start = {"profile": ("p", r"\(you\)"), "inbox": (F9, "Inbox"), "rules": ("?", "Hints never say")}
    async with AsyncExitStack() as cleanup:
        for feature, (words, shown) in screens.items():
            async with timed(case, "full screen", feature):
                screen = await Screen.start(cleanup, *words)
                await screen.shows(shown)
            for next_feature, (key, shown) in after_start.items() if feature == "start" else ():
                await asyncio.sleep(0.5)
                async with timed(case, "full screen", f"{next_feature}, from the lobby"):
                    screen.type(key)
                    await screen.shows(shown)
                screen.type("escape")
            await screen.program.kill()


async def page(case, running, browser):
    pages = {
        "front page": (case.reader, "", "button.choice"),
        "front page, with matches due": (case.player, "", ".entry"),
        "a live match": (case.player, f"m/{case.live}", ".board"),
        "a finished match": (case.player, f"m/{case.finished}", ".played"),
        "its story": (case.player, f"m/{case.finished}", ".remarks p, .remarks button"),
        "history": (case.reader, "#history", ".entry"),
        "leaderboard": (case.reader, "#leaderboard", "td"),
        "statistics": (case.reader, "#statistics", ".histogram"),
        "profile": (case.reader, f"p/{case.readers_tag}", ".entry"),
        "daily": (case.reader, "#daily", ".palette"),
        "tournament": (case.reader, f"t/{case.tournament}", "td"),
        "projector": (case.reader, f"t/{case.tournament}/tv", "td"),
    }
    for feature, (token, path, shown) in pages.items():
        context = await browser.new_context()
        await sign_in(context, token)
        tab = await context.new_page()
        await asyncio.sleep(0.3)
        async with timed(case, "page", feature):
            await tab.goto(site(running) + path, wait_until="commit")
            await tab.wait_for_function("shown => document.querySelector(shown)", arg=shown, timeout=120_000)
        await context.close()


async def library(case, running):
    async def call(feature, awaitable):
        async with timed(case, "library", feature):
            return await awaitable

    async with AsyncExitStack() as stack:
        player = await call("connect", stack.enter_async_context(connect(running.url, token=case.player)))
        reader = await stack.enter_async_context(connect(running.url, token=case.reader))
        await call("inbox", player.inbox())
        await call("join", player.join(case.live))
        await call("analyse", (await call("watch", reader.watch(case.finished))).analyse())
        await call("profile", reader.profile(case.readers_tag))
        await call("find_players", reader.find_players("Player"))
        await call("history", reader.request(requests.History(), replies.HistoryPage))
        await call("ladder", reader.ladder())
        await call("daily", reader.daily())
        await call("devices", reader.devices())
        await call("standings", (await call("tournament", reader.tournament(case.tournament))).standings())
        await (await call("retry", player.retry(case.finished, 2, 1 if case.name == "small" else 2))).resign()
        match = await call("create", reader.create(Settings(variant=case.variant), bot="hard", coach=True))
        prompts = match.prompts()
        await call("play", match.play(await anext(prompts), random_code(match.state.rules)))
        await match.play(await anext(prompts), random_code(match.state.rules))
        prompt = await call("the hard bot's reply", anext(prompts))
        await call("suggest", match.suggest(prompt))
        await call("resign", match.resign())


async def measure(folder, db, browser):
    """The database is empty for the small case."""
    large = db.exists()
    began = time.perf_counter()
    async with server("--no-rate-limits", db=db) as running:
        times["command", "serve"]["large" if large else "small"].append(1000 * (time.perf_counter() - began))
        if large:
            case = Case("large", db, VETERAN, VETERANS_TAG, HOARDER, "over0", "live0", "league", "master-extreme")
        else:
            case = await small_case(running, db)
        os.environ.update(LOGIK_SERVER=running.url, XDG_DATA_HOME=str(folder / case.name))
        identities = Identities(read_address(running.url))
        identities.save("reader", case.reader)
        identities.save("owner", case.player)
        for _try in range(TRIES):
            await library(case, running)
            await commands(case, folder)
            await page(case, running, browser)
            await full_screen(case)
        for feature, words in ("players ban", ["ban"]), ("players erase", ["erase", "--yes"]):
            async with timed(case, "command", feature):
                await run("players", *words, case.readers_tag, "--db", db)


async def main():
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        browser = await stack.enter_async_context(chromium.connected(stack.enter_context(chromium.running())))
        await measure(folder, folder / "small.db", browser)
        await measure(folder, Path(await copy_of_database(folder)), browser)
    print("| Way in | Feature | Small: first ms | least | Large: first ms | least |\n|---|---|---|---|---|---|")
    for (way, feature), cases in times.items():
        figures = [f"{figure:,.0f}" for tries in cases.values() for figure in (tries[0], min(tries))]
        print("|", " | ".join([way, feature, *figures]), "|")


if __name__ == "__main__":
    asyncio.run(main())
