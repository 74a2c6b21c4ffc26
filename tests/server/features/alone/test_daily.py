"""The fake clock starts at 08:00 on 15 January 2027."""

import asyncio
import json

import pytest

from logik_server.admin import Admin
from logik_server.config.errors import CannotStart
from tests.support.host import MISS
from tests.support.peer import board
from tests.support.services import both_databases

DAY = 24 * 3600


async def give_up(player):
    """Gives the match and its code."""
    match = await player.create(daily=True)
    await player.ok("resign", match=match)
    return match, board(await player.state(match), 0)["code"]


async def crack(host, player, rows=1):
    _match, code = await give_up(await host.player("Scout"))
    match = await player.create(daily=True)
    for turn in range(1, rows):
        await player.guess(match, turn, [(code[0] + 1) % 8, *code[1:]])
    await player.guess(match, rows, code)
    return match


@both_databases
async def test_each_player_has_one_private_game_of_the_same_code(host):
    ada, bo = await host.player("Ada"), await host.player("Bo")
    made = await asyncio.gather(ada.create(daily=True), (await host.again(ada)).create(daily=True))
    (hers, code), (his, same) = await give_up(ada), await give_up(bo)
    assert made == [hers, hers] and hers != his and code == same
    assert await ada.create(daily=True) == hers
    state = await ada.state(hers)
    assert (state["private"], state["coached"], state["daily"]) == (True, False, (await ada.ok("daily"))["day"])
    assert board(state, 0)["commitment"] != board(await bo.state(his), 0)["commitment"]


async def test_nodes_share_the_code(new_host, postgres_url):
    players = [await (await new_host(postgres_url)).player() for _ in range(2)]
    (_, one), (_, other) = await asyncio.gather(*map(give_up, players))
    assert one == other


@both_databases
async def test_nobody_sees_todays_code_before_they_have_finished(host):
    ada, bo, guest = await host.player("Ada"), await host.player("Bo"), await host.guest()
    hers = await crack(host, ada, rows=2)
    his = await bo.create(daily=True)
    looks = ("watch", {}), ("export", {}), ("analyse", {}), ("count", {"round": 1, "turn": 2})
    for asker in bo, guest:
        assert {await asker.refused(kind, match=hers, **fields) for kind, fields in looks} == {"daily_first"}
        await asker.ok("history", everyone=True)
        await asker.ok("profile", player=ada.tag)
    assert await bo.refused("join", match=hers) == "match_full"
    assert await bo.refused("create", retry={"match": hers, "round": 1, "turn": 2}) == "daily_first"
    assert hers not in json.dumps(bo.log + guest.log) and (await bo.ok("daily"))["others"] is None

    await bo.ok("resign", match=his)
    assert len(board(await bo.state(hers), 0)["rows"]) == 2


async def test_a_new_day_has_a_new_game_and_opens_the_old_one_to_all(host):
    ada = await host.player("Ada")
    first, _code = await give_up(ada)
    today = await ada.ok("daily")
    assert (today["day"], today["next_in"], today["match"]) == ("2027-01-15", 16 * 3600, first)
    host.clock.jump(16 * 3600)
    tomorrow = await ada.ok("daily")
    assert (tomorrow["day"], tomorrow["match"], tomorrow["others"]) == ("2027-01-16", None, None)
    assert await ada.create(daily=True) != first
    assert (await (await host.guest()).state(first))["daily"] == "2027-01-15"


async def test_midnight_shows_nothing_to_a_player_who_is_still_playing(host):
    ada = await host.player("Ada")
    finished, _code = await give_up(await host.player("Scout"))
    await ada.create(daily=True)
    host.clock.jump(DAY)
    assert await ada.refused("watch", match=finished) == "daily_first"


async def test_a_game_that_is_begun_before_midnight_counts_for_its_own_day(host):
    ada = await host.player("Ada")
    _match, code = await give_up(await host.player("Scout"))
    match = await ada.create(daily=True)
    host.clock.jump(16 * 3600)
    await ada.guess(match, 1, code)
    found = [await ada.ok("daily", day=day) for day in ("2027-01-15", None)]
    assert [(each["rows"], each["streak"]) for each in found] == [(1, 1), (None, 1)]


@both_databases
async def test_the_result_shows_the_others_and_the_hard_bots_par(host):
    ada, bo, busy = await host.player("Ada"), await host.player("Bo"), await host.player("Cy")
    await busy.guess(await busy.create(daily=True), 1, [7, 7, 7, 7, 7])
    await crack(host, ada, rows=3)
    await crack(host, bo, rows=2)
    hers, his = await ada.ok("daily"), await bo.ok("daily")
    assert (hers["rows"], hers["others"]["cracked_in"], hers["others"]["uncracked"]) == (3, [0, 1, *[0] * 8], 2)
    assert 1 <= hers["others"]["par"] == his["others"]["par"] <= 7


async def test_a_streak_lasts_until_a_day_is_lost_or_missed(host):
    ada, streaks = await host.player("Ada"), []
    for played in "cracks", "cracks", "gives up", "cracks", "is away", "cracks":
        before = (await ada.ok("daily"))["streak"]
        if played != "is away":
            await (crack(host, ada) if played == "cracks" else give_up(ada))
        streaks.append((before, (await ada.ok("daily"))["streak"]))
        host.clock.jump(DAY)
    assert streaks == [(0, 1), (1, 2), (2, 0), (0, 1), (1, 1), (0, 1)]


async def test_the_time_zone_is_kept_and_a_change_never_brings_a_day_back(host):
    await host.restart(time_zone=" pacific/kiritimati", after=3 * 3600)
    await host.restart(time_zone=None)
    ada = await host.player("Ada")
    match, _code = await give_up(ada)
    assert ((found := await ada.ok("daily"))["day"], found["next_in"]) == ("2027-01-16", 23 * 3600)
    await host.restart(time_zone="America/Los Angeles")
    assert await (await host.again(ada)).create(daily=True) == match


async def test_an_unknown_time_zone_is_refused(new_host):
    with pytest.raises(CannotStart, match="There is no time zone 'Sofia'"):
        await new_host(time_zone="Sofia")


@pytest.mark.parametrize("option", [{"coach": True}, {"settings": {}}, {"bot": "1"}, {"rated": True}])
async def test_it_takes_no_other_option(host, option):
    assert await (await host.player()).refused("create", daily=True, **option) == "bad_settings"


@pytest.mark.parametrize("day", ["2027-01-16", "0001-01-01", "soon"])
async def test_a_day_that_has_had_no_code_is_refused(host, day):
    assert await (await host.player()).refused("daily", day=day) == "bad_message"


async def test_a_rematch_of_it_is_an_ordinary_solo_game(host):
    ada = await host.player("Ada")
    match, _code = await give_up(ada)
    await ada.ok("rematch", match=match)
    again = (await ada.state(match))["rematch"]["next"]
    await ada.guess(again, 1, MISS)
    assert (await ada.state(again))["daily"] is None


async def test_an_erased_player_leaves_the_days_results(host):
    ada, bo = await host.player("Ada"), await host.player("Bo")
    await give_up(ada)
    await give_up(bo)
    await Admin(host.db).erase(bo.tag)
    assert (await ada.ok("daily"))["others"]["uncracked"] == 0
