"""Keys and clicks that were meant for something else."""

import pytest
from msgspec.structs import replace

from logik_server.embedding import Limits
from logik_terminal.tui import input_routing
from logik_terminal.tui.match import typed_colours
from tests.support.host import BLACK_CODE, MISS, WHITE_CODE, until
from tests.support.peer import board
from tests.support.terminal import terminal


@pytest.fixture(autouse=True)
def every_repeat_is_quick(monkeypatch):
    monkeypatch.setattr(input_routing, "REPEAT_SECONDS", 3600)


async def test_enter_twice_plays_no_empty_row_and_no_empty_code(duel):
    async with duel(variant="mastermind-advanced", code=[0, 0, 0, 0]) as (screen, black, match):
        await screen.press("1234 enter")
        await screen.shows("Your guess. +Turn 1")
        await screen.press("enter")
        await screen.shows("Fill the row first")
        await screen.press("minus minus minus minus enter")
        await black.guess(match, 1, [5, 5, 5, 5])
        await screen.shows("Turn 2")
        await screen.press("enter")
        await screen.shows("Fill the row first")
        assert [row["guess"] for row in board(await black.state(match), 0)["rows"]] == [[None] * 4]


async def test_a_row_with_unfilled_slots_takes_a_second_deliberate_enter(duel):
    async with duel(variant="mastermind-advanced", code=[0, 0, 0, 0]) as (screen, black, match):
        await screen.press("1234 enter")
        await screen.shows("Your guess. +Turn 1")
        await screen.press("1274 enter enter")
        await screen.shows("Unfilled slots count as empty")
        assert await black.heard("guessed") == []
        await screen.press("right enter")
        await black.guess(match, 1, [5, 5, 5, 5])
        await screen.shows("Turn 2")
        assert [row["guess"] for row in board(await black.state(match), 0)["rows"]] == [[0, 1, 3, None]]


@pytest.mark.parametrize("words", ["2 space m i n", "r space u space o k", "s o r r y"])
async def test_words_typed_without_opening_the_chat_leave_nothing_behind(duel, words):
    async with duel() as (screen, black, match):
        await screen.press(f"1 right left {words} enter")
        await screen.shows("To chat, press t first")
        await screen.shows(r"Re \[__\]")
        await black.ok("chat", match=match, text="Take your time")
        assert await screen.shows("Take your time")


async def test_a_slowly_misspelt_red_leaves_no_random_code(duel, monkeypatch):
    monkeypatch.setattr(typed_colours, "PAUSE_SECONDS", -1)
    async with duel() as (screen, *_):
        await screen.press("r e d x enter")
        assert await screen.shows(r"\[__\]( +__){4}(?s:.*)is not a colour")


async def test_a_compliment_typed_without_opening_the_chat_offers_no_rematch(duel):
    async with duel() as (screen, black, match):
        await black.ok("resign", match=match)
        await screen.shows("n rematch")
        await screen.press("n i c e space g a m e")
        await black.next("rematch", offers=[0])
        await screen.press("enter")
        await screen.shows("To chat, press t first(?s:.*)n rematch")
        assert await black.next("rematch", offers=[])


async def test_a_repeated_key_stops_at_the_dialog_or_the_chat_that_it_closed(host, duel):
    client = await host.client("Cy")
    async with terminal(lambda navigator: navigator.play(client, None, [])) as screen:
        await screen.shows("> Learn")
        await screen.press("s enter enter down")
        await screen.shows("> Play a bot")
    async with duel() as (screen, *_):
        await screen.press("t escape escape 1")
        assert await screen.shows(r"Re \[__\]")


async def test_the_second_click_does_not_land_on_what_took_the_first_ones_place(duel):
    async with duel() as (screen, black, match):
        await black.ok("resign", match=match)
        place = await screen.click("n rematch")
        await screen.shows("take back offer")
        screen.click_at(*place)
        await screen.press("t")
        await screen.shows("Chat")
        assert [each["offers"] for each in await black.heard("rematch")] == [[0]]


async def test_a_question_whose_premise_has_changed_takes_no_yes(host, duel):
    async with duel() as (screen, black, match):
        await screen.press("14482 enter")
        await screen.shows("Your guess. +Turn 1")
        await screen.press("11223 enter f")
        await screen.shows("this aborts it")
        await black.guess(match, 1, MISS)
        await screen.shows("The match has moved on")
        await screen.press("y enter f")
        await screen.shows("It counts as a loss")
        assert (await black.state(match))["result"] is None

    client = await host.client("Cy")
    invitation = await client.create()
    async with terminal(lambda navigator: navigator.show_match(client, invitation)) as screen:
        await screen.shows("The opponent's code(?s:.*)The opponent's guesses(?s:.*)f withdraw")
        await screen.press("f")
        await screen.shows("Withdraw the invitation")
        await black.ok("join", match=invitation.id)
        await screen.shows("The match has moved on")
        await screen.press("y enter")
        await screen.shows("Set your code")
        assert (await black.state(invitation.id))["result"] is None


async def test_chat_in_progress_survives_a_rematch(duel):
    async with duel() as (screen, black, match):
        await black.ok("resign", match=match)
        await screen.shows("no row was revealed. Bo resigned(?s:.*)n rematch")
        await screen.press("n t s o")
        await black.next("rematch")
        rematch = (await black.ok("rematch", match=match))["match"]
        await black.ok("watch", match=rematch)
        await screen.shows("Set your code(?s:.*)Chat  so")
        await screen.press("r r y enter")
        assert await black.next("chat", match=rematch, text="sorry")
        assert (await black.state(rematch))["boards"] == []


async def test_a_colour_name_in_progress_presses_no_keys_when_the_match_ends(duel):
    async with duel() as (screen, black, match):
        await screen.press("o r")
        await black.ok("resign", match=match)
        await screen.shows("aborted")
        await screen.press("a n g e")
        await screen.shows("orange_")
        assert await black.heard("rematch") == []


async def test_a_draft_of_a_code_does_not_become_a_guess(host, duel):
    async with duel() as (screen, black, match):
        await screen.press("14482")
        await (await host.player(token=screen.match._connection.welcome.token)).set_code(match, WHITE_CODE)
        await screen.shows("Your guess. +Turn 1")
        await screen.press("enter")
        await screen.shows("Fill the row first")
        assert await black.heard("guessed") == []


async def test_lines_over_the_chat_limit_wait_in_view_and_apart(host, duel):
    await host.restart(limits=replace(Limits().without_rates(), chat_per_minute=600))
    async with duel() as (screen, black, _):
        await screen.press("t")
        for letter in "abcdefg":
            await screen.press(f"{letter} enter")
        await screen.shows(r"\(waiting to be said\) f.*\n\(waiting to be said\) g")
        await screen.press("escape 14482 enter")
        await screen.shows("Your guess. +Turn 1")
        await host.clock.advance(1)
        await black.next("chat", text="g")
        assert "".join(line["text"] for line in await black.heard("chat")) == "abcdefg"

        await host.restart()
        await screen.shows(r"Guesses by Bo#\w+ · away(?s:.*)> f.*\n.*> g")


async def test_a_rematch_offer_taken_back_offline_stays_taken_back(host, duel):
    async with duel() as (screen, black, match):
        await black.ok("resign", match=match)
        await screen.shows("n rematch")
        await screen.press("n")
        await screen.shows("You have offered a rematch")
        await host.stop()
        await screen.shows("connection is lost")
        await screen.press("up n")
        await until(lambda: not screen.app.screen.shown._offering)
        await host.start()
        await screen.shows("n rematch")
        assert (await (await host.again(black)).ok("rematch", match=match))["match"] is None


async def test_earlier_rounds_can_be_looked_at_and_the_end_gives_the_score(duel):
    async with duel(mode="alternating", rounds=4) as (screen, black, match):
        await screen.shows("The shortest round wins, then the next shortest")
        for round, misses in (1, 0), (3, 1):
            await screen.shows(f"Set your code. +Round {round}")
            await screen.press("14482 enter")
            await black.next("prompt", round=round, turn=1)
            for turn, guess in enumerate([*[MISS] * misses, WHITE_CODE], start=1):
                await black.guess(match, turn, guess, round)
            await black.set_code(match, BLACK_CODE, round + 1)
            await screen.shows(f"Your guess. +Round {round + 1}")
            if round == 3:
                await screen.shows(r"Rows by round: Ada 1; Bo 1, 2 \(best 1\)")
                await screen.press("less_than_sign less_than_sign less_than_sign")
                await screen.shows(r"Your code · round 1(?s:.*) 1  Re  Or  Or  Bk  Ye +●●●●●")
            await screen.press("76553 enter")
        assert await screen.shows("You win. The better rounds are level, and the next score 1 against 2")


async def test_a_line_that_waited_out_an_outage_is_said_to_have_gone(host, duel):
    async with duel() as (screen, _, _):
        await host.stop()
        await screen.shows("connection is lost")
        await screen.press("t h i enter")
        await screen.shows("waiting its turn")
        await host.start()
        await screen.shows("has been sent")
