import pytest

from logik_server.runtime.clock import Clock
from logik_server.store.drivers.sqlite import SQLite


@pytest.mark.parametrize("taken", [[], [0], [63], [64], [5, 6, 7, 149], list(range(150))])
async def test_only_the_rows_whose_keys_are_taken_are_left_out(tmp_path, taken):
    async def insert(tx):
        await tx.insert_new("log", [(key, 0, b"old") for key in taken])
        reported = await tx.insert_new("log", [(key, 0, b"new") for key in range(150)])
        return reported, [key for (key,) in await tx.run("SELECT match FROM log WHERE facts = ?", b"new")]

    database = await SQLite.open(tmp_path / "logik.db", Clock())
    try:
        reported, stored = await database.write(insert)
    finally:
        await database.close()
    assert reported == stored == [key for key in range(150) if key not in taken]
