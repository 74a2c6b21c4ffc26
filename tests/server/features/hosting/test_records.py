"""What a host can look up: their own acts, a player's last visit, and all that is stored about a player."""

import json
import re

import msgspec
import pytest

from logik_protocol.errors import Refusal
from logik_server.admin import Admin
from logik_server.features.hosting.personal_data import SECTIONS
from logik_server.store.schema import LASTING_TABLES
from tests.support.club import Club
from tests.support.host import BLACK_CODE, MISS, WHITE_CODE
from tests.support.services import both_databases


async def exported(host, peer):
    admin = Admin(host.db)
    (member,) = (await admin.candidates(peer.tag)).entries
    return msgspec.to_builtins(await admin.export(member.player))


@both_databases
async def test_each_act_is_on_record_and_a_refused_one_is_not(host):
    bo, admin = await host.player("Rude"), Admin(host.db)
    await admin.close_to_new_players()
    await admin.mute(bo.tag)
    renamed = await admin.rename(bo.tag, "Bo")
    await admin.ban(bo.tag)
    with pytest.raises(Refusal):
        await admin.link(bo.tag)
    await admin.announce("Be nice", 60)
    assert [(each.act, each.player and each.player.name, each.detail) for each in (await admin.acts()).entries] == [
        ("announce", None, "Be nice"),
        ("ban", "Bo", ""),
        ("rename", "Bo", "from Rude to Bo"),
        ("mute", "Bo", ""),
        ("close", None, ""),
    ]
    assert [each.act for each in (await admin.acts(renamed)).entries] == ["ban", "rename", "mute"]


async def test_an_erasure_is_on_record_with_the_ban_that_begins_it(host):
    ada, admin = await host.player(), Admin(host.db)
    await admin.erase(ada.tag)
    assert [each.act for each in (await admin.acts()).entries] == ["erase", "ban"]


async def test_a_last_visit_outlasts_the_device_that_made_it(host):
    ada, admin = await host.player(), Admin(host.db)
    await admin.add("Never came")
    host.clock.jump(3600)
    (device,) = (await ada.ok("devices"))["devices"]
    await ada.ok("sign_out", device=device["device"])
    assert [each.last_seen for each in (await admin.players()).entries] == [None, host.clock.time()]


def test_an_export_has_every_table_that_is_about_players():
    about_nobody = {"site", "daily_codes"}
    as_matches = {"matches", "log"}
    assert LASTING_TABLES.keys() - about_nobody - as_matches - {"players"} <= SECTIONS.keys()


@both_databases
async def test_an_export_is_whole(host):
    ada, bo = await host.player("Ada", label="Her phone"), await host.player("Bo")
    rated = await host.rated(ada, bo, winner=ada)
    private = await ada.create(private=True)
    await ada.ok("chat", match=private, text="see you on Friday")
    challenge = await bo.create(opponent=ada.tag)
    club = await Club(host).open(1)
    await ada.ok("join_tournament", tournament=club.id)
    await club.start()
    await ada.ok("block", player=bo.tag)
    await ada.ok("report", player=bo.tag, text="rude")
    await Admin(host.db).mute(ada.tag)

    data = await exported(host, ada)
    assert (data["player"]["name"], data["player"]["player"], data["player"]["muted"]) == ("Ada", ada.tag, True)
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", data["player"]["created_at"])
    assert [each["match"] for each in data["matches"]][:2] == [rated, private]
    assert list(data["matches"][0]["boards"][0]["code"]) == WHITE_CODE
    assert data["chat"] == [{"match": private, "line": "see you on Friday"}]
    assert data["versus"] == [{"opponent": bo.tag, "wins": 1, "losses": 0, "draws": 0}]
    assert data["blocks"] == [{"player": bo.tag}]
    firsts = {"devices": "label", "challenges": "match", "entrants": "name", "reports": "note", "acts": "act"}
    found = [data[section][0][field] for section, field in firsts.items()]
    assert found == ["Her phone", challenge, "Club night", "rude", "mute"]
    assert data["ratings"] and data["rating_log"] and data["tallies"] and data["games"]


async def test_an_export_has_no_live_code_no_guess_in_waiting_and_no_reporter(host):
    match, ada, _bo = await host.duel()
    await ada.guess(match, 1, MISS)
    await (await host.player("Witness")).ok("report", player=ada.tag, text="a secret")
    data = await exported(host, ada)
    assert [each["name"] for each in data["reported"]] == ["Ada"]
    secrets = *map(str, (WHITE_CODE, BLACK_CODE, MISS)), ada.token, "Witness", "a secret"
    assert [secret for secret in secrets if secret in json.dumps(data)] == []


async def test_an_export_has_no_challenge_from_somebody_who_was_blocked(host):
    ada, bo = await host.player("Ada"), await host.player("Bo")
    await ada.ok("block", player=bo.tag)
    await bo.create(opponent=ada.tag)
    assert (await exported(host, ada))["challenges"] == []
