"""What each HTTP path leads to."""

from email.utils import formatdate
from http import HTTPStatus

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from logik_protocol.errors import Refusal
from logik_server.net import static_files
from logik_server.net.session import Service, Session
from logik_server.net.transport.socket import Socket
from logik_server.net.trusted_sources import TrustedSources, address_group

_GUARDED = {"/ws": "--public-url or --allow-origin", "/metrics": "--metrics-from"}
_ALWAYS = {
    "Connection": "close",
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    # The link to a private match is all that it takes to join it, so no other site is told it. The page itself
    # tells by the referrer whether a new tab was opened from one of its links.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def route(service: Service, access: TrustedSources, socket: Socket, request: Request) -> None:
    path = request.path.partition("?")[0]
    if path == "/ws" and access.allows_origin(socket.peer_address, request):
        socket.upgrade(request, Session(socket, service, address_group(access.client(socket.peer_address, request))))
    else:
        metrics = path == "/metrics" and access.allows_metrics(socket.peer_address, socket.own_port, request)
        service.tasks.start(_respond(service, socket, request, path, metrics))


async def _respond(service: Service, socket: Socket, request: Request, path: str, metrics: bool) -> None:
    response = _metrics(service) if metrics else await _answer(service, request, path)
    if request.method == "HEAD" or response.status_code == HTTPStatus.NOT_MODIFIED:
        response.body = b""
    socket.respond(response)


async def _answer(service: Service, request: Request, path: str) -> Response:
    if request.method not in ("GET", "HEAD"):
        return _text(HTTPStatus.METHOD_NOT_ALLOWED, "Only GET and HEAD work here.")
    if path in _GUARDED:
        service.hall.metrics.refusals["forbidden"] += 1
        return _text(HTTPStatus.FORBIDDEN, f"Not from there. A host can allow it with {_GUARDED[path]}.")
    if path == "/healthz":
        try:
            await service.hall.time.wake()
        except Refusal:
            return _text(HTTPStatus.SERVICE_UNAVAILABLE, "The database cannot be written.")
        return _text(HTTPStatus.OK, "ok")
    if page := static_files.find(path):
        known = any(page.etag in tags for tags in request.headers.get_all("If-None-Match"))
        fields = {"Content-Type": page.content_type, "Cache-Control": "no-cache", "ETag": page.etag}
        return _response(HTTPStatus.NOT_MODIFIED if known else HTTPStatus.OK, page.body, fields)
    return _text(HTTPStatus.NOT_FOUND, "There is nothing at this address.")


def _metrics(service: Service) -> Response:
    hall = service.hall
    gauges = {
        "connections": ("Open websockets", service.guard.connections),
        "matches": ("Matches in memory", len(hall.rooms)),
        "solver_backlog": ("Jobs for the solver", hall.bots.worker.waiting + hall.analyst.worker.waiting),
    }
    fields = {"Content-Type": "text/plain; version=0.0.4; charset=utf-8", "Cache-Control": "no-store"}
    return _response(HTTPStatus.OK, hall.metrics.exposition(gauges), fields)


def _text(status: HTTPStatus, text: str) -> Response:
    fields = {"Content-Type": "text/plain; charset=utf-8", "Cache-Control": "no-store"}
    return _response(status, f"{text}\n".encode(), fields)


def _response(status: HTTPStatus, body: bytes, fields: dict[str, str]) -> Response:
    headers = Headers({"Date": formatdate(usegmt=True), "Content-Length": str(len(body)), **_ALWAYS, **fields})
    return Response(status.value, status.phrase, headers, body)
