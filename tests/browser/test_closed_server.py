from playwright.async_api import expect

from logik_server.admin import Admin
from tests.browser.tab import site


async def test_a_newcomer_is_told_why_and_comes_in_with_the_hosts_token(host, browse):
    await Admin(host.db).close_to_new_players()
    tab = await browse(site(host))
    await tab.play_anyone.click()
    await tab.enter("Your name", "Cy")
    await expect(tab.dialog).to_contain_text("closed to new players")

    player, token = await Admin(host.db).add("Cy")
    added = await browse(f"{site(host)}#player={token}")
    await expect(added.page.locator(".account")).to_contain_text(f"Cy#{player.tag}")
