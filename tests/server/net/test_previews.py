from html.parser import HTMLParser


class Head(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.properties = [], {}
        self.feed(page.decode())

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.properties[dict(attributes).get("property")] = dict(attributes).get("content")


async def page(host, path):
    status, _, body = await host.get(path)
    assert status == 200
    return body


async def title(host, path):
    return Head(await page(host, path)).properties["og:title"]


async def test_a_public_link_says_who_plays_what_and_a_name_stays_text(host):
    ada, bo = await host.player('"><b>{title}'), await host.player("Bo")
    match = await ada.create(settings={"variant": "master-hard"}, private=False)
    assert await title(host, f"/m/{match}") == '"><b>{title} invites you to play Logik'
    await bo.ok("join", match=match)
    head = Head(await page(host, f"/m/{match}/?from=chat"))
    assert head.properties["og:title"] == '"><b>{title} against Bo at Logik' and "b" not in head.tags
    assert head.properties["og:description"].startswith("Codebreaker Master, Hard · Duel. Set a secret code")
    tournament = (await bo.ok("create_tournament", name="Club night", format="swiss"))["tournament"]
    assert await title(host, f"/t/{tournament}") == "Club night, a Logik tournament"
    assert await title(host, "/") == "Logik, the two-player Mastermind duel"


async def test_a_private_link_looks_like_one_that_leads_nowhere(host):
    ada = await host.player("Ada")
    match = await ada.create(private=True)
    tournament = (await ada.ok("create_tournament", name="Club night", format="swiss", private=True))["tournament"]
    assert await page(host, f"/m/{match}") == await page(host, "/m/nothing") == await page(host, "/m/%00")
    assert await page(host, f"/t/{tournament}") == await page(host, "/t/nothing")
    assert await title(host, f"/m/{match}") == "A match of Logik"


async def test_a_server_with_a_password_tells_nothing(new_host, tmp_path):
    host = await new_host(tmp_path / "logik.db", password="secret")
    ada = await host.player("Ada", password="secret")
    assert await title(host, f"/m/{await ada.create(private=False)}") == "A match of Logik"


async def test_the_clubs_name_leads_each_preview_as_text_unless_there_is_a_password(new_host):
    host = await new_host(title=' <b>"Sofia"\n{club} ', about="Write to ada@example.org")
    server = (await host.guest()).welcome["server"]
    assert (server["title"], server["about"]) == ('<b>"Sofia" {club}', "Write to ada@example.org")
    assert await title(host, "/m/nosuchmatch") == '<b>"Sofia" {club} · A match of Logik'
    assert Head(await page(host, "/")).properties["og:description"].endswith(" Write to ada@example.org")
    await host.restart(password="secret")
    assert b"Sofia" not in await page(host, "/") and b"example.org" not in await page(host, "/")
