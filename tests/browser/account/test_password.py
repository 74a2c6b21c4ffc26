import json

from playwright.async_api import expect

from tests.browser.tab import site


async def test_a_password_is_asked_for_once(new_host, browse):
    tab = await browse(site(await new_host(password="open sesame")))
    await expect(tab.dialog.get_by_role("heading")).to_have_text("Password")
    await tab.enter("Server password", "wrong")
    await expect(tab.dialog.get_by_role("heading")).to_have_text("Wrong password")
    await expect(tab.page.get_by_label("Server password")).to_have_attribute("aria-invalid", "true")
    await expect(tab.dialog).to_contain_text("not this server's password")
    await tab.enter("Server password", "open sesame")
    await expect(tab.page.locator(".account")).to_be_visible()
    await tab.page.reload()
    await expect(tab.page.locator(".account")).to_be_visible()


async def test_a_saved_password_goes_only_to_a_server_that_asks_for_it(new_host, browse):
    host = await new_host(password="open sesame")
    tab = await browse("about:blank")
    await tab.page.add_init_script("""if (location.host) localStorage["/password"] = '"open sesame"'""")
    sockets = []

    def listen(socket):
        sent = []
        sockets.append(sent)
        socket.on("framesent", lambda frame: sent.append(json.loads(frame)))

    def passwords():
        return [[each.get("password") for each in sent if each["type"] == "hello"] for sent in sockets]

    tab.page.on("websocket", listen)
    await tab.page.goto(site(host))
    await expect(tab.page.get_by_text("Nobody else is waiting")).to_be_visible()
    assert passwords() == [[None, "open sesame"]]

    await tab.page.goto("about:blank")
    await host.restart(password=None)
    await tab.page.goto(site(host))
    await expect(tab.page.get_by_text("Nobody else is waiting")).to_be_visible()
    assert passwords() == [[None, "open sesame"], [None]]
