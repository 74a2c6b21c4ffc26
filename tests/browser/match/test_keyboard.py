"""Keys go where the player put them, and only a deliberate act makes a move."""

import re

from playwright.async_api import expect

from tests.browser.tab import PHONE, queue_has, site
from tests.support.host import BLACK_CODE, MISS, WHITE_CODE, turn
from tests.support.peer import board


async def seated(host, browse, match, player, **options):
    tab = await browse(f"{site(host)}m/{match}", player.token, **options)
    await expect(tab.status).to_be_visible()
    return tab


async def test_keys_stay_in_the_chat_until_the_player_takes_them_back(host, browse):
    match, white, black = await host.duel(codes=None)
    await black.ok("watch", match=match)
    ada = await seated(host, browse, match, white)
    await expect(ada.keys_owner).to_contain_text("Keys go to your row")
    await ada.type("123thello")
    await ada.click("Send")
    await black.ok("rename", name="Bob")
    await black.set_code(match, BLACK_CODE)
    await expect(ada.left).to_contain_text("✓ ready")
    await ada.type("sorry\n")
    await ada.page.get_by_role("log").click()
    await ada.type("right\n")
    await expect(ada.keys_owner).to_contain_text("Keys go to the chat")
    await expect(ada.advice).to_contain_text("You are typing in the chat")
    await ada.holds("Re Ye Bl - -")

    for row in "14482", "gl 1 4 4 8 2", "ReOrOrBkYe", "red or or bk yellow":
        await ada.message.fill("")
        await ada.type(f"{row}\n")
        await ada.click("Send")
        await expect(ada.card("Chat")).to_contain_text("That reads as a row")
        await expect(ada.message).to_have_value(row)
    await ada.click("Send it anyway")
    await black.next("chat", text=row)
    assert [line["text"] for line in await black.heard("chat")] == ["hello", "sorry", "right", row]

    await ada.press("Escape", "Escape")
    await expect(ada.keys_owner).to_contain_text("Keys go to your row")
    await ada.type("45\n")
    await ada.says("Turn 1")
    assert board(await white.state(match), 1)["code"] == [0, 1, 2, 3, 4]


async def test_words_typed_at_the_row_change_nothing(host, browse):
    match, white, _ = await host.duel(codes=None)
    ada = await seated(host, browse, match, white)
    await ada.stop_time()
    for row, markers in ("", "- - - - -"), ("123", "Re Ye Bl - -"), ("45", "Re Ye Bl Or Pu"):
        await ada.type(row)
        await ada.pause()
        for words in "sorry", "really?", "hi there", "r u 4 real", "cheers", "xd":
            await ada.type(words)
            await expect(ada.keys_owner).to_contain_text("look like words")
            await ada.press("Enter")
            await expect(ada.keys_owner).to_contain_text("neither played nor sent")
            await ada.holds(markers)
    await ada.press("r")
    await expect(ada.advice).to_contain_text("R fills only an empty row")
    await ada.press("q", "Backspace", "Backspace", "Backspace", "ArrowLeft", "ArrowLeft")
    await expect(ada.page.locator(".slots .hole")).to_have_count(1)
    assert (await white.state(match))["boards"] == []


async def test_a_row_typed_as_markers_or_names_is_filled_in_and_then_played(host, browse):
    match, white, _ = await host.duel(codes=None)
    ada = await seated(host, browse, match, white)
    await ada.stop_time()
    await ada.type("Re Ye B")
    await expect(ada.keys_owner).to_contain_text("press Enter to put them in the row")
    await ada.holds("- - - - -")
    await ada.type("l Or Pu\n")
    await ada.holds("Re Ye Bl Or Pu")

    for typed, markers in ("bkbrgrpuor", "Bk Br Gr Pu Or"), ("1 2 green, noir Bl", "Re Ye Gr Bk Bl"):
        await ada.type(f"{typed}\n")
        await ada.holds(markers)
    for typed, problem in ("red blue", "needs 5 pegs, and this has 2"), ("pk re re re re", "pink (0) is not among"):
        await ada.type(f"{typed}\n")
        await expect(ada.advice).to_contain_text(problem)
        await ada.holds("Re Ye Gr Bk Bl")

    await ada.type("or or ye yx")
    await expect(ada.keys_owner).to_contain_text("look like words")
    await ada.press("Backspace")
    await ada.type("e black\n\n")
    await ada.holds("Or Or Ye Ye Bk")
    assert (await white.state(match))["boards"] == []
    await ada.pause()
    await ada.press("Enter")
    await ada.says("Waiting for Bo")
    assert board(await white.state(match), 1)["code"] == [3, 3, 1, 1, 7]


async def test_chat_in_progress_survives_a_rematch_and_a_reload(host, browse):
    match, white, black = await host.duel()
    await turn(match, white, black, 1, (BLACK_CODE, MISS))
    ada = await seated(host, browse, match, white)
    await ada.click("Rematch")
    await ada.type("tgg\none try")
    await ada.press(*["ArrowLeft"] * 3)
    await expect(ada.page.get_by_role("log")).to_contain_text("gg")
    rematch = (await black.ok("rematch", match=match))["match"]
    await ada.type("more ")
    await ada.says("set your secret code")
    await ada.press("End", "Enter")
    await expect(ada.page.get_by_role("log").locator("p")).to_contain_text(["gg", "one more try"])
    await ada.holds("- - - - -")
    assert [line["text"] for line in (await black.state(rematch))["chat"]] == ["one more try"]

    await ada.type("brb")
    await ada.page.reload()
    await expect(ada.message).to_have_value("brb")


async def test_a_repeat_never_acts_on_what_took_its_place(host, browse):
    blank = [None] * 4
    match, white, black = await host.duel(codes=([0] * 4, [1] * 4), variant="mastermind-advanced", rows=3)
    ada = await seated(host, browse, match, white)
    await black.guess(match, 1, blank)
    await ada.press("-", "Enter")
    await expect(ada.advice).to_contain_text("Make a row first")
    for _ in range(3):
        await ada.click("empty")
    await ada.click("Guess")
    await ada.says("Turn 2")
    await ada.click_again()
    await expect(ada.advice).not_to_contain_text("Make a row first")

    await black.guess(match, 2, blank)
    await ada.type("----")
    await ada.page.keyboard.down("Enter")
    await ada.says("Turn 3")
    await ada.page.keyboard.down("Enter")
    await ada.page.keyboard.up("Enter")
    await expect(ada.advice).not_to_contain_text("Make a row first")

    await black.guess(match, 3, blank)
    await ada.type("2222")
    spot = await ada.middle(ada.button("Guess"))
    await ada.page.mouse.click(*spot)
    await ada.says("You win")
    # What comes under the pointer depends on the window. Here it is made the worst: a link that leaves the match.
    await expect(ada.page.get_by_role("slider")).to_be_visible()
    await ada.page.evaluate("document.body.style.paddingBottom = '100vh'; scrollBy(0, 300)")  # The dock comes unstuck.
    _, lobby_y = await ada.middle(ada.page.get_by_role("link", name="Lobby"))
    await ada.page.evaluate("by => scrollBy(0, by)", lobby_y - spot[1])
    assert await ada.page.evaluate("([x, y]) => document.elementFromPoint(x, y).textContent", spot) == "Lobby"
    await ada.click_again()
    await expect(ada.page).to_have_url(re.compile(match))
    assert [row["guess"] for row in board(await white.state(match), 0)["rows"]] == [blank, blank, [1] * 4]

    await ada.press("Shift")
    await ada.visit("Play")
    await ada.play_anyone.click()
    await expect(ada.page.get_by_text("Cancel")).to_be_visible()
    await ada.click_again()
    await black.ok("queue")
    await queue_has(black, 2)
    await host.clock.advance(4)  # Two who have just played are not paired at once.
    await ada.says("set your secret code")


async def test_a_double_tap_acts_once_but_quick_taps_on_a_colour_all_count(host, browse):
    match, white, _ = await host.duel()
    ada = await seated(host, browse, match, white, **PHONE)
    await ada.stop_time()
    await expect(ada.advice).to_have_text("Tap colours to fill the row from the left.")
    for colour in "red", "red", "red", "blue", "Erase", "Erase", "green":
        await ada.button(colour).tap()
    await ada.holds("Re Re Gr - -")
    x, y = await ada.middle(ada.button("Resign"))
    await ada.page.touchscreen.tap(x, y)
    await ada.page.touchscreen.tap(x + 9, y - 6)
    await ada.dialog.get_by_role("button", name="Resign").tap()
    await ada.says("The match is aborted, as no row was revealed. You resigned.")


async def test_a_question_closes_when_its_answer_would_cost_more(host, browse):
    white, black = await host.player("Ada"), await host.player("Bo")
    match = await white.create()
    ada = await seated(host, browse, match, white)
    await ada.click("Withdraw")
    await black.ok("join", match=match)
    await expect(ada.dialog).to_be_hidden()
    await expect(ada.page.get_by_text("the invitation was not withdrawn")).to_be_visible()

    await white.set_code(match, WHITE_CODE)
    await black.set_code(match, BLACK_CODE)
    await ada.press("Enter")
    await expect(ada.dialog).to_contain_text("nobody loses")
    await expect(ada.keys_owner).to_have_text("Keys go to the dialog.")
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


async def test_a_chat_line_and_the_keys_outlast_an_outage(host, browse):
    match, white, _ = await host.duel()
    ada = await seated(host, browse, match, white)
    await ada.type("tbefore\nare you")
    await expect(ada.page.get_by_role("log")).to_contain_text("before")
    await host.stop()
    await expect(ada.page.get_by_text("The connection is lost")).to_be_visible()
    await ada.type(" there\nstill")
    await expect(ada.card("Chat")).to_contain_text("are you there Sending")
    await host.start()
    await expect(ada.page.get_by_role("log").locator("p")).to_contain_text(["before", "are you there"])
    await ada.type(" here")
    await expect(ada.message).to_have_value("still here")
