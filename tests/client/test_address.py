import socket

import pytest

from logik_client.address import Address, read_address, read_any_link, read_link
from logik_protocol import Refusal


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        (None, "ws://127.0.0.1:8765/ws"),
        ("example.org", "ws://example.org:8765/ws"),
        (" Example.ORG:9000/\r\n", "ws://example.org:9000/ws"),
        ("http://example.org:9000:", "ws://example.org:9000/ws"),
        ("example.org。", "ws://example.org:8765/ws"),
        (":9000", "ws://127.0.0.1:9000/ws"),
        ("0.0.0.0:9000", "ws://127.0.0.1:9000/ws"),
        ("::1", "ws://[::1]:8765/ws"),
        ("[::1]:9000", "ws://[::1]:9000/ws"),
        ("ws://example.org:9000/ws", "ws://example.org:9000/ws"),
        ("HTTP://example.org", "ws://example.org/ws"),
        ("https://example.org/logik/", "wss://example.org/logik/ws"),
        ("wss://example.org/logik/ws", "wss://example.org/logik/ws"),
        ("https://example.org/logik/m/abc?utm=1#x", "wss://example.org/logik/ws"),
    ],
)
def test_addresses(typed, url):
    assert read_address(typed).socket_url == url


@pytest.mark.parametrize(
    "typed", ["ftp://example.org", "example.org:port", "example.org:99999", "http://", "a b", "[::"]
)
def test_what_is_no_address_is_refused(typed):
    with pytest.raises(Refusal, match="is not an address"):
        read_address(typed)


SENTENCES = (
    "http://h:1/m/abc:",
    "http://h:1/m/abc。",
    "「h:1/m/abc」",
    "h:1/m/abc。来吧",
    "**h:1/m/abc**…",
    "abc:",
    "abc？",
)


@pytest.mark.parametrize(
    "typed", ["http://h:1/m/abc", "<http://h:1/m/abc>.", "h:1/m/ABC/", "“abc”", "\ufeffabc\r\n", *SENTENCES]
)
def test_links_as_they_are_pasted(typed, monkeypatch):
    monkeypatch.setenv("LOGIK_SERVER", "h:1")
    address, match = read_link(typed)
    assert address.link(match) == "http://h:1/m/abc"


def test_this_machine_is_one_server_however_it_is_spelt():
    spellings = "localhost", "127.0.0.1", "ws://[::1]:8765/ws", "0.0.0.0", socket.gethostname()
    assert {read_address(each).canonical for each in spellings} == {"http://localhost:8765"}
    assert read_address("localhost:1").canonical != read_address("localhost:2").canonical


def test_a_bad_default_names_its_variable(monkeypatch):
    monkeypatch.setenv("LOGIK_SERVER", "club:port")
    with pytest.raises(Refusal, match="LOGIK_SERVER is wrong"):
        read_address()


def test_a_tournaments_link_is_told_from_a_matchs():
    club = Address("club.example", 443, True, "/logik")
    for pasted in "https://club.example/logik/t/AbC2.", "<https://club.example/logik/t/abc2/tv>":
        assert read_any_link(pasted) == (club, None, "abc2") and read_address(pasted) == club
        with pytest.raises(Refusal, match="leads to a tournament"):
            read_link(pasted)
    assert read_any_link("https://club.example/logik/m/abc2") == (club, "abc2", None)
    assert read_any_link("abc2")[1:] == ("abc2", "abc2") and club.tournament_link("abc2").endswith("/logik/t/abc2")
