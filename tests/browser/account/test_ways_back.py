"""A player who is lost to a browser, and the ways to have them again."""

import re

import pytest
from playwright.async_api import expect

from logik_server.admin import Admin
from logik_server.embedding import Limits
from logik_server.runtime.clock import Clock
from tests.browser.account.people import (
    choose,
    come_back,
    full_name,
    is_player,
    linked,
    newcomer,
    read_and_close,
    recovery_code,
    stored_in,
    token_of,
)
from tests.browser.tab import PHONE, site
from tests.browser.tap import tapped


async def lose(tab):
    """Clears the browser's data, and gives who it was."""
    was = await tab.page.locator(".account .nameplate").text_content()
    await tab.page.evaluate("localStorage.clear(), sessionStorage.clear()")
    await tab.page.reload()
    await is_player(tab, "Guest")
    return was


async def test_a_lost_player_comes_back_by_a_link_from_another_device(host, browse):
    ada = await host.player()
    laptop, phone = await linked(host, browse, ada), await linked(host, browse, ada)
    await lose(laptop)
    await choose(phone, "Add a device")
    await laptop.page.goto(await read_and_close(phone, "One-time link"))
    await is_player(laptop, full_name(ada))


async def test_a_lost_player_comes_back_by_the_recovery_code(host, browse):
    tab = await newcomer(host, browse)
    code = await recovery_code(tab)
    was = await lose(tab)
    await tab.page.locator(".account").click()
    await come_back(tab, code)
    await is_player(tab, was)
    assert code.replace("-", "") not in (await stored_in(tab)).replace("-", "")


async def test_a_lost_player_comes_back_by_the_hosts_link(new_host, browse):
    host = await new_host(clock=Clock())  # The host's commands go by the real one.
    tab = await newcomer(host, browse)
    was = await lose(tab)
    await tab.page.goto(await Admin(host.db).link(was.partition("#")[2]))
    await is_player(tab, was)


@pytest.mark.parametrize(
    "copied",
    [lambda code: f" {code.upper().replace('-', ' ')}. ", lambda code: f"Here: <https://club.example/#player={code}>."],
    ids=["by hand", "as a link"],
)
async def test_a_code_is_read_however_it_was_copied(host, browse, copied):
    ada = await host.player()
    tab = await browse(f"{site(host)}#learn")
    await come_back(tab, copied((await ada.ok("link"))["code"]))
    await is_player(tab, full_name(ada))


async def test_coming_back_at_an_invitation_takes_the_seat(host, browse):
    ada, bo = await host.player(), await host.player("Bo")
    tab = await browse(f"{site(host)}m/{await bo.create()}")
    await come_back(tab, (await ada.ok("recovery"))["code"])
    await tab.says("set your secret code")


async def test_a_wrong_code_is_refused_and_stays_in_its_field(host, browse):
    tab = await browse(f"{site(host)}#learn")
    await come_back(tab, "aaaa-bbbb-cccc-dddd-eeee")
    await expect(tab.page.locator(".ways-back .problem")).to_contain_text("That code does not work")
    await expect(tab.page.get_by_label("Code, link or token")).to_have_value("aaaa-bbbb-cccc-dddd-eeee")


async def test_too_many_wrong_codes_are_refused_in_the_form(new_host, browse):
    host = await new_host(limits=Limits(wrong_codes_per_address=1))
    tab = await browse(f"{site(host)}#learn")
    problem = tab.page.locator(".ways-back .problem")
    await come_back(tab, "aaaa-bbbb-cccc-dddd-eeee")
    await expect(problem).to_contain_text("That code does not work")
    await tab.press("Enter")
    await expect(problem).to_contain_text(re.compile("try again", re.IGNORECASE))


@pytest.mark.parametrize("between", ["-", " ", ""])
async def test_a_code_does_not_become_a_name(host, browse, between):
    tab = await browse(f"{site(host)}#learn")
    await tab.enter("Your name", between.join(["K3V7", "q2m5", "x4c6", "w2zb", "9hd4"]))
    await expect(tab.page.get_by_text("That is a code.")).to_be_visible()
    await is_player(tab, "Guest")


async def test_a_name_that_exists_is_said_to_before_it_makes_a_namesake(host, browse):
    ada = await host.player()
    tab = await browse(f"{site(host)}#learn")
    await tab.enter("Your name", " ada")
    await expect(tab.page.get_by_text("Ada already plays here.")).to_be_visible()
    await tab.press("Enter")
    await expect(tab.button("I am another ada")).to_be_visible()
    assert len((await ada.ok("players", name="Ada"))["players"]) == 1
    await tab.click("I am another ada")
    await is_player(tab, "ada#")


async def test_a_name_whose_reply_is_lost_makes_one_player(host, browse):
    tab, tap = await tapped(browse)
    await tab.page.goto(f"{site(host)}#learn")
    await is_player(tab, "Guest")
    tap.holding = {"hello"}
    await tab.enter("Your name", "Ada")
    await tap.holds(1)
    tap.holding = set()
    await tab.page.reload()
    await tab.click("Start the lesson")
    await expect(tab.page.get_by_text("Ada already plays here.")).to_be_visible()
    await tab.click("I am another Ada")
    [only] = (await (await host.guest()).ok("players", name="Ada"))["players"]
    await is_player(tab, f"Ada#{only['tag']}")


async def test_a_recovery_code_is_replaced_only_after_asking(host, browse):
    tab = await newcomer(host, browse)
    first = await recovery_code(tab)
    await choose(tab, "Recovery code")
    await expect(tab.dialog).to_contain_text("Replace your recovery code?")
    assert (await host.player(token=first)).id
    await tab.click("Replace")
    assert await read_and_close(tab, "Your recovery code") != first


async def test_a_new_recovery_code_comes_though_its_reply_is_lost(host, browse):
    tab, tap = await tapped(browse, (await host.player()).token)
    await tab.page.goto(site(host))
    await is_player(tab, "Ada")
    tap.holding = {"recovery"}
    await choose(tab, "Recovery code")
    await tap.holds(1)
    tap.holding = set()
    await host.restart()
    assert (await host.player(token=await read_and_close(tab, "Your recovery code"))).id


async def test_a_recovery_code_stays_on_show_when_a_match_begins(host, browse):
    ada, bo = await host.player("Ada"), await host.player("Bo")
    match = await ada.create(opponent=bo.tag)
    tab = await browse(site(host), ada.token)
    await choose(tab, "Recovery code")
    await expect(tab.page.get_by_label("Your recovery code")).to_be_visible()
    await bo.ok("join", match=match)
    await expect(tab.page).to_have_url(f"{site(host)}m/{match}")
    assert (await host.player(token=await read_and_close(tab, "Your recovery code"))).id


async def test_other_tabs_stay_their_player_when_a_copied_token_gives_way(host, browse):
    ada = await host.player()
    tab = await browse(f"{site(host)}#player={ada.token}")
    await is_player(tab, "Ada")
    other = await browse(site(host), beside=tab)
    await is_player(other, "Ada")
    await tab.page.locator(".account").click()
    await come_back(tab, (await ada.ok("recovery"))["code"])
    for each in tab, other:
        await each.page.wait_for_function("old => !sessionStorage['/player'].includes(old)", arg=ada.token)
        await is_player(each, "Ada")
    assert await token_of(other) == await token_of(tab)


async def test_a_phone_shows_the_whole_code(host, browse):
    tab = await newcomer(host, browse, viewport={"width": 320, "height": 568})
    await choose(tab, "Recovery code")
    assert await tab.page.get_by_label("Your recovery code").evaluate("field => field.scrollWidth <= field.clientWidth")


async def test_a_long_match_offers_a_code_that_takes_no_key_and_moves_nothing(host, browse):
    match, white, _ = await host.duel(clock=86400)
    tab, tap = await tapped(browse, white.token, **PHONE)
    tap.holding = {"devices"}
    await tab.page.goto(f"{site(host)}m/{match}")
    await tab.says("Your move")
    board = await tab.left.bounding_box()
    await tap.holds(1)
    tap.holding = set()
    tap.release()
    await expect(tab.button("Recovery code")).to_be_in_viewport(ratio=1)
    await tab.press("1")
    await tab.holds("Re - - - -")
    assert await tab.left.bounding_box() == board


async def test_a_rated_match_offers_a_code_until_there_is_one(host, browse):
    ada, bo = await host.player(), await host.player("Bo")
    tab = await browse(f"{site(host)}m/{await host.rated(ada, bo, ada, clock=60)}", ada.token)
    await tab.click("Recovery code")
    assert (await host.player(token=await read_and_close(tab, "Your recovery code"))).id == ada.id
    await expect(tab.button("Recovery code")).to_have_count(0)


async def test_a_player_who_has_a_code_is_offered_none(host, browse):
    match, white, _ = await host.duel(clock=86400)
    await white.ok("recovery")
    tab = await browse(f"{site(host)}m/{match}", white.token)
    await tab.says("Your move")
    await choose(tab, "Your devices")
    await expect(tab.dialog).to_contain_text("made your recovery code")
    await expect(tab.page.locator(".offer")).to_have_count(0)
