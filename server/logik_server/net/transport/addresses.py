"""IP addresses: the server's own, and those of its clients."""

import socket
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

_NOWHERE = "192.0.2.1"  # reserved for documentation


def own_address(bound: Sequence[tuple[str, int]]) -> str:
    """`host:port` for programs on this machine."""
    host, port = min(bound, key=lambda each: ":" in each[0])
    return _join({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), port)


def network_address(bound: Sequence[tuple[str, int]]) -> str | None:
    """`host:port` for other machines, if any can connect."""
    host, port = min(bound, key=lambda each: ":" in each[0])
    if ip_address(host).is_loopback:
        return None
    if ip_address(host).is_unspecified:
        host = (_routed_address() if host == "0.0.0.0" else None) or socket.gethostname()
    return _join(host, port)


def address_group(address: str) -> str:
    """What limits are counted by: an IPv4 address, or the /64 in which one IPv6 customer can be anyone."""
    if ":" not in address:
        return address
    found = read_ip(address)
    return str(ip_network((found, 64), strict=False) if isinstance(found, IPv6Address) else found)


def read_ip(text: str) -> IPv4Address | IPv6Address | None:
    text = text.strip().partition("%")[0]
    for spelling in text, text.rpartition(":")[0].strip("[]"):
        with suppress(ValueError):
            address = ip_address(spelling)
            return getattr(address, "ipv4_mapped", None) or address
    return None


def _routed_address() -> str | None:
    """Connecting a datagram socket sends nothing, but makes the system choose its outward address."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect((_NOWHERE, 9))
        except OSError:
            return None
        return str(probe.getsockname()[0])


def _join(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
