"""What release 1.1.0 wrote must open in every later one. The files in v1_1/ are never regenerated.

Its database is what its transcript left, after which the host muted Di and closed the server to new players.
"""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from logik_client.address import read_address
from logik_server.admin import Admin
from logik_terminal.identity.sign_in import sign_in
from tests.released.releases import V1, tokens
from tests.support import transcript
from tests.support.host import MISS
from tests.support.services import both_databases

RELEASE = V1.with_name("v1_1")


@pytest.fixture
async def players(released):
    return [await released.player(token=tokens(RELEASE)[name]) for name in ("Ada", "Bo", "Cy")]


@both_databases
async def test_results_the_inbox_blocks_and_the_hosts_choices_are_whole(released, players):
    ada, bo, _ = players
    record = json.loads((RELEASE / "record.json").read_text())
    assert transcript.holds((await ada.ok("export", match=record["match"]))["record"], record, {})
    profile = await bo.ok("profile", player=ada.tag)
    assert profile["versus"] == {"wins": 0, "losses": 1, "draws": 0}
    assert [point["value"] for point in profile["ratings"][0]["points"]] == [1605]

    inbox = await ada.ok("inbox")
    assert [each["players"][0]["name"] for each in inbox["challenges"]] == ["Cy"]
    assert [each["match"] for each in inbox["rematches"]] == [record["match"]]
    assert [each["name"] for each in (await ada.ok("blocked"))["players"]] == ["Di"]
    assert await Admin(released.db).restrictions() == (True, 1, 0)


@both_databases
async def test_a_match_with_banks_keeps_its_chat_and_can_be_finished(players):
    _, bo, _ = players
    (match,) = [each["match"] for each in (await bo.ok("unfinished"))["matches"] if each["settings"].get("bank")]
    state = await bo.state(match)
    assert [line["text"] for line in state["chat"]] == ["Back on Monday"]
    assert [round(bank / 3600) for bank in state["prompt"]["banks"]] == [26, 25]
    await bo.guess(match, 1, MISS)
    assert await bo.result(match) == ("won", 0, "cracked")


@both_databases
async def test_a_tournament_goes_on_from_its_second_round(released, players):
    *_, organiser = players
    (id,) = [each["tournament"] for each in (await organiser.ok("tournaments"))["tournaments"]]
    state = await organiser.ok("tournament", tournament=id)
    points = {each["player"]["name"]: each["points"] for each in state["standings"]}
    assert (state["round"], points) == (2, {"Ada": 1.5, "Cy": 1, "Bo": 0.5})

    (match,) = [each["match"] for each in state["pairings"] if each["match"]]
    await organiser.ok("correct_result", tournament=id, match=match, award="white")
    await released.clock.advance(2)
    assert (await organiser.ok("tournament", tournament=id))["round"] == 3


@both_databases
async def test_a_token_is_its_players_first_device_and_can_be_signed_out(released, players):
    ada, *_ = players
    (device,) = (await ada.ok("devices"))["devices"]
    assert device["current"] and device["shared"]
    await ada.ok("sign_out", device=device["device"])
    assert await (await released.connect()).refused("hello", protocol=1, token=ada.token) == "bad_token"


async def test_a_match_that_it_began_gets_its_last_warning(released, players, push_service):
    await released.restart(push_services=[push_service.url])
    endpoint = push_service.new_endpoint()
    await (await released.again(players[1])).ok("subscribe", **endpoint.fields)
    await released.clock.advance(2)
    await released.node.store.write([], lambda tx: tx.run("UPDATE play_time SET play = play + 22 * 3600"))
    await released.clock.advance(2)
    assert "hours left for your move" in (await endpoint.next()).payload["body"]


async def test_the_saved_identity_signs_in(released, saved_identities):
    async with sign_in(read_address(released.url), "Cy", print) as client:
        assert client.player.tag == "z3xy" and client.unfinished


@pytest.fixture
def altered(tmp_path, new_host):
    """Starts a server on the release's database, after statements that leave it as that release could have."""

    async def start(script):
        with closing(sqlite3.connect(shutil.copy(RELEASE / "database.sqlite", tmp_path / "logik.db"))) as database:
            database.executescript(script)
        host = await new_host()
        return host, await host.player(token=tokens(RELEASE)["Cy"])

    return start


async def tournament_of(organiser, **fields):
    (listed,) = (await organiser.ok("tournaments", **fields))["tournaments"]
    return await organiser.ok("tournament", tournament=listed["tournament"], games=True)


@both_databases
async def test_a_round_robin_that_it_began_still_has_everyone_meet_once(released, players):
    *_, organiser = players
    for _ in range(2):
        state = await tournament_of(organiser)
        match = state["pairings"][0]["match"]
        await organiser.ok("correct_result", tournament=state["about"]["tournament"], match=match, award="draw")
    for placing in (await tournament_of(organiser, finished=True))["standings"]:
        met = [game["opponent"]["name"] if game["opponent"] else placing["player"]["name"] for game in placing["games"]]
        assert sorted(met) == ["Ada", "Bo", "Cy"]


async def test_a_tournament_that_it_finished_keeps_its_points_and_tiebreaks(altered):
    _, organiser = await altered(
        "UPDATE tournaments SET status = 'over', ended_at = created_at,"
        " plan = CAST(replace(plan, X'AB' || 'round_robin', X'A5' || 'swiss') AS BLOB)"
    )
    state = await tournament_of(organiser, finished=True)
    table = [(each["player"]["name"], each["points"], each["tiebreak"]) for each in state["standings"]]
    assert state["about"]["format"] == "swiss" and table == [("Ada", 1.5, 0.25), ("Cy", 1, 0), ("Bo", 0.5, 0.75)]


async def test_a_pause_that_it_began_goes_on_where_it_stood(altered):
    _, organiser = await altered(
        "UPDATE pairings SET award = 'draw' WHERE award IS NULL;"
        "UPDATE tournaments SET due_at = (SELECT wall + 100 FROM play_time)"
    )
    assert (await tournament_of(organiser))["next_round_in"] == 100


async def test_a_challenge_that_was_made_under_a_block_never_arrives(players):
    ada, *_ = players
    (blocked,) = (await ada.ok("blocked"))["players"]
    await ada.ok("block", player=blocked["tag"], blocked=False)
    assert [each["players"][0]["name"] for each in (await ada.ok("inbox"))["challenges"]] == ["Cy"]


async def test_a_player_whom_it_erased_loses_the_ratings_that_it_left(altered):
    _, peer = await altered("UPDATE players SET token = NULL, banned = TRUE WHERE name = 'Ada'")
    match = json.loads((RELEASE / "record.json").read_text())["match"]
    assert [each["seat"] for each in (await peer.state(match))["result"]["ratings"]] == [1]


@pytest.mark.parametrize("statement", ["SELECT wall, play, resumed FROM play_time", "SELECT award FROM pairings"])
async def test_a_node_of_that_release_can_neither_keep_time_nor_run_a_tournament_after_the_upgrade(released, statement):
    with closing(sqlite3.connect(released.db)) as connection, pytest.raises(sqlite3.OperationalError, match="no such"):
        connection.execute(statement)


async def test_a_name_that_it_stored_is_found_by_its_capitals(altered):
    _, peer = await altered("UPDATE players SET name = 'Işık', search_name = 'isık' WHERE name = 'Bo'")
    assert [each["name"] for each in (await peer.ok("players", name="IŞIK"))["players"]] == ["Işık"]
