from itertools import product

import pytest

from logik_protocol import score
from logik_protocol.words import BOARD_WORDS
from logik_terminal.tui.app import LogikApp
from logik_terminal.tui.screens.replay import ReplayScreen
from tests.support.host import BLACK_CODE, MISS, WHITE_CODE, turn, until
from tests.support.terminal import ESC, F1, F3, F4, terminal

LEFT = sum(score(code, MISS) == score(BLACK_CODE, MISS) for code in product(range(8), repeat=5))


async def test_a_duel_by_keyboard_to_the_analysis_and_a_rematch(duel, monkeypatch):
    bells = []
    monkeypatch.setattr(LogikApp, "bell", lambda _: bells.append(1))
    async with duel() as (screen, black, match):
        await screen.press("144 enter")
        await screen.shows("it has 3 of 5 pegs")
        await screen.press("83 backspace 2 enter")
        await screen.shows(r"Re  Or  Or  Bk  Ye +(\?\?  ){5}(?s:.*)Your guess. +Turn 1 of 10. +\dm")
        await screen.press("11223 enter 76")
        await screen.shows(r"(?s)Re  Re  Ye  Ye  Bl  locked.*Br  Gr \[__\].*Your guess is locked in. Waiting for Bo")
        await black.guess(match, 1, MISS)
        await screen.shows("Re  Re  Ye  Ye  Bl   ●○ +1  Re  Re  Ye  Ye  Bl   ● ")
        await black.guess(match, 2, MISS)
        await screen.shows(r"2> (\?\?  ){5}locked")
        assert "%" not in screen.text
        await screen.press("553 enter")
        await screen.shows(
            "Bo's code.*\n.*Br  Gr  Pu  Pu  Bl(?s:.*)You win.*\nEvery code and hint was verified\\. *\n/analysis"
        )
        assert len(bells) == 3

        screen.type("/analysis\r")
        await screen.shows(r"turn 2 \(")
        await screen.press("home")
        await screen.shows(
            rf"You win.*\nRow \d: (?s:.*)\nChances after row +0 +\[1\] +2(?s:.*)Ada: 32,768 → {LEFT:,} codes"
        )
        assert "●●●●●" not in screen.text and "Worth" not in screen.text
        await screen.click("Chances after row.*(2)")
        await screen.shows(r"Ada +100% .*█████ *\nDraw +0% .*\nBo +0% .*\n.*\[2\](?s:.*)●●●●●(?s:.*)contradicts row 1")
        await screen.press("b")
        await screen.shows("Ada: Cracked, with .* Worth(?s:.*)Bo: skill")
        await screen.press("left")
        await screen.shows("turn 1 ")
        await black.ok("rematch", match=match)
        await screen.shows("Bo offers a rematch. Esc")
        await screen.press("escape")
        await screen.shows("Bo offers a rematch(?s:.*)/rematch")
        screen.type("/rematch\r")
        await screen.shows("Set your code")
        assert screen.match.state.seat == 1 and "Press Esc" not in screen.text


async def test_colours_are_typed_by_name(duel):
    async with duel() as (screen, *_):
        screen.type("red Or orangf\x7fe noir yellow\r")
        await screen.shows(r"Re  Or  Or  Bk  Ye +(\?\?  ){5}(?s:.*)Your guess. +Turn")
        await until(lambda: screen.match.state.board(1).code)
        assert screen.match.state.board(1).code == tuple(WHITE_CODE)


async def test_a_paste_is_typed_and_its_line_ends_play_nothing(duel):
    async with duel() as (screen, black, _):
        screen.type("\x1b[200~red\norange\r\n482\n\x1b[201~")
        await screen.shows(r"Re  Or  Or  Bk  Ye +(\?\?  ){5}(?s:.*)Set your code")
        assert len(await black.heard("code_set")) == 1


async def test_editing_with_the_mouse(duel):
    async with duel() as (screen, black, match):
        await screen.click("F4 random")
        await screen.click("enter play")
        await screen.shows("Your guess. +Turn")
        for colour in "1 Re", "2 Ye", "3 Bl", "4 Or", "5 Pu":
            await screen.click(rf"({colour})(?=.*8 Bk)")
        await screen.click("enter play")
        await black.guess(match, 1, MISS)

        await screen.click(r"\n.{40}.* (1)  Re  Ye.*\n.*2>")
        await screen.click(r"2>\[Re\] Ye  (Bl)", times=2)
        await screen.shows(r"2> Re  Ye \[__\] Or  Pu")
        await screen.click(r"\n.{40}.* 1  Re  Ye  Bl  Or  (Pu)")
        await screen.shows(r"2> Re  Ye  Pu \[Or\] Pu")
        await screen.click(r"2> (Re)")
        await screen.click("8 Bk")
        await screen.shows(r"2> Bk \[Ye\] Pu  Or  Pu")


async def test_a_click_takes_back_a_row_that_waits(duel):
    async with duel() as (screen, *_):
        screen.type("14482\r11223\r34455\r")
        await screen.click("2  Bl  Or  (Or)  Pu  Pu  waiting")
        await screen.shows(r"2 \[Bl\] Or  Or  Pu  Pu  +\n")


async def test_a_hidden_code_shows_no_peg_and_no_letter(duel):
    async with duel() as (screen, *_):
        screen.type(f"{F3}14blu")
        await screen.shows(r"Your code.*\n +\?\?  \?\? \[__\] __  __  \*\*\* ")
        screen.type(f"{ESC}14482\r")
        await screen.shows(r"Your code.*\n +(\?\?  ){5}(?s:.*)Your guess. +Turn")
        screen.type("/code\r")
        await screen.shows(r"Your code.*\n +Re  Or  Or  Bk  Ye")


async def test_the_help_has_the_rules_and_scrolls_to_the_last_word(duel):
    async with duel() as (screen, *_):
        screen.type(F1)
        await screen.shows("A black is a peg")
        await screen.press("end")
        await screen.shows("/quit +Leave the board")
        screen.type(f"{ESC}1")
        await screen.shows(r"Re \[__\]")


async def test_resigning_takes_a_yes_and_enter(duel):
    async with duel() as (screen, black, _):
        screen.type("/resign\r")
        await screen.shows("Resign the match")
        await screen.press("y o")
        await screen.shows("enter play")
        assert await black.heard("ended") == []
        await screen.click("/resign")
        await screen.shows("Resign the match")
        screen.type("yes\r")
        await screen.shows("aborted, as no row was revealed. You resigned")


@pytest.mark.parametrize("seated", [True, False])
async def test_every_word_is_obeyed_or_says_why_not(host, seated):
    match, ada, _ = await host.duel()
    client = await (host.client(token=ada.token) if seated else host.client())
    watched = await client.watch(match)
    async with terminal(lambda navigator: navigator.show_match(client, watched)) as screen:
        await screen.shows("Turn 1")
        for word in [word for word in BOARD_WORDS if word != "quit"]:
            before = screen.text
            screen.type(f"/{word}")
            await screen.shows(f"> /{word}_")
            await screen.press("enter")
            await until(lambda before=before, word=word: screen.text != before and f"> /{word}_" not in screen.text)
            if word in ("out", "sure", "hold") or "F1 help" not in screen.text:
                await screen.press("escape")
        assert screen.app.is_running


async def test_low_time_rings_once(duel, proxy, monkeypatch):
    bells = []
    monkeypatch.setattr(LogikApp, "bell", lambda _: bells.append(1))
    async with duel(url=proxy.url) as (screen, _, match):
        await until(lambda: bells)
        bells.clear()
        proxy.down = lambda message: [
            message | {"prompt": message["prompt"] | {"seconds_left": 9}} if message["type"] == "state" else message
        ]
        await screen.app.session.client.watch(match)
        await screen.shows("Set your code. +9s left")
        await screen.shows("Set your code. +8s left")
        assert len(bells) == 1


async def test_a_lost_connection_shows_heals_and_keeps_the_row(host, duel):
    async with duel() as (screen, black, match):
        screen.type(f"{F4}\r")
        await screen.shows("Your guess. +Turn")
        await screen.press("765")
        await host.stop()
        await screen.shows(r"connection is lost(?s:.*)Br  Gr  Pu \[__\]")
        assert " left" not in screen.text
        await screen.press("53 enter")
        await screen.shows("sending")
        await host.start()
        await screen.shows(r"Bo#\w+ · away(?s:.*)locked in")
        await (await host.again(black)).guess(match, 1, MISS)
        await screen.shows("You win|draw")
        assert "connection is lost" not in screen.text


async def test_names_and_chat_are_only_text_and_can_be_muted(duel):
    async with duel(opponent="[/x][b]Bo") as (screen, black, match):
        await black.ok("chat", match=match, text="[@click=app.quit]hi[/] \x1b[2J")
        await screen.shows(r"<\[/x\]\[b\]Bo#\w+> \[@click=app.quit\]hi\[/\] \ufffd\[2J")
        await screen.press("tab f 1 q enter")
        assert await black.next("chat", text="f1q")
        await screen.press("escape")
        await screen.shows(r"\[__\](?s:.*)> f1q")
        screen.type("/mute\r")
        await screen.shows("Chat is muted")
        assert "f1q" not in screen.text


@pytest.mark.slow
async def test_the_largest_board_fits_and_keeps_the_current_row_in_view(duel):
    async with duel(variant="master-extreme", code=[0, 1, 2, 3, 4, 5, 6]) as (screen, black, match):
        await screen.press("1234567 enter")
        await screen.shows("Your guess. +Turn")
        played = screen.match
        for number in range(1, 26):
            await until(lambda: played.due)
            await played.play(played.due, [9] * 6 + [None])
            await black.guess(match, number, [9] * 7)
        await screen.shows(r"25  (Pk +){7}25  (Pk  ){6}-- .*\n.*26>\[__\](?s:.*)0 Pk +- --")
        await screen.pilot.resize_terminal(130, 45)
        await screen.shows(r" 1  Pk(?s:.*)26>\[__\]")


async def test_without_colour_nothing_is_lost(duel, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with duel() as (screen, *_):
        await screen.press("12")
        await screen.shows(r"Re  Ye \[__\]")
        styles = [part.style for strip in screen.app.screen._compositor.render_strips() for part in strip]
        assert all(colour is None or colour.is_default for s in styles if s for colour in (s.color, s.bgcolor))


async def test_in_alternating_the_maker_watches_and_then_breaks(duel):
    async with duel(mode="alternating") as (screen, black, match):
        await screen.press("14482 enter")
        await screen.shows("Waiting for Bo to guess. +Round 1 of 2")
        assert "enter play" not in screen.text
        await black.guess(match, 1, WHITE_CODE)
        await black.set_code(match, BLACK_CODE, round=2)
        await screen.click("Round 1 is over")
        await screen.shows("●●●●●(?s:.*)Your guess. +Round 2 of 2.*\nRows by round: Bo 1")
        await screen.press("76553 enter")
        await screen.shows("It is a draw")


@pytest.mark.parametrize("channel", [False, True])
async def test_a_spectator_sees_counts_and_no_secret(host, channel):
    match, white, black = await host.duel()
    guest = await host.client()
    watched = None if channel else await guest.watch(match)
    async with terminal(
        lambda navigator: navigator.show_public_matches(guest) if channel else navigator.show_match(guest, watched)
    ) as screen:
        await turn(match, white, black, 1)
        await screen.shows(rf"(\?\?  ){{5}}.*\n.*Bo#\w+ · [\d,]+ left +Guesses by Ada#\w+ · {LEFT:,} left")
        white_wins, draw, black_wins = (await screen.match.count(1, 1)).chances.percentages()
        bar = await screen.shows(rf"█ Ada wins {white_wins}% +· draw {draw}% +▒ Bo wins {black_wins}%\n(█+)(·+)(▒+)\n")
        assert list(map(len, bar.groups())) == pytest.approx([0.8 * white_wins, 0.8 * draw, 0.8 * black_wins], abs=1)
        await turn(match, white, black, 2, (BLACK_CODE, MISS))
        await screen.shows("Ada wins. ")
        assert "%" not in screen.text
        for player in white, black:
            await player.ok("rematch", match=match)
        await screen.press("escape" * channel)
        await screen.shows("to set a code")


async def test_the_chart_of_the_longest_duel_fits(host):
    match, white, black = await host.duel(codes=([0, 1, 2], [2, 1, 0]), variant="codebreaker-easy", rows=30)
    for number in range(1, 31):
        await turn(match, white, black, number, ([0, 0, 0], [0, 0, 0]))
    watched = await (await host.client()).watch(match)
    async with terminal(
        lambda navigator: navigator.present(ReplayScreen(watched.state, watched.analyse, None))
    ) as screen:
        await screen.shows("Chances after row")
        await screen.press("home")
        await screen.shows(r"Chances after row +\[1\] +5 +10")
        await screen.press("end")
        await screen.shows(r"Draw +100% [▁-█]{30}█ *\n.*\n.* 25 +\[30\](?s:.*)\n +30  Re(?s:.*)b bits")


async def test_a_resignation_is_a_step_of_its_own_in_the_replay(host):
    match, white, black = await host.duel(([1, 1, 0, 0], [0, 0, 0, 5]), variant="mastermind")
    await turn(match, white, black, 1, ([0, 0, 0, 0], [0, 0, 1, 1]))
    await white.ok("resign", match=match)
    watched = await (await host.client()).watch(match)
    async with terminal(
        lambda navigator: navigator.present(ReplayScreen(watched.state, watched.analyse, None))
    ) as screen:
        await screen.shows(r"turn 1 \(1/2\)(?s:.*)Bo +95% (?s:.*)\[1\] +Result")
        await screen.press("right")
        await screen.shows(r"Result \(2/2\)(?s:.*)Bo +100% (?s:.*)1 +\[Result\]")


async def test_a_false_hint_is_loud(duel, proxy):
    async with duel(url=proxy.url) as (screen, black, match):
        proxy.down = lambda message: [message | {"salt": "0"} if message["type"] == "code_opened" else message]
        screen.type(f"{F4}\r")
        await screen.shows("Your guess. +Turn")
        await black.ok("resign", match=match)
        assert await screen.shows("THE SERVER IS CHEATING OR BROKEN")
