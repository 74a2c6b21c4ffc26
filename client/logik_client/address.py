"""Reads servers' addresses and links as people paste them."""

import os
import re
import socket
import unicodedata
from contextlib import suppress
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

from logik_protocol.errors import Refusal
from logik_protocol.text import printable, quoted
from logik_protocol.translation import _

DEFAULT_PORT = 8765
_SECURE = {"ws": False, "http": False, "wss": True, "https": True}
_ENDING = re.compile(r"/(?:ws|tv|p/[^/]+|(?P<kind>[mt])/(?P<id>[a-zA-Z0-9_-]*)[^/]*(?:/tv)?)?/*$")
_HOST = re.compile(r"[\w.:%-]+")
_WRAPPING = " \t\r\n\ufeff\u200b<>\"'`“”‘’«»()「」『』【】《》*"
_PUNCTUATION = ".,;!?。、"


class Address(NamedTuple):
    """`prefix` is the path under which a proxy serves Logik. A `local` server is the command line's private one."""

    host: str = "127.0.0.1"
    port: int = DEFAULT_PORT
    secure: bool = False
    prefix: str = ""
    local: bool = False

    def __str__(self) -> str:
        return "local" if self.local else self.url

    @property
    def url(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        port = "" if self.port == _usual_port(self.secure) else f":{self.port}"
        scheme = "https" if self.secure else "http"
        return f"{scheme}://{host}{port}{self.prefix}"

    @property
    def socket_url(self) -> str:
        return f"ws{self.url.removeprefix('http')}/ws"

    def link(self, match: str) -> str:
        """An id is the server's text, and a link gets printed."""
        return f"{self}/m/{printable(match)}"

    def tournament_link(self, tournament: str) -> str:
        return f"{self}/t/{printable(tournament)}"

    @property
    def on_this_machine(self) -> bool:
        hostname = socket.gethostname().lower()
        if self.host in ("localhost", hostname, f"{hostname}.local"):
            return True
        with suppress(ValueError, OSError):
            address = ip_address(self.host)
            if not address.is_loopback:
                # Only an address of this machine's own can be bound.
                with socket.socket(socket.AF_INET6 if address.version == 6 else socket.AF_INET) as probe:
                    probe.bind((self.host, 0))
            return True
        return False

    @property
    def canonical(self) -> str:
        """The same for every spelling of one server."""
        return str(self._replace(host="localhost") if self.on_this_machine else self)


LOCAL = Address(port=0, local=True)
"""Until it is started, it has no port."""


class Link(NamedTuple):
    """What was pasted. A bare id could be either a `match` or a `tournament`, so it is both."""

    address: Address
    match: str | None = None
    tournament: str | None = None


def read_address(text: str | None = None) -> Address:
    """By default `$LOGIK_SERVER`, or else this machine. Refuses with `bad_address`."""
    if given := _unwrap(text or ""):
        return _read(given).address
    default = _unwrap(os.environ.get("LOGIK_SERVER", ""))
    try:
        return _read(default).address if default else Address(port=DEFAULT_PORT)
    except Refusal as refusal:
        raise Refusal(refusal.code, _("LOGIK_SERVER is wrong. {reason}", reason=refusal.message)) from None


def read_link(text: str, server: str | None = None) -> tuple[Address, str | None]:
    """A link gives its server and match, a bare id is a match on `server`, and an address has no match."""
    link = read_any_link(text, server)
    if link.tournament and not link.match:
        raise Refusal("bad_address", _("That link leads to a tournament, and not to a match."))
    return link.address, link.match


def read_any_link(text: str, server: str | None = None) -> Link:
    """Like `read_link`, for a match or a tournament."""
    text = _unwrap(text)
    bare = re.fullmatch(r"([\w-]*)\W*", text.lower())
    if bare and bare[1] not in ("localhost", "local"):
        return Link(read_address(server), bare[1] or None, bare[1] or None)
    return _read(text)


def _unwrap(text: str) -> str:
    """What follows `#` may be a secret, which no error must quote."""
    public = unicodedata.normalize("NFKC", text).partition("#")[0]
    return public.lstrip(_WRAPPING).rstrip(_WRAPPING + _PUNCTUATION)


def _read(text: str) -> Link:
    spelt = text if text.endswith("::") else text.removesuffix(":")
    with suppress(ValueError):
        spelt = f"[{spelt}]" if ip_address(spelt).version == 6 else spelt
    try:
        url = urlsplit(spelt if "://" in spelt else f"//{spelt}")
        port = url.port
    except ValueError:
        raise _unreadable(text) from None
    if url.scheme and url.scheme not in _SECURE:
        raise Refusal(
            "bad_address",
            _(
                "{text} is not an address: it must start with ws, wss, http or https. Try host, host:port or a link.",
                text=quoted(text, 80),
            ),
        )
    host = url.hostname or ("127.0.0.1" if port else "")
    if not _HOST.fullmatch(host) or port == 0 or not url.path.isprintable() or " " in url.path:
        raise _unreadable(text)

    secure = _SECURE.get(url.scheme, port == 443)
    if port is None:
        port = _usual_port(secure) if url.scheme else DEFAULT_PORT
    ending = _ENDING.search(url.path)
    prefix = url.path[: ending.start()] if ending else url.path
    ids = {ending["kind"]: ending["id"].lower()} if ending and ending["id"] else {}
    address = Address("127.0.0.1" if host == "0.0.0.0" else host, port, secure, prefix)
    if url.netloc.lower() == "local" and not url.scheme:
        address = LOCAL
    return Link(address, ids.get("m"), ids.get("t"))


def _usual_port(secure: bool) -> int:
    return 443 if secure else 80


def _unreadable(text: str) -> Refusal:
    return Refusal(
        "bad_address",
        _(
            "{text} is not an address: its host or port cannot be read. Try host, host:port or a link.",
            text=quoted(text, 80),
        ),
    )
