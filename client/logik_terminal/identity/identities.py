"""The tokens that this user has been given, by server and name, and servers' passwords, in one private file."""

import json
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from hashlib import sha256
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout
from msgspec import Struct

from logik_client.address import Address
from logik_console.causes import cause_of
from logik_console.folders import NoDataFolder, data_folder
from logik_protocol.errors import Refusal
from logik_protocol.names import caseless
from logik_protocol.translation import _

FORMAT = 1
_LOCK_SECONDS = 10


class Identity(Struct, frozen=True):
    server: str
    name: str
    token: str


class _Header(Struct):
    format: int


class _File(_Header):
    identities: list[Identity]
    passwords: dict[str, str] = {}
    offered_recovery: list[str] = []


class Identities:
    """One server's share of the file. Refuses with `bad_identities` rather than overwrite what it cannot read."""

    def __init__(self, address: Address) -> None:
        self._server = address.canonical

    @property
    def _path(self) -> Path:
        return data_folder() / "identities.json"

    def saved(self, name: str | None = None) -> list[Identity]:
        """Newest first. A name can have several tokens, since one address may lead to different servers in turn."""
        here = [each for each in reversed(self._look().identities) if each.server == self._server]
        return [each for each in here if name is None or caseless(each.name) == caseless(name)]

    def other_name(self, name: str) -> str | None:
        """The latest one of a player who is saved under this name too, on any server."""
        saved = self._look().identities
        tokens = {each.token for each in saved if caseless(each.name) == caseless(name)}
        names = (each.name for each in reversed(saved) if each.token in tokens)
        return next((each for each in names if caseless(each) != caseless(name)), None)

    def save(self, name: str, token: str) -> None:
        """A token keeps its earlier names too, so that a renamed player is still found under their login name."""
        identity = Identity(self._server, name, token)
        with self._changing() as saved:
            saved.identities = [*(each for each in saved.identities if each != identity), identity]

    def replace(self, token: str, new: str | None) -> None:
        """Under all its names. With no new token, they are forgotten."""
        with self._changing() as saved:
            changed = [
                Identity(each.server, each.name, new) if new and each.token == token else each
                for each in reversed(saved.identities)
                if new or each.token != token
            ]
            saved.identities = list(reversed(dict.fromkeys(changed)))

    def check_writable(self) -> None:
        with self._changing():
            pass

    def was_offered_recovery(self, tag: str) -> bool:
        return f"{self._server} {tag}" in self._look().offered_recovery

    def note_offer_of_recovery(self, tag: str) -> None:
        with self._changing() as saved:
            saved.offered_recovery.append(f"{self._server} {tag}")

    def password(self) -> str | None:
        return self._look().passwords.get(self._server)

    def save_password(self, password: str) -> None:
        with suppress(NoDataFolder), self._changing() as saved:
            saved.passwords[self._server] = password

    def claim(self, name: str, holder: ExitStack, purpose: str = "playing") -> bool:
        """Mark a name as in use until `holder` closes or the process dies. Gives `False` if it already is."""
        digest = sha256(f"{self._server} {caseless(name)}".encode()).hexdigest()[:24]
        with self._writing(), suppress(Timeout):
            holder.enter_context(self._lock(f"{digest}.{purpose}").acquire(blocking=False))
            return True
        return False

    def is_free(self, name: str) -> bool:
        with ExitStack() as holder:
            return self.claim(name, holder)

    def _lock(self, name: str) -> FileLock:
        data_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        (data_folder() / "locks").mkdir(exist_ok=True)
        return FileLock(data_folder() / "locks" / name, timeout=_LOCK_SECONDS, mode=0o600, thread_local=False)

    def _look(self) -> _File:
        """Readers take the lock too, because Windows cannot replace a file that is open."""
        with ExitStack() as reading:
            with suppress(OSError, NoDataFolder):  # A folder that cannot be written can still be read.
                if not self._path.exists():
                    return _File(FORMAT, [])
                reading.enter_context(self._lock("identities"))
            return self._read()

    def _read(self) -> _File:
        try:
            content = self._path.read_bytes()
            fields = json.loads(content) if content.strip() else {"format": FORMAT, "identities": []}
            if msgspec.convert(fields, _Header).format > FORMAT:
                raise self._unreadable(_("It was written by a newer Logik. Upgrade Logik."))
            return msgspec.convert(fields, _File)
        except (FileNotFoundError, NoDataFolder):
            return _File(FORMAT, [])
        except OSError as error:
            raise self._unreadable(f"{cause_of(error)}.") from None
        except (ValueError, RecursionError):
            raise self._unreadable(_("It is damaged. Repair it, or move it away to start as a new player.")) from None

    def _unreadable(self, why: str) -> Refusal:
        complaint = _("Cannot read your saved identities in {file}.", file=str(self._path))
        return Refusal("bad_identities", f"{complaint} {why}")

    @contextmanager
    def _changing(self) -> Iterator[_File]:
        with self._writing(), self._lock("identities"):
            saved = self._read()
            yield saved
            draft = self._path.with_suffix(".new")
            with open(draft, "wb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
                file.write(msgspec.json.format(msgspec.json.encode(saved)) + b"\n")
                file.flush()
                os.fsync(file.fileno())
            draft.replace(self._path)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            folder = str(data_folder())
            complaint = _("Cannot save your identity in {folder}: {cause}.", folder=folder, cause=cause_of(error))
            raise Refusal("bad_identities", complaint) from None
