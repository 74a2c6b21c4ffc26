import os
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from logik_client.address import Address
from logik_console.folders import data_folder
from logik_terminal.identity.identities import Identities


def open_files():
    for descriptor in Path("/proc/self/fd").iterdir():
        with suppress(OSError):
            yield descriptor.readlink()


def replace_as_windows_does(path, target):
    if target in open_files():
        raise PermissionError(13, "Access is denied")
    os.replace(path, target)  # noqa: PTH105


def test_the_file_is_never_replaced_while_another_terminal_reads_it(monkeypatch):
    monkeypatch.setattr(Path, "replace", replace_as_windows_does)
    identities, done = Identities(Address()), threading.Event()

    def keep_reading():
        while not done.wait(0.001):
            identities.saved()

    def read_slowly(path):
        with path.open("rb") as file:
            done.wait(0.002)
            return file.read()

    monkeypatch.setattr(Path, "read_bytes", read_slowly)
    with ThreadPoolExecutor() as threads:
        reading = threads.submit(keep_reading)
        try:
            for number in range(10):
                identities.save(f"Ada{number}", "token")
        finally:
            done.set()
    reading.result()
    assert len(identities.saved()) == 10


def test_the_file_is_read_where_no_lock_can_be_made():
    identities = Identities(Address())
    identities.save("Ada", "token")
    (data_folder() / "locks").rename(data_folder() / "elsewhere")
    (data_folder() / "locks").touch()
    assert [each.name for each in identities.saved()] == ["Ada"]
