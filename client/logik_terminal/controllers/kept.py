"""A file for each match, in which a player's draft, waiting rows and notes outlast a quit or a kill."""

import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import msgspec

from logik_client.client import Client
from logik_console.folders import NoDataFolder, data_folder
from logik_protocol.colours import COLOURS
from logik_protocol.entry.notes import Note
from logik_protocol.entry.state import Entry, slots_of
from logik_protocol.entry.turns import Kept, kept_of
from logik_protocol.entry.typed_pegs import EMPTY

MOST_FILES = 200


class KeptFile:
    """Nothing that goes wrong with it disturbs the match."""

    def __init__(self, client: Client, match: str) -> None:
        player = client.player.id if client.player else ""
        self._name = sha256(f"{client.address.canonical} {player} {match}".encode()).hexdigest()[:32]
        self._saved: Kept | None = None

    def load(self, entry: Entry) -> Kept | None:
        """What was kept, if it suits the board of this entry."""
        with suppress(OSError, NoDataFolder, ValueError, RecursionError):
            self._saved = msgspec.json.decode(self._path.read_bytes(), type=Kept)
        return self._saved if self._saved and _suits(self._saved, entry) else None

    def save(self, entry: Entry) -> None:
        """There is no file for an entry that holds nothing, as is the case once the match has ended."""
        holds_something = entry.touched or entry.waiting or set(entry.notes) != {Note()}
        kept = kept_of(entry) if entry.place.round and holds_something else None
        if kept != self._saved:
            if kept:
                with suppress(OSError, NoDataFolder):
                    self._write(kept)
            else:
                self.discard()
            self._saved = kept

    def discard(self) -> None:
        with suppress(OSError, NoDataFolder):
            self._path.unlink()

    @property
    def _path(self) -> Path:
        return data_folder() / "boards" / self._name

    def _write(self, kept: Kept) -> None:
        path = self._path
        if not path.exists():
            _make_room(path.parent)
        draft = path.with_suffix(".new")
        with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(msgspec.json.encode(kept))
        draft.replace(path)


def _make_room(folder: Path) -> None:
    """A match that ends while its player is away leaves its file behind."""
    folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    folder.mkdir(mode=0o700, exist_ok=True)
    newest_first = sorted(folder.iterdir(), key=os.path.getmtime, reverse=True)
    for old in newest_first[MOST_FILES - 1 :]:
        old.unlink()


def _suits(kept: Kept, entry: Entry) -> bool:
    rows = [slots_of(pegs) for _turn, pegs in kept.waiting]
    if kept.slots is not None:
        rows.append(kept.slots)
    lengths = {len(kept.notes), *map(len, rows)}
    pegs = {peg for row in rows for peg in row}
    return lengths == {entry.rules.pegs} and pegs <= {None, EMPTY, *range(len(COLOURS))}
