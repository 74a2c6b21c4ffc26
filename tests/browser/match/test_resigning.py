"""An answer to the question holds only for the cost that it named."""

from playwright.async_api import expect

from tests.browser.tab import site
from tests.support.host import BLACK_CODE, WHITE_CODE, turn


async def test_a_question_closes_when_its_answer_would_cost_more(host, browse):
    white, black = await host.player("Ada"), await host.player("Bo")
    match = await white.create()
    ada = await browse(f"{site(host)}m/{match}", white.token)
    await ada.click("Withdraw")
    await black.ok("join", match=match)
    await expect(ada.dialog).to_be_hidden()
    await expect(ada.page.get_by_text("the invitation was not withdrawn")).to_be_visible()

    await white.set_code(match, WHITE_CODE)
    await black.set_code(match, BLACK_CODE)
    await ada.says("Turn 1")
    await ada.click("Resign")
    await expect(ada.dialog).to_contain_text("nobody loses")
    await turn(match, white, black, 1)
    await expect(ada.dialog).to_be_hidden()
    await ada.click("Resign")
    await expect(ada.dialog).to_contain_text("It counts as a loss")
    await black.ok("resign", match=match)
    await expect(ada.dialog).to_be_hidden()
    await ada.says("You win. Bo resigned.")


async def test_an_answer_that_is_overtaken_on_its_way_costs_nothing(host, gateway, browse):
    match, white, black = await host.duel()
    ada = await browse(f"{gateway.url}m/{match}")
    await ada.says("Turn 1")
    await ada.page.evaluate("token => sessionStorage['/logik/player'] = JSON.stringify(token)", white.token)
    await ada.page.reload()
    await ada.click("Resign")
    gateway.cut()
    await ada.dialog.get_by_role("button", name="Resign").click()
    await turn(match, white, black, 1)
    gateway.mend()
    await expect(ada.page.locator(".toast")).to_be_visible()
    await ada.says("Turn 2")
    assert (await white.state(match))["result"] is None
