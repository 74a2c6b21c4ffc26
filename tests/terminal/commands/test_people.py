import asyncio
import json
import re
import shlex
from datetime import UTC, datetime, timedelta

import pytest
from rich.cells import cell_len

from tests.support.host import MISS, WHITE_CODE

pytestmark = pytest.mark.slow


async def test_the_commands_in_the_inbox_answer_it(host, ada, output):
    assert "Nothing is waiting for Ada#" in await output("inbox")
    bo = await host.player("Bo")
    finished = await host.rated(ada, bo, winner=ada)
    await bo.ok("rematch", match=finished)
    challenge = await bo.create(opponent=ada.tag, rated=True, settings={"bank": 180, "increment": 2})
    running = await bo.create(settings={"bank": 7200, "increment": 30})
    await ada.ok("join", match=running)
    own = await ada.create(opponent=bo.tag)

    commands = "inbox --name Ada", "inbox --json", "matches", "matches --mine"
    inbox, data, lobby, mine = await asyncio.gather(*(output(*each.split()) for each in commands))
    assert re.search(rf"rated challenge +Bo#{bo.tag} 1395\? +Logik, 3\+2", inbox)
    assert re.search(r"your code +Bo#.* Logik, 120\+30.* 2h\n", inbox)
    assert f"Your challenge is waiting for Bo#{bo.tag}" in lobby and re.search(rf"{own}.*Bo#{bo.tag} \(invited\)", mine)
    waiting = [json.loads(data)[kind][0] for kind in ("challenges", "rematches", "due")]
    assert [each["match"] for each in waiting] == [challenge, finished, running]
    assert f"rematch {waiting[1]['link']}" in waiting[1]["commands"]["accept"]

    pasted = [shlex.split(line.replace("ROW", "14482")) for line in re.findall(r"(?:Decline|one move): +(.*)", inbox)]
    said = await asyncio.gather(*(output(*words, program=program) for program, *words in pasted))
    assert "declined the challenge from Bo#" in said[0] and "declined a rematch with Bo" in said[1]
    assert "Your code is locked in: 14482" in said[2]
    assert "aborted" in await bo.result(challenge)
    assert (await bo.state(running))["prompt"]["seats"] == [0]
    inbox, again, refused = await asyncio.gather(
        output("inbox"), output("decline", finished), output("decline", own, code=1)
    )
    assert "Nothing is waiting" in inbox and "Nobody is offering" in again and "To withdraw" in refused


async def test_profiles_and_blocks(host, ada, output):
    bo, twin, wide = await host.player("Bo Li"), await host.player("Bo Li"), await host.player("名" * 32)
    namesake = await host.player("Ada")
    for opponent, winner in (bo, ada), (bo, bo), (bo, ada), (wide, None):
        await host.rated(ada, opponent, winner)
        await host.clock.advance(1)
    own, other, data, several, nobody, oneself = await asyncio.gather(
        output("profile"),
        output("profile", f"bo#{bo.tag.upper()}"),
        output("profile", "名" * 32, "--json"),
        output("profile", "bo", "li", code=1),
        output("profile", "Cy", code=1),
        output("block", ada.tag, code=1),
    )
    blocked, _ = await asyncio.gather(output("block", "ada"), output("block", bo.tag))
    assert f"Ada#{ada.tag} (you)" in own and "after 4 matches" in own and re.search(r"people +2 +1 +1\n", own)
    assert re.search(r"1605 \|\*", own) and max(map(cell_len, own.splitlines())) <= 76
    assert "Your record against this player: 2 won, 0 drawn, 1 lost." in other
    assert json.loads(data)["versus"] == {"wins": 0, "losses": 0, "draws": 1}
    assert f"  Bo Li#{bo.tag}\n" in several and f"  Bo Li#{twin.tag}\n" in several
    assert "has the name or tag 'Cy'" in nobody and "is you" in oneself and f"blocked Ada#{namesake.tag}" in blocked

    assert f"no longer block Bo Li#{bo.tag}" in await output("block", "--undo", "Bo Li")
    assert f"You block:\n  Ada#{namesake.tag}\nTo undo it: " in await output("block")


async def test_history_by_opponent_and_local_day(host, ada, output):
    bo = await host.player("Bo")
    first = await host.rated(ada, bo, winner=bo)
    await host.clock.advance(1)
    bot = await ada.create(bot="easy")
    await ada.set_code(bot, WHITE_CODE)
    await ada.ok("resign", match=bot)
    ended = (await ada.ok("history"))["matches"][-1]["ended_at"]
    # This zone's date is never that of UTC, and its midnight is at least an hour away.
    hours = 14 if datetime.fromtimestamp(ended, UTC).hour >= 11 else -12
    day = (datetime.fromtimestamp(ended, UTC) + timedelta(hours=hours)).date()

    async def listed(*flags):
        text = await output("history", *flags, env={"TZ": f"XXX{-hours}"})
        return [match for match in (first, bot) if match in text] or text

    found = await asyncio.gather(
        listed("--opponent", "bo", "--since", day, "--until", day),
        listed("--opponent", "Easy bot"),
        listed("--player", "Bo", "--opponent", "ada"),
        listed("--until", day - timedelta(days=1)),
        listed("--since", day + timedelta(days=1)),
    )
    assert found[:3] == [[first], [bot], [first]] and all("fits those filters" in each for each in found[3:])
    mistakes = {
        "--since soon": "'soon' is not a date",
        "--since today --until yesterday": "later than --until",
        "--csv --page 1": "cannot go with --page",
        "--csv --json": "either --csv or --json",
    }
    errors = await asyncio.gather(*(output("history", *flags.split(), code=2) for flags in mistakes))
    assert all(cause in error for cause, error in zip(mistakes.values(), errors, strict=True))


async def test_a_bot_is_found_by_its_level_wherever_a_player_is_named(host, ada, output):
    match = await ada.create(bot="hard")
    await ada.set_code(match, WHITE_CODE)
    await ada.next("prompt", turn=1)
    await ada.guess(match, 1, MISS)
    await ada.next("revealed")
    await ada.ok("resign", match=match)
    profile, in_french, history, played, blocked = await asyncio.gather(
        output("profile", "hard"),
        output("profile", "Bot", "difficile", "--lang", "fr"),
        output("history", "--player", "hard"),
        output("play", "--with", "easy", stdin="quit\n"),
        output("block", "hard", code=1),
    )
    assert profile.startswith("Level 8 bot, online\nYour record against this player: 0 won, 0 drawn, 1 lost.")
    assert in_french.startswith("Bot niveau 8") and match in history
    assert "Level 3 bot" in played and "nothing to block" in blocked
