import asyncio

import pytest

from logik_server.embedding import CannotStart, Limits
from logik_server.features.analysis.analyses import Analyses
from logik_server.features.bots import Bots
from tests.support.host import BLACK_CODE, MISS, WHITE_CODE, Table, turn, until
from tests.support.programs import LOGIK


@pytest.fixture
def limited(new_host):
    return lambda *settings, **options: new_host(limits=Limits().with_settings(settings), **options)


async def test_a_match_too_many_is_refused_until_the_time_that_it_is_told(limited):
    host = await limited("matches_per_address=3")
    ada = await host.player()
    replies = [await ada.ask("create") for _ in range(4)]
    assert [reply.get("code") for reply in replies] == [None] * 3 + ["rate_limited"]
    host.clock.jump(replies[-1]["retry_after"])
    await ada.create()


async def test_new_players_are_limited_but_known_ones_and_guests_are_not(limited):
    host = await limited("players_per_address=1")
    ada = await host.player()
    assert await (await host.connect()).refused("hello", protocol=1, name="Bo") == "rate_limited"
    await host.again(ada)
    await host.guest()


@pytest.mark.parametrize(
    ("limit", "code"), [("connections", "server_full"), ("connections_per_address", "rate_limited")]
)
async def test_a_connection_too_many_is_told_so_and_closed(limited, limit, code):
    host = await limited(f"{limit}=2")
    first, _ = await host.player(), await host.player()
    extra = await host.connect()
    assert await extra.refused("hello", protocol=1, name="Cy") == code and await extra.closed() == 1013
    await first.socket.close()
    await host.player()


async def test_a_flood_of_bare_sockets_from_one_address_is_cut_off(limited, cleanup):
    host = await limited("connections_per_address=1")
    for _ in range(69):
        reader, writer = await asyncio.open_connection("127.0.0.1", host.port)
        cleanup.callback(writer.close)
    await asyncio.gather(reader.read(), return_exceptions=True)
    assert host.node.metrics.registry.get_sample_value("logik_refusals_total", {"code": "cut_off"}) == 1


async def test_connections_stay_within_the_file_limit(logik):
    server, table = (
        await logik("-c", f"ulimit -n 160; exec {LOGIK} serve --port 0 --no-rate-limits", program="sh"),
        Table(),
    )
    table.url = (await server.says(r"ws://\S+"))[0]
    codes = [(await (await table.connect()).ask("hello", protocol=1, guest=True)).get("code") for _ in range(40)]
    await table.clear()
    assert codes == [None] * 32 + ["server_full"] * 8


async def test_unfinished_matches_are_limited_but_returning_to_one_is_not(limited):
    host = await limited("unfinished_per_player=2")
    ada, other = await host.player(), await (await host.player()).create()
    own = [await ada.create(key=key) for key in "ab"]
    assert await ada.create(key="b") == own[1]
    assert {await ada.refused("create"), await ada.refused("queue"), await ada.refused("join", match=other)} == {
        "too_many"
    }
    await ada.ok("join", match=own[0])
    await ada.ok("resign", match=own[0])
    await ada.ok("join", match=other)


async def test_watched_matches_are_limited_and_a_finished_one_makes_way(limited):
    host = await limited("watched_per_connection=1")
    (first, white, _), (second, *_) = await host.duel(), await host.duel()
    guest = await host.guest()
    await guest.state(first)
    await guest.state(first)
    assert await guest.refused("watch", match=second) == "too_many"
    await white.ok("resign", match=first)
    await guest.state(second)


async def test_the_solver_refuses_work_past_its_backlog(limited):
    host = await limited("bot_backlog=1", "analysis_backlog=1")
    match, white, black = await host.duel()
    await turn(match, white, black, 1, (BLACK_CODE, MISS))
    await white.set_code(await white.create(bot="hard"), WHITE_CODE)
    await white.send("analyse", match=match)
    await until(lambda: host.feature(Bots).worker.waiting and host.feature(Analyses).analyst.worker.waiting)
    replies = await asyncio.gather(black.refused("create", bot="hard"), black.refused("analyse", match=match))
    assert replies == ["server_full"] * 2


async def test_nesting_is_limited_even_in_fields_that_are_ignored(host):
    reply = await (await host.connect()).ask("hello", protocol=1, name="Ada", extra=[[[[[[[[1]]]]]]]])
    assert reply["code"] == "bad_message" and "nested more than 8" in reply["message"]


async def test_a_flood_is_answered_in_full_while_others_are_served_first(limited):
    host = await limited()
    flooder, other = await host.player(), await host.player()
    ids = [await flooder.send("ping") for _ in range(3000)]
    await other.ok("ping")
    assert len(flooder.log) < 1500
    await until(lambda: len(flooder.log) == 3001)
    assert [message["id"] for message in flooder.log[1:]] == ids and flooder.log[-1]["code"] == "rate_limited"


def test_settings_as_people_type_them():
    limits = Limits().with_settings([" Frame-Bytes = 5000 ", "connections=none", "connections_per_address=1_000"])
    assert (limits.frame_bytes, limits.connections, limits.connections_per_address) == (5000, float("inf"), 1000)
    assert Limits().without_rates().frame_bytes == Limits().frame_bytes


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("conections=5", "Did you mean connections"),
        ("frame_bytes=100", "at least 4096"),
        ("connections", "connections=N"),
    ],
)
def test_a_bad_setting_is_named(setting, cause):
    with pytest.raises(CannotStart, match=cause):
        Limits().with_settings([setting])
