"""A tournament on a projector that nobody touches, and the QR codes that lead to a game."""

import segno
from playwright.async_api import expect

from tests.browser.tab import site
from tests.browser.tv.sizes import too_small_for_a_room
from tests.support.club import Club, games, names
from tests.support.host import CODES, turn

MODULES = """(svg) => {
  const side = Array.from({ length: svg.viewBox.baseVal.width }, (_, at) => at + 0.5);
  return side.map((y) => side.map((x) => Number(svg.querySelector("path").isPointInFill({ x, y }))));
}"""

CUT_OFF = """() => {
  const parts = document.querySelectorAll(".entrant, td, .rows, .clock, .chance-bar, .qr-code, .address, .podium-step");
  return [...parts].filter((part) => {
    const box = part.getBoundingClientRect();
    const frames = [".slide", ".board", ".tile", ".tv"].map((frame) => part.closest(frame));
    return box.width && frames.map((frame) => frame?.getBoundingClientRect()).some((frame) => frame
      && (box.left < frame.left - 1 || box.right > frame.right + 1 || box.bottom > frame.bottom + 1));
  }).map((part) => part.outerHTML);
}"""


async def shows_code_of(page, link):
    drawn = await page.get_by_role("img", name="QR code").evaluate(MODULES)
    assert drawn == [list(line) for line in segno.make_qr(link.encode()).matrix_iter(border=4)]


async def test_the_projector_follows_an_evening_through_a_restart(host, gateway, browse):
    club = await Club(host).open(0, rounds=2, pause=30, private=True)
    page = (await browse(f"{gateway.url}t/{club.id}/tv")).page
    link = f"{gateway.url}t/{club.id}"
    await expect(page.get_by_text("Nobody has joined yet.")).to_be_visible()
    await expect(page.get_by_role("region", name="Join at")).to_contain_text(link)
    await shows_code_of(page, link)
    for _ in range(3):
        await club.enter()
    await expect(page.get_by_role("listitem")).to_contain_text(["P0", "P1", "P2"])

    [game] = games(await club.start())
    for player, code in zip(club.seated(game), CODES, strict=True):
        await player.set_code(game["match"], code)
    await turn(game["match"], *club.seated(game), 1)
    await expect(page.get_by_text("Round 1 of 2")).to_be_visible()
    await expect(page.locator(".board-label bdi")).to_contain_text(names(game))
    await expect(page.locator(".chance-bar")).to_contain_text("%")
    await expect(page.get_by_role("region", name="You can still join")).to_be_visible()
    await shows_code_of(page, link)

    gateway.cut()
    await expect(page.get_by_text("Reconnecting")).to_be_in_viewport()
    await host.restart()
    await club.come_back()
    await turn(game["match"], *club.seated(game), 2)
    await club.enter()
    gateway.mend()
    await expect(page.locator(".row.played")).to_have_count(4)
    await expect(page.get_by_role("row").filter(has_text="P3")).to_contain_text("late")

    await turn(game["match"], *club.seated(game), 3, [CODES[1]] * 2)
    await expect(page.get_by_text("Round 2 of 2 starts in 0:")).to_be_visible()
    await expect(page.get_by_role("list", name="Results")).to_contain_text("1–0")
    await host.clock.advance(30)
    await club.after(1)
    await expect(page.locator(".tile .clock.running")).to_have_count(4)
    await expect(page.get_by_text("You can still join")).to_be_hidden()

    await club.play_round()
    winner = (await club.after(2))["standings"][0]["player"]["name"]
    await expect(page.get_by_role("list", name="Podium").get_by_role("listitem").first).to_contain_text(winner)
    await expect(page.get_by_role("group", name="Cross table").locator("a.outcome")).to_have_count(6)
    assert not gateway.strays


async def test_a_crowd_is_shown_page_by_page_and_nothing_is_cut_off(host, browse):
    club = await Club(host).open(52, "round_robin")
    crowd = {f"<i>{number:02}</i>".ljust(32, "W"): player for number, player in enumerate(club.players.values())}
    for name, player in crowd.items():
        await player.ok("rename", name=name)
    club.players = crowd
    page = (await browse("about:blank")).page
    await page.clock.install()
    await page.goto(f"{site(host)}t/{club.id}/tv")

    async def in_turn(selector, pages, seconds, once=".tv"):
        """All that the selector shows as the pages turn. A page takes each leap for a sleep, and must hear anew."""
        seen = set()
        for _ in range(pages):
            await expect(page.locator(once).first).to_be_visible()
            seen |= {text.strip("\u2068\u2069") for text in await page.locator(selector).all_text_contents()}
            assert await page.evaluate(CUT_OFF) == []
            await page.clock.fast_forward(seconds * 1000)
        return seen

    async def page_count():
        return int((await page.locator(".page-number").inner_text()).split()[-1])

    await expect(page.get_by_text("52 players have joined.")).to_be_visible()
    await page.clock.pause_at(await page.evaluate("Date.now()") / 1000 + 60)
    assert await in_turn(".entrants bdi", await page_count(), 10) == set(crowd)

    found = await club.start()
    await page.clock.resume()
    await expect(page.locator(".tile .clock.running")).to_have_count(8)
    await page.clock.pause_at(await page.evaluate("Date.now()") / 1000 + 60)
    assert await in_turn(".placings bdi", await page_count(), 10, once=".clock.running") == set(crowd)
    assert await in_turn(".board-label bdi", 7, 15, once=".clock.running") == set(crowd)

    await club.play(games(found)[0], 0)
    await club.organise("end_tournament")
    await page.clock.resume()
    await expect(page.get_by_role("list", name="Podium")).to_contain_text(names(games(found)[0])[0])
    await page.clock.pause_at(await page.evaluate("Date.now()") / 1000 + 60)
    pages = await page_count()
    assert await in_turn(".cross-table :is(.player bdi, th.game)", pages, 10) == {*crowd, *map(str, range(1, 53))}


async def test_each_stage_can_be_read_across_a_room(host, browse):
    club = await Club(host).open(9, rounds=2, pause=30)
    page = (await browse(f"{site(host)}t/{club.id}/tv", viewport={"width": 1920, "height": 1080})).page
    await expect(page.get_by_text("9 players have joined.")).to_be_visible()
    assert await too_small_for_a_room(page) == []

    played = games(await club.start())
    for game in played:
        for player, code in zip(club.seated(game), CODES, strict=True):
            await player.set_code(game["match"], code)
        await turn(game["match"], *club.seated(game), 1)
    await host.clock.advance(5)
    await expect(page.get_by_text("codes left")).to_have_count(8)
    assert await too_small_for_a_room(page) == []

    for game in played:
        await turn(game["match"], *club.seated(game), 2, [CODES[1]] * 2)
    await host.clock.advance(5)
    await expect(page.get_by_role("list", name="Results")).to_be_visible()
    assert await too_small_for_a_room(page) == []

    await club.organise("end_tournament")
    await host.clock.advance(5)
    await expect(page.get_by_role("list", name="Podium")).to_be_visible()
    assert await too_small_for_a_room(page) == []


async def test_the_projector_says_why_it_has_nothing_to_show(host, browse):
    club = await Club(host).open(2)
    page = (await browse(f"{site(host)}t/{club.id}/tv")).page
    await expect(page.get_by_text("It works only on this machine.")).to_be_visible()
    await expect(page.locator(".qr-code")).to_have_count(0)
    await club.organise("end_tournament", cancel=True)
    await expect(page.get_by_text("The tournament was cancelled.")).to_be_visible()
    await page.goto(f"{site(host)}t/{'a' * 16}/tv")
    await expect(page.get_by_text("This page cannot be shown")).to_be_visible()


async def test_the_tv_and_an_invitation_show_codes_of_the_address_that_others_can_reach(new_host, browse):
    host = await new_host(public_url="https://club.example/logik")
    page = (await browse(f"{site(host)}tv")).page
    await shows_code_of(page, "https://club.example/logik/")
    await host.duel()
    await expect(page.locator(".tile")).to_be_visible()
    await shows_code_of(page, "https://club.example/logik/")

    ada = await host.player()
    match = await ada.create()
    page = (await browse(f"{site(host)}m/{match}", ada.token)).page
    await shows_code_of(page, f"https://club.example/logik/m/{match}")
