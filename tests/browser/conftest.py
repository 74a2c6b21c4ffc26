from contextlib import ExitStack
from functools import cache

import pytest

from tests.browser import chromium
from tests.browser.gateway import Gateway
from tests.browser.tab import Tab, sign_in

# What Chromium logs for a socket, and for the request that asks whether the server is back.
SERVER_IS_DOWN = (
    "WebSocket connection to",
    "Failed to load resource: net::ERR_",
    "Failed to load resource: the server responded with a status of 502",
)


@pytest.fixture(scope="session")
def chromium_address(tmp_path_factory):
    """Starts each program once, when it is first asked for."""

    @cache
    def address_of(program):
        if not program:
            pytest.skip("chromium is not on PATH")
        return running.enter_context(chromium.running(program))

    with ExitStack() as running, pytest.MonkeyPatch.context() as patch:
        # Each test starts Playwright's driver, which would otherwise compile itself again.
        patch.setenv("NODE_COMPILE_CACHE", str(tmp_path_factory.mktemp("node")))
        yield address_of


@pytest.fixture
async def browse(request, chromium_address):
    """Opens a page in a browser of its own, or `beside` another. An error or a CSP violation fails the test."""
    errors, contexts = [], []

    async def open(url, token=None, beside=None, may_log=(), **options):
        context = beside.page.context if beside else await browser.new_context(reduced_motion="reduce", **options)
        contexts.append(context)
        if token:
            await sign_in(context, token)
        page = await context.new_page()
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.on("console", lambda said: said.type == "error" and said.text not in may_log and errors.append(said.text))
        await page.goto(url)
        return Tab(page)

    program = chromium.CHROMIUM if request.node.get_closest_marker("whole_chromium") else chromium.SHELL
    async with chromium.connected(chromium_address(program)) as browser:
        yield open
        for context in contexts:
            await context.close()
    assert not [error for error in errors if not error.startswith(SERVER_IS_DOWN)]


@pytest.fixture
async def host(new_host):
    return await new_host(allowed_origins=[f"http://{chromium.LAN_NAME}"])


@pytest.fixture
async def gateway(host, cleanup):
    return await cleanup.enter_async_context(Gateway(host))
