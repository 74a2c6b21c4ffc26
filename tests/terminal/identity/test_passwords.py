"""$LOGIK_PASSWORD reaches the server that it is for, and no other."""

import re
from contextlib import suppress
from pathlib import Path

import pytest
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

from logik_client import address
from logik_protocol import codec
from logik_terminal.identity.identities import Identities
from logik_terminal.identity.passwords import known_password

PASSWORD = {"LOGIK_PASSWORD": "open sesame"}


@pytest.fixture
async def stranger():
    """Somebody else's server, which asks everyone for a password. Gives its URL and the passwords that it gets."""
    passwords = []

    async def ask(socket):
        with suppress(ConnectionClosed):
            async for frame in socket:
                passwords.append(codec.decode(frame).get("password"))
                await socket.send('{"type": "error", "id": 0, "code": "password_required", "message": "Password?"}')

    async with serve(ask, "127.0.0.1", 0) as server:
        yield f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}", passwords


@pytest.mark.parametrize(
    "command",
    [
        "watch {}/m/abc",
        "watch {}",
        "join {}/t/abc",
        "move {}/m/abc 11223",
        "export {}/m/abc --server 127.0.0.1:9",
        "tournament results {}/t/abc",
    ],
)
async def test_a_links_server_is_not_given_the_password(logik, stranger, command):
    url, passwords = stranger
    program = await logik(*command.format(url).split(), env=PASSWORD)
    assert await program.exit_code() == 1 and set(passwords) == {None}
    assert f"$LOGIK_PASSWORD, with --server {url}" in program.err


@pytest.mark.parametrize("by", ["flag", "variable"])
async def test_a_link_to_the_named_server_is_given_the_password(new_host, logik, by):
    host = await new_host(password="open sesame")
    ada = await host.player(password="open sesame")
    link, named = f"http://127.0.0.1:{host.port}/m/{await ada.create()}", f"localhost:{host.port}"
    flags, env = (("--server", named), {}) if by == "flag" else ((), {"LOGIK_SERVER": named})
    assert await (await logik("watch", link, *flags, env=PASSWORD | env)).says("Waiting for an opponent")


async def test_the_flag_takes_the_password_from_the_variables_server(logik, stranger):
    url, passwords = stranger
    program = await logik("watch", url, "--server", "127.0.0.1:9", env=PASSWORD | {"LOGIK_SERVER": url})
    assert await program.exit_code() == 1 and set(passwords) == {None}


async def test_a_links_server_gets_its_own_saved_password(new_host, logik):
    host = await new_host(password="its own")
    Identities(address.read_address(host.url)).save_password("its own")
    ada = await host.player(password="its own")
    assert await (await logik("watch", f"127.0.0.1:{host.port}/m/{await ada.create()}", env=PASSWORD)).says(
        "Waiting for an opponent"
    )


def test_with_no_server_named_the_password_is_for_this_machines(monkeypatch):
    monkeypatch.setenv("LOGIK_PASSWORD", "open sesame")
    assert known_password(address.read_address("localhost")) == "open sesame"


def test_the_tunnel_in_the_manual_is_given_nothing_that_is_for_ones_own_server(monkeypatch):
    manual = (Path(__file__).parents[3] / "docs" / "hosting.md").read_text()
    tunnel = address.read_address("127.0.0.1:" + re.search(r"ssh -N -L (\d+):", manual)[1])
    own = Identities(address.read_address())
    own.save("Ada", "token")
    own.save_password("saved")
    monkeypatch.setenv("LOGIK_PASSWORD", "open sesame")
    assert (known_password(tunnel), Identities(tunnel).saved()) == (None, [])
