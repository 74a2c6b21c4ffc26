import pytest
from prometheus_client.parser import text_string_to_metric_families
from websockets.exceptions import InvalidStatus

from logik_server.embedding import CannotStart, Limits
from logik_server.net.transport.addresses import address_group
from tests.support.host import BLACK_CODE, MISS, turn


async def admitted(host, **options):
    try:
        await host.connect(**options)
    except InvalidStatus as refusal:
        assert refusal.response.status_code == 403
        return False
    return True


async def test_only_the_servers_own_pages_and_named_ones_may_connect(new_host):
    host = await new_host(public_url="https://Example.org/logik/", allowed_origins=["http://club.example:8080"])
    for origin in None, f"http://127.0.0.1:{host.port}", "https://example.org", "http://club.example:8080":
        assert await admitted(host, origin=origin)
    for origin in "https://elsewhere.example", "http://127.0.0.1:1", "null", "http://example.org", "http://[":
        assert not await admitted(host, origin=origin, additional_headers={"X-Forwarded-Host": "elsewhere.example"})
    assert (await host.player()).welcome["server"]["url"] == "https://Example.org/logik"


@pytest.mark.parametrize("trusted", [[], ["127.0.0.0/8"]])
async def test_forwarded_addresses_are_believed_only_from_a_trusted_proxy(new_host, trusted):
    host = await new_host(trusted_proxies=trusted, limits=Limits(players_per_address=1))

    async def new_player(forwarded):
        peer = await host.connect(additional_headers={"X-Forwarded-For": forwarded})
        return (await peer.ask("hello", protocol=1, name="Ada"))["type"] == "ok"

    assert await new_player("192.0.2.1")
    assert await new_player("192.0.2.2:4711, 127.0.0.2") == bool(trusted)
    assert not await new_player("192.0.2.99, 192.0.2.1")


def test_one_ipv6_customer_is_one_address():
    assert address_group("2001:db8::1") == address_group("2001:db8::ffff:2") != address_group("2001:db8:0:1::1")
    assert address_group("::ffff:192.0.2.1") == "192.0.2.1"


async def test_a_password_is_asked_of_everyone_and_guessing_is_throttled(new_host):
    host = await new_host(password="open sesame", limits=Limits(wrong_passwords_per_address=3))
    for _ in range(5):
        ada = await host.player(password=" open sesame\r\n")
    peer = await host.connect()
    for fields in {"guest": True}, {"token": ada.token}:
        assert await peer.refused("hello", protocol=1, **fields) == "password_required"
    tries = [
        await peer.refused("hello", protocol=1, guest=True, password=each) for each in ("a", "b", "", "open sesame")
    ]
    assert tries == ["bad_password"] * 3 + ["rate_limited"]


async def test_metrics_count_play_and_name_no_player_or_match(host):
    match, white, black = await host.duel()
    await turn(match, white, black, 1)
    await turn(match, white, black, 2, (BLACK_CODE, MISS))
    await white.refused("watch", match="nothing")
    await host.clock.advance(1)
    text = (await host.get("/metrics"))[2].decode()
    found = {s.name: s.value for family in text_string_to_metric_families(text) for s in family.samples}
    counted = "connections", "matches", "turns_total", "matches_started_total", "matches_ended_total", "refusals_total"
    assert [found[f"logik_{name}"] for name in counted] == [2, 1, 2, 1, 1, 1]
    assert found["logik_commit_seconds_count"] > 5 and found["logik_loop_lag_seconds_count"] == 1
    assert all(name.startswith("logik_") for name in found) and match not in text and "Ada" not in text


@pytest.mark.parametrize(
    "relayed",
    [{"headers": ["X-Forwarded-For: 127.0.0.1"]}, {"host": "example.org"}, {"host": "localhost:9"}, {"version": "1.0"}],
)
async def test_metrics_are_closed_through_a_proxy_or_tunnel(new_host, relayed):
    host = await new_host(trusted_proxies=["127.0.0.1"])
    assert (await host.get("/metrics", **relayed))[0] == 403


async def test_metrics_can_be_opened_to_a_network(new_host):
    host = await new_host(trusted_proxies=["127.0.0.1"], metrics_from=["192.0.2.0/24"])
    statuses = [(await host.get("/metrics", headers=[f"X-Forwarded-For: {each}"]))[0] for each in ("192.0.2.7", "::2")]
    assert statuses == [200, 403]


@pytest.mark.parametrize("options", [{"trusted_proxies": ["nginx"]}, {"public_url": "example.org"}, {"tls_key": "k"}])
async def test_a_bad_option_names_its_flag(new_host, options):
    with pytest.raises(CannotStart, match=r"^--"):
        await new_host(**options)
