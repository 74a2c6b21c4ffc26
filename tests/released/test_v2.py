"""What release 2.0.0 wrote must open in every later one. The files in v2/ are never regenerated.

Its database is what its transcript left. Then Ada and Di played the daily code, and Ada lost to a bot, tried a row
again, made two codes and turned on web push. The host renamed Di and made an announcement. Ada's browser and Cy's
terminal each kept a draft and notes.
"""

import json
import shutil

import pytest

from logik_client.address import read_address
from logik_console.folders import data_folder
from logik_protocol.entry.state import begin
from logik_protocol.entry.turns import place_in
from logik_server.admin import Admin
from logik_terminal.controllers.kept import KeptFile
from logik_terminal.identity.sign_in import sign_in
from tests.released.releases import V1, tokens
from tests.support import transcript
from tests.support.host import BLACK_CODE, MISS, turn
from tests.support.services import both_databases

RELEASE = V1.with_name("v2")
CORRESPONDENCE, RETRY = "ehmelan7yghmclar", "p6azkap6z7m4us7y"
DIS_TOKEN = "aa03aafaeac240839573b73bdb5bb4d999903fcb343c7fcf"


@pytest.fixture
async def players(released):
    return [await released.player(token=token) for token in (*map(tokens(RELEASE).get, ("Ada", "Bo", "Cy")), DIS_TOKEN)]


@both_databases
async def test_results_ratings_and_the_inbox_are_whole(players):
    ada, bo, *_ = players
    record = json.loads((RELEASE / "record.json").read_text())
    assert transcript.holds((await ada.ok("export", match=record["match"]))["record"], record, {})
    assert (await bo.ok("profile", player=ada.tag))["ratings"][0]["rating"]["value"] == 1605
    assert [each["match"] for each in (await bo.ok("inbox"))["missed"]] == [record["match"]]


@both_databases
async def test_a_withheld_challenge_stays_withheld(players):
    ada, *_, di = players
    await ada.ok("block", player=di.tag, blocked=False)
    assert (await ada.ok("inbox"))["challenges"] == []


@both_databases
async def test_the_ladder_the_daily_code_and_a_retry_are_whole(players):
    ada, *_ = players
    ladder = (await ada.ok("ladder"))["ladder"]
    assert (ladder["rating"]["value"], ladder["matches"]) == (864, 1)
    daily = await ada.ok("daily")
    assert (daily["rows"], daily["streak"], daily["others"]["uncracked"]) == (3, 1, 1)
    due = (await ada.state(RETRY))["prompt"]["turn"]
    assert (await ada.ok("suggest", match=RETRY, round=1, turn=due))["guess"]


@both_databases
async def test_a_correspondence_match_can_be_finished(players):
    ada, _, cy, _ = players
    await ada.state(CORRESPONDENCE)
    await turn(CORRESPONDENCE, ada, cy, 1, (BLACK_CODE, MISS))
    assert await ada.result(CORRESPONDENCE) == ("won", 0, "cracked")


@both_databases
async def test_a_double_round_robin_goes_on_with_the_seats_swapped(released, players):
    *_, organiser = players
    (id,) = [each["tournament"] for each in (await organiser.ok("tournaments"))["tournaments"]]
    (first,) = (await organiser.ok("tournament", tournament=id))["pairings"]
    await organiser.ok("correct_result", tournament=id, match=first["match"], award="white")
    await released.clock.advance(2)
    (second,) = (await organiser.ok("tournament", tournament=id))["pairings"]
    assert [each["name"] for each in (*first["players"], *second["players"])] == ["Bo", "Diana", "Diana", "Bo"]


@both_databases
async def test_what_the_host_did_and_was_told_is_whole(released, players):
    *_, di = players
    admin = Admin(released.db)
    (report,) = (await admin.reports()).entries
    assert (report.reporter.name, report.name, report.text) == ("Ada", "Bo", "Rude")
    assert [line.text for line in report.chat] == ["You will lose"]
    assert [each.act for each in (await admin.acts()).entries] == ["announce", "rename"]
    await released.clock.advance(2)
    assert (await di.next("announcement"))["text"] == "A restart at 20:00"
    assert await di.refused("rename", name="Di") == "name_locked"


@both_databases
@pytest.mark.parametrize("kind", ["link", "recovery"])
async def test_a_code_adds_a_device(released, kind):
    ada = await released.player(token=json.loads((RELEASE / "codes.json").read_text())[kind])
    assert ada.tag == "p2zn" and len((await ada.ok("devices"))["devices"]) == 2


@both_databases
async def test_browsers_need_not_subscribe_to_web_push_again(released):
    hello = await (await released.connect()).ok("hello", protocol=1, token=tokens(RELEASE)["Ada"])
    assert hello["server"]["push_key"].startswith("BPSaeQ79QD2lC5Lk")
    admin = Admin(released.db)
    (ada,) = (await admin.candidates("p2zn")).entries
    assert len((await admin.export(ada.player))["subscriptions"]) == 1


async def test_the_saved_identity_signs_in(released, saved_identities):
    async with sign_in(read_address(released.url), "Cy", print) as client:
        assert client.player.tag == "z3xy" and client.unfinished


async def test_the_terminals_draft_and_notes_are_found(released):
    shutil.copytree(RELEASE / "boards", data_folder() / "boards")
    client = await released.client(token=tokens(RELEASE)["Cy"])
    match = await client.watch(CORRESPONDENCE)
    client.address = read_address("localhost:8765")
    kept = KeptFile(client, match.id).load(begin(match.state.rules, place_in(match.state, match.due)))
    assert kept.slots == (0, 0, 1, None, None) and [sorted(note.out) for note in kept.notes] == [[2, 7]] * 5
