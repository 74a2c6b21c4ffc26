"""Any site can point a name of its own at this server. Its pages then have an Origin that matches their Host."""

import socket

import pytest

from logik_terminal.commands.support.embedded_server import local_server
from tests.support.peer import Peer, page_connects

RELAYED = {"X-Forwarded-For": "192.0.2.1"}


@pytest.mark.parametrize("name", ["rebound.test", "localhost.rebound.test", "127.0.0.1.rebound.test"])
async def test_a_page_at_a_strangers_name_is_refused(host, name):
    assert not await page_connects(host.port, name)


async def test_the_server_of_an_offline_game_refuses_it_too():
    async with local_server() as address:
        assert not await page_connects(address.port, "rebound.test")


async def test_a_program_may_use_any_name(host):
    peer = await Peer.connect("ws://logik.internal/ws", sock=socket.create_connection(("127.0.0.1", host.port)))
    assert (await peer.hello(name="Ada")).token
    peer.drop()


async def test_pages_at_addresses_and_at_this_machines_names_are_admitted(new_host, monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "Attic.home")
    monkeypatch.setattr(socket, "getfqdn", lambda: "attic.example.org")
    host = await new_host(host="localhost")
    for name in (
        "192.168.1.20",
        "[2001:db8::1]",
        "localhost",
        "attic",
        "attic.home",
        "attic.local",
        "attic.example.org.",
    ):
        assert await page_connects(host.port, name), name


async def test_pages_at_the_names_that_the_host_gave_are_admitted_on_any_port(new_host):
    host = await new_host(public_url="https://Клуб.example/logik", allowed_origins=["https://club.example"])
    assert await page_connects(host.port, "xn--90ard6a.example") and await page_connects(host.port, "club.example")


@pytest.mark.parametrize(
    ("trusted", "headers", "expected"),
    [(["127.0.0.1"], RELAYED, True), (["127.0.0.1"], {}, False), ([], RELAYED, False)],
)
async def test_any_name_is_admitted_only_if_a_trusted_proxy_relayed_it(new_host, trusted, headers, expected):
    host = await new_host(trusted_proxies=trusted)
    assert await page_connects(host.port, "club.example", headers) == expected


async def test_a_preview_names_nobody_to_a_page_at_a_strangers_name(host):
    match = await (await host.player("Adelina")).create(private=False)
    status, _, page = await host.get(f"/m/{match}", host="rebound.test")
    assert status == 200 and b"Adelina" not in page


async def test_a_person_who_opens_an_unknown_name_is_told_what_to_do(host):
    status, _, text = await host.get("/", host="attic.lan", headers=["Accept: text/html,*/*;q=0.8"])
    assert status == 403 and b"--public-url" in text
