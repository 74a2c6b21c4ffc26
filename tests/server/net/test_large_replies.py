"""The largest replies, with the longest names, in JSON."""

import json
from random import Random

import pytest

from logik_protocol.messages.tournaments import MAX_PLAYERS
from logik_server.embedding import Limits
from logik_server.store import players
from tests.benchmarks.large_database import add_league

pytestmark = pytest.mark.slow

LONGEST_NAME = "\U00020000" * 32


@pytest.fixture
async def entrant(host):
    async def populate(tx):
        field = [(await players.create(tx, LONGEST_NAME, f"token {n}", False)).key for n in range(MAX_PLAYERS)]
        await add_league(tx, field[0], field, Random(0))

    await host.node.store.write([], populate)
    return await host.player(token="token 0", text=True)


async def test_every_page_of_a_full_round_robin_fits_the_buffer_and_none_is_missed(entrant):
    pages = []
    while not pages or pages[-1]["more"]:
        pages.append(await entrant.ok("tournament", tournament="league", games=True, page=len(pages) + 1))
    sizes = [len(json.dumps(page, ensure_ascii=False, separators=",:").encode()) for page in pages]
    assert max(sizes) < Limits().buffer_bytes
    assert len({each["player"]["id"] for page in pages for each in page["standings"]}) == MAX_PLAYERS
