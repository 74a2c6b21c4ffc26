"""All that the page says can be translated, and nothing that it does depends on the English."""

import json
import re
import string
from importlib.resources import files

from babel.messages.extract import extract_from_dir, extract_from_file
from playwright.async_api import expect

from logik_protocol.variants import VARIANTS
from tests.browser.tab import site
from tests.support.host import BLACK_CODE, MISS, WHITE_CODE, turn

STATIC = files("logik_web") / "static"
MARK = re.compile(r'(?<![\w.])(?:_|N_|ngettext|pgettext)\(\s*"')
WIDE = {ord(letter): ord(letter) + 0xFEE0 for letter in string.ascii_letters}

# From now on, it gathers all that the page shows or tells a screen reader.
LISTEN = """window.said = new Set();
new MutationObserver(() => {
  said.add(document.title);
  for (const element of document.querySelectorAll("body *:not(noscript, code)")) {
    for (const name of ["aria-label", "title", "placeholder"]) said.add(element.getAttribute(name) ?? "");
    for (const node of element.childNodes) if (node instanceof Text) said.add(node.data);
  }
}).observe(document, { subtree: true, childList: true, attributes: true })"""
NOT_FOR_TRANSLATION = re.compile("|".join([r"http\S+", r"127\S+", r"#\w+", "Logik", *sorted(VARIANTS, reverse=True)]))


def wide(text):
    """The pseudo-translation: the same words in full-width letters."""
    return re.sub(r"\{\w+\}|.", lambda found: found[0].translate(WIDE) if len(found[0]) == 1 else found[0], text)


def catalogue():
    messages = {}
    methods = ("**.js", "javascript"), ("**.py", "python")
    for folder in STATIC, files("logik_protocol"):
        for _file, _line, message, _comments, context in extract_from_dir(folder, methods):
            if isinstance(message, tuple):
                messages[message[0]] = {"one": wide(message[0]), "other": wide(message[1])}
            else:
                messages[f"{context}\x04{message}" if context else message] = wide(message)
    return {"locale": "en", "messages": messages}


def test_babel_finds_every_marked_message():
    """Its tokeniser loses its way in some regular expressions, and skips template strings and nested marks."""
    marked = {path: len(MARK.findall(path.read_text())) for path in STATIC.rglob("*.js")}
    assert any(marked.values())
    assert {path: len(extract_from_file("javascript", path)) for path in marked} == marked


async def translated(browse, url, token=None):
    async def install(route):
        response = await route.fetch()
        prelude = f'import {{ useCatalogue }} from "./game/translation.js"; useCatalogue({json.dumps(catalogue())});'
        await route.fulfill(response=response, body=prelude + await response.text())

    tab = await browse("about:blank", token, locale="bg")  # Dates are in the browser's own language.
    await tab.page.route("**/static/main.js", install)
    await tab.page.add_init_script(LISTEN)
    await tab.page.goto(url)
    return tab


async def english_on(tab):
    said = await tab.page.evaluate("[...said]")
    assert wide("Rules") in said
    return [text for text in said if re.search("[A-Za-z]{2}", NOT_FOR_TRANSLATION.sub("", text))]


async def test_a_translated_page_plays_a_match_and_shows_no_english(host, browse):
    white, black = await host.player("Ада"), await host.player("Бо")
    await host.rated(white, black, winner=black)
    await black.create(settings={"mode": "alternating"})
    tab = await translated(browse, site(host), white.token)

    async def click(*labels):
        for label in labels:
            await tab.click(wide(label))

    async def shows(text):
        await expect(tab.page.get_by_text(wide(text)).first).to_be_visible()

    await shows("Join")
    await click("Rules")
    await shows("The shortest round wins")
    await click("Close", "Quick play", "Cancel")
    await tab.page.locator(".account").click()
    await click("Close")
    await tab.choose(wide("Friend"))
    await click("Create invitation")
    await shows("It works only on this machine.")
    match = tab.page.url.rpartition("/")[2]
    await black.ok("join", match=match)
    await black.set_code(match, BLACK_CODE)
    await shows("Your move: set your secret code.")
    await click("red", "Set code")
    await shows("A code needs 5 pegs, and this has 1.")
    await tab.press(*"4482", "x", "1", "Enter")
    await shows("Turn 1 of 10")
    await expect(tab.left.locator(".code .peg").first).to_have_css("background-color", "rgb(211, 47, 47)")
    await click("Resign", "Cancel")
    await tab.enter(wide("Message"), wide("red orange orange black yellow"))
    await shows("That reads as a row")
    await turn(match, white, black, 1)
    await turn(match, white, black, 2, (BLACK_CODE, MISS))
    await shows("You win: the code was cracked in 2 rows.")
    await click("Analyse")
    await shows("Worth is what")
    assert (await white.state(match))["boards"][-1]["code"] == WHITE_CODE
    for screen, text in ("Leaderboard", "Matches"), ("History", "lost"), ("Statistics", "1 won, 1 lost, 0 drawn"):
        await tab.visit(wide(screen))
        await shows(text)
    assert await english_on(tab) == []

    live = await black.create(settings={"mode": "alternating"})
    await white.ok("join", match=live)
    await black.ok("watch", match=live)
    await tab.page.goto(f"{site(host)}tv")
    await shows("Round 1 of 2")
    assert await english_on(tab) == []


async def test_a_refusal_is_translated_by_its_key_or_else_shown_as_it_came(host, browse):
    tab = await translated(browse, site(host))
    await tab.click(wide("Quick play"))
    await tab.enter(wide("Your name"), "a" * 33)
    await expect(tab.dialog).to_contain_text(wide("A name has at most 32 characters."))
    # This catalogue has none of the server's own sentences.
    await tab.page.goto(f"{site(host)}m/nothing")
    await expect(tab.card(wide("This match cannot be shown")).locator("p")).to_contain_text(re.compile("[a-z]+ [a-z]+"))
