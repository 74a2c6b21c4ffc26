"""Keys and clicks that were meant for something else."""

import pytest
from msgspec.structs import replace

from logik_server.embedding import Limits
from tests.support.host import BLACK_CODE, MISS, WHITE_CODE, until
from tests.support.peer import board
from tests.support.terminal import ESC, F8, UP, terminal


async def stored(black, match):
    return [row["guess"] for row in board(await black.state(match), 0)["rows"]]


async def answer(black, match, turns, guess=MISS):
    for turn in range(1, turns + 1):
        await black.next("guessed", turn=turn, seat=0)
        await black.guess(match, turn, guess)


async def test_rows_typed_ahead_of_the_code_wait_and_are_played_in_order(duel):
    async with duel() as (screen, black, match):
        screen.type("14482\r11223\r34455\r66778\r")
        await screen.shows("1> Re  Re  Ye  Ye  Bl  locked.*\n.*Pu  Pu  waiting.*\n.*Br  Bk  waiting")
        await answer(black, match, 3)
        assert await stored(black, match) == [[0, 0, 1, 1, 2], [2, 3, 3, 4, 4], [5, 5, 6, 6, 7]]


async def test_digits_overwrite_a_recalled_row(duel):
    async with duel() as (screen, black, match):
        screen.type(f"14482\r11223\r{UP}45678\r")
        await answer(black, match, 2)
        assert await stored(black, match) == [[0, 0, 1, 1, 2], [3, 4, 5, 6, 7]]


@pytest.mark.parametrize(("typed", "shown"), [("123445", "Re  Ye  Bl  Or  Or  5"), ("6666688771", "(Gr  ){5}88771")])
async def test_more_than_a_row_stays_in_view_and_is_not_played(duel, typed, shown):
    async with duel() as (screen, black, _):
        screen.type(f"14482\r{typed}\r")
        await screen.shows(f"1> {shown}(?s:.*)more than fits")
        assert await black.heard("guessed") == []


async def test_enter_does_nothing_on_an_untouched_row(duel):
    async with duel(variant="mastermind-advanced", code=[0, 0, 0, 0]) as (screen, black, match):
        screen.type("1234\r\r\r----\r\r\r")
        await answer(black, match, 1, [5] * 4)
        await screen.shows(r"2>\[__\]")
        assert await stored(black, match) == [[None] * 4]


async def test_gaps_show_as_dashes_and_the_next_enter_plays_them_however_soon(duel):
    async with duel(variant="mastermind-advanced", code=[0, 0, 0, 0]) as (screen, black, match):
        screen.type("1234\r124\r")
        await screen.shows("1> Re  Ye  Or  -- (?s:.*)count as empty")
        screen.type("\r55\r\r")
        await answer(black, match, 2, [5] * 4)
        assert await stored(black, match) == [[0, 1, 3, None], [4, 4, None, None]]


async def test_a_refused_row_is_held_with_those_behind_it(duel, proxy):
    async with duel(url=proxy.url) as (screen, black, match):
        proxy.up = lambda message: [message | {"turn": 9} if message["type"] == "guess" else message]
        screen.type("14482\r11223\r34455\r\r")
        await screen.shows("Bl  held.*\n.*Pu  waiting(?s:.*)F8 plays it anyway")
        proxy.up = lambda message: [message]
        screen.type(F8)
        await answer(black, match, 2)
        assert await stored(black, match) == [[0, 0, 1, 1, 2], [2, 3, 3, 4, 4]]


@pytest.mark.parametrize("words", ["quick game", "nice game", "fyi", "t4482", "?"])
@pytest.mark.parametrize("is_over", [False, True])
async def test_no_printable_key_is_a_command(duel, words, is_over):
    async with duel() as (screen, black, match):
        if is_over:
            await black.ok("resign", match=match)
            await screen.shows("/rematch")
        screen.type(f"{words}\r")
        await screen.shows("Esc clears")
        assert words in screen.text
        assert await black.heard("rematch", "chat") == [] and len(await black.heard("ended")) == is_over


async def test_the_refusal_of_a_hidden_code_names_no_colour(duel):
    async with duel(variant="master-easy", code=[0, 1, 2, 3]) as (screen, _, _):
        screen.type("/code\r1123\r")
        await screen.shows("That is not a legal code.")
        assert "red" not in screen.text.split()


async def test_esc_never_leaves_a_running_match(duel):
    async with duel() as (screen, *_):
        screen.type(f"123{ESC}{ESC}{ESC}4")
        await screen.shows(r"Or \[__\]")


async def test_keys_keep_their_order_across_the_chat(duel):
    async with duel() as (screen, black, _):
        screen.type(f"14\thellp\x7fo\rgl\r{ESC}482\r")
        await screen.shows("Re  Or  Or  Bk  Ye(?s:.*)Your guess. +Turn")
        await black.next("chat", text="gl")
        assert [line["text"] for line in await black.heard("chat")] == ["hello", "gl"]


@pytest.mark.parametrize("keys", ["\t4482 oops\r\r", "/say 4482 oops\r"])
async def test_chat_with_most_of_a_row_is_said_only_by_f8(duel, keys):
    async with duel() as (screen, black, _):
        screen.type(keys)
        await screen.shows("so it was not said(?s:.*)Chat  4482 oops")
        assert await black.heard("chat") == []
        screen.type(F8)
        assert await black.next("chat", text="4482 oops")


async def test_a_guess_typed_after_the_cracking_one_never_becomes_a_code(duel):
    async with duel(mode="alternating", rounds=4) as (screen, black, match):
        screen.type("14482\r")
        await black.next("prompt", turn=1)
        await black.guess(match, 1, WHITE_CODE)
        await screen.click("Round 1 is over")
        screen.type("76553\r11223\r")
        await screen.shows("Bl  waiting.*\n.*Bl  waiting")
        await black.set_code(match, BLACK_CODE, round=2)
        await screen.shows("Br  Gr  Pu  Pu  Bl +●●●●●(?s:.*)Round 2 is over. 1 row that waited was not played")
        screen.type("34455\r")
        await screen.shows("The keys do nothing")
        screen.type(ESC)
        await screen.shows(r"Your code · round 3.*\n +\[__\]")
        assert len((await black.state(match))["boards"]) == 2


async def test_a_player_taken_from_the_lobby_can_type_at_once(host):
    client, bo = await host.client("Ada"), await host.player("Bo")
    match = await (await host.player(token=client.token)).create()
    async with terminal(lambda navigator: navigator.play(client, None, [])) as screen:
        await screen.shows("Your matches")
        await bo.ok("join", match=match)
        await screen.shows("Set your code")
        screen.type("14482\r")
        assert await bo.next("code_set")


async def test_a_player_taken_from_another_board_gets_a_card(host, duel):
    async with duel() as (screen, black, match):
        invitation = await (await host.player(token=screen.app.session.client.token)).create()
        await black.ok("resign", match=match)
        await screen.shows("aborted")
        await black.ok("join", match=invitation)
        await screen.shows("Your match against Bo#.* has started.*\n.*Press Esc")
        screen.type(f"11223\r{ESC}14482\r")
        await screen.shows("Re  Or  Or  Bk  Ye(?s:.*)Your code is locked in")


async def test_a_match_that_begins_under_a_dialog_closes_it_with_a_card(host):
    client, bo = await host.client("Ada"), await host.player("Bo")
    invitation = await client.create()
    async with terminal(lambda navigator: navigator.show_match(client, invitation)) as screen:
        await screen.shows("The opponent's code(?s:.*)The opponent's guesses")
        await screen.click("/resign withdraw")
        await screen.shows("Withdraw the invitation")
        await bo.ok("join", match=invitation.id)
        await screen.shows("has started")
        screen.type("y\r")
        await screen.shows("The keys do nothing")
        assert (await bo.state(invitation.id))["result"] is None


async def test_a_code_typed_before_the_rematch_has_come_leads_to_a_card(duel):
    async with duel() as (screen, black, match):
        await black.ok("resign", match=match)
        await black.ok("rematch", match=match)
        await screen.shows("offers a rematch")
        screen.type("/rematch\r14482\r")
        await screen.shows("has started")
        screen.type("11223\r")
        await screen.shows("The keys do nothing until you press Esc.")


async def test_a_double_click_offers_a_rematch_once(duel):
    async with duel() as (screen, black, match):
        await black.ok("resign", match=match)
        await screen.click("/rematch", times=2)
        await screen.shows("take back offer")
        await black.next("rematch")
        assert [each["offers"] for each in await black.heard("rematch")] == [[0]]


async def test_a_question_whose_premise_has_changed_takes_no_yes(duel):
    async with duel() as (screen, black, match):
        await screen.press("14482 enter")
        await screen.shows("Your guess. +Turn 1")
        screen.type("11223\r/resign\r")
        await screen.shows("this aborts it")
        await black.guess(match, 1, MISS)
        await screen.shows("The match has moved on")
        await screen.press("y enter")
        screen.type("/resign\r")
        await screen.shows("It counts as a loss")
        assert (await black.state(match))["result"] is None


async def test_chat_in_progress_survives_a_rematch(duel):
    async with duel() as (screen, black, match):
        await black.ok("resign", match=match)
        await screen.shows("no row was revealed. Bo resigned(?s:.*)/rematch")
        screen.type("/rematch\r\tso")
        await screen.shows("You have offered")
        rematch = (await black.ok("rematch", match=match))["match"]
        await black.ok("watch", match=rematch)
        await screen.shows("has started(?s:.*)Set your code(?s:.*)Chat  so")
        await screen.press("r r y enter")
        assert await black.next("chat", match=rematch, text="sorry")
        assert (await black.state(rematch))["boards"] == []


async def test_a_draft_of_a_code_does_not_become_a_guess(host, duel):
    async with duel() as (screen, black, match):
        await screen.press("14482")
        await (await host.player(token=screen.match._connection.welcome.token)).set_code(match, WHITE_CODE)
        await screen.shows("Your guess. +Turn 1")
        await screen.press("enter 1")
        await screen.shows(r"1> Re \[__\]")
        assert await black.heard("guessed") == []


async def test_lines_over_the_chat_limit_wait_in_view_and_apart(host, duel):
    await host.restart(limits=replace(Limits().without_rates(), chat_per_minute=600))
    async with duel() as (screen, black, _):
        await screen.press("tab")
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
        await screen.shows("/rematch")
        screen.type("/rematch\r")
        await screen.shows("You have offered a rematch")
        await host.stop()
        await screen.shows("connection is lost")
        screen.type("/rematch\r")
        await until(lambda: not screen.app.screen.shown._offer)
        await host.start()
        await screen.shows("Ada#(?s:.*)/rematch")
        assert (await (await host.again(black)).ok("rematch", match=match))["match"] is None


async def test_earlier_rounds_can_be_looked_at_and_the_end_gives_the_score(duel):
    async with duel(mode="alternating", rounds=4) as (screen, black, match):
        await screen.shows("The shortest round wins, then the next shortest")
        for round, misses in (1, 0), (3, 1):
            await screen.shows(f"Set your code. +Round {round}")
            screen.type(f"{ESC}14482\r")
            await black.next("prompt", round=round, turn=1)
            for turn, guess in enumerate([*[MISS] * misses, WHITE_CODE], start=1):
                await black.guess(match, turn, guess, round)
            await black.set_code(match, BLACK_CODE, round + 1)
            await screen.shows(f"Round {round} is over(?s:.*)Your guess. +Round {round + 1}")
            screen.type(ESC)
            if round == 3:
                await screen.shows(r"Rows by round: Ada 1; Bo 1, 2 \(best 1\)")
                screen.type("/board 1\r")
                await screen.shows(r"Your code · round 1(?s:.*) 1  Re  Or  Or  Bk  Ye +●●●●●")
            await screen.press("76553 enter")
        assert await screen.shows("You win. The better rounds are level, and the next score 1 against 2")


async def test_a_line_that_waited_out_an_outage_is_said_to_have_gone(host, duel):
    async with duel() as (screen, _, _):
        await host.stop()
        await screen.shows("connection is lost")
        await screen.press("tab h i enter")
        await screen.shows("waiting its turn")
        await host.start()
        await screen.shows("has been sent")
