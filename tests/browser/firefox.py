"""The Firefox on PATH, as people have it. Playwright needs a build of its own, so Mozilla's Marionette drives it."""

import asyncio
import os
import shutil
import warnings
from contextlib import asynccontextmanager
from unittest.mock import patch

from tests.browser.tab import HAS_FETCHED_AHEAD
from tests.support.peer import PATIENCE
from tests.support.ports import free_port

with warnings.catch_warnings():
    # Marionette's mozrunner prefers Python's telnetlib, and has its own copy for 3.13 and later.
    warnings.filterwarnings("ignore", "'telnetlib' is deprecated", DeprecationWarning)
    from marionette_driver import By, Wait
    from marionette_driver.errors import NoSuchElementException, StaleElementException
    from marionette_driver.keys import Keys
    from marionette_driver.marionette import Marionette

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")

# With no names and no proxy, its background services have nowhere to go.
_PREFERENCES = {"network.dns.disabled": True, "network.trr.mode": 5, "network.proxy.type": 0}
# Mozilla's own switch for tests: Firefox stops rather than connect beyond this machine.
_ENVIRONMENT = {"MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1"}


@asynccontextmanager
async def running():
    with patch.dict(os.environ, _ENVIRONMENT):
        driver = await asyncio.to_thread(
            Marionette, bin=FIREFOX, app="fxdesktop", port=free_port(), headless=True, prefs=_PREFERENCES, gecko_log="-"
        )
    try:
        await asyncio.to_thread(driver.start_session)
        yield Window(driver)
    finally:
        await asyncio.to_thread(driver.cleanup)


class Window:
    """Marionette blocks, so each call runs in a thread, and the server keeps the test's event loop."""

    def __init__(self, driver):
        self.driver = driver

    async def visit(self, url):
        await asyncio.to_thread(self.driver.navigate, url)

    async def shows(self, text):
        await self._until(lambda: text in self._text(), f"The page does not show {text!r}.")

    async def hides(self, text):
        await self._until(lambda: text not in self._text(), f"The page still shows {text!r}.")

    async def click(self, selector):
        await self._until(lambda: self._find(selector).click() or True, f"There is no {selector} to click.")

    async def enter(self, text):
        """Types wherever the keyboard is, and presses Enter."""
        keyboard = self.driver.actions.sequence("key", "keyboard")
        await asyncio.to_thread(keyboard.send_keys(text + Keys.ENTER).perform)

    async def has_fetched_ahead(self):
        await self._until(lambda: self.driver.execute_script(f"return {HAS_FETCHED_AHEAD}"), "Files are still to come.")

    def _find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def _text(self):
        return self._find("body").text

    async def _until(self, condition, failure):
        wait = Wait(self.driver, PATIENCE, ignored_exceptions=(NoSuchElementException, StaleElementException))
        await asyncio.to_thread(wait.until, lambda _: condition(), message=failure)
