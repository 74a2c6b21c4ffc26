"""From the switch, through a push service on loopback, to what the service worker shows and where a click leads."""

import asyncio
import json

import pytest
from playwright.async_api import expect

from tests.browser.chromium import LAN_NAME
from tests.browser.inbox.presence import hide, open_inbox, reveal
from tests.browser.tab import site
from tests.browser.tap import Tap
from tests.support.host import BLACK_CODE, WHITE_CODE, until
from tests.support.peer import PATIENCE
from tests.support.push_service import decoded

pytestmark = pytest.mark.whole_chromium

DAYS = {"clock": 86400}
SWITCH = "Notify me when I am not looking"
ONLY_IN_TABS = "notifications come only while a tab is open"

# Chromium would ask Google's push service. With no `offered` subscription, it is as if it had none.
PUSH_MANAGER = """
PushManager.prototype.getSubscription = async () => {
  if (!localStorage.subscription) return null;
  const { key, endpoint, ...keys } = JSON.parse(localStorage.subscription);
  return {
    endpoint,
    options: { applicationServerKey: new Uint8Array(key).buffer },
    toJSON: () => ({ endpoint, keys }),
    unsubscribe: async () => delete localStorage.subscription,
  };
};
PushManager.prototype.subscribe = async function ({ applicationServerKey }) {
  if (!localStorage.offered) throw new DOMException("Registration failed - push service error", "AbortError");
  localStorage.subscription = JSON.stringify({ ...JSON.parse(localStorage.offered), key: [...applicationServerKey] });
  return this.getSubscription();
};
"""
SHOWN = """async () => {
  const registration = await navigator.serviceWorker.getRegistration();
  const shown = await navigator.locks.request("notifications", () => registration?.getNotifications() ?? []);
  return shown.map(({ body }) => body).sort();
}"""
# Only a person's click lets a worker open or focus a window, so this notes which it asks for.
CLICK = """async body => {
  const shown = await navigator.locks.request("notifications", () => registration.getNotifications());
  const notification = shown.find((each) => each.body === body);
  return new Promise((resolve) => {
    clients.openWindow = resolve;
    WindowClient.prototype.focus = () => resolve("focus");
    dispatchEvent(Object.assign(new NotificationEvent("notificationclick", { notification }), { waitUntil() {} }));
  });
}"""


class Browser:
    """One browser, whose push service offers it `endpoint`."""

    def __init__(self, host, browse, endpoint):
        self.host, self.browse, self.endpoint = host, browse, endpoint

    async def open(self, player, url=None, **stored):
        self.tab = await self.browse("about:blank", player.token, permissions=["notifications"])
        self.context = self.tab.page.context
        await self.context.add_init_script(f"if (window.PushManager) {{ {PUSH_MANAGER} }}")
        if self.endpoint:
            stored["offered"] = self.endpoint.fields
        for key, value in stored.items():
            saved = f"localStorage[{json.dumps(key)}] ??= {json.dumps(json.dumps(value))}"
            await self.context.add_init_script(f"if (location.host) {saved}")
        self.tap = await Tap().attach(self.context)
        self.answered = []
        self.tap.alter = self._note_answer
        await self.tab.page.goto(url or site(self.host))
        return self.tab

    def _note_answer(self, frame):
        if json.loads(frame)["type"] in ("ok", "error"):
            self.answered.append(frame)
        return frame

    async def settles(self, request, times=1):
        """Until that has been asked so often, and nothing is left unanswered."""
        await until(lambda: self.tap.asked.count(request) >= times and len(self.answered) == len(self.tap.asked))

    async def turn_on(self, tab=None):
        tab, before = tab or self.tab, self.tap.asked.count("subscribe")
        await open_inbox(tab)
        await tab.page.get_by_label(SWITCH).check()
        await self.settles("subscribe", before + 1)
        await tab.press("Escape")

    async def look_away(self, tab=None):
        before = self.tap.asked.count("visible")
        await hide(tab or self.tab)
        await self.settles("visible", before + 1)

    async def leave(self):
        """For the TV, which is nobody, and from which the notifications can be seen."""
        await self.look_away()
        await self.tab.page.goto(f"{site(self.host)}tv")

    async def deliver(self, push):
        session = await self.context.new_cdp_session(self.tab.page)
        found = asyncio.Queue()
        session.on(
            "ServiceWorker.workerRegistrationUpdated", lambda told: [*map(found.put_nowait, told["registrations"])]
        )
        await session.send("ServiceWorker.enable")
        registration = (await asyncio.wait_for(found.get(), PATIENCE))["registrationId"]
        message = {"origin": site(self.host), "registrationId": registration, "data": push.text}
        await session.send("ServiceWorker.deliverPushMessage", message)

    async def shows(self, sentence):
        """Gives all that it then shows."""
        async with asyncio.timeout(PATIENCE):
            while sentence not in (shown := await self.tab.page.evaluate(SHOWN)):
                await asyncio.sleep(0.02)
        return shown

    async def click(self, sentence):
        """Gives the address that is opened, or `focus`."""
        await self.shows(sentence)
        return await self.context.service_workers[0].evaluate(CLICK, sentence)


@pytest.fixture
async def host(new_host, push_service):
    return await new_host(allowed_origins=[f"http://{LAN_NAME}"], push_services=[push_service.url])


@pytest.fixture
def browser(host, browse, push_service):
    return Browser(host, browse, push_service.new_endpoint())


async def players(host):
    return await host.player(), await host.player("Bo")


async def second_player(browser, player):
    tab = await browser.browse("about:blank", beside=browser.tab)
    await tab.page.add_init_script(f"if (location.host) sessionStorage['/player'] ??= '\"{player.token}\"'")
    await tab.page.goto(site(browser.host))
    await expect(tab.page.locator(".account")).to_contain_text(player.tag)
    return tab


async def test_a_push_is_shown_with_no_tab_open_and_leads_to_its_match_as_its_player(host, browser):
    ada, bo = await players(host)
    await browser.open(ada)
    await browser.turn_on()
    used_last = await second_player(browser, await host.player("Cy"))
    await browser.leave()
    match = await bo.create(opponent=ada.tag)
    await browser.deliver(await browser.endpoint.next())
    opened = await browser.browse(await browser.click("Bo challenges you."), beside=used_last)
    await expect(opened.button("Accept")).to_be_visible()
    await expect(opened.page).to_have_url(f"{site(host)}m/{match}")


async def test_a_click_goes_to_a_tab_of_that_player(host, browser):
    ada, bo = await players(host)
    tab = await browser.open(ada)
    await browser.turn_on()
    other = await second_player(browser, await host.player("Cy"))
    await browser.look_away()
    match = await bo.create(opponent=ada.tag)
    assert await browser.click("Bo challenges you.") == "focus"
    await expect(tab.page).to_have_url(f"{site(host)}m/{match}")
    await expect(other.page).to_have_url(site(host))


async def test_a_push_takes_the_place_of_a_hidden_tabs_notification(host, browser):
    ada, bo = await players(host)
    await browser.open(ada)
    await browser.turn_on()
    await browser.look_away()
    await bo.create(opponent=ada.tag)
    await browser.shows("Bo challenges you.")
    push = await browser.endpoint.next()
    await browser.deliver(push._replace(text=json.dumps(push.payload | {"body": "Pushed."})))
    assert await browser.shows("Pushed.") == ["Notifications are on.", "Pushed."]


async def test_a_look_at_the_page_clears_its_notifications(host, browser):
    ada, bo = await players(host)
    tab = await browser.open(ada)
    await browser.turn_on()
    await browser.look_away()
    await bo.create(opponent=ada.tag)
    await browser.shows("Bo challenges you.")
    await reveal(tab)
    async with asyncio.timeout(PATIENCE):
        while await tab.page.evaluate(SHOWN):
            await asyncio.sleep(0.02)


async def test_a_page_says_that_it_is_visible_before_it_watches_again(host, browser):
    match, white, _black = await host.duel()
    await browser.open(white, f"{site(host)}m/{match}")
    await browser.settles("watch")
    browser.tap.asked.clear()
    await host.restart()
    await until(lambda: "watch" in browser.tap.asked)
    assert browser.tap.asked[:2] == ["hello", "visible"]


async def test_pushes_follow_a_change_of_language(host, browser):
    ada, bo = await players(host)
    tab = await browser.open(ada)
    await browser.turn_on()
    await tab.click("Language")
    await tab.click("Français")
    await browser.settles("subscribe", 2)
    await browser.leave()
    await bo.create(opponent=ada.tag)
    assert (await browser.endpoint.next()).payload["body"] == "Bo vous défie."


@pytest.mark.parametrize("change", ["delete localStorage.subscription", "localStorage.subscription = '{\"key\": [4]}'"])
async def test_a_load_replaces_a_subscription_that_is_gone_or_for_another_key(host, browser, push_service, change):
    ada, bo = await players(host)
    tab = await browser.open(ada)
    await browser.turn_on()
    renewed = push_service.new_endpoint()
    await tab.page.evaluate(
        f"offered => {{ localStorage.offered = JSON.stringify(offered); {change} }}", renewed.fields
    )
    await tab.page.reload()
    await browser.settles("subscribe", 2)
    await browser.leave()
    await bo.create(opponent=ada.tag)
    key = await tab.page.evaluate("JSON.parse(localStorage.subscription).key")
    assert decoded((await renewed.next()).key) == bytes(key)


async def test_one_players_switch_leaves_the_pushes_of_another_in_that_browser(host, browser):
    (ada, bo), cy = await players(host), await host.player("Cy")
    tab = await browser.open(ada)
    await browser.turn_on()
    other = await second_player(browser, cy)
    await browser.turn_on(other)
    await open_inbox(tab)
    await tab.page.get_by_label(SWITCH).uncheck()
    await browser.settles("unsubscribe")
    for each in tab, other:
        await browser.look_away(each)
    for player in ada, cy:
        await bo.create(opponent=player.tag)
    assert (await browser.endpoint.next()).payload["player"] == cy.tag


async def test_a_second_click_cannot_overtake_the_first(host, browser):
    tab = await browser.open(await host.player())
    await browser.turn_on()
    await open_inbox(tab)
    browser.tap.holding = {"unsubscribe"}
    await tab.page.get_by_label(SWITCH).dblclick()
    await browser.tap.holds(1)
    await expect(tab.page.get_by_label(SWITCH)).not_to_be_checked()


async def test_with_no_push_service_a_hidden_tab_still_notifies(host, browser):
    ada, bo = await players(host)
    browser.endpoint = None
    tab = await browser.open(ada)
    await open_inbox(tab)
    await tab.page.get_by_label(SWITCH).check()
    await expect(tab.card("Alerts").get_by_role("alert")).to_contain_text("did not reach a push service")
    await hide(tab)
    match = await bo.create(opponent=ada.tag, settings=DAYS)
    await browser.shows("Bo challenges you.")
    await ada.ok("join", match=match)
    await browser.shows("A match of yours has started.")
    await ada.set_code(match, WHITE_CODE)
    await bo.set_code(match, BLACK_CODE)
    await browser.shows("It is your move against Bo.")
    await bo.ok("resign", match=match)
    await bo.ok("rematch", match=match)
    assert await browser.shows("Bo offers a rematch.") == ["Bo offers a rematch.", "Notifications are on."]


async def test_a_push_service_that_the_server_does_not_know_is_named_as_the_cause(host, browser):
    await host.restart(push_services=[])
    tab = await browser.open(await host.player())
    await open_inbox(tab)
    await tab.page.get_by_label(SWITCH).check()
    await expect(tab.card("Alerts").get_by_role("alert")).to_contain_text("--push-service")


async def test_notifications_that_were_on_in_1_1_0_stay_on_but_are_pushed_only_when_asked(host, browser):
    ada, bo = await players(host)
    tab = await browser.open(ada, **{"/notifications": True})
    await open_inbox(tab)
    await expect(tab.card("Alerts")).to_contain_text(ONLY_IN_TABS)
    await browser.look_away()
    await bo.create(opponent=ada.tag)
    await browser.shows("Bo challenges you.")
    assert "subscribe" not in browser.tap.asked
    await tab.click("Notify me with Logik closed too")
    await browser.settles("subscribe")
    await expect(tab.card("Alerts")).not_to_contain_text(ONLY_IN_TABS)


async def test_the_worker_keeps_to_a_path_prefix(host, gateway, browser):
    ada, bo = await players(host)
    url = gateway.url.replace(LAN_NAME, "127.0.0.1")
    tab = await browser.open(ada, url, **{"/logik/player": ada.token})
    await browser.turn_on()
    await browser.look_away()
    match = await bo.create(opponent=ada.tag)
    await browser.click("Bo challenges you.")
    await expect(tab.page).to_have_url(f"{url}m/{match}")
    assert not gateway.strays


async def test_a_long_match_leads_to_the_switch_until_it_is_on(host, browser):
    match, white, _black = await host.duel(**DAYS)
    tab = await browser.open(white, f"{site(host)}m/{match}")
    await tab.click("Notify me of my move")
    await tab.page.get_by_label(SWITCH).check()
    await expect(tab.button("Notify me of my move")).to_have_count(0)


@pytest.mark.parametrize(
    ("name", "script", "reason"),
    [
        ("127.0.0.1", "", "blocks notifications"),
        (LAN_NAME, "", "only for an https address"),
        ("127.0.0.1", "delete window.Notification; navigator.standalone = false", "Add to Home Screen"),
    ],
    ids=["blocked", "http", "iphone"],
)
async def test_the_switch_says_why_it_stays_off(host, browse, name, script, reason):
    tab = await browse("about:blank", (await host.player()).token, permissions=[])
    await tab.page.add_init_script(script or ";")
    await tab.page.goto(f"http://{name}:{host.port}/")
    await open_inbox(tab)
    await tab.page.get_by_label(SWITCH).click()
    await expect(tab.card("Alerts").get_by_role("alert")).to_contain_text(reason)
    await expect(tab.page.get_by_label(SWITCH)).not_to_be_checked()
