from unittest.mock import AsyncMock, Mock

import pytest

from logik_protocol.errors import Refusal
from logik_server.admin import Admin
from logik_server.features.hosting import moderation
from tests.support.holding import Gate
from tests.support.host import until
from tests.support.services import both_databases


@both_databases
async def test_a_muted_player_plays_and_listens_on_every_node_but_is_not_heard(new_host, db):
    here, there = await new_host(shared=True), await new_host(shared=True)
    match, rude, polite = await here.duel()
    elsewhere = await there.again(rude)
    await Admin(db).mute(rude.welcome["player"]["tag"])
    assert [await each.refused("chat", match=match, text="boo") for each in (rude, elsewhere)] == ["muted"] * 2
    await polite.ok("chat", match=match, text="peace")
    assert (await rude.next("chat"))["text"] == "peace"
    await rude.guess(match, 1, [0] * 5)

    await Admin(db).mute(rude.welcome["player"]["tag"], muted=False)
    await rude.ok("chat", match=match, text="sorry")
    assert [line["text"] for line in await polite.heard("chat")] == ["peace", "sorry"]


@both_databases
async def test_a_closed_server_takes_its_players_and_guests_but_nobody_new(new_host, db):
    here, there = await new_host(shared=True), await new_host(shared=True)
    match, white, _black = await here.duel()
    await Admin(db).close_to_new_players()
    for node in here, there:
        with pytest.raises(Refusal, match="closed to new players") as refused:
            await node.client("Cy")
        assert refused.value.code == "no_new_players"
    await (await there.guest()).state(match)
    await there.again(white)
    _player, token = await Admin(db).add("Di")
    await (await there.player(token=token)).create()
    assert [member.player.name for member in (await Admin(db).players()).entries] == ["Di", "Bo", "Ada"]

    await Admin(db).close_to_new_players(closed=False)
    await there.player("Cy")


async def test_mutes_and_the_closing_move_to_postgres(host, new_host, postgres_url):
    match, rude, _polite = await host.duel()
    await Admin(host.db).mute(rude.welcome["player"]["tag"])
    await Admin(host.db).close_to_new_players()
    await host.stop()
    await Admin(host.db).transfer(postgres_url)
    moved = await new_host(postgres_url)
    assert await (await moved.again(rude)).refused("chat", match=match, text="boo") == "muted"
    assert await (await moved.connect()).refused("hello", protocol=1, name="Cy") == "no_new_players"


async def test_what_a_banned_player_sends_before_their_connection_ends_leaves_nothing_behind(host, db):
    match, white, black = await host.duel()
    tournament = (await black.ok("create_tournament", name="Club", format="swiss"))["tournament"]
    await Admin(db).erase(white.tag)
    for kind, fields in {
        "chat": {"match": match, "text": "spam"},
        "create": {"opponent": black.tag},
        "create_tournament": {"name": "Spam", "format": "swiss"},
        "join_tournament": {"tournament": tournament},
    }.items():
        assert await white.refused(kind, **fields) == "banned"


@both_databases
async def test_banning_again_finishes_a_ban_that_was_cut_short(host, db, monkeypatch):
    match, white, black = await host.duel()
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(moderation, "_clear_up_after", Mock(side_effect=KeyboardInterrupt))
        await Admin(db).ban(white.tag)
    await host.clock.advance(1)
    assert await white.closed() == 1008
    await Admin(db).ban(white.tag)
    await host.clock.advance(1)
    assert await black.result(match) == ("aborted", None, "resigned")


@both_databases
async def test_nobody_can_take_up_an_invitation_of_a_player_whose_ban_is_under_way(host, db, monkeypatch):
    ada, bo = await host.player("Ada"), await host.player("Bo")
    match = await ada.create()
    monkeypatch.setattr(moderation, "_clear_up_after", AsyncMock())
    await Admin(db).ban(ada.tag)
    assert await bo.refused("join", match=match) == "match_over"


async def test_a_challenge_that_an_erasure_overtakes_is_refused(host, db):
    ada, bo = await host.player("Ada"), await host.player("Bo")
    gate = Gate(host.node.store, "write")
    asked = await ada.send("create", opponent=bo.tag)
    await until(lambda: gate.arrived)
    await Admin(db).erase(bo.tag)
    gate.open.set()
    assert (await ada.next("ok", "error", id=asked))["code"] == "no_such_player"


async def test_a_queued_player_whose_ban_is_lifted_at_once_is_told_that_they_left_the_queue(host, db):
    ada = await host.player()
    await ada.ok("queue")
    await Admin(db).ban(ada.tag)
    await Admin(db).unban(ada.tag)
    await host.clock.advance(1)
    assert await ada.next("unqueued")
