"""A first load that is slow, loses a request, or meets an old browser."""

import re

import pytest
from playwright.async_api import expect

from logik_web import files
from tests.browser.tab import site

TOO_OLD = "This browser is too old", "Ce navigateur est trop ancien", "Този браузър е твърде стар"
NOT_LOADED = "Part of this page did not load."


async def test_the_page_says_something_before_any_of_its_files_has_come(host, browse):
    page = (await browse("about:blank")).page
    await page.route("**/static-*/**", lambda _route: None)
    await page.goto(site(host), wait_until="commit")
    await expect(page.get_by_text("Loading…")).to_be_visible()
    await page.wait_for_function("() => performance.getEntriesByName('first-contentful-paint').length", polling=50)


@pytest.mark.parametrize(
    "lost", ["main.js", "net/socket.js", "lobby/screen.js", "every-screen.js", "styles.css", "tables.json", "fr.json"]
)
async def test_a_first_load_outlives_a_lost_request(gateway, browse, lost):
    tab = await browse("about:blank", locale="fr")
    gateway.losing = [f"/{lost}"]
    await tab.page.goto(gateway.url, wait_until="commit")
    await expect(tab.page.locator(".lobby")).to_be_visible()
    await expect(tab.page.locator(".bar")).to_have_css("display", "flex")
    await expect(tab.page.locator("#not-loaded")).to_be_hidden()
    await expect(tab.button("Règles")).to_be_visible()
    assert not gateway.losing


async def test_a_request_that_is_never_answered_is_given_up(host, browse):
    tab = await browse("about:blank")
    await tab.page.clock.install()
    await tab.page.route("**/net/socket.js", lambda _route: None, times=1)
    await tab.page.goto(site(host), wait_until="commit")
    await expect(tab.page.get_by_text("Loading…")).to_be_visible()
    await tab.page.clock.fast_forward(15_000)
    await expect(tab.play_anyone).to_be_visible()


async def test_a_page_that_cannot_load_waits_longer_before_each_try(host, browse):
    page = (await browse("about:blank")).page
    await page.clock.install(time=0)
    await page.clock.pause_at(1000)
    await page.route("**/main.js", lambda route: route.abort())
    await page.goto(site(host))
    for seconds in 1, 2, 4:
        await expect(page.get_by_text(NOT_LOADED)).to_be_visible()
        await page.evaluate("window.probes = 0; XMLHttpRequest = class extends XMLHttpRequest { n = probes++ }; 0")
        await page.clock.run_for(1000 * seconds - 1)
        assert await page.evaluate("probes") == 0
        async with page.expect_navigation():
            await page.clock.run_for(1)


@pytest.mark.parametrize("lack", ["delete window.HTMLDialogElement", "delete window.CSS", "CSS.supports = () => false"])
async def test_a_browser_that_lacks_what_the_page_needs_is_told_so(host, browse, lack):
    page = (await browse("about:blank")).page
    await page.add_init_script(lack)
    await page.goto(site(host), wait_until="networkidle")
    await expect(page.get_by_role("alert").locator("p[lang]")).to_contain_text(TOO_OLD)
    await expect(page.get_by_role("button")).to_have_count(0)


async def test_a_browser_that_cannot_parse_the_page_is_told_that_it_is_too_old(host, browse):
    unreadable = "a syntax of the future"
    page = await (await browse("about:blank")).page.context.new_page()  # Its errors fail no test.
    await page.route("**/net/socket.js", lambda route: route.fulfill(content_type="text/javascript", body=unreadable))
    await page.goto(site(host))
    await expect(page.get_by_text(TOO_OLD[0])).to_be_visible()


def test_the_script_that_tells_an_old_browser_has_no_later_syntax_than_ecmascript_5():
    code = re.sub(r'(?s)/\*.*?\*/|//[^\n]*|"[^"]*"', "0", files.boot_script())
    assert re.findall(r"\b(?:const|let|class|async|of|import)\b|=>|`|\?[.?]|\.\.\.|\*\*|,\s*\)|catch \{", code) == []


async def test_the_page_reconnects_without_abort_signal_timeout(host, browse):
    tab = await browse("about:blank", locale="fr")
    await tab.page.add_init_script("delete AbortSignal.timeout")
    await tab.page.goto(site(host))
    await expect(tab.button("Règles")).to_be_visible()
    await host.stop()
    await expect(tab.page.locator(".outage")).to_be_visible()
    await host.start()
    await expect(tab.page.locator(".outage")).to_be_hidden()
