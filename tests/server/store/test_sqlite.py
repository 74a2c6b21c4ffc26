import sqlite3
import stat
from contextlib import closing

import pytest

from logik_server.embedding import CannotStart
from tests.support.host import BLACK_CODE, MISS, WHITE_CODE
from tests.support.peer import board


async def test_a_restarted_server_has_every_move(host):
    match, white, black = await host.duel()
    await white.guess(match, 1, BLACK_CODE)
    before = await white.state(match)
    await host.restart()
    white, black = await host.again(white), await host.again(black)
    assert (await white.state(match))["boards"] == before["boards"]
    assert (board(before, 0)["pending"], board(before, 1)["code"]) == (BLACK_CODE, WHITE_CODE)
    await black.guess(match, 1, MISS)
    assert await white.result(match) == ("won", 0, "cracked")


async def test_the_files_are_private_and_hold_no_token(host):
    ada = await host.player()
    files = list(host.db.parent.glob("logik.db*"))
    assert len(files) >= 3
    for file in files:
        assert stat.S_IMODE(file.stat().st_mode) == 0o600
    await host.stop()
    assert ada.token.encode() not in host.db.read_bytes()


async def test_nothing_is_said_of_a_move_that_cannot_be_committed(host):
    match, white, black = await host.duel()
    with closing(sqlite3.connect(host.db, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert await white.refused("guess", match=match, round=1, turn=1, guess=MISS) == "unavailable"
        assert await black.heard("guessed") == []
        assert board(await white.state(match), 0)["pending"] is None
    await white.guess(match, 1, BLACK_CODE)
    assert len(await black.heard("guessed")) == 1


async def test_a_database_that_another_server_holds_is_refused(host, new_host):
    with pytest.raises(CannotStart, match="Another Logik server is using"):
        await new_host(host.db)
    await host.player()


async def test_a_database_that_cannot_be_written_is_refused(new_host, tmp_path):
    (tmp_path / "file").touch()
    for path in tmp_path, tmp_path / "file" / "logik.db":
        with pytest.raises(CannotStart, match="Cannot write the database"):
            await new_host(path)


async def test_a_commit_waits_for_the_disk(host):
    """No test can cut the power, so this holds the setting that survives it."""
    settings = await host.node.store.write(
        (), lambda tx: tx.run("SELECT * FROM pragma_synchronous, pragma_journal_mode")
    )
    assert settings == [(2, "wal")]
