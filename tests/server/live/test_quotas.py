"""The limit on a player's unfinished matches holds on every way into a seat."""

import asyncio

import pytest

from logik_server.embedding import Limits
from tests.support.services import both_databases

pytestmark = both_databases


@pytest.fixture
async def host(host):
    await host.restart(limits=Limits(unfinished_per_player=2))
    return host


async def test_requests_at_the_same_moment_do_not_pass_the_limit_together(host):
    ada = await host.player()
    tabs = [await host.again(ada) for _ in range(8)]
    invitations = [await (await host.player()).create() for _ in range(4)]
    asked = [tab.ask("join", match=match) for tab, match in zip(tabs, invitations, strict=False)]
    replies = await asyncio.gather(*asked, *[tab.ask("create") for tab in tabs[4:]])
    assert sorted(reply.get("code", "ok") for reply in replies) == ["ok"] * 2 + ["too_many"] * 6
    assert len((await host.again(ada)).welcome["matches"]) == 2


async def test_a_player_who_fills_up_while_waiting_is_not_paired(host):
    ada, bo = await host.player(), await host.player("Bo")
    await ada.ok("queue")
    await ada.create()
    await ada.create()
    await bo.ok("queue")
    await host.clock.advance(1)
    assert await ada.next("unqueued") and await bo.heard("paired") == []


async def test_a_rematch_waits_until_the_one_who_offered_has_room(host):
    match, white, black = await host.duel()
    await white.ok("resign", match=match)
    await white.ok("rematch", match=match)
    await white.create()
    last = await white.create()
    assert await black.refused("rematch", match=match) == "too_many"
    await white.ok("resign", match=last)
    assert (await black.ok("rematch", match=match))["match"]
