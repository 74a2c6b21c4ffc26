"""The dearest case of every request, with 100,000 players and matches. Times are from request to reply.

python -m tests.benchmarks.costs [DATABASE]

A DATABASE is built if it is missing, and is kept unchanged for the next run. Each figure is the median of 15 tries.
A late page is found by skipping through an index, so the last page is the dearest.
"""

import asyncio
import shutil
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from tests.benchmarks import large_database
from tests.benchmarks.harness import server
from tests.benchmarks.large_database import HOARDER, ITS_OPPONENT, VETERAN

COUNT = 100_000
RUNS = 15
ROW = [3, 1, 4, 1, 5, 2, 6]
LAST_PAGE = COUNT // 25


async def copy_of_database(folder):
    kept = Path(sys.argv[1]) if sys.argv[1:] else Path(folder) / "built.db"
    if not kept.exists():
        await large_database.build(kept, COUNT)
    return shutil.copy(kept, Path(folder) / "logik.db")


async def run(running, number, samples):
    async def timed(case, peer, kind, **fields):
        peer.log.clear()
        began = time.perf_counter()
        reply = await peer.ok(kind, **fields)
        samples[f"`{kind}`", case].append(1000 * (time.perf_counter() - began))
        return reply

    live, over = f"live{number}", f"over{number}"
    hoarder = await running.connect()
    welcome = await timed("49 unfinished matches", hoarder, "hello", protocol=1, token=HOARDER)
    hoarder.tag = welcome["player"]["tag"]
    veteran, opponent = await running.player(token=VETERAN), await running.player(token=ITS_OPPONENT)

    await timed("The last page of 10,000 live matches", veteran, "lobby", page=LAST_PAGE // 10)
    await timed("The last page of 10,000 live matches", veteran, "browse", live=LAST_PAGE // 10)
    await timed("49 of the longest matches", hoarder, "unfinished")
    await timed("The last page of 10,000 of one's own", veteran, "history", page=LAST_PAGE // 10)
    await timed("The last page of everyone's", veteran, "history", everyone=True, page=LAST_PAGE)
    await timed("The last page", veteran, "leaderboard", page=LAST_PAGE)
    await timed("The last page of 250", veteran, "leaderboard", page=COUNT // 250, size=250)
    await timed("A player of 10,000 matches", veteran, "stats")
    await timed("A player of 10,000 matches", hoarder, "profile", player=veteran.tag)
    await timed("One's own, with progress", veteran, "profile", player=veteran.tag)
    await timed("", veteran, "ladder")
    daily = (await timed("The daily code", veteran, "create", daily=True))["match"]
    await veteran.ask("resign", match=daily)
    await timed("Played by 100,000, after a streak of ten years", veteran, "daily")
    retry = {"match": over, "round": 2, "turn": 30}
    tried = await timed("The last row of the longest match, again", hoarder, "create", retry=retry)
    await hoarder.ok("resign", match=tried["match"])
    await timed("One opponent among 10,000, by date", veteran, "history", opponent=hoarder.tag, since=0)
    await timed("A name that 100,000 share", veteran, "players", name="player")
    await timed("Due in 49 of the longest matches", hoarder, "inbox")
    await timed("", veteran, "block", player=hoarder.tag)
    await timed("", veteran, "blocked")
    await veteran.ok("block", player=hoarder.tag, blocked=False)
    await timed("The longest match, loaded for it", hoarder, "decline", match=over)
    await timed("The longest match", veteran, "export", match=over)
    await timed("The longest match, with the answer known", veteran, "count", match="over0", round=20, turn=30)
    await timed("The longest match, loaded for it", hoarder, "guess", match=live, round=20, turn=1, guess=ROW)
    await timed("The longest match, loaded for it", veteran, "watch", match=live)
    await timed("", veteran, "unwatch", match=live)
    await timed("The longest match, loaded for it", hoarder, "join", match=live)
    await timed("", hoarder, "chat", match=live, text="x" * 200)
    await timed("", hoarder, "report", match=live)
    await timed("", hoarder, "mute", muted=False)
    for other in range(RUNS, RUNS + 25):
        await opponent.ok("watch", match=f"live{other}")
    await timed("A page of the longest matches", veteran, "playing")
    await timed("Seated in 25 of the longest matches, all watched", hoarder, "rename", name=f"Player {number}")
    await timed("The longest match", hoarder, "resign", match=live)
    await opponent.ok("rematch", match=over)
    rematch = (await timed("Accepting, after the longest match", hoarder, "rematch", match=over))["match"]
    await timed("", opponent, "set_code", match=rematch, round=1, code=ROW)
    await hoarder.ok("resign", match=rematch)
    created = await timed("A rated challenge", hoarder, "create", opponent=veteran.tag, rated=True)
    await hoarder.ok("resign", match=created["match"])
    await veteran.ok("queue")
    await timed("", veteran, "unqueue")
    await veteran.ok("queue")
    await timed("Pairing", hoarder, "queue")
    await timed("", opponent, "leave_tournament", tournament="league")
    await timed("", opponent, "join_tournament", tournament="league")
    await timed("The longest tournament, just changed", opponent, "tournament", tournament="league")
    await timed("The longest tournament, with games", opponent, "tournament", tournament="league", games=True)
    await timed("", veteran, "tournaments")
    created = await timed("", veteran, "create_tournament", name="Club", format="swiss")
    await timed("", veteran, "end_tournament", tournament=created["tournament"])
    await timed("200 bytes", veteran, "qr", link=f"https://example.org/{number}".ljust(200, "x"))
    code = (await timed("", veteran, "link"))["code"]
    await timed("With a code", await running.connect(), "hello", protocol=1, token=code, key=str(number))
    await timed("", veteran, "recovery")
    _, added = (await timed("", veteran, "devices"))["devices"]
    await timed("", veteran, "sign_out", device=added["device"])
    await timed("", veteran, "ping")
    await running.clear()


async def main():
    samples = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        db = await copy_of_database(folder)
        began = time.perf_counter()
        async with server("--no-rate-limits", "--limit", "unfinished_per_player=50", db=db) as running:
            print(f"Start-up took {time.perf_counter() - began:.2f} s.")
            for number in range(RUNS):
                await run(running, number, samples)
    print("| Request | Case | Median ms |\n|---|---|---|")
    for (kind, case), times in sorted(samples.items(), key=lambda each: -statistics.median(each[1])):
        print(f"| {kind} | {case} | {statistics.median(times):.1f} |")


if __name__ == "__main__":
    asyncio.run(main())
