"""A PostgreSQL database that is not set up as it would be by default."""

from contextlib import nullcontext

import asyncpg
import pytest

from logik_server.admin import Admin
from logik_server.embedding import CannotStart
from logik_server.store.drivers import postgres as driver
from tests.support.host import MISS
from tests.support.services import PgBouncer, Postgres, running, through


async def as_superuser(postgres, *statements):
    connection = await asyncpg.connect(f"postgresql://postgres@127.0.0.1:{postgres.port}")
    for statement in statements:
        await connection.execute(statement)
    await connection.close()


def name_of(url):
    return url.rpartition("/")[2]


@pytest.fixture(params=["LATIN1", "SQL_ASCII"])
async def not_utf8(request, postgres, postgres_url):
    name = name_of(postgres_url)
    creation = f"CREATE DATABASE {name} OWNER logik ENCODING '{request.param}' TEMPLATE template0"
    await as_superuser(postgres, f"DROP DATABASE {name}", creation)
    return postgres_url, f"/{name}: its encoding is {request.param}, .* 'UTF8'"


async def test_a_server_refuses_a_database_that_is_not_utf8(not_utf8, new_host):
    url, complaint = not_utf8
    with pytest.raises(CannotStart, match=complaint):
        await new_host(url)


async def test_a_hosts_command_refuses_a_database_that_is_not_utf8(not_utf8):
    url, complaint = not_utf8
    with pytest.raises(CannotStart, match=complaint):
        await Admin(url).players()


async def test_a_transfer_refuses_a_database_that_is_not_utf8(not_utf8, host):
    url, complaint = not_utf8
    await host.stop()
    with pytest.raises(CannotStart, match=complaint):
        await Admin(host.db).transfer(url)


@pytest.mark.parametrize("pooled", [False, True])
@pytest.mark.parametrize(("default", "used"), [("off", "on"), ("local", "local"), ("remote_apply", "remote_apply")])
async def test_a_commit_waits_for_the_disk_or_for_more_if_the_host_asked(postgres, postgres_url, default, used, pooled):
    await as_superuser(
        postgres, f"ALTER ROLE logik IN DATABASE {name_of(postgres_url)} SET synchronous_commit = {default}"
    )
    with running(PgBouncer, postgres) if pooled else nullcontext(postgres) as way:
        database = await driver.Postgres.open(through(way.port, postgres_url))
        try:
            for write in database.write, database.write_at_once:
                assert [*map(tuple, await write(lambda tx: tx.run("SHOW synchronous_commit")))] == [(used,)]
        finally:
            await database.close()


@pytest.mark.slow
async def test_an_acknowledged_move_outlasts_a_crash_of_a_database_that_commits_lazily(new_host):
    with running(Postgres) as postgres:
        lazy = "ALTER SYSTEM SET synchronous_commit = off", "ALTER SYSTEM SET wal_writer_delay = '10s'"
        await as_superuser(postgres, *lazy, "SELECT pg_reload_conf()")
        host = await new_host(postgres.new_database())
        match, white, _ = await host.duel()
        await white.guess(match, 1, MISS)
        postgres.stop()
        await host.stop()
        postgres.start()
        await host.start()
        assert (await (await host.again(white)).state(match))["prompt"]["seats"] == [1]
        await host.close()
