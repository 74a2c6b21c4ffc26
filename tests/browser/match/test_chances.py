"""Who is winning: the spectators' bar, and the chart, story and table of a finished match."""

from playwright.async_api import expect

from tests.browser.tab import PHONE, site
from tests.browser.tap import tapped
from tests.support.host import WHITE_CODE, turn

CODE = [0, 1, 2]
# After the first two, White has one code left, and Black has six.
WHITE_ROWS = [1, 2, 0], [2, 0, 1], [2, 0, 1]
BLACK_ROWS = [0, 1, 3], [0, 1, 3], CODE


def bar(tab):
    return tab.page.get_by_role("img", name="draw")


async def test_a_duel_is_followed_by_its_bar_and_then_by_its_chart(host, browse):
    match, white, black = await host.duel(codes=(CODE, CODE), variant="codebreaker-easy")
    await black.ok("watch", match=match)
    ada = await browse(f"{site(host)}m/{match}", white.token)
    tv = await browse(f"{site(host)}tv")
    fan, tap = await tapped(browse, **PHONE)
    tap.holding = {"count"}
    await fan.page.goto(f"{site(host)}m/{match}")
    await tap.holds(1)
    await expect(fan.page.get_by_role("img", name="The chances are not known.")).to_be_visible()
    place = await fan.left.bounding_box()

    for number in 1, 2:
        await turn(match, white, black, number, (WHITE_ROWS[number - 1], BLACK_ROWS[number - 1]))
        await tap.holds(number + 1)
    for _ in range(3):
        tap.release()
    await black.ok("chat", match=match, text="after the late answers")
    await expect(fan.page.get_by_role("log")).to_contain_text("after the late answers")
    before_the_last = "Ada wins 83%, draw 17%, Bo wins 0%."
    for tab in fan, tv:
        await expect(bar(tab)).to_have_accessible_name(before_the_last)
        await expect(bar(tab)).to_have_text("Ada wins 83% Draw 17% Bo wins 0%")
    assert await fan.left.bounding_box() == place
    assert tap.asked.count("count") == 3
    await ada.says("Turn 3")
    await expect(ada.page.locator(".chance-bar:visible")).to_have_count(0)

    tap.busy = {"analyse"}
    await turn(match, white, black, 3, (WHITE_ROWS[2], BLACK_ROWS[2]))
    await expect(bar(tv)).to_have_accessible_name("Ada wins 0%, draw 0%, Bo wins 100%.")
    await expect(ada.page.get_by_role("slider")).to_be_in_viewport(ratio=1)
    story = fan.card("How it was decided")
    await expect(story).to_contain_text("The analysis could not be loaded. The server is too busy.")
    await fan.click("First turn")
    tap.busy = set()
    await fan.click("Try again")
    chart = fan.page.get_by_role("slider")
    await expect(chart).to_have_attribute("aria-valuenow", "0")
    await expect(chart.locator(".label")).to_have_text(["Ada wins", "Draw", "Bo wins"])
    await expect(story.get_by_role("listitem")).to_contain_text(["At the start", "1", before_the_last, "Bo wins 100%"])
    assert await fan.fits()

    await chart.tap(position={"x": (await chart.bounding_box())["width"] * 0.7, "y": 50})
    await expect(fan.card("Replay")).to_contain_text("Turn 2 of 3")
    await expect(bar(fan)).to_have_accessible_name(before_the_last)
    await chart.press("ArrowDown")
    await expect(fan.page.locator(".row.played")).to_have_count(2)
    await fan.click("Row 3: Ada had only one code left, and this guess was not it.")
    await expect(chart).to_have_attribute("aria-valuenow", "3")
    await expect(fan.left.locator(".marked")).to_have_text("3BlReYe")
    await expect(fan.left.locator(".marked")).to_be_in_viewport(ratio=1)

    table = fan.card("Analysis")
    await expect(table.get_by_role("table")).to_have_count(0)
    await table.get_by_text("Every row, in bits").click()
    await fan.press("ArrowLeft")
    await expect(table.locator("tr[aria-current=true] button")).to_have_text(["2", "2"])
    await expect(table).to_contain_text("ReYeBl was the only code left.")
    await expect(table.get_by_role("cell").filter(has_text="contradicts").first).to_have_text(
        "BlReYeIt contradicts row 2."
    )
    assert tap.asked.count("analyse") == 2


async def test_the_table_names_every_round_that_has_rows(host, browse):
    match, white, black = await host.duel(codes=[CODE], variant="codebreaker-easy", mode="alternating", rounds=4)
    await black.guess(match, 1, [0, None, None])
    await black.guess(match, 2, CODE)
    await black.set_code(match, CODE, 2)
    await white.guess(match, 1, CODE, 2)
    await white.set_code(match, CODE, 3)
    await black.ok("resign", match=match)
    fan = await browse(f"{site(host)}m/{match}")
    await expect(fan.card("How it was decided")).to_contain_text("Round 2, row 1: Ada")
    await expect(fan.page.get_by_role("slider")).to_have_count(0)
    await fan.click("Analyse")
    table = fan.card("Analysis")
    await expect(table.locator("h3")).to_have_text(["Round 1: Bo", "Round 2: Ada"])
    await expect(table.locator("tbody tr").first).to_contain_text("With an empty slot, it could only probe.")
    await fan.click("Show round 1, turn 2")
    await expect(fan.card("Replay")).to_contain_text("Round 1, turn 2 of 2")


async def test_a_phone_shows_the_boards_first_and_no_better_guess_than_one_that_cracked(host, browse):
    lucky = [0, 0, 0, 0, 0]
    match, white, black = await host.duel(codes=(WHITE_CODE, lucky))
    await turn(match, white, black, 1, (lucky, lucky))
    tab = await browse(f"{site(host)}m/{match}", white.token, **PHONE)
    await expect(tab.page.get_by_role("slider")).to_be_visible()
    boards, story = await tab.right.bounding_box(), await tab.card("How it was decided").bounding_box()
    assert boards["y"] + boards["height"] < story["y"]
    await tab.click("Analyse")
    cracked, missed = (tab.card("Analysis").locator("tbody tr").nth(seat) for seat in (0, 1))
    await expect(missed).to_contain_text("was better")
    await expect(cracked).not_to_contain_text("was better")


async def test_a_resignation_is_a_step_of_its_own(host, browse):
    match, white, black = await host.duel(([1, 1, 0, 0], [0, 0, 0, 5]), variant="mastermind")
    await turn(match, white, black, 1, ([0, 0, 0, 0], [0, 0, 1, 1]))
    await white.ok("resign", match=match)
    fan = await browse(f"{site(host)}m/{match}")
    chart = fan.page.get_by_role("slider")
    await chart.press("End")
    await expect(chart).to_have_attribute("aria-valuetext", "The result: Ada wins 0%, draw 0%, Bo wins 100%.")
    await expect(fan.page.locator(".step")).to_have_text("Result")
    await chart.press("ArrowDown")
    await expect(fan.page.locator(".step")).to_have_text("Turn 1 of 1")
    await expect(bar(fan)).to_have_accessible_name("Ada wins 0%, draw 5%, Bo wins 95%.")
