"""The ladder, today's code, a row again and the queue, through the real command in line mode."""

import re

import pytest

from logik_protocol.notation import write_keys
from tests.support.screen import Screen
from tests.terminal.alone import finish_daily, wasted_second_row

pytestmark = pytest.mark.slow

LOST_TO_A_BOT = "12345\n88888\nresign\n"


@pytest.fixture
def run(logik):
    async def run(*arguments, stdin="", code=0):
        program = await logik(*arguments)
        program.type(stdin)
        program.end_input()
        assert await program.exit_code() == code, program.err
        return program.err if code else program.out

    return run


@pytest.fixture
def online(host, monkeypatch):
    monkeypatch.setenv("LOGIK_SERVER", host.url)


@pytest.fixture
def offline(monkeypatch):
    monkeypatch.setenv("LOGIK_SERVER", "local")


@pytest.fixture
async def lost_row(host, online, run):
    match, ada, _bo = await wasted_second_row(host)
    await run("identity", "import", ada.token)
    return match


@pytest.mark.parametrize(
    ("words", "level"), [(["--bot"], 1), (["--bot", "--coach"], 1), (["--bot", "5"], 5), (["--bot", "easy"], 3)]
)
async def test_a_bot_is_named_by_number_by_word_or_not_at_all(online, run, words, level):
    assert f"v Level {level} bot" in await run("play", *words, stdin="quit\n")


async def test_an_offline_bot_game_says_how_the_rating_moved_and_who_is_next(offline, run):
    said = await run("play", "--bot", stdin=LOST_TO_A_BOT)
    assert re.search(r"Ladder rating: 1000 → \d+\.\nNext: Level 1 bot: .* play --bot 1 --server local", said)


async def test_an_offline_profile_waits_for_the_skill(offline, run):
    await run("play", "--bot", stdin=LOST_TO_A_BOT)
    await run("solo", stdin="11223\n" * 10)
    assert re.search(
        r"Latest games +1 +11\.0 +\d+%\n\nLadder rating: \d+\?(?s:.*)Level 1 bot +0 +0 +1", await run("profile")
    )


async def test_todays_code_is_resumed(offline, run):
    await run("daily", stdin="11223\nquit\n")
    assert re.search(r"1\.  11223(?s:.*)Turn 2 of", await run("daily", stdin="quit\n"))


async def test_solo_leaves_todays_code_alone(offline, run):
    await run("daily", stdin="quit\n")
    assert "Code of" not in await run("solo", stdin="quit\n")


async def test_offline_the_lines_to_copy_have_no_link(offline, run):
    assert re.search(r"\n\nLogik [\d-]+ X/10\n[⚫⚪➖]{5}\n$", await run("daily", stdin="11223\nresign\n"))


async def test_a_finished_code_is_shown_again_with_the_lines_to_copy(host, online, run):
    await run("daily", stdin=write_keys(await finish_daily(await host.client("Bo"))) + "\n")
    said = await run("daily")
    assert "   1 | < you\n 11+ | ## 1\nStreak: 1 day." in said and "To play again" not in said
    assert said.endswith(f"Logik 2027-01-15 1/10\n⚫⚫⚫⚫⚫\nhttp://127.0.0.1:{host.port}/#daily\n")


async def test_the_full_screen_prints_the_lines_to_copy_when_it_is_left(online, run, cleanup):
    await run("daily", stdin="11223\nresign\n")
    screen = await Screen.start(cleanup, "daily")
    await screen.shows("F5 Copy result")
    screen.type("escape")
    await screen.shows("Not cracked")
    screen.type("q")
    assert await screen.program.says("\x1b\\[\\?1049l(?s:.*)Logik 2027-01-15 X/10")


async def test_at_a_terminal_giving_up_todays_code_takes_a_second_word(online, logik):
    program = await logik("daily", "--plain", terminal=True)
    await program.says("Your guess")
    program.type("resign\n")
    await program.says("only one try.*type 'anyway'")
    program.type("anyway\n")
    assert await program.says("You resigned")


async def test_ones_own_game_of_todays_code_can_be_analysed_under_any_name(online, run):
    link = re.search(r"analyse (\S+)", await run("daily", "--name", "Ada", stdin="11223\nresign\n"))[1]
    assert "Ada resigned" in await run("analyse", link)


async def test_anothers_game_of_todays_code_leads_to_ones_own(host, online, run):
    match = await (await host.client("Bo")).play_daily()
    assert re.search(r"once you have finished yours. To play: .* daily --server", await run("watch", match.id, code=1))


async def test_the_analysis_gives_the_command_that_tries_a_mistake_again(lost_row, run):
    assert re.search(rf"To try row 2 again: .* retry \S+{lost_row} --row 2\n", await run("analyse", lost_row))


async def test_the_analysis_of_other_peoples_match_offers_no_row(host, online, run):
    match, *_players = await wasted_second_row(host)
    assert "retry" not in await run("analyse", match)


@pytest.mark.parametrize(("flags", "turn"), [((), 2), (("--row", "3"), 3)])
async def test_retry_begins_at_the_chief_mistake_or_at_the_row_given(lost_row, run, flags, turn):
    said = await run("retry", lost_row, "--name", "Ada", *flags, stdin="quit\n")
    assert re.search(f"colours and slots shuffled(?s:.*)coached(?s:.*)Turn {turn} of 10", said)


async def test_the_replay_command_leads_to_a_row_again(lost_row, cleanup):
    screen = await Screen.start(cleanup, "replay", lost_row)
    await screen.shows("Try that row again")
    screen.type("t")
    assert await screen.shows("coached(?s:.*)Turn 2 of 10")


@pytest.fixture
async def waiting_with_a_bot(online, logik):
    program = await logik("play", "--plain", terminal=True)
    await program.says("Type 'bot'")
    program.type("bot\n")
    await program.says("Level 1 bot(?s:.*)Set your code")
    return program


async def test_a_person_who_comes_takes_the_player_from_the_bot(host, waiting_with_a_bot):
    await (await host.player("Bo")).ok("queue")
    assert await waiting_with_a_bot.says(r"To return: (?s:.*)Your match against Bo#\w+ has started")


async def test_the_wait_goes_on_after_the_bot_game(host, waiting_with_a_bot):
    waiting_with_a_bot.type("resign\n")
    await waiting_with_a_bot.says("aborted(?s:.*)Waiting for an opponent")
    await (await host.player("Bo")).ok("queue")
    assert await waiting_with_a_bot.says("Bo#(?s:.*)Set your code")


async def test_a_player_who_has_left_the_queue_is_done_after_the_bot_game(waiting_with_a_bot):
    waiting_with_a_bot.type("leave\nresign\n")
    assert await waiting_with_a_bot.exit_code() == 0 and await waiting_with_a_bot.says("no longer in the queue")


@pytest.mark.parametrize(("clock", "fate"), [("none", "To return"), ("60s", "resign this game(?s:.*)aborted")])
async def test_whoever_waits_is_accepted_from_a_bot_game(host, online, logik, clock, fate):
    await (await host.player("Bo")).ok("queue")
    program = await logik("play", "--bot", "--clock", clock, "--plain", terminal=True)
    await program.says("Bo.* is waiting to play")
    program.type("accept\n")
    assert await program.says(f"{fate}(?s:.*)Bo#(?s:.*)Set your code")
