import json
from functools import partial

import pytest

from logik_protocol import Settings
from logik_server.embedding import Limits
from logik_terminal.controllers import finders
from tests.support.holding import hold_back
from tests.support.host import MISS, WHITE_CODE
from tests.support.records import RECORD
from tests.support.terminal import terminal


async def test_the_title_says_that_the_lobby_is_held_back(new_host):
    host = await new_host(limits=Limits())
    client = await host.client("Ada")
    lists = await hold_back(host)
    async with terminal(lambda navigator: navigator.play(client, None, [])) as screen:
        await screen.shows("LOGIK.*Held back by the server's limits")
        lists.open.set()
        await screen.shows("LOGIK(?!.*Held back)")


async def test_from_the_lobby_to_each_kind_of_match_and_back(host):
    client, bo = await host.client("Ada"), await host.player("Bo")
    await host.duel()
    invitation = await bo.create(settings={"variant": "master-easy"})
    async with terminal(lambda navigator: navigator.play(client, None, [])) as screen:
        await screen.click("(More ways to play) +Invitations, Live matches")
        await screen.click("Live matches.*\n +(Ada)")
        await screen.shows("Waiting for Ada and Bo")
        await screen.press("escape")
        await screen.click("Invitations.*\n +(Bo)")
        await screen.shows("Codebreaker Master, Easy · Duel(?s:.*)Set your code")
        assert screen.match.id == invitation

        screen.type("/quit\r")
        await screen.shows("Your matches.*\n.*YOU to move")
        await screen.press("s space")
        await screen.click("Code Breaker +│\n.*\n.*\n.*(Code Breaker, Hard) +5 pegs, 7 colours")
        await screen.shows("15 rows by default")
        await screen.press("enter")
        await screen.click("Other .*(solo)")
        await screen.shows("Code Breaker, Hard · Solo(?s:.*)Your guess. +Turn")
        await screen.click("/quit")
        await screen.click("by link")
        await screen.shows(r"Private invitation(?s:.*)http://127.0.0.1:\d+/m/\w+(?s:.*)It works only on this machine")
        await screen.press("escape")
        await screen.click("Play a bot .*(7)")
        await screen.shows("Guesses by Level 7 bot")


async def test_a_busy_lobby_keeps_each_list_in_view_and_a_time_control_is_one_step(host):
    client, bo = await host.client("Ada"), await host.player("Bo")
    await bo.ok("queue", settings={"bank": 300, "increment": 3})
    for number in range(6):
        await bo.create(settings={"rows": number + 1})
        await bo.ok("create_tournament", name=f"Cup {number}", format="swiss")
        await host.duel()
    async with terminal(lambda navigator: navigator.play(client, None, [])) as screen:
        await screen.shows("crack your opponent's(?s:.*)> Learn(?s:.*)Waiting for an opponent.*\n +Accept Bo#")
        await screen.click("More ways to play")
        await screen.shows("Tournaments.*\n +Cup(?s:.*)Invitations.*\n +Bo#(?s:.*)Live matches.*\n +Ada#")
        await screen.click("Invitations(?s:.*?)(Show all)")
        await screen.shows("Invitations.*(\n[> ] Bo#.*){6}")
        await screen.press("home down down right right")
        await screen.shows(r"\[5\+3\](?s:.*)5m each and 3s more")
        await screen.press("enter")
        assert await screen.shows("rated, Logik · Duel, 5\\+3(?s:.*)Bo's code")


async def test_the_queue_offers_other_settings_and_the_end_shows_the_rating(host):
    client, bo = await host.client("Ada"), await host.player("Bo")
    await bo.ok("queue", settings={"rows": 7})
    async with terminal(
        lambda navigator: navigator.play(client, partial(finders.queue, settings=Settings()), [])
    ) as screen:
        await screen.click("You are in the queue(?s:.*)(Accept Bo#)")
        match = (await bo.next("paired"))["match"]
        await bo.set_code(match, WHITE_CODE)
        await screen.shows("rated.*7 rows(?s:.*)Set your code")
        await screen.press("88888 enter")
        await screen.shows("Your guess. +Turn")
        await bo.guess(match, 1, MISS)
        await screen.press("14482 enter")
        assert await screen.shows(r"Ada 1605\? \(\+105\)")


async def test_the_real_command_takes_the_screen_and_ctrl_c_gives_it_back(logik):
    program = await logik("solo", terminal=True, env={"TERM": "xterm-256color"})
    await program.says("\x1b\\[\\?1049h(?s:.*)Turn 1 of 10")
    program.type("\x03")
    assert await program.exit_code() == 130
    assert await program.says("\x1b\\[\\?1049l(?s:.*)To return: ")


async def test_a_file_replays_and_a_refusal_is_still_one_sentence(host, logik, tmp_path):
    (tmp_path / "match.json").write_text(json.dumps(RECORD))
    replay = await logik("replay", str(tmp_path / "match.json"), terminal=True, env={"TERM": "xterm"})
    full, *_ = await host.duel()
    refused = await logik("join", full, "--server", host.url, terminal=True, env={"TERM": "xterm"})
    await replay.says("Cracked, with")
    replay.type("q")
    assert [await replay.exit_code(), await refused.exit_code()] == [0, 1] and "has no seat" in refused.out


async def test_each_list_turns_its_own_pages_and_keeps_them_over_a_match(host):
    client, bo = await host.client("Ada"), await host.player("Bo")
    await (await host.player("Cy")).create()
    for _ in range(25):
        await bo.create()
    await host.duel()
    async with terminal(lambda navigator: navigator.play(client, None, []), size=(80, 60)) as screen:
        await screen.click("More ways to play")
        await screen.click("Invitations +page 1(?s:.*)(Next page)(?s:.*)Live matches")
        await screen.shows("Invitations +page 2.*\n +Cy#.*\n> Back to the first page")
        await screen.click("Live matches.*\n +(Ada)")
        await screen.shows("Waiting for Ada and Bo")
        await screen.press("escape")
        assert await screen.shows("Invitations +page 2")


@pytest.mark.parametrize("code", ["server_full", "internal"])
async def test_the_lobby_outlasts_a_list_that_fails(host, proxy, code):
    await host.duel()
    client = await host.client("Cy", proxy.url)

    def refuse_once(reply):
        if "live" not in reply:
            return [reply]
        proxy.down = lambda message: [message]
        return [{"type": "error", "id": reply["id"], "code": code, "message": "Busy.", "retry_after": 0.01}]

    proxy.down = refuse_once
    async with terminal(lambda navigator: navigator.play(client, None, [])) as screen:
        await screen.shows("More ways to play +Live matches")
