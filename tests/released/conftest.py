import shutil

import pytest

from logik_server.admin import Admin


@pytest.fixture
async def released(request, db, tmp_path, new_host):
    """A server on a copy of the database in the folder that the test's module calls `RELEASE`."""
    copy = shutil.copy(request.module.RELEASE / "database.sqlite", tmp_path / "logik.db")
    if db != copy:
        await Admin(copy).transfer(db)
    return await new_host()
