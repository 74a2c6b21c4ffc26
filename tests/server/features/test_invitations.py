import asyncio

import pytest

from tests.support.services import both_databases

pytestmark = both_databases


async def test_joining_your_own_invitation_takes_no_second_seat(host):
    ada = await host.player()
    match = await ada.create()
    await ada.ok("join", match=match)
    state = await ada.state(match)
    assert (state["seat"], state["players"][1], state["prompt"]) == (0, None, None)


async def test_a_create_repeated_with_its_key_is_the_same_match(host):
    ada, bo = await host.player("Ada"), await host.player("Bo")
    twin = await host.again(ada)
    first, second = await asyncio.gather(ada.create(key="k\0"), twin.create(key="k\0"))
    await host.restart()
    assert first == second == await (await host.again(ada)).create(key="k\0")
    assert first != await (await host.again(bo)).create(key="k\0")


async def test_of_many_who_accept_an_invitation_one_gets_the_seat(host):
    match = await (await host.player()).create()
    others = [await host.player("Bo") for _ in range(5)]
    replies = await asyncio.gather(*(other.ask("join", match=match) for other in others))
    assert sorted(reply.get("code", "") for reply in replies) == ["", *["match_full"] * 4]


async def test_resigning_withdraws_an_invitation(host):
    ada = await host.player()
    match = await ada.create()
    await ada.ok("resign", match=match)
    assert await ada.result(match) == ("aborted", None, "resigned")
    assert await (await host.player("Bo")).refused("join", match=match) == "match_over"
    assert (await host.again(ada)).welcome["matches"] == []


async def test_a_private_match_is_not_in_the_lobby(host):
    guest = await host.guest()
    await guest.ok("lobby", follow=True)
    private, *_ = await host.duel(private=True)
    assert await guest.heard("lobby_changed") == []
    public, *_ = await host.duel()
    assert [listing["match"] for listing in (await guest.ok("lobby"))["matches"]] == [public]
    assert len(private) == 16 and private not in str(guest.log)


@pytest.mark.parametrize(
    "settings",
    [{"variant": "chess"}, {"mode": "x"}, {"rows": 0}, {"rows": 31}, {"clock": 0}, {"clock": 1209601}, {"rounds": 2}],
)
async def test_bad_settings_are_refused(host, settings):
    ada = await host.player()
    assert await ada.refused("create", settings=settings) == await ada.refused("queue", settings=settings)
    assert ada.log[-1]["code"] == "bad_settings"
