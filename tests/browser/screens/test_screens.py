"""Every screen is accessible, fits a phone in each language, and says nothing that cannot be translated.

With `SCREENSHOTS=folder`, each stop of the walk is also saved there as a picture.
"""

import json
import os
import re
import string
from pathlib import Path

import pytest
from axe_playwright_python.async_playwright import Axe

from logik_protocol import languages
from logik_web.catalogues import catalogue_json
from tests.browser.screens.walk import PARTS, Walk
from tests.browser.tab import PHONE
from tests.generators.catalogues import marked

CUT_OFF = (Path(__file__).parent / "cut_off.js").read_text()
AXE = Axe().axe_script
WIDE = {ord(letter): ord(letter) + 0xFEE0 for letter in string.ascii_letters}
PROPER_NAMES = r"Logik|Mastermind|Code Breaker|Codebreaker Master|Chrome, Linux"
NOT_FOR_TRANSLATION = re.compile(rf"http\S+|club\.example|t/\w{{16}}|#\w+|^BG$|^(English|Français)$|{PROPER_NAMES}")

# It reports all that the page shows or tells a screen reader, between the stops too. Until the page has its language,
# the title is that of a link's preview, and the HTML's own words are in every language at once.
LISTEN = """const said = new Set();
const note = (text) => text && !said.has(text) && said.add(text) && heard(text);
new MutationObserver(() => {
  if (document.querySelector("header")) note(document.title);
  for (const element of document.querySelectorAll("body *:not(script, code)")) {
    if (element.closest("#loading, #not-loaded, #too-old")) continue;
    for (const name of ["aria-label", "aria-valuetext", "title", "placeholder"]) note(element.getAttribute(name));
    for (const node of element.childNodes) if (node instanceof Text) note(node.data);
  }
}).observe(document, { subtree: true, childList: true, attributes: true })"""

pytestmark = pytest.mark.parametrize("part", PARTS)


async def serious_findings(page):
    """Only the contrast of colours depends on the theme."""
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(AXE)
    found = []
    for theme, options in ("dark", {"runOnly": ["color-contrast", "link-in-text-block"]}), ("light", {}):
        await page.emulate_media(color_scheme=theme)
        run = "async options => (await axe.run({ resultTypes: ['violations'], preload: false, ...options })).violations"
        for rule in await page.evaluate(run, options):
            if rule["impact"] in ("serious", "critical"):
                found += [f"{theme}, {rule['id']}: {node['html'][:120]}" for node in rule["nodes"]]
    return found


@pytest.mark.parametrize("language", languages.available())
async def test_nothing_is_cut_off_on_a_phone_and_axe_finds_nothing_serious(new_host, browse, part, language):
    messages = {} if language == "en" else json.loads(catalogue_json(language))["messages"]
    faults = []

    async def look(name, page):
        if folder := os.environ.get("SCREENSHOTS"):
            whole = not await page.locator("dialog, .tv, select:open").count()
            await page.evaluate("scrollTo(0, 0)")
            await page.screenshot(path=Path(folder) / f"{language}-{name}.png", full_page=whole)
        faults.extend(f"{name}, cut off: {text}" for text in await page.evaluate(CUT_OFF))
        if language == "en":
            faults.extend(f"{name}, {finding}" for finding in await serious_findings(page))

    async def open(url, token):
        return await browse(url, token, locale=language, **PHONE)

    await part(Walk(new_host, open, lambda message: messages.get(message, message), look))
    assert not faults, "\n".join(faults)


def wide(text):
    """The pseudo-translation: the same words in full-width letters."""
    return re.sub(r"\{\w+\}|.", lambda found: found[0].translate(WIDE) if len(found[0]) == 1 else found[0], text)


def pseudo_catalogue():
    messages = {}
    for message in marked():
        if message.pluralizable:
            messages[message.id[0]] = {"one": wide(message.id[0]), "other": wide(message.id[1])}
        elif message.id:
            messages[f"{message.context}\x04{message.id}" if message.context else message.id] = wide(message.id)
    return {"messages": messages}


async def test_all_that_is_said_was_marked_for_translation(new_host, browse, part):
    """It stands in for Bulgarian, whose dates and units have no Latin letters either."""
    said = set()

    async def open(url, token):
        tab = await browse("about:blank", token, locale="bg")
        await tab.page.route("**/catalogues/bg.json*", lambda route: route.fulfill(json=pseudo_catalogue()))
        await tab.page.expose_function("heard", lambda text: said.add(text))
        await tab.page.add_init_script(LISTEN)
        await tab.page.goto(url)
        return tab

    async def look(_name, page):
        await page.evaluate("heard('')")  # All that was said before it has then arrived.

    await part(Walk(new_host, open, wide, look, spell=wide))
    assert wide("Rules") in said
    assert [text for text in said if re.search("[A-Za-z]{2}", NOT_FOR_TRANSLATION.sub("", text))] == []
