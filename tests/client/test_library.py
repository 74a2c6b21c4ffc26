import asyncio
import itertools
import time

import pytest

from logik_client import Connected, Disconnected, Unreachable, connect
from logik_client.connection import pauses
from logik_protocol import Refusal, Settings
from logik_protocol.messages import replies, requests
from tests.support.host import BLACK_CODE, MISS, WHITE_CODE, until
from tests.support.peer import PATIENCE, board
from tests.support.proxy import Cut


async def reaches(match, condition):
    with match.updates() as updates:
        async for update in updates:
            if condition(update):
                return update
    raise AssertionError("the match was left")


@pytest.fixture
async def duel(host, proxy):
    """White is the library, behind the proxy. Black is a bare peer. Both codes are set."""
    client, black = await host.client("Ada", proxy.url), await host.player("Bo")
    match = await client.create()
    await black.ok("join", match=match.id)
    await black.set_code(match.id, BLACK_CODE)
    await reaches(match, lambda _: match.due)
    await match.play(match.due, WHITE_CODE)
    await reaches(match, lambda _: match.due)
    return match, black


async def finish(match, black):
    await match.play(match.due, BLACK_CODE)
    await black.guess(match.id, 1, MISS)
    await reaches(match, lambda update: update.state.result)


async def test_two_clients_play_a_match_from_the_queue(host):
    async def play(client):
        match = await client.queue(Settings(rows=3))
        async for prompt in match.prompts():
            await match.play(prompt, MISS if prompt.turn else WHITE_CODE)
        return match

    clients = await host.client("Ada"), await host.client("Bo")
    for match in await asyncio.gather(*map(play, clients)):
        assert (match.state.result.reason, match.faults) == ("out_of_rows", [])


async def test_the_view_holds_the_players_own_secrets(duel):
    match, _ = duel
    await match.play(match.due, MISS)
    assert (match.state.board(1).code, match.state.board(0).pending) == (tuple(WHITE_CODE), tuple(MISS))
    assert match.due is None and match.state.board(0).code is None


@pytest.mark.parametrize(("direction", "kind"), [("up", "guess"), ("down", "guessed"), ("down", "ok")])
async def test_a_move_cut_off_anywhere_is_played_exactly_once(duel, proxy, direction, kind):
    match, black = duel
    await black.guess(match.id, 1, MISS)
    await reaches(match, lambda update: update.state.prompt.seats == (0,))
    proxy.cut_once(direction, type=kind)
    await match.play(match.due, MISS)
    await reaches(match, lambda _: match.due)
    assert proxy.connections == 2 and match.due.turn == 2 and match.faults == []
    assert len(board(await black.state(match.id), 0)["rows"]) == len(match.state.board(0).rows) == 1


async def test_a_create_whose_answer_is_lost_makes_one_match(host, proxy):
    client = await host.client("Ada", proxy.url)
    proxy.cut_once("down", type="state")
    match = await client.create()
    assert (await host.player(token=client.token)).welcome["matches"] == [match.id]


async def test_a_pairing_that_is_missed_is_found_again(host, proxy):
    client, bo = await host.client("Ada", proxy.url), await host.player("Bo")
    await bo.ok("queue")
    proxy.cut_once("down", type="paired")
    assert (await client.queue()).id == (await bo.next("state"))["match"]


async def test_a_gap_in_seq_is_mended_with_a_state(duel, proxy):
    match, black = duel
    proxy.down = lambda message: [] if message["type"] == "revealed" else [message]
    await match.play(match.due, MISS)
    await black.guess(match.id, 1, MISS)
    await reaches(match, lambda _: match.due)
    assert len(match.state.board(0).rows) == 1 and proxy.connections == 1


async def test_news_from_a_later_server_is_passed_over(duel, proxy):
    match, black = duel

    def later(message):
        return [{"type": "fanfare"}, message | {"extra": 1} | ({"type": "shrugged"} if "seat" in message else {})]

    proxy.down = later
    await finish(match, black)
    assert (match.state.result.winner, match.faults) == (0, [])


async def test_replies_may_come_before_their_events(duel, proxy):
    match, black = duel
    held = []

    def reply_first(message):
        if message["type"] == "guessed" and message["seat"] == 0:
            held.append(message)
            return []
        return [message, *(held.pop() for _ in held[:])]

    proxy.down = reply_first
    await match.play(match.due, MISS)
    assert match.due is None
    await black.guess(match.id, 1, MISS)
    await reaches(match, lambda _: match.due)
    assert match.due.turn == 2 and match.faults == []


async def test_a_move_made_on_another_device_appears(host, duel):
    match, _ = duel
    other = await host.player(token=match._connection.welcome.token)
    await other.guess(match.id, 1, MISS)
    await reaches(match, lambda update: update.state.board(0).pending == tuple(MISS))
    assert match.due is None


async def test_play_goes_on_through_a_restart(host):
    id, white, black = await host.duel()
    match = await (await host.client(token=white.token)).watch(id)
    with match.updates() as updates:
        await host.stop()
        await until(lambda: not match._connection.connected)
        move = asyncio.create_task(match.play(match.due, BLACK_CODE))
        await host.start()
        await move
        await (await host.again(black)).guess(id, 1, MISS)
        causes = []
        async for update in updates:
            causes.append(update.cause)
            if update.state.result:
                break
    assert causes.index(Disconnected()) < causes.index(Connected()) and match.state.result.winner == 0


def first_row(**changes):
    return lambda message: message | {"rows": [message["rows"][0] | changes, message["rows"][1]]}


@pytest.mark.parametrize(
    ("kind", "lie", "fault"),
    [
        ("revealed", first_row(black=3, white=2), "The hint for White's row 1 in round 1 was 3 black, 2 white"),
        ("revealed", first_row(guess=MISS), "You played 76553, but the server shows another guess"),
        ("code_opened", lambda message: message | {"salt": "0" * 32}, "does not match its commitment"),
        ("code_opened", lambda message: message | {"code": MISS}, "does not match its commitment"),
        ("code_opened", lambda message: message | {"code": [None] * 5}, "is illegal"),
        ("code_opened", lambda message: message | {"type": "skipped"}, "was never opened"),
        ("ended", lambda message: message | {"winner": 1}, "The result says 'won by Black, cracked'"),
    ],
)
async def test_a_server_that_lies_is_caught(duel, proxy, caplog, kind, lie, fault):
    match, black = duel
    proxy.down = lambda message: [lie(message) if message["type"] == kind else message]
    await finish(match, black)
    assert any(fault in each for each in match.faults) and fault in caplog.text


async def test_a_server_that_has_forgotten_the_player_ends_the_client(host, tmp_path):
    match = await (await host.client("Ada")).create()
    host.db = tmp_path / "another.db"
    await host.restart()
    with pytest.raises(Refusal, match="does not know that token"):
        await anext(match.prompts())


async def test_patience_runs_out(host):
    match = await (await host.client("Ada", patience=0)).create()
    await host.stop()
    with pytest.raises(Unreachable, match="nothing is listening there"):
        await anext(match.prompts())


async def test_a_web_server_that_is_not_logik_is_named(host):
    with pytest.raises(Unreachable, match="answered 404"):
        async with connect(f"http://127.0.0.1:{host.port}/elsewhere"):
            pass


async def test_loopback_bypasses_a_configured_proxy(host, proxy, monkeypatch):
    for name in "http_proxy", "https_proxy":
        monkeypatch.setenv(name, proxy.url.replace("ws:", "http:").removesuffix("/ws"))
    monkeypatch.setenv("no_proxy", "")
    assert (await host.client("Ada")).connected


def test_pauses_grow_to_a_bound_and_differ_between_clients():
    first, second = (list(itertools.islice(pauses(), 12)) for _ in range(2))
    assert first[0] <= 0.1 and 2.5 <= first[-1] <= 5 and first != second


async def test_a_request_too_big_to_send_is_refused_and_not_resent(host):
    match = await (await host.client("Ada")).create()
    with pytest.raises(Refusal, match="too long"):
        await match.say("x" * 9000)
    await match.say("still here")


async def test_finished_matches_do_not_pile_up(host):
    client = await host.client("Ada")
    for _ in range(60):
        await (await client.create()).resign()
    await client.mute()
    assert len(host.node.rooms) == 51


def unavailable(message):
    """A reply as it is when a commit fails, which may have been stored all the same."""
    failure = {"type": "error", "id": message.get("id"), "code": "unavailable", "message": "No database."}
    return [failure if message["type"] == "ok" else message]


async def test_chat_is_not_resent_after_unavailable(duel, proxy):
    match, black = duel

    def once(message):
        if message["type"] == "ok":
            proxy.down = lambda message: [message]
        return unavailable(message)

    proxy.down = once
    with pytest.raises(Refusal, match="No database"):
        await match.say("hello")
    assert [line["text"] for line in await black.heard("chat")] == ["hello"]


async def test_a_request_without_a_key_whose_answer_is_lost_makes_one_match(host, proxy):
    client = await host.client("Ada", proxy.url)
    proxy.cut_once("down", type="state")
    created = await client.request(requests.Create(), replies.Created)
    assert (await host.player(token=client.token)).welcome["matches"] == [created.match]


async def test_unavailable_is_retried_only_while_patience_lasts(host, proxy):
    client = await host.client("Ada", proxy.url, patience=0.3)
    proxy.down = unavailable
    with pytest.raises(Refusal, match="No database"):
        await asyncio.wait_for(client.inbox(), PATIENCE)


async def test_a_request_that_always_loses_the_connection_is_resent_only_while_patience_lasts(host, proxy):
    client = await host.client("Ada", proxy.url, patience=0.3)

    def cut_inbox(message):
        if message["type"] == "inbox":
            raise Cut
        return [message]

    proxy.up = cut_inbox
    with pytest.raises(Unreachable, match="the connection was cut"):
        await asyncio.wait_for(client.inbox(), PATIENCE)


async def test_a_socket_that_died_while_the_machine_slept_is_replaced(duel, proxy, monkeypatch):
    match, _ = duel
    (socket,) = proxy._server.connections
    socket.transport.pause_reading()
    wall_clock = time.time
    monkeypatch.setattr(time, "time", lambda: wall_clock() + 3600)
    async with asyncio.timeout(PATIENCE / 2):
        assert await reaches(match, lambda update: update.cause == Connected())
    socket.transport.abort()
