"""The largest replies, with the longest names, in JSON."""

import json
from random import Random

import pytest

from logik_protocol.messages.tournaments import MAX_PLAYERS
from logik_server.embedding import Limits
from logik_server.features.devices import tokens
from logik_server.store import players
from tests.benchmarks.large_database import add_league
from tests.support.holding import stall
from tests.support.host import MISS

pytestmark = pytest.mark.slow

LONGEST_NAME = "\U00020000" * 32


@pytest.fixture
async def host(new_host):
    return await new_host(limits=Limits().without_rates().with_settings(["buffer_bytes=65536"]))


@pytest.fixture
async def entrant(host):
    async def populate(tx):
        field = [(await players.create(tx, LONGEST_NAME, False)).key for _ in range(MAX_PLAYERS)]
        await add_league(tx, field[0], field, Random(0))
        return await tokens.add(tx, field[0], "")

    return await host.player(token=await host.node.store.write([], populate), text=True)


async def test_every_page_of_a_full_round_robin_fits_the_default_buffer_and_none_is_missed(entrant):
    pages = []
    while not pages or pages[-1]["more"]:
        pages.append(await entrant.ok("tournament", tournament="league", games=True, page=len(pages) + 1))
    sizes = [len(json.dumps(page, ensure_ascii=False, separators=",:").encode()) for page in pages]
    assert max(sizes) < Limits().buffer_bytes
    assert len({each["player"]["id"] for page in pages for each in page["standings"]}) == MAX_PLAYERS


async def test_a_move_waits_for_no_unread_reply(host, entrant):
    match = await entrant.create(settings={"mode": "solo"})
    watcher = await host.guest()
    await watcher.state(match)
    stall(entrant)
    asked = [await entrant.send("tournament", tournament="league", games=True, page=page) for page in range(1, 13)]
    await entrant.send("guess", match=match, round=1, turn=1, guess=MISS)
    await watcher.next("revealed")
    entrant.socket.transport.resume_reading()
    replies = [await entrant.next("ok", "error", id=id) for id in asked]
    assert replies[0]["standings"] and {reply.get("code") for reply in replies} <= {None, "rate_limited"}


async def test_a_reader_that_pauses_is_not_cut_off_by_its_own_replies(host, entrant):
    stall(entrant)
    asked = [await entrant.send("tournament", tournament="league", games=True, page=page) for page in range(1, 13)]
    other = await host.guest()
    for _ in asked:
        await other.ok("tournament", tournament="league")
    entrant.socket.transport.resume_reading()
    for id in asked:
        assert (await entrant.next("ok", id=id))["standings"]
