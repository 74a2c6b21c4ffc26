import gzip
import json
import re
from importlib.resources import files as package_files
from urllib.parse import urlsplit

from playwright.async_api import expect

from logik_web import files
from tests.browser.tab import site
from tests.browser.tap import tapped
from tests.support.club import Club
from tests.support.host import until


async def test_pages_come_under_a_strict_policy_and_are_revalidated(host):
    pages = "/", "/tv", "/m/abc?from=chat", "/t/abc", "/t/abc/tv"
    for path in *pages, "/static/main.js", "/static/tables.json", "/service-worker.js":
        status, headers, _ = await host.get(path)
        policy = headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy
        assert (status, headers["Cache-Control"], headers["X-Content-Type-Options"]) == (200, "no-cache", "nosniff")
        assert (await host.get(path, headers=[f"If-None-Match: W/{headers['ETag']}"]))[::2] == (304, b"")
        assert (await host.get(path, headers=['If-None-Match: "older"']))[0] == 200


async def test_nothing_but_the_client_is_served(host):
    for path in "/static/../server.py", "/static/%2e%2e/server.py", "/static/", "/static/game", "/m/", "/m/a/b", "/t/":
        assert (await host.get(path))[0] == 404


async def test_the_manifest_and_its_icons_are_found_under_a_prefix_from_any_screen(host, gateway, browse):
    tab = await browse(f"{gateway.url}m/nothing")
    await tab.visit("Go to the lobby")
    session = await tab.page.context.new_cdp_session(tab.page)
    found = await session.send("Page.getAppManifest")
    assert found["errors"] == []
    assert found["manifest"]["startUrl"] == found["manifest"]["scope"] == gateway.url
    width = "async src => { const icon = new Image(); icon.src = src; await icon.decode(); return icon.width }"
    assert [await tab.page.evaluate(width, icon["url"]) for icon in found["manifest"]["icons"]] == [192, 512]
    assert not gateway.strays


async def test_the_pages_files_are_compressed_and_kept_for_good_under_their_own_version_only(host):
    page = (await host.get("/"))[2].decode()
    folder = re.search(r'src="\.(/static-\w+/)main.js"', page)[1]
    for name in "main.js", "styles.css", "tables.json", "catalogues/bg.json":
        _, plain_headers, plain = await host.get(folder + name, headers=["Accept-Encoding: br, gzip;q=0"])
        _, headers, packed = await host.get(folder + name, headers=["Accept-Encoding: gzip;q=0.5, br"])
        assert "immutable" in headers["Cache-Control"] and headers["Vary"] == "Accept-Encoding"
        assert gzip.decompress(packed) == plain and len(packed) < len(plain) / 2
        assert (headers["Content-Encoding"], plain_headers.get("Content-Encoding")) == ("gzip", None)
        assert headers["ETag"] != plain_headers["ETag"]
    for path in "/static-0123456789ab/main.js", f"{folder}index.html", f"{folder}../files.py":
        status, headers, _ = await host.get(path)
        assert (status, headers["Cache-Control"]) == (404, "no-store")


def test_a_script_is_sent_without_its_types_but_with_each_line_in_its_place():
    written = (package_files("logik_web") / "static" / "net" / "address.js").read_text().splitlines()
    sent = files.read("net/address.js").decode().splitlines()
    assert sent == ["" if line.startswith(("/**", " *")) else line for line in written]


def test_every_style_sheet_is_in_the_one_that_is_sent():
    for sheet in (package_files("logik_web") / "static" / "styles").iterdir():
        assert sheet.read_bytes() in files.read("styles.css"), sheet.name


async def test_each_link_preloads_just_the_code_that_its_screen_needs(host, browse):
    (match, white, _), club = await host.duel(), await Club(host).open(2)
    tab = await browse("about:blank")
    drawn = {"": ".welcome", "tv": ".board", f"m/{match}": ".board", f"p/{white.tag}": ".card"}
    for path, sign in (drawn | {f"t/{club.id}": ".card", f"t/{club.id}/tv": "h1"}).items():
        await tab.page.goto(site(host) + path)
        await expect(tab.page.locator(f"main {sign}").first).to_be_attached()
        preloaded = await tab.page.locator("link[rel=modulepreload]").evaluate_all("all => all.map(each => each.href)")
        asked = await tab.page.evaluate("performance.getEntriesByType('resource').map(each => each.toJSON())")
        imported = {each["name"] for each in asked if each["name"].endswith(".js") and each["initiatorType"] != "fetch"}
        assert imported == set(preloaded), path
        assert any(each.endswith("/match/screen.js") for each in preloaded) == path.startswith("m/")


async def test_a_return_visit_asks_only_for_the_page(gateway, browse):
    tab = await browse(gateway.url)
    ahead = (await tab.page.locator("meta[name=needed-to-play]").get_attribute("content")).split()
    assert "match/screen.js" in ahead
    await tab.has_fetched_ahead()
    gateway.forwarded.clear()
    await tab.page.goto(gateway.url)
    await expect(tab.button("Rules")).to_be_visible()
    paths = {urlsplit(each.split()[1]).path for each in gateway.forwarded}
    assert paths - {"/logik/static/logik.webmanifest", "/logik/static/icon-192.png"} == {"/logik/", "/logik/ws"}


async def test_the_front_page_asks_for_its_lists_without_waiting_to_be_greeted_and_only_once(host, browse):
    ada = await host.player()
    await ada.create()
    tab, tap = await tapped(browse, ada.token)
    tap.holding = {"hello"}
    await tab.page.goto(site(host))
    await until(lambda: len(tap.asked) == 6 and tap.held)
    tap.release()
    await expect(tab.card("Your matches")).to_be_visible()
    await expect(tab.card("Play")).to_contain_text(re.compile("One try.*Level 1 bot"))
    await expect(tab.page.get_by_text("Nobody else is waiting")).to_be_visible()
    assert sorted(tap.asked) == ["browse", "daily", "hello", "inbox", "ladder", "tournaments", "unfinished", "visible"]


async def test_the_page_preloads_the_browsers_language_whose_catalogue_lacks_only_the_terminals_words(host):
    _, _, page = await host.get("/tv", headers=["Accept-Language: de-DE,de;q=0.9,bg;q=0.8,fr;q=0.7"])
    assert re.findall(rb"catalogues/(\w+).json", page) == [b"bg"]
    assert b"catalogues/" not in (await host.get("/", headers=["Accept-Language: en-GB,fr;q=0.5"]))[2]
    messages = json.loads(files.read("catalogues/bg.json"))["messages"]
    assert "Rules" in messages and "This match is not over yet." in messages and "No move is due yet." not in messages
