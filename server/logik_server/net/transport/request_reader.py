"""Reads one HTTP request. No route wants a body, so only its head is parsed."""

import re
from contextlib import suppress
from http import HTTPStatus

from httptools import HttpParserError, HttpParserUpgrade, HttpRequestParser
from websockets.datastructures import Headers
from websockets.http11 import Request

_END_OF_HEAD = re.compile(rb"\n\r?\n")
_METHOD = re.compile(rb"^[\w-]{1,32}")
_MOST_BYTES = 32 * 1024
_MOST_LINES = 128
"""They are counted before they are parsed, because parsing thousands would hold up everybody."""


class _Head:
    """What the parser has reported."""

    def __init__(self) -> None:
        self.target = ""
        self.headers = Headers()

    def on_url(self, part: bytes) -> None:
        self.target += part.decode("ascii")

    def on_header(self, name: bytes, value: bytes) -> None:
        self.headers[name.decode()] = value.decode("latin-1").rstrip(" \t")


class RequestReader:
    """`unparsed` is what came after the head."""

    def __init__(self) -> None:
        self.received = b""
        self.unparsed = b""
        self.lacks_head = True
        self.has_body = False
        self._fed = 0
        self._head = _Head()
        self._parser = HttpRequestParser(self._head)

    @property
    def allows_another(self) -> bool:
        """Whether the client keeps the connection alive, and has sent nothing since the request's head."""
        return self._parser.should_keep_alive() and not self.has_body and not self.unparsed

    def receive(self, data: bytes) -> Request | HTTPStatus | None:
        """Gives the request once its head is whole, or the status with which to refuse it."""
        self.received += data
        end = _END_OF_HEAD.search(self.received)
        head = self.received[: end.end()] if end else self.received
        if len(head) > _MOST_BYTES or head.rstrip().count(b"\n") > _MOST_LINES:
            return HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE
        whole = _for_parser(head)
        new, self._fed = whole[self._fed :], len(whole)
        try:
            with suppress(HttpParserUpgrade):
                self._parser.feed_data(new)
        except HttpParserError:
            return HTTPStatus.BAD_REQUEST
        if not end:
            return None
        self.lacks_head = False
        self.unparsed = self.received[len(head) :]
        headers, version = self._head.headers, self._parser.get_http_version()
        self.has_body = "Transfer-Encoding" in headers or headers.get("Content-Length", "").strip("0") != ""
        if not self._head.target or (version == "1.1" and len(headers.get_all("Host")) != 1):
            return HTTPStatus.BAD_REQUEST
        return Request(self._head.target, headers, head.split()[0].decode(), f"HTTP/{version}")


def _for_parser(head: bytes) -> bytes:
    """It takes only the methods that it knows, and not the bare LF of a health check that is typed into netcat."""
    return _METHOD.sub(b"GET", head.replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
