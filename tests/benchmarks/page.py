"""Round trips until the lobby is usable on a slow phone, on a first visit and on a return visit.

python -m tests.benchmarks.page [URL_OF_ANOTHER_SERVER ...]

Chromium goes through a relay that delays every byte by half a round trip, and shares one slow line between all its
connections. Opening a connection costs nothing. The time runs from the start of the navigation until the page has the
lobby's lists and has drawn its buttons. Servers take turns, and each figure is the least of three.
"""

import asyncio
import sys
from contextlib import AsyncExitStack, suppress
from itertools import product
from urllib.parse import urlsplit

from tests.benchmarks.harness import server
from tests.browser import chromium
from tests.browser.tab import PHONE

ROUND_TRIP = 0.15
BYTES_A_SECOND = 1_600_000 / 8
RUNS = 3

NOTE_WHEN_USABLE = """
window.usable = new Promise((resolve) => {
  const drawn = () => (document.querySelector("main button") ? resolve(performance.now()) : setTimeout(drawn));
  window.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      this.addEventListener("message", ({ data }) => data.includes('"queue":') && setTimeout(drawn));
    }
  };
});
"""


class Line:
    """One direction of the phone's link."""

    def __init__(self):
        self.free_at = 0
        self.carried = 0

    async def carry(self, reader, writer):
        loop = asyncio.get_running_loop()
        with suppress(OSError):
            while data := await reader.read(1400):
                self.carried += len(data)
                self.free_at = max(self.free_at, loop.time()) + len(data) / BYTES_A_SECOND
                loop.call_at(self.free_at + ROUND_TRIP / 2, lambda data=data: writer.is_closing() or writer.write(data))
        await asyncio.sleep(max(self.free_at - loop.time(), 0) + ROUND_TRIP / 2 + 0.01)
        writer.close()


class SlowLink:
    def __init__(self, port):
        self.port, self.up, self.down = port, Line(), Line()

    async def relay(self, reader, writer):
        answers, requests = await asyncio.open_connection("127.0.0.1", self.port)
        await asyncio.gather(self.up.carry(reader, requests), self.down.carry(answers, writer))


async def visits(browser, port, locale):
    """The round trips and the KiB of a first visit, and of the one after it."""
    link, figures = SlowLink(port), []
    async with await asyncio.start_server(link.relay, "127.0.0.1", 0) as relay:
        context = await browser.new_context(locale=locale, **PHONE)
        await context.add_init_script(NOTE_WHEN_USABLE)
        for _visit in "first", "return":
            page = await context.new_page()
            await asyncio.sleep(1)
            link.down.carried = 0
            await page.goto(f"http://127.0.0.1:{relay.sockets[0].getsockname()[1]}/", wait_until="commit")
            figures += [await page.evaluate("usable") / 1000 / ROUND_TRIP, link.down.carried / 1024]
            await asyncio.sleep(3)
            await page.close()
        await context.close()
        await asyncio.sleep(3 * ROUND_TRIP)
    return figures


async def main(others):
    async with AsyncExitStack() as stack:
        ours = await stack.enter_async_context(server())
        browser = await stack.enter_async_context(chromium.connected(stack.enter_context(chromium.running())))
        found = {case: [] for case in product([ours.url, *others], ["en", "fr"])}
        for url, locale in [*found] * RUNS:
            found[url, locale].append(await visits(browser, urlsplit(url).port, locale))
    print("| Server | Language | First visit | KiB | Return visit | KiB |")
    for case, runs in found.items():
        print("|", " | ".join([*case, *(f"{min(column):.1f}" for column in zip(*runs, strict=True))]), "|")


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:]))
