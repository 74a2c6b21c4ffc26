"""Chat is a field of its own, and gives no row away."""

import re

from playwright.async_api import expect

from tests.browser.match.seats import Duel
from tests.browser.tab import PHONE, site
from tests.browser.tap import tapped
from tests.support.host import BLACK_CODE, MISS, turn


async def test_keys_stay_in_the_chat_from_tab_until_escape(host, browse):
    duel = await Duel.begin(host, browse, codes=None)
    ada = duel.tab
    await ada.type("123")
    await ada.press("Tab")
    await ada.type("hello")
    await ada.click("Send")
    await duel.black.set_code(duel.match, BLACK_CODE)
    await expect(ada.left).to_contain_text("✓ ready")
    await ada.type("sorry\n")
    await expect(ada.advice).to_contain_text("You are typing in the chat")
    await ada.press("Escape")
    await ada.type("45\n")
    await ada.says("Turn 1")
    await duel.black.next("chat", text="sorry")
    assert await duel.code() == "12345"
    assert [line["text"] for line in await duel.black.heard("chat")] == ["hello", "sorry"]


async def test_most_of_a_row_is_held_back_until_it_is_sent_on_purpose(host, browse):
    duel = await Duel.begin(host, browse)
    ada = duel.tab
    await ada.type("/say 14482 oops\n")
    await expect(ada.message).to_have_value("14482 oops")
    for line in "482", "gl 1 4 4 8 2", "ReOrOrBkYe", "red or bk":
        await ada.enter("Message", line)
        await ada.press("Enter")
        await expect(ada.card("Chat")).to_contain_text("That reads as a row")
    await ada.click("Send it anyway")
    await ada.enter("Message", "123")
    await ada.press("F8")
    await duel.black.next("chat", text="123")
    assert [said["text"] for said in await duel.black.heard("chat")] == [line, "123"]


async def test_a_sentence_goes_on_through_a_rematch_and_a_reload(host, browse):
    duel = await Duel.begin(host, browse)
    ada = duel.tab
    await turn(duel.match, duel.white, duel.black, 1, (BLACK_CODE, MISS))
    await ada.click("Rematch")
    await ada.press("Tab")
    await ada.type("gg\none try")
    await ada.press(*["ArrowLeft"] * 3)
    await expect(ada.page.get_by_role("log")).to_contain_text("gg")
    rematch = (await duel.black.ok("rematch", match=duel.match))["match"]
    await ada.type("more ")
    await ada.says("set your secret code")
    await ada.press("End", "Enter")
    await expect(ada.page.get_by_role("log").locator("p")).to_contain_text(["gg", "one more try"])
    assert [line["text"] for line in (await duel.black.state(rematch))["chat"]] == ["one more try"]

    await ada.type("brb")
    await ada.page.reload()
    await expect(ada.message).to_have_value("brb")


async def test_a_line_and_the_keys_outlast_an_outage(host, browse):
    ada = (await Duel.begin(host, browse)).tab
    await ada.press("Tab")
    await ada.type("before\nare you")
    await expect(ada.page.get_by_role("log")).to_contain_text("before")
    await host.stop()
    await expect(ada.page.get_by_text("The connection is lost")).to_be_visible()
    await ada.type(" there\nstill")
    await expect(ada.card("Chat")).to_contain_text("are you there Sending")
    await host.start()
    await expect(ada.page.get_by_role("log").locator("p")).to_contain_text(["before", "are you there"])
    await ada.type(" here")
    await expect(ada.message).to_have_value("still here")


async def test_a_line_is_still_news_when_its_match_was_slow_to_come(host, browse):
    ada, bo = await host.player(), await host.player("Bo")
    match = await ada.create(settings={"clock": 86400})
    await bo.ok("join", match=match)
    await bo.ok("chat", match=match, text="see you tomorrow")
    tab, tap = await tapped(browse, ada.token, **PHONE)
    states = []
    tap.alter = lambda frame: states.append(frame) or '{"type":"later"}' if '"type":"state"' in frame else frame
    tap.holding = {"watch"}
    await tab.page.goto(f"{site(host)}m/{match}")
    await tap.holds(1)
    await expect(tab.page.get_by_label("Message", exact=True)).to_be_in_viewport()
    tap.sockets[-1].send(states[0])
    tap.release()
    await expect(tab.page.locator(".to-chat")).to_have_accessible_name(re.compile("1 new message"))
