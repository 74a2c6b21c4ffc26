"""A page, in the words of the person in front of it."""

import asyncio

from playwright.async_api import expect

from logik_server.admin import Admin
from tests.support.peer import PATIENCE

expect.set_options(timeout=PATIENCE * 1000)

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 640}}

# A page puts these files in the cache a little after it loads, and needs them there to get through an outage.
HAS_FETCHED_AHEAD = """
    document.querySelector("meta[name=needed-to-play]").content.split(" ").every((file) =>
        performance.getEntriesByType("resource").some((arrived) => arrived.name.endsWith("/" + file)))
""".strip()


def site(host):
    return f"http://127.0.0.1:{host.port}/"


class Tab:
    def __init__(self, page):
        self.page = page
        self.status = page.locator(".status")
        self.left, self.right = page.locator(".board").first, page.locator(".board").last
        self.dialog = page.get_by_role("dialog")
        self.advice = page.locator(".advice")
        self.extra = page.locator(".extra, .typed")
        self.waiting = page.locator(".queued .pegs")
        self.play_anyone = page.get_by_role("button", name="Play anyone")
        self.queue = page.locator(".queue-line .own")
        self.offer = page.locator(".queue-line .other")
        self.message = page.get_by_label("Message", exact=True)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def slot(self, number):
        return self.page.locator(".slots button").nth(number - 1)

    def card(self, title):
        return self.page.get_by_role("region", name=title, exact=True)

    async def click(self, name):
        await self.button(name).click()

    async def visit(self, name):
        await self.page.get_by_role("link", name=name, exact=True).first.click()

    async def press(self, *keys):
        for key in keys:
            await self.page.keyboard.press(key)

    async def type(self, text):
        """Into whatever has the keys. A newline is Enter."""
        await self.page.keyboard.type(text)

    async def middle(self, control):
        """Where a pointer aimed at the control lands, which stays put when the control goes."""
        await control.scroll_into_view_if_needed()
        box = await control.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    async def click_again(self):
        """The second half of a double click, however long the test took over the first."""
        await self.page.mouse.down(click_count=2)
        await self.page.mouse.up(click_count=2)

    async def enter(self, label, text):
        field = self.page.get_by_label(label, exact=True)
        await field.fill(text)
        await field.press("Enter")

    async def choose(self, opponent, **settings):
        """In the full form, to which it goes from the front page."""
        await expect(self.page.locator(".lobby")).to_be_visible()
        if await self.page.locator(".front").count():
            await self.visit("More ways to play")
        await self.page.get_by_role("radio", name=opponent).check()
        for label, value in settings.items():
            field = self.page.get_by_label(label.title(), exact=True)
            await (field.fill(str(value)) if isinstance(value, int) else field.select_option(value))

    async def play_a_bot(self):
        """From the front page."""
        await self.page.get_by_role("button", name="Play a bot").click()
        await self.says("set your secret code")

    @property
    def match(self):
        return self.page.url.rpartition("/")[2]

    async def says(self, text):
        await expect(self.status).to_contain_text(text)

    async def play(self, turn, keys):
        await self.says(f"Turn {turn} of" if turn else "set your secret code")
        await self.says("Your move")
        await self.press(*keys, "Enter")

    async def holds(self, markers):
        """The row being made, with `-` for a slot that has no peg."""
        await expect(self.page.locator(".slots .peg")).to_have_text([each.strip("-") for each in markers.split()])

    async def has_fetched_ahead(self):
        async with asyncio.timeout(PATIENCE):
            while not await self.page.evaluate(HAS_FETCHED_AHEAD):
                await asyncio.sleep(0.02)

    async def fits(self):
        return await self.page.evaluate("document.documentElement.scrollWidth") <= self.page.viewport_size["width"]


async def sign_in(context, token):
    """Make a browser one that has played as this player before."""
    await context.add_init_script(f"if (location.host) localStorage['/player'] ??= '\"{token}\"'")


async def gone(player, asker):
    """Disconnect a peer, and wait until the server counts its player as offline."""
    player.drop()
    async with asyncio.timeout(PATIENCE):
        while (await asker.ok("profile", player=player.tag))["connected"]:
            await asyncio.sleep(0.02)


async def announce(host, text, seconds=900):
    await Admin(host.db, host.clock).announce(text, seconds)
    await host.clock.advance(1)


async def queue_has(watcher, length):
    async with asyncio.timeout(PATIENCE):
        while len((await watcher.ok("lobby"))["queue"]) != length:
            await asyncio.sleep(0.02)
