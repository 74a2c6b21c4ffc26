"""PostgreSQL as it is rented: behind a pooler, with TLS, and with the URL that the provider gives."""

import asyncio
import socket

import asyncpg
import pytest
import trustme

from logik_protocol.errors import Refusal
from logik_server.admin import Admin
from logik_server.embedding import CannotStart
from logik_server.runtime.clock import Clock
from logik_server.store.drivers import open_database
from logik_server.store.drivers.postgres_transaction import lock_number
from logik_server.store.news import EVERYONE
from logik_server.store.schema import VERSION
from tests.support.peer import PATIENCE
from tests.support.services import PgBouncer, Postgres, running, through

AUTHORITY = trustme.CA()


@pytest.fixture(scope="module")
def secure_url():
    with running(Postgres, AUTHORITY.issue_cert("127.0.0.1")) as server:
        yield server.new_database()


@pytest.fixture
def opened(cleanup):
    async def opened(url):
        database = await open_database(url, Clock(), "alone")
        cleanup.push_async_callback(database.close)
        return database

    return opened


async def value(tx, sql):
    return (await tx.run(f"SELECT {sql}"))[0][0]


async def test_a_refusal_rolls_back_and_keeps_its_connection(postgres_url, opened):
    database = await opened(postgres_url)
    backends = set()

    async def refuse(tx):
        backends.add(await value(tx, "pg_backend_pid()"))
        await tx.run("DELETE FROM play_time")
        raise Refusal("bad_token", "No.")

    for _ in range(5):
        with pytest.raises(Refusal):
            await database.write(refuse)
    assert len(backends) == 1
    assert await database.write(lambda tx: value(tx, "count(*) FROM play_time")) == 1


async def test_only_a_read_of_the_latest_sees_what_is_committed_meanwhile(postgres_url, opened):
    database = await opened(postgres_url)
    await database.write(lambda tx: tx.run("CREATE TABLE marks (mark INTEGER)"))

    async def count_around_a_commit(tx):
        before = await value(tx, "count(*) FROM marks")
        await database.write(lambda other: other.run("INSERT INTO marks VALUES (1)"))
        return before, await value(tx, "count(*) FROM marks")

    assert await database.read(count_around_a_commit) == (0, 0)
    assert await database.read_latest(count_around_a_commit) == (1, 2)


async def test_a_refused_read_of_the_latest_keeps_its_connection(postgres_url, opened):
    database = await opened(postgres_url)
    backends = set()

    async def refuse(tx):
        backends.add(await value(tx, "pg_backend_pid()"))
        raise Refusal("no_such_match", "No.")

    for _ in range(5):
        with pytest.raises(Refusal):
            await database.read_latest(refuse)
    assert len(backends) == 1


async def test_refused_and_cancelled_reads_keep_their_connections(postgres_url, new_host):
    store = (await new_host(postgres_url)).node.store
    backends = asyncio.Queue()

    async def refuse_slowly(tx):
        backends.put_nowait(await value(tx, "pg_backend_pid()"))
        await tx.run("SELECT pg_sleep(0.01)")
        raise Refusal("bad_token", "No.")

    seen = set()
    for _ in range(10):
        read = store.read_list(refuse_slowly)
        seen.add(await backends.get())
        read.cancel()
    assert await store.read_list(value, f"count(*) FROM pg_stat_activity WHERE pid IN {(0, *seen)}") == len(seen)


async def test_everything_works_through_pgbouncer_and_leaves_no_setting_behind(postgres, new_host, host):
    await host.player("Cy")
    await host.stop()
    with running(PgBouncer, postgres) as pgbouncer:
        url = through(pgbouncer.port, postgres.new_database())
        await Admin(host.db).transfer(url)
        node = await new_host(url)
        pairs = [(await node.player(), await node.player()) for _ in range(4)]
        await asyncio.gather(*(node.rated(*pair, pair[0], rows=5 + number) for number, pair in enumerate(pairs)))
        assert [len((await winner.ok("history"))["matches"]) for winner, _ in pairs] == [1] * 4
        await Admin(url).ban(pairs[0][0].welcome["player"]["tag"])
        for read in node.node.store.read, node.node.store.read_latest:
            assert await read(value, "current_setting('lock_timeout')") == "1s"
        await node.close()

        stranger = await asyncpg.connect(url, statement_cache_size=0)
        for _ in range(8):
            async with stranger.transaction():
                assert await stranger.fetchval("SHOW lock_timeout") == "0"
        await stranger.close()


async def test_tls_is_used_and_checked_as_the_url_asks(secure_url, opened, tmp_path, monkeypatch):
    ours, theirs, junk = (tmp_path / name for name in ("ours.pem", "theirs.pem", "junk.pem"))
    AUTHORITY.cert_pem.write_to_path(ours)
    trustme.CA().cert_pem.write_to_path(theirs)
    junk.write_text("junk")
    misnamed = secure_url.replace("127.0.0.1", "localhost")

    for url, cause in (
        (f"{secure_url}?sslmode=verify-full&sslrootcert={theirs}", r"certificate was refused \(unable to get local"),
        (f"{secure_url}?sslmode=require&sslrootcert={theirs}", "certificate was refused"),
        (f"{secure_url}?sslrootcert=system", "certificate was refused"),
        (f"{misnamed}?sslmode=verify-full&sslrootcert={ours}", r"certificate was refused \(Hostname mismatch"),
        (f"{secure_url}?sslmode=verify-full", "add sslrootcert=system"),
        (f"{secure_url}?sslmode=verify-full&sslrootcert={junk}", r"TLS failed \(no certificate"),
    ):
        with pytest.raises(CannotStart, match=cause):
            await opened(url)

    monkeypatch.setenv("SSL_CERT_FILE", str(ours))
    with pytest.raises(CannotStart, match="Hostname mismatch"):
        await opened(f"{misnamed}?sslrootcert=system")
    for options in "sslmode=require", "ssl=true", f"sslmode=verify-full&sslrootcert={ours}", "sslrootcert=system":
        database = await opened(f"{secure_url}?{options}")
        assert await database.read(lambda tx: value(tx, "ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"))
        await database.close()


async def test_options_are_honoured(postgres_url, opened):
    database = await opened(
        f"{postgres_url}?connect_timeout=10&channel_binding=prefer&gssencmode=disable&target_session_attrs=read-write"
        "&client_encoding=UTF8&application_name=east&options=-c%20work_mem%3D5MB"
    )
    settings = "current_setting('application_name') || ', ' || current_setting('work_mem')"
    assert await database.read(lambda tx: value(tx, settings)) == "logik - east, 5MB"


async def test_an_option_that_cannot_be_honoured_is_refused_with_its_cause(postgres_url, opened, monkeypatch):
    for options, cause in (
        ("sslmode=require", "does not offer TLS"),
        ("sslmode=require&channel_binding=require", "cannot do channel_binding=require"),
        ("sslmode=require&sslrootcert=system", "only with sslmode=verify-full"),
        ("sslrootcert=/no/such/file", "file that sslrootcert names cannot be read"),
        ("gssencmode=require", "cannot honour the PostgreSQL option gssencmode"),
        ("require_auth=scram-sha-256", "cannot honour the PostgreSQL option require_auth"),
        ("keepalives_idle=30", "cannot honour the PostgreSQL option keepalives_idle"),
        ("connect_timeout=soon", "whole number of seconds"),
        ("colour=red", 'unrecognized configuration parameter "colour"'),
        ("hunter2", "does not know"),
    ):
        with pytest.raises(CannotStart, match=cause) as refused:
            await opened(f"{postgres_url}?{options}")
        assert "hunter2" not in str(refused.value)

    monkeypatch.setenv("PGCHANNELBINDING", "require")
    with pytest.raises(CannotStart, match="cannot do channel_binding=require"):
        await opened(postgres_url)


async def test_connect_timeout_ends_the_wait_for_a_server_that_says_nothing(opened):
    with socket.create_server(("127.0.0.1", 0)) as mute, pytest.raises(CannotStart, match="no answer came in time"):
        await opened(f"postgresql://logik@127.0.0.1:{mute.getsockname()[1]}/logik?connect_timeout=1")


async def test_a_node_that_waited_for_another_to_make_the_tables_sees_them(postgres_url, opened, cleanup):
    """The other makes only two, because a long migration happens to refresh every backend's cache of names."""
    other = await asyncpg.connect(postgres_url)
    cleanup.push_async_callback(other.close)
    async with other.transaction(), asyncio.timeout(PATIENCE):
        await other.execute(f"SELECT pg_advisory_xact_lock({lock_number(EVERYONE)})")
        opening = asyncio.create_task(opened(postgres_url))
        while not await other.fetchval("SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"):
            await asyncio.sleep(0.01)
        await other.execute(f"CREATE TABLE logik AS SELECT {VERSION} AS version, 'first' AS name")
        await other.execute("CREATE TABLE players ()")
    assert await (await opening).read(lambda tx: value(tx, "name FROM logik")) == "first"
