import asyncio
import logging
import shutil

import asyncpg
import pytest

from logik_server.store import schema
from logik_server.store.drivers import upgrade_log
from tests.released.releases import V1
from tests.support.host import until


@pytest.mark.parametrize("words", ["serve --port 0", "players list"])
async def test_a_command_says_that_it_is_upgrading_the_database(logik, db, words):
    shutil.copy(V1 / "database.sqlite", db)
    program = await logik(*words.split(), "--db", db)
    await program.says("listening|Ada")
    await until(lambda: f"Upgraded {db}" in program.err)
    assert f"Upgrading {db} from format 1 to {schema.VERSION}" in program.err


async def test_making_a_new_database_is_not_called_an_upgrade(new_host, caplog):
    caplog.set_level(logging.INFO, "logik")
    await new_host()
    assert "Upgrad" not in caplog.text


async def test_a_long_upgrade_keeps_saying_so(new_host, postgres_url, caplog, monkeypatch):
    await (await new_host(postgres_url)).stop()
    caplog.set_level(logging.INFO, "logik")
    monkeypatch.setattr(upgrade_log, "_REMINDER_SECONDS", 0.01)
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, "ALTER TABLE matches ADD later INTEGER"])
    monkeypatch.setattr(schema, "VERSION", schema.VERSION + 1)
    holder = await asyncpg.connect(postgres_url)
    await holder.execute("BEGIN; LOCK matches")
    starting = asyncio.create_task(new_host(postgres_url))
    await until(lambda: "Still upgrading postgresql://127.0.0.1" in caplog.text)
    await holder.close()
    await starting
