"""A SQLite database as files on the disk: making, recognising, locking, copying and replacing it."""

import errno
import os
import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock, Timeout

from logik_protocol.translation import _
from logik_server.config.errors import CannotStart
from logik_server.store import schema
from logik_server.store.database import DatabaseFailed

APPLICATION_ID = 0x4C4F474B  # "LOGK"
_OLDEST_LIBRARY = 3, 24
_SIDE_FILES = "", "-wal", "-shm", "-journal"
_READ_ERRORS = sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_IOERR_READ


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except Timeout:
        raise CannotStart(f"Another Logik server is using {path}. Stop it, or choose another --db.") from None
    except OSError as error:
        raise CannotStart(
            _("Cannot write the database {path}: {cause}.", path=str(path), cause=error.strerror or str(error))
        ) from None
    except (DatabaseFailed, sqlite3.Error) as error:
        if "malformed" in str(error) or "not a database" in str(error):
            raise CannotStart(
                _(
                    "{path} is corrupt, or not a Logik database ({cause}). It was left as it is.",
                    path=str(path),
                    cause=str(error),
                )
            ) from None
        raise CannotStart(_("Cannot use the database {path}: {cause}.", path=str(path), cause=str(error))) from None


def check_library() -> None:
    if sqlite3.sqlite_version_info < _OLDEST_LIBRARY:
        raise CannotStart(
            _(
                "Logik needs SQLite {oldest} or newer, and this Python has {found}.",
                oldest=".".join(map(str, _OLDEST_LIBRARY)),
                found=sqlite3.sqlite_version,
            )
        )


@contextmanager
def locked(path: Path, patience: float = 0) -> Iterator[None]:
    """Raises `Timeout` if a server has the lock."""
    lock = Path(f"{path.resolve()}.lock")
    with FileLock(lock, mode=0o600, thread_local=False).acquire(patience):
        _give_to_owner(lock, path)
        yield


def is_locked(path: Path) -> bool:
    try:
        with locked(path):
            return False
    except Timeout:
        return True


def has_content(path: Path) -> bool:
    with explained(path):
        return path.is_file() and path.stat().st_size > 0


def create_or_recognise(path: Path) -> None:
    """A new file is private, as it will hold live codes; SQLite gives its side files the same mode."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with suppress(FileExistsError):
        os.close(os.open(path, os.O_RDWR | os.O_CREAT | os.O_EXCL, 0o600))
    if not path.is_file() or not os.access(path, os.W_OK):
        raise OSError(0, _("it is a folder") if path.is_dir() else os.strerror(errno.EACCES))
    try:
        # Opened as immutable, somebody else's file is read without a byte being written or a side file made.
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True)) as connection:
            version(connection, path)
    except sqlite3.DatabaseError:
        # Without its journal, a file that was being written looks broken.
        if not any(Path(f"{path.resolve()}{side}").exists() for side in ("-wal", "-journal")):
            raise


def version(connection: sqlite3.Connection, path: Path) -> int:
    """The file's format, or 0 for an empty one. This reads the header and the list of tables, and no more."""
    application, found, tables = (
        connection.execute(sql).fetchone()[0]
        for sql in ("PRAGMA application_id", "PRAGMA user_version", "SELECT count(*) FROM sqlite_master")
    )
    if application != APPLICATION_ID and (application or found or tables):
        raise CannotStart(
            _("{path} is not a Logik database: it belongs to another program. It was left as it is.", path=str(path))
        )
    schema.check_version(str(path), found)
    return int(found)


def back_up(path: Path, copy: Path) -> None:
    """Safe while a server writes: the copy is of one moment, and appears whole or not at all."""
    if copy.exists():
        raise CannotStart(f"{copy} already exists. Choose another name, so that no backup is lost.")
    with explained(copy), _drafted(path, copy) as draft:
        draft.replace(copy)


@contextmanager
def _drafted(path: Path, destination: Path) -> Iterator[Path]:
    """A checked copy of the database, beside the place that it is meant for."""
    if not path.is_file():
        raise CannotStart(f"There is no database at {path}.")
    with TemporaryDirectory(prefix=f".{destination.name}.", dir=destination.parent) as folder:
        draft = Path(folder, "draft")
        draft.touch(0o600)
        with explained(path), closing(sqlite3.connect(path)) as source:
            if not version(source, path):
                raise CannotStart(f"{path} is empty, not a Logik database.")
            with _writing(destination), closing(sqlite3.connect(draft)) as target:
                source.backup(target)
                target.execute("PRAGMA journal_mode = DELETE")
                (verdict,) = target.execute("PRAGMA quick_check(1)").fetchone()
            if verdict != "ok":
                raise sqlite3.DatabaseError("its pages are malformed")
        yield draft


@contextmanager
def _writing(destination: Path) -> Iterator[None]:
    """One call reads a database and writes its copy, so only the error's code tells which of them failed."""
    try:
        yield
    except sqlite3.Error as error:
        if error.sqlite_errorcode in _READ_ERRORS:
            raise
        cause = os.strerror(errno.ENOSPC) if error.sqlite_errorcode == sqlite3.SQLITE_FULL else str(error)
        raise CannotStart(f"Cannot write the database {destination}: {cause}.") from None


def restore(copy: Path, path: Path) -> Path | None:
    """Gives where the replaced database went. Its side files go too: left behind, they would corrupt the new one."""
    path, stamp = path.resolve(), f"{time.strftime('%Y%m%d-%H%M%S')}-{os.getpid()}"
    replaced = path.with_name(f"{path.name}.{stamp}.replaced")
    with explained(path):
        if path.exists() and not _is_ours(path):
            raise CannotStart(f"{path} is not a Logik database, and was left as it is. Move it, or name another --db.")
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with locked(path), _drafted(copy, path) as fresh:
            _give_to_owner(fresh, path)
            for side in _SIDE_FILES:
                with suppress(FileNotFoundError):
                    Path(f"{path}{side}").replace(f"{replaced}{side}")
            fresh.replace(path)
    return replaced if replaced.exists() else None


def _give_to_owner(made: Path, path: Path) -> None:
    """What root makes beside a database must stay its server's to write. SQLite sees to its own side files."""
    if sys.platform != "win32" and os.geteuid() == 0:
        owner = (path if path.exists() else path.parent).stat()
        with suppress(PermissionError):  # Some file systems have no owners, or do not let root change them.
            os.chown(made, owner.st_uid, owner.st_gid, follow_symlinks=False)


def _is_ours(path: Path) -> bool:
    """By the header alone, since it is a damaged database that needs restoring."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        header = file.read(72)
    return not header or header[68:] == APPLICATION_ID.to_bytes(4)
