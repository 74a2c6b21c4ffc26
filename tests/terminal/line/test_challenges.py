"""Challenges, news, banks and claims in line mode, through the real command."""

from tests.support.host import MISS, WHITE_CODE


async def test_a_challenge_stands_is_made_once_and_is_declined(host, logik):
    bo, namesake = await host.player("Bo"), await host.player("Bo")
    bo.drop()
    play = "play", "--server", host.url, "--name", "Ada", "--plain", "--with"
    unclear = await logik(*play, "bo")
    assert await unclear.exit_code() == 1 and bo.tag in unclear.err and namesake.tag in unclear.err

    challenge = *play, f" bo#{bo.tag} ", "--rated", "--clock", "３ + ２"
    first = await logik(*challenge, terminal=True)
    await first.says(r"is offline(?s:.*)accept your challenge \(rated, 3\+2 time bank(?s:.*)only while you are conn")
    first.type("quit\n")
    match = (await first.says(r"Your challenge to Bo#\w+ stands.*/m/(\w+)"))[1]

    second = await logik(*challenge)
    stranger = await logik("join", match, "--server", host.url, "--name", "Cy")
    assert await stranger.exit_code() == 1 and "no seat for a new player" in stranger.err
    await second.says("already made this challenge")
    await (await host.again(bo)).ok("decline", match=match)
    assert await second.exit_code() == 0 and f"Bo#{bo.tag} declined the challenge." in second.out


async def test_a_terminal_is_taken_to_a_match_that_starts_and_a_pipe_is_not(host, logik):
    ada, bo = await host.player("Ada"), await host.player("Bo")
    here = "--server", host.url
    importing = await logik("identity", "import", *here)
    importing.type(f"{ada.token}\n")
    importing.end_input()
    assert await importing.exit_code() == 0
    piped = await logik("join", await ada.create(), *here, "--name", "Ada")
    piped.type("88888\n")
    typed = await logik("play", "--new", *here, "--name", "Ada", "--plain", terminal=True)
    await piped.says("Waiting for an opponent")
    await typed.says("To invite a friend")
    typed.type("77777\n")
    await typed.says("kept for when")

    match = await bo.create(opponent=ada.tag, settings={"bank": 600, "increment": 2})
    await typed.says(r"Bo#\w+ challenges you \(unrated, 10\+2 time bank.*To accept: .* join ")
    await bo.ok("chat", match=match, text="good luck")
    await ada.ok("join", match=match)
    await typed.says(r"Your match against Bo#\w+ has started(?s:.*)good luck(?s:.*)Time left: Bo \d+m.*, Ada \d+m")
    assert (await bo.state(match))["boards"] == []

    await bo.set_code(match, WHITE_CODE)
    typed.type("76553\n")
    await typed.says("Your guess")
    await bo.guess(match, 1, MISS)
    typed.type("11223\nblock\nclaim\n")
    await typed.says("You have blocked Bo(?s:.*)only once your opponent has been gone")
    bo.drop()
    typed.type("inbox\n")
    await typed.says("Bo has disconnected")
    await host.clock.advance(2)
    await typed.says("Bo is gone. You can claim")
    await host.clock.advance(61)
    typed.type("claim\n")
    await typed.says("so the match was claimed(?s:.*)Waiting for an opponent")
    typed.type("leave\n")
    assert await typed.exit_code() == 0
    assert "Another match of yours needs you now" in piped.err and "Bo" not in piped.out


async def test_a_waiting_players_bank_is_accepted_by_the_command_that_is_offered(host, logik):
    bo = await host.player("Bo")
    await bo.ok("queue", settings={"bank": 100, "increment": 2})
    waiting = await logik("play", "--server", host.url, "--name", "Ada")
    flags = (await waiting.says(r"Bo#\w+ is waiting.*1m 40s\+2s time bank.*\n.* play (.*)\n"))[1]
    accepting = await logik("play", *flags.split(), "--name", "Cy")
    assert await accepting.says("Each player has 1m 40s for the whole match, and gains 2s")


async def test_by_correspondence_a_challenge_and_a_rematch_wait_for_a_player_who_is_away(host, logik):
    bo = await host.player("Bo")
    here = "--server", host.url, "--name", "Ada"
    script = await logik("play", "--with", "Bo", "--clock", "2d", *here)
    script.type("quit\n")
    assert await script.exit_code() == 0
    (challenge,) = (await bo.ok("inbox"))["challenges"]
    for request in "join", "resign":
        await bo.ok(request, match=challenge["match"])

    offering = await logik("rematch", challenge["match"], *here, "--plain", terminal=True)
    await offering.says("Waiting for Bo")
    offering.type("quit\n")
    assert await offering.exit_code() == 0
    assert (await bo.ok("rematch", match=challenge["match"]))["match"]
