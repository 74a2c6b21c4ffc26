"""A program written against a release keeps working. The frozen files are never regenerated."""

import json
import shutil

import pytest

from logik_protocol.record import read_record, verify
from tests.generators import surface
from tests.released.releases import RELEASES, V1
from tests.support import transcript

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


def frozen(release, part):
    return json.loads((release / f"{part}.json").read_text())


@each_release
def test_python_names_remain_and_take_the_same_calls(release):
    now = surface.python_names()
    for path, before in frozen(release, "names").items():
        assert path in now
        after = now[path]
        positional = [[each.rstrip("=") for each in them if not each.startswith("*")] for them in (before, after)]
        assert positional[1][: len(positional[0])] == positional[0], path
        assert {each.strip("*=") for each in before} <= {each.strip("*=") for each in after}, path
        required = [{each.lstrip("*") for each in them if not each.endswith("=")} for them in (before, after)]
        assert required[1] <= required[0], path


@each_release
def test_commands_remain_with_their_arguments_flags_and_variables(release):
    now = surface.commands()
    for path, before in frozen(release, "commands").items():
        after = now[path]
        assert set(before["flags"]) <= set(after["flags"]), path
        assert len(after["arguments"]) >= len(before["arguments"]), path
        assert sum(after["arguments"]) <= sum(before["arguments"]), path


@each_release
def test_its_record_verifies(release):
    assert verify(read_record((release / "record.json").read_bytes())) is None


@each_release
async def test_a_client_of_that_release_is_answered_as_it_was(release, host):
    assert await transcript.replay(host, (release / "transcript.txt").read_text())


@pytest.mark.slow
async def test_json_keys_csv_columns_and_metrics_remain(new_host, db):
    shutil.copy(V1 / "database.sqlite", db)
    now = await surface.outputs(await new_host(), db)
    for release in RELEASES:
        for name, before in frozen(release, "outputs").items():
            assert set(before) <= set(now[name]), (release.name, name)
