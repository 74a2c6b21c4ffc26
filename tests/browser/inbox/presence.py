"""Headless, a tab is never hidden. So its `document` is told what to say."""

TURN = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


async def hide(tab):
    await tab.page.evaluate(TURN, True)


async def reveal(tab):
    await tab.page.evaluate(TURN, False)


async def open_inbox(tab):
    await tab.page.locator(".inbox-button").click()
