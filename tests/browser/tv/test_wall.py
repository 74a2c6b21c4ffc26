"""What the TV shows, where, and how large."""

import pytest
from playwright.async_api import expect

from tests.browser.tab import site
from tests.browser.tv.sizes import too_small_for_a_room
from tests.support.host import BLACK_CODE, MISS, WHITE_CODE, turn

SHAPES = (1280, 720), (1080, 1920)
PROJECTORS = *SHAPES, (1920, 1080), (3840, 2160)
PHONE_SIZE = 360, 740

# `cutOff` is whatever is drawn outside the screen, or outside a box that cuts it off. A whole row may be out of view.
MEASURE = """async () => {
  for (const _ of "12") await new Promise(requestAnimationFrame);  // Boards scroll in the frame after a change of size.
  const all = (selector) => [...document.querySelectorAll(selector)];
  const inView = (part) => {
    const [box, list] = [part, part.closest(".rows") ?? part].map((each) => each.getBoundingClientRect());
    return box.bottom > list.top + 1 && box.top < list.bottom - 1;
  };
  const cutOff = all(".tile :is(.peg, .hints, .clock, .status, .terms)").filter(inView).filter((part) => {
    const box = part.getBoundingClientRect();
    const frames = [".rows", ".board", ".tile", ".tv"].map((frame) => part.closest(frame)?.getBoundingClientRect());
    return box.width && frames.some((frame) => frame && (box.left < frame.left - 1 || box.right > frame.right + 1
      || box.top < frame.top - 1 || box.bottom > frame.bottom + 1));
  });
  return {
    size: [innerWidth, innerHeight],
    cutOff: cutOff.map((part) => part.className),
    covered: all(".tile").reduce((sum, tile) => sum + tile.offsetWidth * tile.offsetHeight, 0)
      / (innerWidth * innerHeight),
    scrollsSideways: document.documentElement.scrollWidth > innerWidth,
    scrollsDown: document.documentElement.scrollHeight > innerHeight,
    showsCurrentRow: inView(all(".tile:first-child .row.current")[0]),
    pegHeight: all(".tile:first-child .played .peg").at(-1).getBoundingClientRect().height,
  };
}"""


class Tv:
    def __init__(self, host, page):
        self.host, self.page = host, page
        self.tiles = page.locator(".tile")

    @classmethod
    async def switch_on(cls, host, browse):
        page = (await browse("about:blank")).page
        await page.clock.install()
        await page.goto(f"{site(host)}tv")
        await expect(page.get_by_text("Join at")).to_be_visible()
        return cls(host, page)

    async def wait(self, seconds):
        await self.host.clock.advance(seconds)
        await self.page.clock.fast_forward(seconds * 1000)

    async def shows(self, *names):
        await expect(self.tiles).to_have_count(len(names))
        await expect(self.tiles).to_contain_text(names)

    async def place_of(self, name):
        return await self.tiles.filter(has_text=name).bounding_box()


async def duel_of(host, name, **settings):
    match, white, black = await host.duel(clock=None, **settings)
    await white.ok("rename", name=name)
    await host.clock.advance(1)
    return match, white, black


async def test_a_match_being_played_takes_the_place_of_a_stalled_one_and_of_no_other(host, browse):
    duels = {name: await duel_of(host, name) for name in ("Six", "Five", "Four", "Three", "Two", "One")}
    tv = await Tv.switch_on(host, browse)
    await tv.shows("One", "Two", "Three", "Four", "Five", "Six")
    places = {name: await tv.place_of(name) for name in duels}

    await tv.wait(200)
    for name in "One", "Two", "Four", "Five", "Six":
        await turn(*duels[name], 1)
    await duel_of(host, "Seven")
    await tv.wait(3)
    await tv.shows("One", "Two", "Seven", "Four", "Five", "Six")

    await turn(*duels["Three"], 1)
    await turn(*duels["Two"], 2, (BLACK_CODE, MISS))
    await expect(tv.tiles.nth(1)).to_contain_text("Two wins.")
    await tv.wait(3)
    await tv.shows("One", "Two wins.", "Seven", "Four", "Five", "Six")
    await tv.wait(15)
    await tv.shows("One", "Three", "Seven", "Four", "Five", "Six")

    await turn(*duels["One"], 2, (BLACK_CODE, MISS))
    await expect(tv.tiles.first).to_contain_text("One wins.")
    await tv.wait(16)
    await tv.shows("Three", "Seven", "Four", "Five", "Six")
    for name in "Four", "Five", "Six":
        assert await tv.place_of(name) == places[name]


async def test_deserted_and_idle_matches_leave_and_come_back_when_they_are_played(host, browse):
    idle = await duel_of(host, "Idle")
    _, *leavers = await duel_of(host, "Deserted")
    tv = await Tv.switch_on(host, browse)
    await tv.shows("Deserted", "Idle")
    for player in leavers:
        player.drop()
    await expect(tv.tiles.first.locator(".away")).to_have_count(2)
    await duel_of(host, "Third")
    await tv.wait(3)
    await tv.shows("Deserted", "Idle", "Third")
    await tv.wait(31)
    await tv.shows("Idle", "Third")
    await tv.wait(600)
    await expect(tv.page.get_by_text("No public match is live")).to_be_visible()
    await turn(*idle, 1)
    await tv.wait(3)
    await tv.shows("Idle")


async def test_a_match_that_the_server_has_lost_leaves_the_tv_and_its_page_says_so(host, gateway, browse, tmp_path):
    match, *_ = await host.duel()
    tv = await browse(f"{gateway.url}tv")
    fan = await browse(f"{gateway.url}m/{match}")
    for tab in tv, fan:
        await expect(tab.page.locator(".clock.running")).to_have_count(2)
    gateway.cut()
    host.db = tmp_path / "another.db"
    await host.restart()
    gateway.mend()
    await expect(fan.card("This page cannot be shown")).to_be_visible()
    await expect(tv.page.get_by_text("No public match is live")).to_be_visible()
    for tab in tv, fan:
        await expect(tab.page.get_by_role("timer")).to_have_count(0)


async def test_one_to_six_matches_fill_any_screen_and_nothing_is_cut_off(host, browse):
    tv = await Tv.switch_on(host, browse)
    long = await duel_of(host, "W" * 32, codes=[[0, 1, 2, 3, 4, 5, 6]] * 2, variant="master-extreme")
    for number in range(1, 26):
        await turn(*long, number, [[1, 1, 2, 3, 9, 8, 0]] * 2)
    others = {}, {"mode": "alternating"}, {"variant": "codebreaker-easy", "rows": 1}, {"variant": "master-hard"}, {}
    for count, settings in enumerate((None, *others), 1):
        if settings is not None:
            await host.duel(codes=None, **settings)
        await tv.wait(3)
        await expect(tv.page.locator(".tile .status")).to_have_count(count)
        # Each new size restyles every peg, which is slow. The grid depends on a screen's shape and not on its size,
        # so the larger screens of one shape, and the phone with its one column, get only the fewest and most tiles.
        for width, height in (*PROJECTORS, PHONE_SIZE) if count in (1, 6) else SHAPES:
            await tv.page.set_viewport_size({"width": width, "height": height})
            seen = await tv.page.evaluate(MEASURE)
            case = count, seen
            assert seen["size"] == [width, height], case
            assert not seen["scrollsSideways"] and not seen["cutOff"], case
            assert seen["covered"] > 0.6 and seen["showsCurrentRow"], case
            if (width, height) in PROJECTORS:
                assert not seen["scrollsDown"] and seen["pegHeight"] > min(width, height) / 50, case


@pytest.mark.parametrize("count", [1, 3, 6])
async def test_the_wall_can_be_read_across_a_room(new_host, browse, count):
    host = await new_host(public_url="https://club.example/logik")  # Its QR code takes room.
    widest = await duel_of(host, "Ada", codes=[[0, 1, 2, 3, 4, 5, 6]] * 2, variant="master-extreme")
    await turn(*widest, 1, [[1, 1, 2, 3, 9, 8, 0]] * 2)
    for _ in range(count - 1):
        await turn(*await duel_of(host, "Cy"), 1)
    page = (await browse(f"{site(host)}tv", viewport={"width": 1920, "height": 1080})).page
    await expect(page.get_by_text("codes left")).to_have_count(2 * count)
    assert await too_small_for_a_room(page) == []


async def test_a_translator_is_told_to_leave_names_and_markers_alone(host, browse):
    await turn(*await duel_of(host, "Rose"), 1)
    page = (await browse(f"{site(host)}tv")).page
    await expect(page.locator(".row.played")).to_have_count(2)
    assert not await page.locator(".tile :is(bdi, .played .peg)").evaluate_all("all => all.some((it) => it.translate)")


async def test_the_tv_shows_live_matches_and_no_secret_of_its_own_browser(host, browse):
    match, white, black = await host.duel()
    tv = await browse(f"{site(host)}tv", white.token)
    await expect(tv.page.locator(".tile")).to_have_count(1)
    await host.duel(private=True)
    await host.duel()
    await host.clock.advance(1)
    await expect(tv.page.locator(".code .pegs")).to_have_text(["?????"] * 4)
    await expect(tv.page.get_by_text("Join at")).to_contain_text(site(host).rstrip("/"))
    await white.guess(match, 1, BLACK_CODE)
    await black.guess(match, 1, WHITE_CODE)
    await expect(tv.status.first).to_contain_text("It is a draw. Both codes were cracked in row 1.")


async def test_a_clock_leaves_a_caption_its_whole_line(host, browse):
    for name in "Easy botanist", "Bo":
        _match, white, _black = await host.duel()
        await white.ok("rename", name=name)
    tv = await Tv.switch_on(host, browse)
    await expect(tv.page.locator(".clock.running")).to_have_count(4)
    cut_short = "parts => parts.filter((part) => part.scrollWidth > part.clientWidth).map((part) => part.textContent)"
    assert await tv.page.locator(".caption, .caption bdi").evaluate_all(cut_short) == []
