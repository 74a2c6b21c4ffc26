"""Where a player should be, and what they missed."""

import pytest

from tests.support.club import Club, games
from tests.support.host import BLACK_CODE, MISS, WHITE_CODE, turn
from tests.support.services import both_databases

pytestmark = both_databases

DAY = 86400


async def now(peer):
    listing = (await peer.ok("inbox"))["now"]
    return listing and listing["match"]


async def missed(peer):
    return [(each["match"], each["result"]["cause"]) for each in (await peer.ok("inbox"))["missed"]]


@pytest.fixture
async def declined(host):
    """Ada, who follows nothing, and her challenge."""
    ada, bo = await host.player("Ada"), await host.player("Bo")
    match = await ada.create(opponent=bo.tag)
    await ada.ok("unwatch", match=match)
    await bo.ok("decline", match=match)
    return ada, match


async def test_a_short_match_needs_its_players_whoever_is_to_move(host):
    match, white, black = await host.duel(codes=[WHITE_CODE], mode="alternating")
    assert await now(white) == await now(black) == match
    await white.ok("resign", match=match)
    assert await now(black) is None


@pytest.mark.parametrize("clock", [DAY, None])
async def test_a_long_match_calls_nobody(host, clock):
    _, white, _ = await host.duel(codes=None, clock=clock)
    assert await now(white) is None


async def test_an_invitation_calls_nobody(host):
    ada = await host.player()
    await ada.create()
    assert await now(ada) is None


async def test_of_two_short_matches_the_one_with_a_due_move_comes_first(host):
    first, white, _ = await host.duel(clock=30)
    second = await white.create(settings={"clock": 600})
    await (await host.player("Cy")).ok("join", match=second)
    assert await now(white) == first
    await white.guess(first, 1, MISS)
    assert await now(white) == second


async def test_a_long_round_calls_a_player_until_their_first_move(host):
    club = await Club(host).open(2, settings={"clock": DAY})
    await club.start()
    (pairing,) = games(await club.after(0))
    white, black = club.seated(pairing)
    await white.set_code(pairing["match"], WHITE_CODE)
    assert await now(white) is None and await now(black) == pairing["match"]
    await black.set_code(pairing["match"], BLACK_CODE)
    assert await now(white) is await now(black) is None


async def test_a_match_that_the_organiser_decided_does_not_hide_the_next_round(host):
    club = await Club(host).open(2, format="round_robin", cycles=2, settings={"clock": 60})
    (first,) = games(await club.start())
    white, black = club.seated(first)
    for player in white, black:
        await player.set_code(first["match"], WHITE_CODE)
    await turn(first["match"], white, black, 1)
    host.clock.jump(1)
    await club.organise("correct_result", match=first["match"], award="white")
    (second,) = games(await club.after(1))
    assert await now(white) == await now(black) == second["match"]


async def test_a_long_round_calls_only_in_its_first_hour(host):
    club = await Club(host).open(2, settings={"clock": DAY})
    await club.start()
    await host.node.store.write([], lambda tx: tx.run("UPDATE matches SET created_at = created_at - 3601"))
    assert await now(club.players["P0"]) is None


async def test_a_declined_challenge_waits_through_a_restart(host, declined):
    ada, match = declined
    await ada.next("inbox_changed")
    await host.restart()
    assert await missed(await host.again(ada)) == [(match, "declined")]


async def test_a_loss_on_time_waits_for_whoever_was_away(host):
    match, white, black = await host.duel(clock=DAY)
    await turn(match, white, black, 1)
    await black.guess(match, 2, MISS)
    await white.ok("unwatch", match=match)
    await host.node.store.write([], lambda tx: tx.run("UPDATE play_time SET play = play + ?", DAY + 60))
    await host.clock.advance(2)
    assert await missed(white) == [(match, "timeout")] and await missed(black) == []


async def test_ones_own_resignation_is_no_news(host):
    match, white, _ = await host.duel()
    await white.ok("unwatch", match=match)
    await white.ok("resign", match=match)
    assert await missed(white) == []


@pytest.mark.parametrize("how", ["watch", "seen"])
async def test_what_one_device_has_seen_leaves_every_inbox(host, declined, how):
    ada, match = declined
    phone = await host.again(ada)
    await ada.ok(how, **({"matches": [match, "not\0an id"]} if how == "seen" else {"match": match}))
    await phone.next("inbox_changed")
    assert await missed(phone) == []


async def test_nobody_else_sees_it_for_them(host, declined):
    ada, match = declined
    cy = await host.player("Cy")
    await cy.ok("watch", match=match)
    await cy.ok("seen", matches=[match])
    assert await missed(ada) == [(match, "declined")]


async def test_a_hidden_page_sees_an_ending_only_once_it_is_visible(host):
    match, white, black = await host.duel()
    await white.ok("visible", visible=False)
    await black.ok("resign", match=match)
    await white.ok("watch", match=match)
    assert await missed(white) == [(match, "resigned")]
    await white.ok("visible")
    assert await missed(white) == []
