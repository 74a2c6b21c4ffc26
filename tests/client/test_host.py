"""Reports to the host, and the host's announcements."""

from tests.support.host import until
from tests.terminal.hosting import announce, reports


async def test_a_match_is_reported_by_its_link(host):
    match, ada, bo = await host.duel()
    await bo.ok("chat", match=match, text="you are hopeless")
    client = await host.client(token=ada.token)
    await client.report(match=client.address.link(match), text="Rude")
    assert await reports(host) == [("Bo", "Rude", ["you are hopeless"])]


async def test_a_name_is_reported_by_its_tag(host):
    client, bo = await host.client("Ada"), await host.player("Bo")
    await client.report(bo.tag)
    assert await reports(host) == [("Bo", "", [])]


async def test_a_client_keeps_an_announcement_that_came_before_anybody_read_the_news(host):
    await announce(host, "A restart at 20:00", 600)
    client = await host.client()
    await until(lambda: client.announcement)
    assert client.announcement.text == "A restart at 20:00" and 500 < client.announcement.expires_in < 600
