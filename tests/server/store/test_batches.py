"""What writes on PostgreSQL share, and what they wait for."""

import asyncio

import asyncpg
import pytest

from logik_protocol.errors import Refusal
from logik_server.store.drivers import postgres_transaction
from logik_server.store.drivers.postgres_transaction import lock_number
from logik_server.store.news import EVERYONE
from tests.support.club import Club, games
from tests.support.host import turn
from tests.support.peer import PATIENCE


@pytest.fixture
async def host(postgres_url, new_host):
    return await new_host(postgres_url)


@pytest.fixture
async def holder(postgres_url, cleanup):
    connection = await asyncpg.connect(postgres_url)
    cleanup.callback(connection.terminate)
    return connection


@pytest.fixture
def statements(monkeypatch):
    sent = []
    fetch = postgres_transaction._fetch
    monkeypatch.setattr(postgres_transaction, "_fetch", lambda *call: sent.append(call[1]) or fetch(*call))
    return sent


async def count_down(tx, number):
    if number == 2:
        raise Refusal("too_many", "No.")
    return [each for (each,) in await tx.run("SELECT generate_series(1, ?::int) ORDER BY 1 DESC", number)]


async def test_operations_that_share_a_round_trip_each_get_their_own_rows_or_refusal(host, statements):
    writes = [host.node.store.write([number], count_down, number) for number in range(5)]
    none, one, refusal, *others = await asyncio.gather(*writes, return_exceptions=True)
    assert (none, one, refusal.code, others) == ([], [1], "too_many", [[3, 2, 1], [4, 3, 2, 1]])
    assert sum("generate_series" in each for each in statements) == 1


async def test_writes_that_need_the_same_lock_each_see_the_one_before(host):
    async def add_one(tx):
        ((count,),) = await tx.run("SELECT count(*) FROM blocks")
        await tx.run("INSERT INTO blocks VALUES (1, ?)", count)
        return count

    assert await asyncio.gather(*(host.node.store.write([1], add_one) for _ in range(10))) == list(range(10))


async def test_a_round_s_matches_are_stored_together(host, statements):
    club = await Club(host).open(20, "round_robin")
    assert len(games(await club.start())) == 10
    assert sum("INSERT INTO matches" in each for each in statements) == 1


async def test_a_write_whose_lock_is_taken_holds_up_no_other_in_its_batch(host, holder):
    await holder.execute(f"SELECT pg_advisory_lock({lock_number(1)})")
    held, free = [host.node.store.write([number], count_down, number) for number in (1, 3)]
    assert await free == [3, 2, 1] and not held.done()
    await holder.close()
    assert await held == [1]


@pytest.mark.parametrize("locks", [[1, 2, 3], [3, 2, 1]])
async def test_a_write_waits_for_its_locks_in_one_order(host, holder, locks):
    first, second, _third = sorted(map(lock_number, locks))
    await holder.execute(f"SELECT pg_advisory_lock({second})")
    write = host.node.store.write(locks, count_down, 1)
    its_locks = "SELECT objid::bigint, granted FROM pg_locks WHERE locktype = 'advisory' AND pid <> pg_backend_pid()"
    async with asyncio.timeout(PATIENCE):
        while all((found := dict(await holder.fetch(its_locks))).values()):
            pass
    assert found == {first: True, second: False}
    await holder.close()
    await write


async def test_no_lock_on_other_things_holds_up_a_match(host, holder):
    stranger = await host.player()
    other, *players = await host.duel()
    club = await Club(host).open(2)
    for topic in EVERYONE, int(stranger.id), other, club.id:
        await holder.execute(f"SELECT pg_advisory_lock({lock_number(topic)})")

    ada, bo = await host.player("Ada"), await host.player("Bo")
    match = await host.queued(ada, bo)
    assert (await ada.result(match))[0] == "won"
    await ada.ok("chat", match=match, text="thanks")
    await turn(other, *players, 1)


async def test_a_match_ends_ahead_of_a_backlog_of_chores(host):
    match, white, _black = await host.duel()
    chores = [host.node.store.write_chore([1000], count_down, 1) for _ in range(500)]
    await white.ok("resign", match=match)
    assert not chores[-1].done()
    await asyncio.gather(*chores)
