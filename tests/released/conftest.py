import shutil

import pytest

from logik_console.folders import data_folder
from logik_server.admin import Admin


@pytest.fixture
async def released(request, db, tmp_path, new_host):
    """A server on a copy of the database in the folder that the test's module calls `RELEASE`."""
    copy = shutil.copy(request.module.RELEASE / "database.sqlite", tmp_path / "logik.db")
    if db != copy:
        await Admin(copy).transfer(db)
    return await new_host()


@pytest.fixture
def saved_identities(request, released):
    """The terminal has that release's file, with the port of the `released` server."""
    saved = (request.module.RELEASE / "identities.json").read_text()
    data_folder().mkdir(parents=True)
    (data_folder() / "identities.json").write_text(saved.replace("localhost:8765", f"localhost:{released.port}"))
