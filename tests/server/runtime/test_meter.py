import asyncio

import pytest

from logik_server.runtime.meter import metered
from tests.support.holding import work_for


async def cost_of(work):
    charges = []
    await metered(work, charges.append)
    return sum(charges)


@pytest.mark.parametrize("db", ["sqlite", "postgres"], indirect=True)
@pytest.mark.parametrize("way", ["read", "read_list", "write"])
async def test_work_in_the_store_is_charged_in_full_and_once(host, way):
    async def operation(tx):
        await tx.run("SELECT 1")
        work_for(0.1)

    async def request():
        store = host.node.store
        await (store.write([], operation) if way == "write" else getattr(store, way)(operation))

    assert 0.1 <= await cost_of(request()) < 0.2


async def test_waiting_for_the_work_of_others_costs_nothing():
    async def other():
        work_for(0.1)

    async def request():
        await asyncio.create_task(other())

    assert await cost_of(request()) < 0.05


async def test_a_cancellation_reaches_the_work():
    async def request():
        with pytest.raises(TimeoutError):
            async with asyncio.timeout(0):
                await asyncio.Future()
        return "caught"

    assert await metered(request(), lambda seconds: None) == "caught"
