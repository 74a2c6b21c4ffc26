"""Tournaments and QR codes in the full screen."""

from functools import partial

import pytest
import segno

from logik_protocol import Settings
from logik_terminal.controllers import finders
from logik_terminal.controllers.tournament import TournamentWatch
from tests.support.club import Club, games, names
from tests.support.host import MISS, WHITE_CODE
from tests.support.terminal import terminal

pytestmark = pytest.mark.slow


def shows_qr_code(screen, link):
    """Reads the modules back from the half blocks."""
    rows = ["".join("1" if cell in dark else "0" for cell in line) for line in screen.lines for dark in ("▀█", "▄█")]
    wanted = ["".join(map(str, row)) for row in segno.make_qr(link, error="l").matrix]
    top, left = next((at, row.index(wanted[0])) for at, row in enumerate(rows) if wanted[0] in row)
    return [row[left : left + len(wanted)] for row in rows[top : top + len(wanted)]] == wanted


async def test_a_player_is_taken_through_an_evening(host):
    club = await Club(host).open(2, "round_robin", pause=3600, settings={"clock": 60})
    client = await host.client("Ada")
    async with terminal(lambda navigator: navigator.play(client, None, [])) as screen:
        await screen.click("More ways to play +(Tournaments)")
        await screen.click(r"(Club night) +not started, 2 players")
        await screen.shows("Press j to play")
        await screen.press("j")
        await screen.shows("3 players have joined(?s:.*)You are in")
        await club.start()
        for round in 1, 2, 3:
            found = await club.after(round - 1)
            (pairing,) = games(found)
            if "Ada" not in names(pairing):
                await screen.shows(f"Round {round} of 3(?s:.*)You have a bye in this round")
                await club.play(pairing, None)
            else:
                await screen.shows("Set your code")
                other = club.players[max(names(pairing))]
                await other.set_code(pairing["match"], WHITE_CODE)
                await screen.press("76553 enter")
                await screen.shows("Your guess. +Turn 1")
                await other.guess(pairing["match"], 1, MISS)
                await screen.press("14482 enter")
                await screen.click("You win(?s:.*)(esc standings)")
                won = pairing
            if round < 3:
                await screen.shows(rf"Round {round + 1} of 3 starts in \d(?s:.*)Points and tie-break")
                if round == 1:
                    await host.restart()
                    await club.come_back()
                    await screen.press("q")
                    await screen.shows("You forfeit any round that you miss")
                    await screen.press("u")
                    await screen.press("x y enter")
                    await screen.shows("You have left, so you are not paired. Press j to come back.")
                    await screen.press("j")
                    await screen.shows("x leave")
                await club.organise("start_tournament", round=round + 1)
        await screen.shows(r"The tournament is over. *\nFirst, with a score of 3: Ada#")
        await screen.shows(r"Second, with a score of 1½: P\d#\w+ and P\d#")
        await club.organise("correct_result", match=won["match"], award="draw")
        await screen.shows("First, with a score of 2½(?s:.*)has set your result of round [23]. You get half a point.")


async def test_a_player_who_is_removed_in_a_match_is_told_why_it_ended(host):
    club = await Club(host).open(3)
    client = await host.client("Ada")
    watch = await TournamentWatch.open(client, club.id)
    await watch.join()
    await club.start()
    async with terminal(lambda navigator: navigator.play(client, watch, [])) as screen:
        await screen.shows("Set your code")
        await club.organise("remove_player", player=client.player.tag)
        await screen.shows("called it off(?s:.*)The organiser has removed you(?s:.*)esc standings")
        assert "rematch" not in screen.text


async def test_the_organiser_runs_it_from_the_lobby(host):
    client = await host.client("Org")
    async with terminal(lambda navigator: navigator.play(client, None, [])) as screen:
        await screen.click("More ways to play")
        await screen.click("new tournament")
        await screen.shows("Type its name")
        await screen.press("left_square_bracket b right_square_bracket Q enter")
        link = (await screen.shows(r"LOGIK  \[b\]Q, Swiss(?s:.*)To join: (\S+) *\nProjector: \1/tv"))[1]
        await screen.shows("█▀▀▀▀▀█")
        assert shows_qr_code(screen, link)

        club = Club(host)
        club.id = link.rpartition("/")[2]
        for _ in range(4):
            await club.enter()
        await screen.shows("4 players have joined")
        await screen.press("s y enter")
        await screen.shows(r"> P\d v P\d +playing")
        await screen.press("c")
        await screen.click("Each player gets half")
        await screen.shows("Set the result of")
        await screen.press("y enter")
        await screen.shows("½-½ corrected")
        await screen.click(r"(P3)#\w+ ")
        await screen.click("Remove this player")
        await screen.shows("Remove P3#")
        await screen.press("y enter")
        await screen.shows(r"4 P3#\w+ .* removed")
        await screen.press("o")
        await screen.click("End it now")
        await screen.shows(r"End \[b\]Q now")
        await screen.press("y enter")
        assert await screen.shows("The tournament is over. The organiser ended it early.(?s:.*)\nFirst, with")


async def test_a_guest_pages_through_a_full_field_of_wide_names(host):
    club = await Club(host).open(0, settings={"clock": 600})
    for number in range(256):
        player = await host.player(f"{number:03}" + "漢" * 17)
        await player.ok("join_tournament", tournament=club.id)
        player.drop()
    last = games(await club.start())[-1]
    await club.organise("correct_result", match=last["match"], award="draw")
    watch = await TournamentWatch.open(await host.client(), club.id)
    async with terminal(lambda navigator: navigator.show_tournament(watch)) as screen:
        await screen.shows(r"127 matches are being played(?s:.*)> \d{3}漢.* v \d{3}漢.* playing(?s:.*)q quit")
        await screen.press("end")
        await screen.shows("½-½ corrected")
        await screen.press("left end enter")
        await screen.shows("page 2")
        await club.organise("end_tournament")
        assert await screen.shows(r"First, with a score of ½: \d{3}漢(?s:.*)page 2(?s:.*)q quit")


async def test_an_invitation_shows_its_qr_code_where_it_fits(host):
    client = await host.client("Ada")
    match = await client.create(Settings())
    async with terminal(lambda navigator: navigator.play(client, partial(finders.join, id=match.id), [])) as screen:
        await screen.shows("Waiting for an opponent")
        await screen.click("/link")
        await screen.shows("█▀▀▀▀▀█")
        assert shows_qr_code(screen, match.link)
        await screen.press("escape")
        await screen.shows("Your guesses")
        await screen.pilot.resize_terminal(80, 33)
        await screen.shows("█▀▀▀▀▀█(?s:.*)Waiting for an opponent")
        assert shows_qr_code(screen, match.link)
        await (await host.player("Bo")).ok("join", match=match.id)
        assert await screen.shows("Your guesses(?s:.*)Set your code")


async def test_a_removed_player_reads_no_countdown(host):
    club = await Club(host).open(3, pause=600)
    client = await host.client("Ada")
    await (await client.tournament(club.id)).join()
    await club.start()
    await club.organise("remove_player", player=client.player.tag)
    await club.play_round()
    watch = await TournamentWatch.open(client, club.id)
    async with terminal(lambda navigator: navigator.show_tournament(watch)) as screen:
        await screen.shows("Round 1 of 3 is over. *\nThe organiser has removed you")


async def test_a_double_round_robin_is_made_in_the_lobby(host):
    client = await host.client("Org")
    async with terminal(lambda navigator: navigator.play(client, None, [])) as screen:
        await screen.click("More ways to play")
        await screen.click("new tournament")
        await screen.click("(Format) +Swiss")
        await screen.click("(Format) +round robin")
        await screen.shows("Format +double round robin")
        await screen.press("L up enter")
        assert await screen.shows("LOGIK  L, double round robin")
