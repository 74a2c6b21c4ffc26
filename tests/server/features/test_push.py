import asyncio
from email.utils import formatdate

import pytest

from logik_server.admin import Admin
from logik_server.embedding import CannotStart
from logik_server.features.push.pushes import Pushes
from tests.support.club import Club
from tests.support.host import BLACK_CODE, MISS, WHITE_CODE, until
from tests.support.services import both_databases

HOUR = 3600
DAY = 24 * HOUR


@pytest.fixture
async def host(new_host, push_service):
    return await new_host(push_services=[push_service.url])


@pytest.fixture
def endpoint(push_service):
    return push_service.new_endpoint()


async def settled(host):
    """Until every push has been sent, given up, or put off."""
    await until(lambda: all(map(host.clock.is_asleep, host.feature(Pushes)._tasks.running)))


async def bodies(host, endpoint):
    await settled(host)
    return [each.payload["body"] for each in endpoint.log]


async def waiting_for_black(host, endpoint, **settings):
    """White has guessed and subscribed, so Black's guess makes a move due."""
    match, white, black = await host.duel(**{"clock": DAY, **settings})
    await white.guess(match, 1, MISS)
    await settled(host)
    await white.ok("subscribe", **endpoint.fields)
    return match, white, black


async def next_turn(host, match, white, black, turn):
    await white.guess(match, turn, MISS)
    await black.guess(match, turn, MISS)
    await settled(host)


async def pass_play_time(host, seconds):
    await host.node.store.write([], lambda tx: tx.run("UPDATE play_time SET play = play + ?", seconds))
    await host.clock.advance(2)


@both_databases
async def test_a_due_move_is_pushed_with_nothing_but_its_match(host, endpoint):
    match, white, black = await waiting_for_black(host, endpoint)
    white.drop()
    await black.guess(match, 1, MISS)
    expected = {"body": "It is your move against Bo.", "match": match, "player": white.tag}
    assert (await endpoint.next()).payload == expected


async def test_a_push_is_signed_with_the_key_that_hello_gives(host, endpoint, push_service):
    match, white, black = await waiting_for_black(host, endpoint)
    await black.guess(match, 1, MISS)
    push = await endpoint.next()
    assert push.key == white.welcome["server"]["push_key"] and push.claims["aud"] == push_service.origin
    assert 0 < push.claims["exp"] - host.clock.time() <= DAY


async def test_a_push_lives_as_long_as_its_move(host, endpoint):
    match, _, black = await waiting_for_black(host, endpoint)
    await black.guess(match, 1, MISS)
    assert DAY - 5 < int((await endpoint.next()).headers["TTL"]) <= DAY


@both_databases
async def test_the_key_outlasts_a_restart(host):
    before = (await host.guest()).welcome["server"]["push_key"]
    await host.restart()
    assert (await host.guest()).welcome["server"]["push_key"] == before


async def test_each_device_hears_in_its_own_language(host, endpoint, push_service):
    match, white, black = await waiting_for_black(host, endpoint)
    phone, phones = await host.player(token=(await white.ok("link"))["code"]), push_service.new_endpoint()
    await phone.ok("subscribe", **phones.fields, language="fr-CA")
    await black.guess(match, 1, MISS)
    assert await bodies(host, phones) == ["À vous de jouer contre Bo."]
    assert await bodies(host, endpoint) == ["It is your move against Bo."]
    assert (await black.ask("watch", match="none"))["message"].startswith("There is no match")


async def test_a_visible_connection_holds_pushes_back_until_it_is_hidden(host, endpoint):
    match, white, black = await waiting_for_black(host, endpoint)
    page = await host.again(white)
    await page.ok("visible")
    await next_turn(host, match, white, black, 1)
    assert not endpoint.log
    await page.ok("visible", visible=False)
    await next_turn(host, match, white, black, 2)
    assert len(endpoint.log) == 1


async def test_a_page_on_another_node_holds_pushes_back(new_host, postgres_url, push_service, endpoint):
    here, there = [await new_host(postgres_url, push_services=[push_service.url]) for _ in range(2)]
    match, white, black = await waiting_for_black(here, endpoint)
    page = await there.again(white)
    await page.ok("visible")
    await here.node.store.write([], lambda tx: tx.run("UPDATE nodes SET expires_at = unix_now() + 600"))
    await next_turn(here, match, white, black, 1)
    assert not endpoint.log
    await here.node.store.write([], lambda tx: tx.run("UPDATE nodes SET expires_at = 1"))
    await next_turn(here, match, white, black, 2)
    assert len(endpoint.log) == 1 and page.welcome["server"]["push_key"] == endpoint.log[0].key


async def test_a_short_match_pushes_nothing(host, endpoint):
    match, _, black = await waiting_for_black(host, endpoint, clock=600)
    await black.guess(match, 1, MISS)
    assert not await bodies(host, endpoint)


async def test_an_untimed_game_alone_pushes_nothing(host, endpoint):
    ada = await host.player()
    await ada.ok("subscribe", **endpoint.fields)
    await ada.guess(await ada.create(settings={"mode": "solo"}), 1, MISS)
    assert not await bodies(host, endpoint)


@both_databases
async def test_a_challenge_is_pushed(host, endpoint):
    ada, bo = await host.player("Ada"), await host.player("Bo")
    await ada.ok("subscribe", **endpoint.fields)
    match = await bo.create(opponent=ada.tag)
    assert (await endpoint.next()).payload == {"body": "Bo challenges you.", "match": match, "player": ada.tag}


async def test_a_blocked_players_challenges_are_neither_pushed_nor_counted(host, endpoint):
    ada, bo = await host.player("Ada"), await host.player("Bo")
    await ada.ok("subscribe", **endpoint.fields)
    await ada.ok("block", player=bo.tag)
    for _ in range(65):
        challenge = await bo.create(opponent=ada.tag)
        await settled(host)
        await bo.ok("resign", match=challenge)
    await (await host.player("Cy")).create(opponent=ada.tag)
    assert await bodies(host, endpoint) == ["Cy challenges you."]


async def test_a_flood_of_challenges_is_cut_short_and_holds_up_no_move(host, endpoint):
    match, white, black = await waiting_for_black(host, endpoint)
    for _ in range(65):
        challenge = await black.create(opponent=white.tag)
        await settled(host)
        await black.ok("resign", match=challenge)
    await black.guess(match, 1, MISS)
    assert await bodies(host, endpoint) == ["Bo challenges you."] * 60 + ["It is your move against Bo."]


@pytest.mark.parametrize("clock", [60, DAY])
async def test_a_round_that_begins_is_pushed_once(host, endpoint, clock):
    club = await Club(host).open(2, settings={"clock": clock})
    await club.players["P0"].ok("subscribe", **endpoint.fields)
    await club.start()
    await endpoint.next()
    assert await bodies(host, endpoint) == ["A round of your tournament has begun. You play P1."]


@both_databases
@pytest.mark.parametrize(
    ("settings", "warned_after", "left"),
    [
        ({"clock": DAY}, 18 * HOUR, "6 hours"),
        ({"clock": 14 * DAY}, 13.5 * DAY, "12 hours"),
        ({"clock": None, "bank": HOUR}, 45 * 60, "15 minutes"),
    ],
)
async def test_whoever_owes_a_move_gets_one_last_warning(host, endpoint, push_service, settings, warned_after, left):
    _, _, black = await waiting_for_black(host, endpoint, **settings)
    blacks = push_service.new_endpoint()
    await black.ok("subscribe", **blacks.fields)
    await pass_play_time(host, warned_after - 60)
    assert not await bodies(host, blacks)
    for _ in range(3):
        await pass_play_time(host, 65)
        await settled(host)
    assert await bodies(host, blacks) == [f"You have {left} left for your move against Ada."]
    assert not endpoint.log


async def test_each_move_gets_its_warning_though_the_server_restarts(host, endpoint):
    match, white, black = await host.duel(clock=DAY)
    await settled(host)
    await white.ok("subscribe", **endpoint.fields)
    for turn in 1, 2:
        await host.restart()
        await pass_play_time(host, 18 * HOUR + 60)
        await settled(host)
        await next_turn(host, match, await host.again(white), await host.again(black), turn)
    said = [body.split()[:2] for body in await bodies(host, endpoint)]
    assert said == [["You", "have"], ["It", "is"]] * 2


async def test_a_last_warning_waits_until_the_player_turns_away(host, endpoint):
    _, white, _ = await host.duel(clock=DAY)
    await settled(host)
    await white.ok("subscribe", **endpoint.fields)
    await white.ok("visible")
    await pass_play_time(host, 18 * HOUR + 60)
    assert not await bodies(host, endpoint)
    await white.ok("visible", visible=False)
    await host.clock.advance(121)
    assert await bodies(host, endpoint) == ["You have 6 hours left for your move against Bo."]


async def test_two_nodes_send_one_warning(new_host, postgres_url, push_service, endpoint):
    nodes = [await new_host(postgres_url, push_services=[push_service.url]) for _ in range(2)]
    _, white, _ = await nodes[0].duel(clock=DAY)
    await settled(nodes[0])
    await white.ok("subscribe", **endpoint.fields)
    await nodes[0].node.store.write([], lambda tx: tx.run("UPDATE play_time SET play = play + ?", 19 * HOUR))
    await asyncio.gather(*(each.clock.advance(3) for each in nodes))
    await settled(nodes[1])
    assert len(await bodies(nodes[0], endpoint)) == 1


@both_databases
@pytest.mark.parametrize(("status", "sent"), [(404, 1), (410, 1), (400, 2)])
async def test_a_subscription_is_dropped_only_when_it_is_gone(host, endpoint, status, sent):
    match, white, black = await waiting_for_black(host, endpoint)
    endpoint.answers.append((status, {}))
    for turn in 1, 2:
        await next_turn(host, match, white, black, turn)
    assert len(endpoint.log) == sent


async def test_a_redirect_is_not_followed(host, endpoint, push_service):
    match, white, black = await waiting_for_black(host, endpoint)
    elsewhere = push_service.new_endpoint()
    endpoint.answers.append((307, {"Location": elsewhere.fields["endpoint"]}))
    await next_turn(host, match, white, black, 1)
    assert len(endpoint.log) == 1 and not elsewhere.log


@pytest.mark.parametrize("as_a_date", [False, True])
async def test_retry_after_holds_back_every_push_to_that_device(host, endpoint, as_a_date):
    match, white, black = await waiting_for_black(host, endpoint)
    when = formatdate(host.clock.time() + 20, usegmt=True) if as_a_date else "20"
    endpoint.answers.append((429, {"Retry-After": when}))
    await next_turn(host, match, white, black, 1)
    await white.ok("subscribe", **endpoint.fields)
    await black.create(opponent=white.tag)
    await settled(host)
    await host.clock.advance(19)
    assert len(await bodies(host, endpoint)) == 1
    await host.clock.advance(2)
    assert sorted((await bodies(host, endpoint))[1:]) == ["Bo challenges you.", "It is your move against Bo."]


async def test_a_push_is_not_tried_again_once_the_move_is_made(host, endpoint):
    match, white, black = await waiting_for_black(host, endpoint)
    endpoint.answers.append((503, {}))
    await next_turn(host, match, white, black, 1)
    await white.guess(match, 2, MISS)
    await host.clock.advance(11)
    assert len(await bodies(host, endpoint)) == 1


async def test_a_service_that_keeps_failing_is_given_up_on(host, endpoint):
    match, white, black = await waiting_for_black(host, endpoint)
    endpoint.answers += [(503, {"Retry-After": "0"})] * 20
    await next_turn(host, match, white, black, 1)
    await host.clock.advance(1)
    assert len(await bodies(host, endpoint)) == 5


async def test_a_silent_service_holds_up_neither_a_move_nor_a_stop(new_host, endpoint, cleanup):
    callers = []
    silent = await cleanup.enter_async_context(await asyncio.start_server(lambda _, w: callers.append(w), "127.0.0.1"))
    url = f"http://127.0.0.1:{silent.sockets[0].getsockname()[1]}/"
    host = await new_host(push_services=[url])
    endpoint.fields["endpoint"] = f"{url}1"
    match, white, black = await waiting_for_black(host, endpoint)
    await black.guess(match, 1, MISS)
    await until(lambda: callers)
    await white.guess(match, 2, BLACK_CODE)
    await black.guess(match, 2, WHITE_CODE)
    assert (await white.result(match))[0] == "draw"
    await host.stop()
    callers[0].close()


@both_databases
@pytest.mark.parametrize("how", ["unsubscribe", "sign_out"])
async def test_a_device_that_has_left_gets_no_push(host, endpoint, how):
    match, white, black = await waiting_for_black(host, endpoint)
    (device,) = (await white.ok("devices"))["devices"]
    await white.ok(
        how, **({"device": device["device"]} if how == "sign_out" else {"endpoint": endpoint.fields["endpoint"]})
    )
    await black.guess(match, 1, MISS)
    assert not await bodies(host, endpoint)


async def test_a_browser_that_is_two_devices_of_a_player_gets_one_push(host, endpoint):
    match, white, black = await waiting_for_black(host, endpoint)
    await (await host.player(token=(await white.ok("link"))["code"])).ok("subscribe", **endpoint.fields)
    await black.guess(match, 1, MISS)
    assert len(await bodies(host, endpoint)) == 1


@both_databases
@pytest.mark.parametrize(("is_shared", "reached"), [(False, 1), (True, 10)])
async def test_only_a_shared_token_has_several_subscriptions(host, endpoint, push_service, is_shared, reached):
    match, white, black = await waiting_for_black(host, endpoint)
    await host.node.store.write([], lambda tx: tx.run("UPDATE devices SET shared = ?", is_shared))
    browsers = [push_service.new_endpoint() for _ in range(12)]
    for each in browsers:
        await white.ok("subscribe", **each.fields)
    await black.guess(match, 1, MISS)
    await settled(host)
    assert sum(len(each.log) for each in (endpoint, *browsers)) == reached and browsers[-1].log


async def test_a_service_that_is_no_longer_allowed_gets_nothing(host, endpoint):
    match, _, black = await waiting_for_black(host, endpoint)
    await host.restart(push_services=[])
    await (await host.again(black)).guess(match, 1, MISS)
    assert not await bodies(host, endpoint)


@both_databases
async def test_an_erased_player_leaves_no_device_code_or_subscription(host, db, endpoint):
    ada = await host.player()
    await ada.ok("subscribe", **endpoint.fields)
    await ada.ok("recovery")
    await Admin(db).link(ada.tag)
    await Admin(db).erase(ada.tag)
    everything = " UNION ".join(f"SELECT player FROM {table}" for table in ("devices", "codes", "subscriptions"))
    assert not await host.node.store.read(lambda tx: tx.run(everything))


async def test_the_browsers_own_services_are_allowed(host, endpoint):
    """This player has no match, so nothing is sent."""
    ada = await host.player()
    for url in [
        "https://fcm.googleapis.com/fcm/send/a:B-c_d",
        "https://updates.push.services.mozilla.com/wpush/v2/gAAA",
        "https://web.push.apple.com/QGu",
        "https://wns2-par02p.notify.windows.com/w/?token=BQY%2fa%2b%3d",
    ]:
        assert (await ada.ask("subscribe", **endpoint.fields | {"endpoint": url}))["type"] == "ok"


async def test_any_other_address_is_refused(host, endpoint, push_service):
    ada = await host.player()
    own = push_service.origin
    for url in [
        *(f"{own}/other/1", f"{own}/push/../other", f"{own}/push/%2E%2e/other", f"{own}/push/1\r\nHost: x"),
        *(f"{own}/push/{'x' * 3000}", "", "http://fcm.googleapis.com/x", "https://fcm.googleapis.com:8443/x"),
        *("https://fcm.googleapis.com.example.org/", "https://fcm.googleapis.com@example.org/"),
        *("https://example.org/web.push.apple.com/", "https://storage.googleapis.com/x"),
    ]:
        assert await ada.refused("subscribe", **endpoint.fields | {"endpoint": url}) == "bad_subscription", url


async def test_an_allowed_service_with_no_path_allows_no_other_port(new_host, endpoint, push_service):
    ada = await (await new_host(push_services=[push_service.origin[:-1]])).player()
    assert await ada.refused("subscribe", **endpoint.fields) == "bad_subscription"


@pytest.mark.parametrize("wrong", [{"auth": "abc"}, {"auth": "é"}, {"p256dh": ""}, {"p256dh": "B" + "A" * 86}])
async def test_keys_that_cannot_encrypt_are_refused(host, endpoint, wrong):
    assert await (await host.player()).refused("subscribe", **endpoint.fields | wrong) == "bad_subscription"


async def test_a_push_service_must_be_a_url(new_host):
    with pytest.raises(CannotStart, match="--push-service is not a URL"):
        await new_host(push_services=["push.example.org"])
