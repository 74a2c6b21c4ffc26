"""What each HTTP path leads to."""

import re
from email.utils import formatdate
from http import HTTPStatus

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from logik_protocol import languages
from logik_protocol.errors import Refusal
from logik_protocol.translation import either
from logik_server.net import previews, static_files
from logik_server.net.session import Session, Sessions
from logik_server.net.transport.addresses import address_group
from logik_server.net.transport.socket import Socket
from logik_server.net.trusted_sources import TrustedSources, is_relayed

_METHODS = "GET", "HEAD", "OPTIONS"
_SCHEME_AND_HOST = re.compile(r"^https?://[^/]*", re.IGNORECASE)  # A proxy may send the whole URL.
_TAKES_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0[.0]*\s*(,|$))", re.IGNORECASE)
_MOST_LANGUAGES = 20
_GUARDED = {"/ws": ["--public-url", "--allow-origin"], "/metrics": ["--metrics-from"]}
_UNKNOWN_NAME = (
    "This server does not know itself by that name. Open it by its IP address, "
    "or ask its host to give the name to --public-url or --allow-origin."
)
_ALWAYS = {
    "Connection": "close",
    "Content-Security-Policy": (
        f"default-src 'none'; script-src 'self' '{static_files.BOOT_SCRIPT_HASH}'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    # The link to a private match is all that it takes to join it, so no other site is told it. The page itself
    # tells by the referrer whether a new tab was opened from one of its links.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Routes:
    def __init__(self, sessions: Sessions, trusted: TrustedSources) -> None:
        self._sessions = sessions
        self._trusted = trusted
        self._metrics = sessions.node.metrics

    def route(self, socket: Socket, request: Request) -> None:
        path = _SCHEME_AND_HOST.sub("", request.path.partition("?")[0]) or "/"
        methods = ("GET",) if path == "/ws" else _METHODS
        if request.method not in methods:
            refusal = _text(HTTPStatus.METHOD_NOT_ALLOWED, f"Only {either(methods)} works here.")
            refusal.headers["Allow"] = ", ".join(methods)
            _respond(socket, request, refusal)
        elif path == "/ws" and self._trusted.allows_origin(socket.peer_address, request):
            socket.upgrade(request, Session(socket, self._sessions, self._address_of(socket, request)))
        elif path == "/metrics" and self._trusted.allows_metrics(socket.peer_address, socket.own_port, request):
            fields = {"Content-Type": "text/plain; version=0.0.4; charset=utf-8", "Cache-Control": "no-store"}
            _respond(socket, request, _response(HTTPStatus.OK, self._metrics.exposition(), fields))
        elif path == "/healthz":
            self._sessions.tasks.start(self._report_health(socket, request))
        elif screen := static_files.screen_at(path):
            self._sessions.tasks.start(self._serve_page(socket, request, path, screen))
        elif file := static_files.find(path):
            stay = file.is_versioned and "keep-alive" in map(str.lower, request.headers.get_all("Connection"))
            _respond(socket, request, _file(request, file), stay=stay)
        else:
            _respond(socket, request, self._answer(request, path))

    def _address_of(self, socket: Socket, request: Request) -> str:
        return address_group(self._trusted.client(socket.peer_address, request))

    async def _serve_page(self, socket: Socket, request: Request, path: str, screen: str) -> None:
        if self._trusted.own_hosts(socket.peer_address, request):
            preview = await previews.of(self._sessions.node, path, self._address_of(socket, request))
        elif _is_straight_from_a_browser(request):  # The page would try for ever to connect.
            self._metrics.refusals.labels("forbidden").inc()
            _respond(socket, request, _text(HTTPStatus.FORBIDDEN, _UNKNOWN_NAME))
            return
        else:
            preview = previews.plain(self._sessions.node, path)
        wanted = re.split("[,;]", ",".join(request.headers.get_all("Accept-Language")))
        language = languages.first_available(wanted[:_MOST_LANGUAGES]) or languages.ENGLISH
        response = _file(request, static_files.page(path, screen, language, preview))
        response.headers["Vary"] = "Accept-Language"
        _respond(socket, request, response)

    async def _report_health(self, socket: Socket, request: Request) -> None:
        try:
            await self._sessions.node.time.check_health()
        except Refusal:
            _respond(socket, request, _text(HTTPStatus.SERVICE_UNAVAILABLE, "The database cannot be written."))
        else:
            _respond(socket, request, _text(HTTPStatus.OK, "ok"))

    def _answer(self, request: Request, path: str) -> Response:
        if path in _GUARDED:
            self._metrics.refusals.labels("forbidden").inc()
            return _text(HTTPStatus.FORBIDDEN, f"Not from there. A host can allow it with {either(_GUARDED[path])}.")
        if request.method == "OPTIONS" and path == "*":
            return _response(HTTPStatus.OK, b"", {})
        return _text(HTTPStatus.NOT_FOUND, "There is nothing at this address.")


def _is_straight_from_a_browser(request: Request) -> bool:
    return not is_relayed(request) and "text/html" in ",".join(request.headers.get_all("Accept"))


def _file(request: Request, file: static_files.StaticFile) -> Response:
    if request.method == "OPTIONS":
        return _response(HTTPStatus.OK, b"", {})
    caching = "max-age=31536000, immutable" if file.is_versioned else "no-cache"
    fields = {"Content-Type": file.content_type, "Cache-Control": caching, "Vary": "Accept-Encoding"}
    if any(map(_TAKES_GZIP.search, request.headers.get_all("Accept-Encoding"))):
        body = file.gzipped
        fields |= {"Content-Encoding": "gzip", "ETag": f'"{file.digest}-gzip"'}
    else:
        body = file.body
        fields |= {"ETag": f'"{file.digest}"'}
    known = any(fields["ETag"] in tags for tags in request.headers.get_all("If-None-Match"))
    return _response(HTTPStatus.NOT_MODIFIED if known else HTTPStatus.OK, body, fields)


def _respond(socket: Socket, request: Request, response: Response, *, stay: bool = False) -> None:
    if request.method == "OPTIONS" and "Allow" not in response.headers:
        response.headers["Allow"] = ", ".join(_METHODS)
    if request.method == "HEAD" or response.status_code == HTTPStatus.NOT_MODIFIED:
        response.body = b""
    socket.respond(response, stay=stay)


def _text(status: HTTPStatus, text: str) -> Response:
    fields = {"Content-Type": "text/plain; charset=utf-8", "Cache-Control": "no-store"}
    return _response(status, f"{text}\n".encode(), fields)


def _response(status: HTTPStatus, body: bytes, fields: dict[str, str]) -> Response:
    headers = Headers({"Date": formatdate(usegmt=True), "Content-Length": str(len(body)), **_ALWAYS, **fields})
    return Response(status.value, status.phrase, headers, body)
