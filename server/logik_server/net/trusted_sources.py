"""Which proxies, pages and scrapers the host trusts, and so who an HTTP request comes from and what it may reach."""

import socket
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import IPv4Network, IPv6Network, ip_network
from urllib.parse import urlsplit

from websockets.http11 import Request

from logik_protocol.text import quoted
from logik_server.config.errors import BadOption, blaming
from logik_server.config.options import Options
from logik_server.net.transport.addresses import read_ip

_PROXY_HEADERS = "Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-IP"


class TrustedSources:
    def __init__(self, options: Options) -> None:
        with blaming("--trusted-proxy"):
            self._proxies = _networks("--trusted-proxy", options.trusted_proxies)
        with blaming("--metrics-from"):
            self._scrapers = _networks("--metrics-from", options.metrics_from)
        with blaming("--public-url"):
            self.public_url = options.public_url and _url("--public-url", options.public_url)
        with blaming("--allow-origin"):
            pages = [_url("--allow-origin", origin) for origin in options.allowed_origins]
        urls = [url for url in [*pages, self.public_url] if url]
        self._origins = {_origin(url) for url in urls}
        self._names = {_as_browsers_spell(name) for name in [*_machine_names(options.host), *map(_name, urls)]}

    def is_proxy(self, peer: str) -> bool:
        return bool(self._proxies) and _within(peer, self._proxies)

    def client(self, peer: str, request: Request) -> str:
        """Read from the right, since a client can put anything at the left of X-Forwarded-For."""
        if self.is_proxy(peer):
            for hop in reversed(",".join(request.headers.get_all("X-Forwarded-For")).split(",")):
                if (address := read_ip(hop)) is None:
                    break
                peer = str(address)
                if not self.is_proxy(peer):
                    break
        return peer

    def own_hosts(self, peer: str, request: Request) -> list[str]:
        """What the request calls this server, if that is its name. Any site can point a name of its own here."""
        hosts = request.headers.get_all("Host")
        if self.is_proxy(peer) and is_relayed(request):  # A browser may run on the proxy's machine.
            return [*hosts, *request.headers.get_all("X-Forwarded-Host")]
        return [host for host in hosts if read_ip(name := _name(f"//{host}")) or name in self._names]

    def allows_origin(self, peer: str, request: Request) -> bool:
        """Browsers name the page that opens a socket. Other clients name none."""
        origins = request.headers.get_all("Origin")
        if not origins:
            return True
        origin = _origin(origins[0])
        own = {_origin(f"{origin.partition(':')[0]}://{host}") for host in self.own_hosts(peer, request)}
        return len(origins) == 1 and bool(origin) and origin in self._origins | own

    def allows_metrics(self, peer: str, port: int, request: Request) -> bool:
        """A proxy or tunnel on this machine connects from loopback too, so any trace of one closes the door."""
        address = read_ip(peer)
        names = {f"{host}:{port}" for host in ("127.0.0.1", "localhost", "[::1]")}
        relayed = is_relayed(request)
        if address and address.is_loopback and not relayed and {*request.headers.get_all("Host")} <= names:
            return True
        client = self.client(peer, request)
        return _within(client, self._scrapers) and (client != peer or not relayed)


def is_relayed(request: Request) -> bool:
    return request.protocol != "HTTP/1.1" or any(name in request.headers for name in _PROXY_HEADERS)


def _machine_names(listening_on: str) -> set[str]:
    hostname = socket.gethostname()
    short = hostname.partition(".")[0]
    names = {"localhost", hostname, short, f"{short}.local", listening_on}
    if listening_on != "127.0.0.1":  # Only other machines need this one, and DNS can take seconds to give it.
        names.add(socket.getfqdn())
    return names


def _as_browsers_spell(name: str) -> str:
    with suppress(UnicodeError):
        name = name.encode("idna").decode()
    return name.lower()


def _name(url: str) -> str:
    """Its host, or empty if it has none."""
    with suppress(ValueError):
        return (urlsplit(url).hostname or "").removesuffix(".")
    return ""


def _within(text: str, networks: Iterable[IPv4Network | IPv6Network]) -> bool:
    address = read_ip(text)
    return address is not None and any(address in network for network in networks)


def _networks(flag: str, typed: Iterable[str]) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(each.strip(), strict=False) for each in typed]
    except ValueError:
        raise BadOption(f"{flag} takes an IP address or a network, such as 127.0.0.1 or 10.0.0.0/8.") from None


def _url(flag: str, typed: str) -> str:
    if not _origin(typed.strip()) or set(typed.strip()) & set("?# "):
        raise BadOption(f"{flag} takes an http or https URL, such as https://example.org, not {quoted(typed)}.")
    return typed.strip().rstrip("/")


def _origin(url: str) -> str:
    """In one spelling, or empty if it is none."""
    with suppress(ValueError, KeyError):
        parts = urlsplit(url)
        usual = {"http": 80, "https": 443}[parts.scheme]
        return f"{parts.scheme}://{parts.hostname}:{parts.port or usual}" if parts.hostname else ""
    return ""
