import asyncio
import gc

from logik_server.store.drivers.postgres import Postgres


async def test_a_connection_that_is_given_up_while_it_opens_leaves_no_error_in_the_log(postgres_url, caplog):
    gc.collect()  # What earlier tests left behind may log too.
    caplog.clear()
    for passes in range(1, 12):
        opening = asyncio.create_task(Postgres.open(postgres_url))
        for _ in range(passes):
            await asyncio.sleep(0)
        opening.cancel()
        await asyncio.wait([opening])
    await (await Postgres.open(postgres_url)).close()
    gc.collect()
    assert caplog.text == ""

    asyncio.get_running_loop().create_future().set_exception(ConnectionError("another failure"))
    assert "another failure" in caplog.text
    caplog.clear()
