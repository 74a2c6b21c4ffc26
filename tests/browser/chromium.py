"""The Chromium on PATH, as a process that outlives any one test's event loop."""

import os
import re
import shutil
import signal
import subprocess
import tempfile
from contextlib import asynccontextmanager, contextmanager

from playwright.async_api import async_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
SHELL = shutil.which("chromium-headless-shell") or CHROMIUM
"""The same engine with no windows, in which a tab costs a third of the CPU. It cannot show notifications."""

LAN_NAME = "club.test"
"""It leads to loopback, but the browser treats it as any plain-http address: as insecure."""

_FLAGS = (
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-extensions",
    "--disable-sync",
    "--remote-debugging-port=0",
    f"--host-resolver-rules=MAP {LAN_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)


@contextmanager
def running(program=CHROMIUM):
    """Gives the address at which it takes orders."""
    as_root = ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command = program, *_FLAGS, *as_root, f"--user-data-dir={profile}", "about:blank"
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, process_group=0) as process:
            try:
                address = next(found[0] for line in process.stderr if (found := re.search(r"ws://\S+", line)))
                process.stderr.close()  # Unread, the pipe would fill and stop it.
                yield address
            finally:
                os.killpg(process.pid, signal.SIGTERM)  # The command may be a script that only starts it.


@asynccontextmanager
async def connected(address):
    async with async_playwright() as playwright:
        yield await playwright.chromium.connect_over_cdp(address)
