"""What each HTTP path leads to."""

from email.utils import formatdate
from http import HTTPStatus

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from logik_protocol.errors import Refusal
from logik_server.net.session import Service, Session
from logik_server.net.socket import Socket


def route(service: Service, socket: Socket, request: Request) -> None:
    path = request.path.partition("?")[0]
    if path == "/ws":
        socket.upgrade(request, Session(socket, service))
    else:
        service.tasks.start(_respond(service, socket, request, path))


async def _respond(service: Service, socket: Socket, request: Request, path: str) -> None:
    status, text = await _page(service, path)
    if request.method not in ("GET", "HEAD"):
        status, text = HTTPStatus.METHOD_NOT_ALLOWED, "Only GET and HEAD work here."
    body = f"{text}\n".encode()
    headers = Headers(
        {
            "Date": formatdate(usegmt=True),
            "Connection": "close",
            "Content-Type": "text/plain; charset=utf-8",
            "Content-Length": str(len(body)),
            "Cache-Control": "no-store",
        }
    )
    socket.respond(Response(status.value, status.phrase, headers, b"" if request.method == "HEAD" else body))


async def _page(service: Service, path: str) -> tuple[HTTPStatus, str]:
    if path == "/healthz":
        try:
            await service.hall.time.wake()
        except Refusal:
            return HTTPStatus.SERVICE_UNAVAILABLE, "The database cannot be written."
        return HTTPStatus.OK, "ok"
    if path == "/":
        return HTTPStatus.OK, "This is a Logik server. To play, run: logik play --server THIS-ADDRESS"
    if path.startswith("/m/"):
        return HTTPStatus.OK, "This is a Logik match. Run: logik join THIS-LINK, or: logik watch THIS-LINK"
    return HTTPStatus.NOT_FOUND, "There is nothing at this address."
