"""The page speaks the browser's language, or the one that was chosen. screens/ walks through all of it in each."""

import re
from importlib.resources import files

from babel.messages.extract import extract_from_file
from playwright.async_api import expect

from tests.browser.tab import queue_has, site
from tests.support.host import turn

STATIC = files("logik_web") / "static"
MARK = re.compile(r'(?<![\w.])(?:_|N_|ngettext|pgettext)\(\s*"')


def test_babel_finds_every_marked_message():
    """Its tokeniser loses its way in some regular expressions, and skips template strings and nested marks."""
    marked = {path: len(MARK.findall(path.read_text())) for path in STATIC.rglob("*.js")}
    assert any(marked.values())
    assert {path: len(extract_from_file("javascript", path)) for path in marked} == marked


async def switch(tab, name, code):
    await tab.page.locator("button.language").last.click()
    await tab.click(name)
    await expect(tab.page.locator("html")).to_have_attribute("lang", code)


async def strike(tab, *keys):
    """Each key is what a layout gives, and where it lies on the keyboard."""
    session = await tab.page.context.new_cdp_session(tab.page)
    for key, code in keys:
        await session.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "code": code})


async def test_each_player_reads_their_own_language_and_a_switch_loses_nothing(host, browse):
    match, white, black = await host.duel()
    await turn(match, white, black, 1)
    ada = await browse(f"{site(host)}m/{match}", white.token, locale="fr-CA")
    bo = await browse(f"{site(host)}m/{match}", black.token, locale="bg")
    await ada.says("Tour 2 sur 10")
    await bo.holds("- - - - -")
    await strike(bo, ("3", "Digit3"), ("ч", "Backquote"), ("в", "KeyW"), (" ", "Space"))
    await bo.holds("Си Чв - - -")
    await ada.message.fill("Bonne ch")
    await ada.slot(1).click()
    await strike(ada, ("&", "Digit1"), ("é", "Digit2"), ("-", "Digit6"))
    await ada.holds("Ro Ja Ve - -")

    await switch(ada, "English", "en")
    await ada.says("Turn 2 of 10")
    await expect(ada.message).to_have_value("Bonne ch")
    await ada.press("3")
    await ada.holds("Re Ye Gr Bl -")
    await expect(bo.page.locator("html")).to_have_attribute("lang", "bg")

    await black.ok("resign", match=match)
    later = await browse(site(host), beside=ada)
    await later.play_anyone.click()
    await queue_has(black, 1)
    await switch(later, "Français", "fr")
    await expect(later.queue).to_contain_text("Quitter la file")
    await (await host.player("Cy")).ok("queue")
    await later.says("code secret")


async def test_a_languages_own_markers_can_be_typed(host, browse):
    player = await host.player("Ada")
    match = await player.create(settings={"mode": "solo", "variant": "master-extreme"}, coach=True)
    french = await browse(f"{site(host)}m/{match}", player.token, locale="fr")
    await french.holds("- - - - - - -")
    await french.type("Rs Rs Rs Rs Rs Rs Rs ")
    await french.holds("Rs Rs Rs Rs Rs Rs Rs")
    await french.press("Escape")
    await french.type("Ro Ja vert No Ma Gi Pu ")
    await french.holds("Ro Ja Ve No Ma Gi Vi")

    bulgarian = await browse(f"{site(host)}m/{match}", player.token, locale="bg")
    await bulgarian.holds("- - - - - - -")
    phonetic = {letter: f"Key{key}" for letter, key in zip("рожъсизекавнл", "ROVYSIZEKAWNL", strict=True)}
    phonetic |= {"ч": "Backquote", " ": "Space"}
    await strike(bulgarian, *((each, phonetic[each.lower()]) for each in "Ро Жъ Си Чв ЗеКа черен "))
    await bulgarian.holds("Ро Жъ Си Чв Зе Ка Чн")


async def test_a_refusal_is_translated_by_its_key_or_else_shown_as_it_came(host, browse):
    tab = await browse(f"{site(host)}m/nothing", locale="fr")
    refusal = (await (await host.guest()).ask("watch", match="nothing"))["message"]
    await expect(tab.page.locator(".column p")).to_contain_text("partie")
    await tab.page.route("**/catalogues/fr.json*", lambda route: route.fulfill(json={"messages": {}}))
    await tab.page.reload()
    await expect(tab.page.locator(".column p")).to_have_text(refusal)


async def test_a_catalogue_that_never_loads_leaves_an_english_page(host, browse):
    tab = await browse("about:blank", locale="bg")
    await tab.page.route("**/catalogues/*", lambda route: route.abort())
    await tab.page.goto(site(host))
    await tab.click("Language")
    await tab.click("Français")
    await expect(tab.dialog).to_contain_text("That language could not be loaded.")
    await expect(tab.page.locator("html")).to_have_attribute("lang", "en")
