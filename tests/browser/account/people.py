"""What people do about who they are, and what they then see."""

from playwright.async_api import expect

from tests.browser.tab import site


def full_name(player):
    return "{name}#{tag}".format(**player.welcome["player"])


async def is_player(tab, name):
    await expect(tab.page.locator(".account")).to_contain_text(name)


async def choose(tab, button):
    """In the dialog that one's name opens."""
    await tab.page.locator(".account").click()
    await tab.dialog.get_by_role("button", name=button, exact=True).click()


async def come_back(tab, secret):
    """From wherever a name is being asked for."""
    await tab.page.get_by_text("Played here before?", exact=True).last.click()
    await tab.enter("Code, link or token", secret)


async def adopt(tab, player):
    await tab.page.locator(".account").click()
    await come_back(tab, player.token)
    await is_player(tab, full_name(player))
    await expect(tab.dialog).to_have_count(0)


async def newcomer(host, browse, name="Ada", **options):
    """A browser in which a player has been made."""
    tab = await browse(site(host), **options)
    await tab.page.locator(".account").click()
    await tab.enter("New player", name)
    await is_player(tab, name)
    await expect(tab.dialog).to_have_count(0)
    return tab


async def linked(host, browse, player):
    """A browser that has been added as a device of a peer's player."""
    tab = await browse(f"{site(host)}#player={(await player.ok('link'))['code']}")
    await is_player(tab, full_name(player))
    return tab


async def read_and_close(tab, label):
    value = await tab.page.get_by_label(label, exact=True).input_value()
    await tab.press("Escape")
    await expect(tab.dialog).to_have_count(0)
    return value


async def recovery_code(tab):
    await choose(tab, "Recovery code")
    return await read_and_close(tab, "Your recovery code")


async def stored_in(tab):
    return await tab.page.evaluate("[sessionStorage, localStorage].flatMap(Object.entries).join(' ')")


async def token_of(tab):
    return await tab.page.evaluate("JSON.parse(sessionStorage['/player'])")


async def works(host, secret):
    reply = await (await host.connect()).ask("hello", protocol=1, token=secret)
    return reply["type"] == "ok"


async def devices_of(player):
    return (await player.ok("devices"))["devices"]
