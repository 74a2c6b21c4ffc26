from playwright.async_api import expect

from tests.browser.tab import PHONE, gone, site


async def test_a_challenge_is_made_declined_withdrawn_and_accepted(host, browse):
    ada, bo, _namesake = await host.player(), await host.player("Bo"), await host.player("Bo")
    maker = await browse(site(host), ada.token, **PHONE)
    await maker.choose("Challenge", rating="rated", clock="time bank, like 3+2")
    problem = maker.card("New match").get_by_role("alert")
    for typed, sentence in (
        (" ", "Give a player's name"),
        ("Zed", "No player has the name or the tag 'Zed'"),
        ("ada", "yourself"),
    ):
        await maker.enter("Player", typed)
        await expect(problem).to_contain_text(sentence)
    for typed, sentence in ("3+", "like 3+2"), ("0+2", "between 1 second"), ("1+15d", "An increment"):
        await maker.enter("Bank", typed)
        await expect(problem).to_contain_text(sentence)
    await maker.page.get_by_label("Bank").fill(" 1,5 ＋ 2")
    await maker.enter("Player", " bo ")
    await maker.press("Enter")
    await expect(maker.dialog.locator(".candidate")).to_have_count(2)
    await maker.dialog.get_by_role("button", name=bo.tag).click()
    await maker.says(f"Waiting for Bo#{bo.tag} to accept.")
    await expect(maker.card("Challenge")).to_contain_text("1.5+2 time bank · rated")

    invited = await browse(maker.page.url, bo.token)
    await invited.says(f"Ada#{ada.tag} challenges you.")
    await invited.button("Decline").dblclick()
    await invited.says("You declined the challenge.")
    await maker.says("Bo declined the challenge.")

    await maker.visit("Bo")
    await maker.visit("Challenge")
    await expect(maker.page.get_by_role("heading", name="Challenge Bo")).to_be_visible()
    await expect(maker.page.get_by_label("Player", exact=True)).to_have_value(f"Bo#{bo.tag}")
    await expect(maker.button("Send challenge")).to_be_in_viewport()
    await maker.click("5+3")
    assert await maker.fits()
    await maker.click("Send challenge")
    await maker.click("Withdraw")
    await maker.dialog.get_by_role("button", name="Withdraw").click()
    await maker.says("The challenge was withdrawn.")

    await maker.page.go_back()
    await maker.click("Send challenge")
    await maker.says(f"Waiting for Bo#{bo.tag} to accept.")
    link = maker.page.url
    fan = await browse(link)
    await fan.says(f"Ada#{ada.tag} has challenged Bo#{bo.tag}.")
    await expect(fan.card("Challenge").get_by_role("button")).to_have_count(0)

    await maker.page.goto("about:blank")
    await gone(ada, bo)
    await invited.page.goto(link)
    await invited.click("Accept")
    await expect(invited.card("Challenge").get_by_role("alert")).to_contain_text("Your challenger is offline")

    await maker.page.go_back(wait_until="commit")
    await maker.visit("Logik")
    await expect(maker.card("Your matches")).to_contain_text("Waiting for Bo to accept.")
    await invited.button("Accept").press("Enter")
    for tab in maker, invited:
        await tab.says("set your secret code")
        await expect(tab.page.locator(".details")).to_contain_text("5+3 time bankrated")
        await expect(tab.page.locator(".details a")).to_have_count(0)
    await fan.says("Waiting for Ada and Bo")


async def test_a_guest_takes_a_name_on_the_way_to_one_challenge(host, browse):
    bo = await host.player("Bo")
    tab = await browse(f"{site(host)}?with={bo.tag.upper()}")
    await expect(tab.page.get_by_role("heading", name="Challenge Bo")).to_be_visible()
    await tab.choose("Challenge", mode="alternating", clock="time bank, like 3+2")
    await tab.button("Send challenge").dblclick()
    await tab.enter("Your name", "Cy")
    await tab.says("to accept.")
    (challenge,) = (await bo.ok("inbox"))["challenges"]
    await bo.ok("join", match=challenge["match"])
    await expect(tab.page.locator(".clock.stopped")).to_have_text("3:00")
    await expect(tab.page.locator(".clock.running")).to_be_visible()


async def send_challenge(host, browse, maker, opponent, **settings):
    tab = await browse(f"{site(host)}?with={opponent.tag}", maker.token)
    await tab.choose("Challenge", **settings)
    await tab.click("Send challenge")
    return tab


async def test_a_repeated_challenge_leads_to_the_one_that_stands(host, browse):
    ada, bo = await host.player(), await host.player("Bo")
    match = await ada.create(opponent=bo.tag, settings={"clock": 2 * 86400})
    tab = await send_challenge(host, browse, ada, bo, clock="days a move", time=2)
    await expect(tab.page).to_have_url(f"{site(host)}m/{match}")
    await expect(tab.page.locator(".toast")).to_have_text("You have already made this challenge.")


async def test_a_challenge_on_other_terms_is_another(host, browse):
    ada, bo = await host.player(), await host.player("Bo")
    await ada.create(opponent=bo.tag, settings={"clock": 2 * 86400})
    tab = await send_challenge(host, browse, ada, bo, clock="days a move", time=3)
    await tab.says("to accept.")
    assert len((await bo.ok("inbox"))["challenges"]) == 2


async def test_two_who_challenge_each_other_to_the_same_game_play_it(host, browse):
    ada, bo = await host.player(), await host.player("Bo")
    match = await bo.create(opponent=ada.tag, settings={"bank": 180, "increment": 2})
    tab = await send_challenge(host, browse, ada, bo, clock="time bank, like 3+2")
    await tab.says("set your secret code")
    await expect(tab.page).to_have_url(f"{site(host)}m/{match}")
