import re

from playwright.async_api import expect

from logik_server.admin import Admin
from tests.browser.match.seats import Duel
from tests.browser.tab import PHONE, gone, site
from tests.support.host import BLACK_CODE, MISS, WHITE_CODE, turn


async def let_pass(tab, seconds):
    """On the page's own clock."""
    await tab.page.evaluate(
        "seconds => { for (const clock of [Date, performance]) {"
        " const now = clock.now.bind(clock); clock.now = () => now() + 1000 * seconds } }",
        seconds,
    )


async def test_both_banks_show_and_a_win_is_claimed_from_somebody_who_has_gone(host, browse):
    ada, bo = await host.player(), await host.player("Bo")
    await bo.ok("queue", settings={"bank": 180, "increment": 30})
    tab = await browse(site(host), ada.token, **PHONE)
    await expect(tab.card("Waiting for an opponent")).to_contain_text("3+30 time bank")
    await expect(tab.card("Waiting for an opponent").get_by_role("link", name="Bo")).to_be_visible()
    await tab.click("Accept")
    await tab.says("set your secret code")
    match = tab.page.url.rpartition("/")[2]
    await host.clock.advance(10)
    await bo.set_code(match, BLACK_CODE)
    tv = await browse(f"{site(host)}tv")
    for each in tab, tv:
        await expect(each.page.locator(".clock.stopped")).to_have_text("3:20")
        await expect(each.page.locator(".clock.running")).to_have_text(re.compile(r"2:[345]\d"))
    await host.clock.advance(160)
    await let_pass(tv, 160)
    await expect(tv.page.locator(".clock.hurry")).to_have_text(re.compile(r"0:\d\d"))
    await expect(tv.page.locator(".clock.stopped")).to_have_text("3:20")
    await tv.page.close()

    await ada.set_code(match, WHITE_CODE)
    await turn(match, ada, bo, 1, (MISS, MISS))
    await tab.says("Turn 2")
    claim, guess = tab.page.locator(".claim"), tab.button("Guess")
    place = await guess.bounding_box()

    async def leave():
        bo.drop()
        await expect(tab.page.locator(".presence.away")).to_be_visible()
        await host.clock.advance(2)
        await expect(claim).to_contain_text(re.compile(r"Bo is gone.You can claim the win in [01]:\d\d"))
        await expect(claim.get_by_role("timer")).to_be_visible()
        await expect(tab.button("Claim the win")).to_be_hidden()

    await leave()
    assert await guess.bounding_box() == place
    bo = await host.again(bo)
    await bo.ok("watch", match=match)
    await host.clock.advance(2)
    await expect(claim).to_be_hidden()
    await leave()
    await host.clock.advance(61)
    await let_pass(tab, 61)
    await expect(tab.button("Claim the win")).to_be_visible()
    assert await guess.bounding_box() == place
    await tab.button("Claim the win").dblclick()
    await tab.says("You win. Bo was gone for a minute, so the match was claimed.")
    await expect(claim).to_be_hidden()

    match = await ada.create(settings={"clock": 30})
    bo = await host.again(bo)
    await bo.ok("join", match=match)
    await tab.says("set your secret code")
    await gone(bo, ada)
    await host.clock.advance(2)
    await expect(claim).to_have_text("Bo is gone.", use_inner_text=True)


async def test_a_repeated_result_and_rematches_that_do_not_come_about(host, browse):
    ada, bo = await host.player(), await host.player("Bo")
    for _ in range(6):
        match = await host.rated(ada, bo, winner=ada)
    tab = await browse(f"{site(host)}m/{match}", ada.token, **PHONE)
    await tab.says("No rating moved")
    line = tab.page.locator(".rematch-line span")
    await tab.click("Rematch")
    await expect(line).to_have_text("A rematch is rated. Waiting for Bo to accept.")
    await bo.ok("decline", match=match)
    await expect(line).to_have_text("Bo declined the rematch.")

    await bo.ok("rematch", match=match)
    await expect(line).to_contain_text("Bo offers a rated rematch.")
    await tab.click("Decline")
    await expect(line).to_have_text("A rematch is rated.")
    assert (await bo.state(match))["rematch"]["offers"] == []

    await bo.ok("rematch", match=match)
    await gone(bo, ada)
    await tab.click("Accept rematch")
    await expect(line).to_have_text("Bo cannot play now, so your offer waits for them.")
    await expect(tab.button("Withdraw offer")).to_be_visible()


async def test_an_offer_of_a_rated_rematch_says_so(host, browse):
    ada, bo = await host.player(), await host.player("Bo")
    match = await host.rated(ada, bo, winner=ada)
    tab = await browse(f"{site(host)}m/{match}", ada.token, **PHONE)
    await expect(tab.page.locator(".rematch-line")).to_have_text("A rematch is rated.")
    await bo.ok("rematch", match=match)
    await expect(tab.page.locator(".rematch-line")).to_contain_text("Bo offers a rated rematch.")


async def test_after_a_restart_a_bank_shows_what_it_holds_and_stands_through_the_grace(host, browse):
    match, white, black = await host.duel(bank=100)
    await black.guess(match, 1, MISS)
    await host.clock.advance(95)
    await host.restart(after=600)
    tab = await browse(f"{site(host)}m/{match}", white.token)
    await expect(tab.page.locator(".clock.running")).to_have_text(re.compile("0:0[56]"))


async def test_whoever_queues_under_a_short_clock_is_told_why_they_wait(host, browse):
    _, white, _ = await host.duel()
    tab = await browse(site(host), white.token, **PHONE)
    await tab.says("Your move")
    await tab.visit("Logik")
    await tab.play_anyone.click()
    await expect(tab.queue).to_contain_text("After your timed match")


async def test_after_a_restore_the_lost_row_is_pointed_out_and_can_be_played_again(host, browse, tmp_path):
    duel = await Duel.begin(host, browse)
    Admin(host.db).back_up(tmp_path / "copy.db")
    await duel.tab.play(1, "12345")
    await duel.answer(1)
    await host.stop()
    Admin(host.db).restore(tmp_path / "copy.db")
    await host.start()
    await expect(duel.tab.page.locator(".faults")).to_contain_text("changed after they were revealed")
    duel.white, duel.black = await host.again(duel.white), await host.again(duel.black)
    await duel.black.state(duel.match)
    await duel.tab.play(1, "54321")
    await duel.answer(1)
    assert await duel.guesses() == ["54321"]
