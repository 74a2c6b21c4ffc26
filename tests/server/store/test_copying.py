"""A copy that fails names the side that is at fault, and changes nothing."""

import shutil
import sqlite3
from contextlib import closing

import asyncpg
import pytest

from logik_server.admin import Admin
from logik_server.embedding import CannotStart
from tests.released.releases import V1
from tests.support.programs import LOGIK

FULL_DISK = "ulimit -f 80"  # in blocks of 512 bytes: room for SQLite's side files, and not for a database


@pytest.fixture
def source(tmp_path):
    return shutil.copy(V1 / "database.sqlite", tmp_path / "source.db")


@pytest.fixture
def disk(tmp_path):
    (tmp_path / "disk").mkdir()
    return tmp_path / "disk"


@pytest.fixture
def complaint_on_a_full_disk(logik):
    async def run(words):
        program = await logik("-c", f"{FULL_DISK}; {LOGIK} {words}", program="sh")
        assert await program.exit_code() == 1
        return program.err.splitlines()[-1]

    return run


def damage(path, table):
    with closing(sqlite3.connect(path)) as connection:
        (page,) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", (table,)).fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)


async def test_a_backup_to_a_full_disk_names_the_backup(complaint_on_a_full_disk, source, disk):
    complaint = await complaint_on_a_full_disk(f"backup {disk}/copy.db --db {source}")
    assert complaint.startswith(f"Cannot write the database {disk}/copy.db: ") and not [*disk.iterdir()]


async def test_a_restore_to_a_full_disk_names_the_database(complaint_on_a_full_disk, source, disk):
    database = shutil.copy(source, disk / "server.db")
    complaint = await complaint_on_a_full_disk(f"restore {source} --db {database}")
    assert (
        complaint.startswith(f"Cannot write the database {database}: ") and database.read_bytes() == source.read_bytes()
    )


async def test_a_restore_from_a_pipe_names_the_temporary_folder_that_is_full(
    complaint_on_a_full_disk, source, disk, db, monkeypatch
):
    monkeypatch.setenv("TMPDIR", str(disk))
    assert f"Cannot copy the input to {disk}/" in await complaint_on_a_full_disk(f"restore - --db {db} < {source}")


def test_a_backup_of_a_damaged_database_names_the_database(source, disk):
    damage(source, "players")
    with pytest.raises(CannotStart, match=f"{source} is corrupt"):
        Admin(source).back_up(disk / "copy.db")


async def test_a_transfer_that_cannot_write_names_the_target(source, postgres_url, new_host):
    await (await new_host(postgres_url)).stop()
    connection = await asyncpg.connect(postgres_url)
    await connection.execute("ALTER TABLE matches ADD CONSTRAINT no_room CHECK (FALSE)")
    await connection.close()
    with pytest.raises(CannotStart, match=r"The database postgresql://127\S+ failed: .*no_room"):
        await Admin(source).transfer(postgres_url)


async def test_a_transfer_that_cannot_read_names_the_source(host, postgres_url):
    await host.duel()
    await host.stop()
    damage(host.db, "seats")
    with pytest.raises(CannotStart, match=f"The database {host.db} failed: .*malformed"):
        await Admin(host.db).transfer(postgres_url)
