import sqlite3
from contextlib import closing

import pytest

from logik_server.embedding import CannotStart


async def test_a_sqlite_that_is_too_old_is_refused_before_a_file_is_made(new_host, db, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 22, 0))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.22.0")
    with pytest.raises(CannotStart, match=r"needs SQLite 3\.24 or newer, and this Python has 3\.22\.0"):
        await new_host()
    assert not db.exists()


def run(path, *statements):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        for statement in statements:
            connection.execute(statement)


def foreign(path):
    path.unlink()
    run(path, "PRAGMA journal_mode = WAL", "CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (foreign, "belongs to another program"),
        (lambda path: run(path, "PRAGMA user_version = 99"), "newer Logik"),
        (lambda path: path.write_text("Dear diary,\n" * 500), "corrupt, or not a Logik database"),
        (lambda path: path.write_bytes(path.read_bytes()[:6000]), "corrupt"),
        (lambda path: path.write_bytes(path.read_bytes()[:100] + b"\xff" * 90_000), "corrupt"),
    ],
    ids=["foreign", "newer", "text", "truncated", "overwritten"],
)
async def test_a_database_that_is_not_fit_is_refused_by_name_and_left_untouched(host, spoil, cause):
    await host.duel()
    await host.stop()
    spoil(host.db)
    before = {file: file.read_bytes() for file in host.db.parent.iterdir() if file.is_file()}
    with pytest.raises(CannotStart, match=cause) as refused:
        await host.start()
    assert str(host.db) in str(refused.value)
    assert {file: file.read_bytes() for file in host.db.parent.iterdir() if file.is_file()} == before


async def test_sqlites_own_tools_can_check_and_rebuild_a_file_with_names_in_any_alphabet(host):
    ivan = await host.player("ИвАн")
    await host.stop()
    with closing(sqlite3.connect(host.db)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    run(host.db, "REINDEX")
    await host.start()
    ivan = await host.again(ivan)
    assert [each["tag"] for each in (await ivan.ok("players", name="иван"))["players"]] == [ivan.tag]
    await ivan.ok("rename", name="ПеТър")
    assert [each["tag"] for each in (await ivan.ok("players", name="петър"))["players"]] == [ivan.tag]
