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
def chromium_address():
    if not chromium.CHROMIUM:
        pytest.skip("chromium is not on PATH")
    with chromium.running() as address:
        yield address


@pytest.fixture
async def browse(chromium_address):
    """Opens a page in a browser of its own, or `beside` another. An error or a CSP violation fails the test."""
    errors, contexts = [], []

    async def open(url, token=None, beside=None, **options):
        context = beside.page.context if beside else await browser.new_context(reduced_motion="reduce", **options)
        contexts.append(context)
        if token:
            await sign_in(context, token)
        page = await context.new_page()
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.on("console", lambda said: said.type == "error" and errors.append(said.text))
        await page.goto(url)
        return Tab(page)

    async with chromium.connected(chromium_address) as browser:
        yield open
        for context in contexts:
            await context.close()
    assert not [error for error in errors if not error.startswith(SERVER_IS_DOWN)]


@pytest.fixture
async def gateway(host, cleanup):
    return await cleanup.enter_async_context(Gateway(host))
