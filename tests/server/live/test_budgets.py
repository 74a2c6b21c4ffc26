"""What one address can store, and how many matches it can have made."""

import pytest
from msgspec.structs import replace

from logik_server.config.limits import DAY
from logik_server.embedding import Limits
from tests.support.club import Club, games
from tests.support.host import MISS, WHITE_CODE

LONGEST = {"variant": "master-extreme", "mode": "alternating", "rounds": 20}
ONE_MEGABYTE = replace(Limits().without_rates(), megabytes_per_address=1)


async def fill_up(peer):
    """Gives how many of the longest matches that took."""
    longest = 0
    while (await peer.ask("create", settings=LONGEST))["type"] == "ok":
        longest += 1
    while (await peer.ask("rename", name="Ada"))["type"] == "ok":
        pass
    while (await peer.ask("block", player="none"))["code"] != "rate_limited":
        pass
    return longest


async def test_a_day_has_room_for_only_so_many_of_the_longest_matches(new_host):
    """One of them takes up to 90 KB."""
    host = await new_host(limits=ONE_MEGABYTE)
    ada = await host.player()
    at_once = await fill_up(ada)
    host.clock.jump(DAY)
    assert at_once and at_once + await fill_up(ada) <= 1e6 / 90_000


@pytest.mark.parametrize("kind", ["create", "queue", "rematch", "chat", "rename", "block", "create_tournament"])
async def test_a_full_address_is_refused_whatever_would_store_more(new_host, kind):
    host = await new_host(limits=ONE_MEGABYTE)
    match, white, black = await host.duel()
    await black.ok("resign", match=match)
    await fill_up(white)
    fields = {
        "rematch": {"match": match},
        "chat": {"match": match, "text": "Hello"},
        "rename": {"name": "Eve"},
        "block": {"player": black.tag},
        "create_tournament": {"name": "Open", "format": "swiss"},
    }
    reply = await white.ask(kind, **fields.get(kind, {}))
    assert reply["code"] == "rate_limited" and "stored too much" in reply["message"]


async def test_a_full_address_plays_its_matches_to_their_end(new_host):
    host = await new_host(limits=ONE_MEGABYTE)
    match, white, black = await host.duel()
    await fill_up(white)
    await white.guess(match, 1, MISS)
    await black.guess(match, 1, WHITE_CODE)
    assert await white.result(match) == ("won", 1, "cracked")


async def test_a_full_address_keeps_no_other_from_storing(new_host):
    host = await new_host(limits=ONE_MEGABYTE, trusted_proxies=["127.0.0.1"])
    await fill_up(await host.player(headers={"X-Forwarded-For": "192.0.2.1"}))
    assert await (await host.player()).create(settings=LONGEST)


async def resign_the_round(club):
    for pairing in games(await club.look()):
        await club.seated(pairing)[0].ok("resign", match=pairing["match"])


async def test_a_round_waits_for_its_makers_allowance_of_matches(new_host):
    host = await new_host(limits=Limits(matches_per_address=5))
    club = await Club(host).open(8, "round_robin")
    await club.start()
    await resign_the_round(club)
    await club.organise("start_tournament", round=2)
    held = await club.look()
    assert (held["round"], held["next_round_in"]) == (1, pytest.approx(240, abs=61))
    assert (await club.sit_out_the_pause(1))["round"] == 2 and host.clock.elapsed >= 180


async def test_a_round_waits_for_its_makers_allowance_of_storage(new_host):
    host = await new_host(limits=ONE_MEGABYTE)
    club = await Club(host).open(2, "round_robin")
    await fill_up(club.organiser)
    host.clock.jump(60)
    held = await club.start()
    assert held["round"] == 0 and held["next_round_in"] > 60


async def test_a_tournament_counts_against_its_maker_after_a_restart_too(new_host):
    host = await new_host(limits=Limits(matches_per_address=2))
    club = await Club(host).open(4, "round_robin")
    await host.restart()
    await club.come_back()
    await club.start()
    assert await club.organiser.refused("create") == "rate_limited"


async def test_a_tournament_that_is_over_keeps_no_address(host):
    club = await Club(host).open(2)
    await club.organise("end_tournament")
    assert await host.node.store.read(lambda tx: tx.run("SELECT address FROM tournaments")) == [(None,)]
