"""What a page makes of a server that goes away, comes back, or has lost a match."""

from playwright.async_api import expect


async def test_chat_outlasts_a_restart_and_no_line_is_doubled(host, gateway, browse):
    match, white, black = await host.duel()
    await white.ok("chat", match=match, text="hello")
    fan = await browse(f"{gateway.url}m/{match}")
    lines = fan.page.get_by_role("log").locator("p")
    await expect(lines).to_contain_text(["hello"])

    gateway.cut()
    await white.ok("chat", match=match, text="hello")
    await black.ok("chat", match=match, text="good luck")
    gateway.mend()
    await expect(lines).to_contain_text(["hello", "hello", "good luck"])

    gateway.cut()
    await host.restart()
    black = await host.again(black)
    await black.ok("watch", match=match)
    await black.ok("chat", match=match, text="back again")
    gateway.mend()
    await expect(lines).to_contain_text(["hello", "hello", "good luck", "back again"])
    await expect(lines).to_have_count(4)
