import re
import shutil
from pathlib import Path

import pytest

import logik_web


@pytest.fixture
async def from_windows(new_process, tmp_path):
    """A server whose browser client has the line endings of a checkout on Windows."""
    copy = shutil.copytree(
        Path(logik_web.__file__).parent, tmp_path / "logik_web", ignore=shutil.ignore_patterns("node_modules")
    )
    for file in copy.rglob("*.*"):
        if file.suffix in (".css", ".html", ".js"):
            file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    return await new_process(env={"PYTHONPATH": str(tmp_path)})


async def test_a_checkout_with_crlf_preloads_the_same_modules(host, from_windows):
    ours, theirs = [re.findall(rb'static-\w+/([^"]+)', (await each.get("/"))[2]) for each in (host, from_windows)]
    assert ours == theirs


async def test_a_checkout_with_crlf_sends_its_style_sheets_as_one(from_windows):
    styles = (await from_windows.get("/static/styles.css"))[2]
    assert b"\r\n" in styles and b"@import" not in styles
