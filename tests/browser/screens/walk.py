"""One walk through every screen and dialog, in any language. Whoever takes it is asked to look at each stop."""

import re

from playwright.async_api import expect

from logik_server.admin import Admin
from tests.browser.alone.games import code_of, crack_daily, give_up_daily, lose_to_bot, todays_code
from tests.browser.tab import announce, gone, site
from tests.support.host import BLACK_CODE, MISS, WHITE_CODE, turn


class Walk:
    """`open` gives a tab, `say` puts a message in its language, and `spell` does that for what people type."""

    def __init__(self, new_host, open, say, look, spell=str):
        self.new_host, self.open, self.say, self.look, self.spell = new_host, open, say, look, spell
        self.host = self.tab = None

    async def begin(self, **options):
        self.host = await self.new_host(public_url="https://club.example", **options)

    async def arrive(self, path="", player=None):
        self.tab = await self.open(site(self.host) + path, player and player.token)
        return self.tab

    async def players(self, *names):
        return [await self.host.player(self.spell(name)) for name in names]

    async def stop(self, name, *selectors):
        """Waits until the page shows all of these."""
        for selector in selectors:
            await expect(self.tab.page.locator(f"{selector} >> visible=true").first).to_be_visible()
        await self.look(name, self.tab.page)

    async def click(self, *labels):
        for label in labels:
            await self.tab.click(self.say(label))

    async def click_on(self, selector):
        await self.tab.page.locator(selector).first.click()

    async def peek(self, name, opener, *selectors):
        """Stops at the dialog that a button opens."""
        await opener.click()
        await self.stop(name, "dialog", *selectors)
        await self.tab.page.locator("dialog").last.evaluate("dialog => dialog.close()")

    def button(self, label):
        return self.tab.button(self.say(label))

    def text(self, message):
        """A selector for the longest part of a message that has no placeholder."""
        longest = max(re.split(r"\{\w+\}", self.say(message)), key=len)
        return f"text={longest.strip()}"

    async def go(self, path):
        await self.tab.page.goto(site(self.host) + path)


async def newcomer(walk):
    await walk.begin(title=walk.spell("Sofia Chess Club"), about=walk.spell("Be kind, and put the chairs back."))
    ada, bo = await walk.players("Ada", "Bo")
    await ada.ok("queue", settings={"variant": "master-intermediate", "bank": 600, "increment": 5})
    invitation = await bo.create(settings={"mode": "alternating"})
    tab = await walk.arrive()
    await walk.stop("front", ".welcome", ".entry")
    await walk.peek("rules", walk.button("Rules"), ".example")
    await walk.peek("language", walk.button("Language"))
    await walk.click_on("button.choice")
    await tab.enter(walk.say("Your name"), "1" * 33)
    await walk.stop("name", "dialog .problem")
    await tab.enter(walk.say("Your name"), walk.spell("Ada"))
    await walk.click_on("dialog summary")
    await walk.stop("namesake", walk.text("Or use the recovery code that you wrote down."), "dialog .problem")
    await walk.go(f"m/{invitation}")
    await walk.stop("invited", ".introduction", "form")
    await walk.go("m/404")
    await walk.stop("dead-link", walk.text("This page cannot be shown"))

    await walk.go("#learn")
    await walk.stop("learn-name", ".entrance form")
    await tab.enter(walk.say("Your name"), walk.spell("Cy"))
    await walk.stop("learn-start", ".guide", ".palette")
    await tab.press(*"112", "Enter")  # No code repeats a colour, so the lesson goes on.
    await walk.stop("learn-hint", ".played", ".guide b")
    await tab.press("ArrowUp", "Enter")
    await walk.stop("learn-warning", ".halt.warned")
    await resign(walk)
    await walk.stop("learn-between", ".guide button")
    await walk.click("On to the duel")
    await expect(tab.page.locator(".board")).to_have_count(2)
    await tab.press(*"112", "Enter")
    await walk.stop("learn-code", ".advice .problem")
    await tab.press("Escape", *"123", "Enter")
    await walk.stop("learn-duel", ".current")
    await resign(walk)
    await walk.stop("learn-end", ".guide a")

    await walk.go("")
    await walk.click_on(".people .choice")
    await walk.stop("queue", ".queue-line .own")
    await walk.click("Leave the queue")
    await tab.page.locator(".choice").last.click()
    await walk.stop("invitation", ".qr-code")

    await walk.go("#new-match")
    await walk.stop("form", ".segments")
    await walk.click_on(".described")
    await walk.stop("variants")
    await tab.page.get_by_label(walk.say("Variant"), exact=True).select_option("master-intermediate")
    await tab.press("Escape")
    await tab.page.get_by_label(walk.say("Mode"), exact=True).select_option("alternating")
    for opponent in "friend", "bot", "challenge":
        await tab.page.locator(f"[value={opponent}][type=radio]").check()
        await walk.stop(f"form-{opponent}")
    await tab.page.get_by_label(walk.say("Clock"), exact=True).select_option("bank")
    await walk.stop("form-bank", ".usual")
    await walk.players("Bo")
    await tab.page.get_by_label(walk.say("Player"), exact=True).fill(walk.spell("Bo"))
    await walk.click("Send challenge")
    await walk.stop("namesakes", ".candidate")
    await walk.click_on(".candidate")
    await walk.stop("challenge-sent", walk.text("The challenge waits in {name}'s inbox."))


async def resign(walk):
    await walk.click_on(".details .buttons button:last-child")
    await walk.click_on("dialog .danger")


async def regular(walk):
    await walk.begin()
    ada, bo = await walk.players("Ada", "Bo")
    for winner in bo, ada, ada, None:
        await walk.host.rated(ada, bo, winner)
    match = await bo.create(opponent=ada.tag, rated=True, settings={"bank": 600, "increment": 5})
    await bo.ok("watch", match=match)
    unwanted = await ada.create(opponent=bo.tag)
    await ada.ok("unwatch", match=unwanted)
    await bo.ok("decline", match=unwanted)
    tab = await walk.arrive("", ada)
    await walk.click_on(".inbox-button")
    await walk.stop("inbox", "dialog .entry", walk.text("While you were away"))
    await tab.dialog.get_by_role("link").first.click()
    await walk.stop("challenged", ".answers")
    await walk.click("Accept")
    await walk.stop("code", "[data-mood=due]")
    await tab.press(*"14482", "Enter")
    await bo.set_code(match, BLACK_CODE)
    await expect(walk.button("Guess")).to_be_visible()
    await turn(match, ada, bo, 1, ([4, 5, 0, 0, 2], MISS))
    await walk.stop("duel", ".played")
    await walk.click("Notes")
    await walk.stop("notes", ".notes")
    await walk.click("Notes")
    await walk.peek("resign", walk.button("Resign"))
    await walk.click("In words")
    await tab.enter(walk.say("Message"), "14482")
    await bo.ok("chat", match=match, text=walk.spell("Good luck!"))
    await ada.guess(match, 2, MISS)
    await walk.stop("waiting", ".warning", ".log p", ".reading b", ".locked")
    await walk.click("In words")
    await walk.click("Report")
    await walk.stop("reported", ".toast")

    await walk.arrive(f"m/{match}")
    await walk.stop("spectator", ".introduction", ".chance-bar >> text=%")
    await walk.go("tv")
    await walk.stop("tv", ".tile .played")
    walk.tab = tab
    await tab.page.bring_to_front()
    await bo.guess(match, 2, MISS)
    await turn(match, ada, bo, 3, (BLACK_CODE, MISS))
    await bo.ok("rematch", match=match)
    await walk.stop("result", "[data-mood=won]", ".remarks button", ".calling")
    await walk.click("Analyse")
    await walk.stop("analysis", ".analysis table")
    [di] = await walk.players("Di")
    await di.ok("chat", match=match, text=walk.spell("Well played"))
    await expect(tab.page.get_by_role("log")).to_contain_text(walk.spell("Well played"))
    await walk.peek("report-whom", walk.button("Report"))

    for path, shown in ("#leaderboard", "td"), ("#history", ".entry"), ("#statistics", ".histogram"):
        await walk.go(path)
        await walk.stop(path[1:], shown)
    await walk.go(f"p/{bo.tag}")
    await walk.stop("profile", ".blocking", ".entry")
    await walk.click("Block")
    await tab.visit(walk.say("Show your matches together"))
    await walk.stop("history-filtered", "form", ".entry")
    await walk.go(f"p/{ada.tag}")
    await walk.stop("own-profile", walk.text("Unblock"))
    await walk.click("Unblock")
    await expect(walk.button("Unblock")).to_have_count(0)

    settings = {"variant": "master-hard", "mode": "alternating", "clock": 2 * 86400}
    match = await bo.create(settings=settings)
    await ada.ok("join", match=match)
    await bo.set_code(match, [0, 1, 2, 3, 4, 5])
    await walk.go(f"m/{match}")
    await walk.stop("taking-turns", ".score", ".offer")
    await walk.go("")
    await walk.stop("front-returning", ".entry .badge")

    match = await ada.create()
    await walk.go(f"m/{match}")
    await walk.stop("invitation-open", ".qr-code")
    [cy] = await walk.players("Cy")
    await cy.ok("join", match=match)
    await cy.ok("watch", match=match)
    await gone(cy, bo)
    await expect(tab.page.locator(".presence.away")).to_be_attached()
    await walk.host.clock.advance(2)
    await walk.stop("opponent-gone", ".claim")
    await bo.ok("join", match=await ada.create())
    await walk.stop("banner", ".banner a")
    await walk.host.stop()
    await walk.stop("outage", ".outage")
    await Admin(walk.host.db).ban(ada.tag)
    await walk.host.restart(password="1234")
    await tab.page.reload()
    await walk.stop("password", "[type=password]")
    await tab.enter(walk.say("Server password"), "1234")
    await walk.stop("banned", ".one-card")


async def alone(walk):
    await walk.begin()
    ada, bo = await walk.players("Ada", "Bo")
    other = await give_up_daily(bo)
    await walk.arrive("#daily")
    await walk.stop("daily-name", ".entrance form")
    tab = await walk.arrive(f"m/{other}", ada)
    await walk.stop("daily-first", walk.text("Play today's code"))
    await tab.visit(walk.say("Play today's code"))
    await walk.stop("daily", ".palette", ".aside-note")
    await walk.peek("daily-resign", walk.button("Resign"))
    await crack_daily(ada, await code_of(bo, other), misses=2)
    await walk.stop("daily-result", ".columns", ".retry")
    await walk.click("Analyse")
    await walk.stop("daily-analysis", ".analysis .retry")
    await walk.click_on(".retry")
    await walk.stop("retry", ".palette", ".aside-note")

    await walk.go("")
    await walk.click_on(".people .choice")
    await walk.stop("front-alone", ".queue-line", "button.choice.primary")
    await walk.click_on(".welcome button")
    await walk.stop("bot-queued", ".palette")
    await bo.ok("queue", settings={"bank": 600, "increment": 5})
    await walk.host.clock.advance(1)
    await walk.stop("bot-offer-queued", ".own + .other")
    await walk.click("Leave the queue")
    await bo.ok("queue", settings={"variant": "master-intermediate", "bank": 600, "increment": 5})
    match = await ada.create(bot="8", settings={"clock": 180})
    await walk.go(f"m/{match}")
    await walk.stop("bot-offer", walk.text("Resign and accept"))
    await lose_to_bot(ada, match)
    await walk.stop("bot-result", ".ladder", ".remarks p")
    walk.host.clock.jump(86400)
    await crack_daily(ada, await todays_code(walk.host))
    await walk.go(f"p/{ada.tag}")
    await walk.stop("progress", ".rating-chart", walk.text("Those before"))


async def club(walk):
    await walk.begin(title=walk.spell("Sofia Chess Club"))
    ada, bo, cy = await walk.players("Ada", "Bo", "Cy")
    tab = await walk.arrive("#new-tournament", ada)
    await walk.stop("new-tournament", "form")
    await tab.page.get_by_label(walk.say("Format"), exact=True).select_option("double")
    await walk.stop("new-double-round-robin")
    await tab.page.get_by_label(walk.say("Format"), exact=True).select_option("swiss")
    await tab.page.locator("[type=number]").first.fill("2")
    await walk.click("Create tournament")
    await walk.click("Join")
    id = tab.page.url.rpartition("/")[2]
    for player in bo, cy:
        await player.ok("join_tournament", tournament=id)
    [di] = await walk.players("Di")
    await di.ok("join_tournament", tournament=id)
    await walk.stop("tournament-open", f"bdi >> text={walk.spell('Di')}")
    await walk.peek("call-off", walk.button("Call it off"))
    projector = await walk.arrive("#new-match")
    await walk.stop("more-ways", ".entry")
    await walk.go(f"t/{id}")
    await walk.stop("tournament-invited", ".introduction")
    await walk.go(f"t/{id}/tv")
    await walk.stop("projector-open", ".entrants bdi")

    await ada.ok("start_tournament", tournament=id)
    await walk.stop("projector-round", ".tile .clock")
    walk.tab = tab
    await walk.stop("tournament-match", "[data-mood=due]")
    by_tag = {player.tag: player for player in (ada, bo, cy, di)}
    for pairing in (await ada.ok("tournament", tournament=id))["pairings"]:
        seated = [by_tag[each["tag"]] for each in pairing["players"]]
        for player in seated:
            await player.set_code(pairing["match"], WHITE_CODE)
        await turn(pairing["match"], *seated, 1, (WHITE_CODE, MISS))
    await walk.stop("tournament-result", ".remarks button", walk.text("Round {round} of {rounds} starts in {time}."))
    await walk.go(f"t/{id}")
    await walk.stop("tournament-pause", ".countdown", ".placings")
    await walk.peek("set-result", tab.card(walk.say("Pairings")).get_by_role("listitem").get_by_role("button").first)
    walk.tab = projector
    await walk.stop("projector-pause", walk.text("Round {round} of {rounds} starts in {time}."))
    await ada.ok("end_tournament", tournament=id)
    await walk.stop("projector-final", ".podium")
    walk.tab = tab
    await walk.stop("tournament-final", ".podium", ".cross-table")
    await walk.go("#tournaments")
    await walk.stop("tournaments", ".entry")
    await walk.go("tv")
    await walk.stop("tv-idle", ".idle")
    await announce(walk.host, walk.spell("A restart at 20:00, for about five minutes. Your clocks will stand still."))
    await walk.stop("tv-announcement", ".from-host")
    await walk.go("")
    await walk.stop("announcement", ".from-host", ".welcome")
    await walk.peek("announcement-whole", tab.page.locator(".from-host button").first)


async def devices(walk):
    await walk.begin()
    ada, bo = await walk.players("Ada", "Bo")
    match = await walk.host.rated(ada, bo, ada)
    tab = await walk.arrive(f"m/{match}", bo)
    account = tab.page.locator(".account")
    await walk.peek("recovery-code", tab.page.locator(".offer"), "dialog input")
    await account.click()
    await walk.peek("replace-code", walk.button("Recovery code"), ".danger")
    await account.click()
    await walk.peek("forget", walk.button("Forget this player"), ".danger")

    await walk.go(f"#player={(await ada.ok('link'))['code']}")
    await walk.stop("switch", ".one-card button")
    await walk.click("Use the link")
    await account.click()
    await walk.stop("account", "dialog .actions")
    await walk.peek("add-device", walk.button("Add a device"), ".qr-code")
    await account.click()
    await walk.peek("forget-one-of-two", walk.button("Forget this player"), ".danger")
    await ada.ok("recovery")
    await account.click()
    await walk.click("Your devices")
    await walk.stop("devices", "dialog .summary")
    await walk.peek("sign-out", walk.button("Sign out").last, ".danger")
    await walk.stop("devices-again", "dialog .summary")
    await ada.ok("sign_out", device=(await ada.ok("devices"))["devices"][1]["device"])
    await walk.stop("signed-out", ".one-card .ways-back")

    await walk.go(f"m/{match}")
    await walk.stop("own-match", ".told form")
    await bo.ok("sign_out", device=(await bo.ok("devices"))["devices"][0]["device"])
    await walk.click_on(".told form button")
    await walk.stop("unknown-token", ".told .problem")
    await walk.arrive("", bo)
    await walk.stop("not-signed-in", ".one-card .ways-back")
    await walk.arrive("#player=wrong")
    await walk.stop("wrong-link", ".one-card button")


PARTS = newcomer, regular, alone, club, devices
