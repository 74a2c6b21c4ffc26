"""What release 1.0.0 wrote must open in every later one. The files in v1/ are never regenerated.

Ada has beaten Bo once, and has a duel and an alternating match with Bo, a bot match and an invitation.
"""

import asyncio
import json
import sqlite3
from contextlib import closing

import pytest

from logik_client.address import read_address
from logik_protocol import random_code
from logik_terminal.identity.sign_in import sign_in
from tests.released.releases import TOKENS, V1
from tests.support import transcript
from tests.support.host import BLACK_CODE, MISS
from tests.support.services import both_databases

RELEASE = V1


@both_databases
async def test_finished_matches_ratings_and_statistics_are_whole(released):
    ada, record = await released.player(token=TOKENS["Ada"]), json.loads((V1 / "record.json").read_text())
    assert [each["match"] for each in (await ada.ok("history"))["matches"]] == [record["match"]]
    exported = (await ada.ok("export", match=record["match"]))["record"]
    assert transcript.holds(exported, record, {}) and exported["boards"][0]["salt"] == record["boards"][0]["salt"]
    assert [each["player"]["rating"]["value"] for each in (await ada.ok("leaderboard"))["standings"]] == [1605, 1395]
    assert (await ada.ok("stats"))["player"][0]["rows_needed"] == [1]

    bo = await released.player(token=TOKENS["Bo"])
    assert [each["tag"] for each in (await bo.ok("players", name="ADA"))["players"]] == [ada.tag]
    profile = await bo.ok("profile", player=ada.tag)
    assert profile["versus"] == {"wins": 0, "losses": 1, "draws": 0}
    assert profile["results"] == [{"against": "people", "wins": 1, "losses": 0, "draws": 0}]
    assert [point["value"] for point in profile["ratings"][0]["points"]] == [1605]
    assert len((await ada.ok("history", opponent=bo.tag))["matches"]) == 1 and (await bo.ok("inbox"))["due"]


@both_databases
async def test_running_matches_can_be_finished(released):
    ada, bo = await released.client(token=TOKENS["Ada"]), await released.client(token=TOKENS["Bo"])
    invitation, against_bot, alternating, duel = [await ada.watch(id) for id in ada.unfinished]
    assert duel.state.board(0).pending == tuple(BLACK_CODE) and len(duel.state.board(0).rows) == 1
    theirs = await bo.watch(duel.id)
    await theirs.play(theirs.due, MISS)
    assert (theirs.state.result.winner, theirs.faults) == (0, [])

    async def finish(match):
        async for prompt in match.prompts():
            await match.play(prompt, random_code(match.state.rules))
        assert match.state.result.outcome != "aborted" and match.faults == []

    others = [await bo.join(match.id) for match in (invitation, alternating)]
    await asyncio.gather(released.clock.advance(2), *map(finish, [invitation, against_bot, alternating, *others]))


async def test_the_saved_identity_signs_in(released, saved_identities):
    async with sign_in(read_address(released.url), "Ada", print) as client:
        assert len(client.unfinished) == 4 and client.player.tag == "p2zn"


async def test_a_node_of_that_release_can_no_longer_keep_time_once_the_database_is_upgraded(released):
    """It starts no match and stores no move without this statement, so one that slept through does no harm."""
    with closing(sqlite3.connect(released.db)) as connection, pytest.raises(sqlite3.OperationalError, match="no such"):
        connection.execute("SELECT wall, play, resumed FROM heartbeat")
