"""Which proxies, pages and scrapers the host trusts, and so who an HTTP request comes from and what it may reach."""

from collections.abc import Iterable
from contextlib import suppress
from ipaddress import IPv4Network, IPv6Network, ip_network
from urllib.parse import urlsplit

from websockets.http11 import Request

from logik_protocol.text import quoted
from logik_protocol.translation import _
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
        self._origins = {_origin(url) for url in [*pages, self.public_url] if url}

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

    def allows_origin(self, peer: str, request: Request) -> bool:
        """Browsers name the page that opens a socket. Other clients name none."""
        origins = request.headers.get_all("Origin")
        if not origins:
            return True
        hosts = request.headers.get_all("Host")
        if self.is_proxy(peer):
            hosts = [*hosts, *request.headers.get_all("X-Forwarded-Host")]
        origin = _origin(origins[0])
        own = {_origin(f"{origin.partition(':')[0]}://{host}") for host in hosts}
        return len(origins) == 1 and bool(origin) and origin in self._origins | own

    def allows_metrics(self, peer: str, port: int, request: Request) -> bool:
        """A proxy or tunnel on this machine connects from loopback too, so any trace of one closes the door."""
        address = read_ip(peer)
        names = {f"{host}:{port}" for host in ("127.0.0.1", "localhost", "[::1]")}
        relayed = request.protocol != "HTTP/1.1" or any(name in request.headers for name in _PROXY_HEADERS)
        if address and address.is_loopback and not relayed and {*request.headers.get_all("Host")} <= names:
            return True
        client = self.client(peer, request)
        return _within(client, self._scrapers) and (client != peer or not relayed)


def _within(text: str, networks: Iterable[IPv4Network | IPv6Network]) -> bool:
    address = read_ip(text)
    return address is not None and any(address in network for network in networks)


def _networks(flag: str, typed: Iterable[str]) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(each.strip(), strict=False) for each in typed]
    except ValueError:
        raise BadOption(
            _("{flag} takes an IP address or a network, such as 127.0.0.1 or 10.0.0.0/8.", flag=flag)
        ) from None


def _url(flag: str, typed: str) -> str:
    if not _origin(typed.strip()) or set(typed.strip()) & set("?# "):
        raise BadOption(
            _(
                "{flag} takes an http or https URL, such as https://example.org, not {typed}.",
                flag=flag,
                typed=quoted(typed),
            )
        )
    return typed.strip().rstrip("/")


def _origin(url: str) -> str:
    """In one spelling, or empty if it is none."""
    with suppress(ValueError, KeyError):
        parts = urlsplit(url)
        usual = {"http": 80, "https": 443}[parts.scheme]
        return f"{parts.scheme}://{parts.hostname}:{parts.port or usual}" if parts.hostname else ""
    return ""
