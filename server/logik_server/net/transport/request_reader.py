"""Reads one HTTP request. No route wants a body, so only its head is parsed."""

import re
from http import HTTPStatus

import h11
from websockets.datastructures import Headers
from websockets.exceptions import InvalidHeaderValue
from websockets.http11 import Request

_END_OF_HEAD = re.compile(rb"\n\r?\n")
_MOST_BYTES = 32 * 1024
_MOST_LINES = 128
"""They are counted before they are parsed, because parsing thousands would hold up everybody."""


class RequestReader:
    def __init__(self) -> None:
        self._http = h11.Connection(h11.SERVER, max_incomplete_event_size=_MOST_BYTES)
        self.has_begun = False
        self.has_body = False

    @property
    def lacks_head(self) -> bool:
        return self._http.their_state is h11.IDLE

    @property
    def allows_another(self) -> bool:
        """Whether the client keeps the connection alive, and has sent nothing since the request's head."""
        if self.has_body or self.unparsed:
            return False
        self._http.next_event()  # This ends the request.
        return self._http.their_state is h11.DONE

    @property
    def unparsed(self) -> bytes:
        return self._http.trailing_data[0]

    def receive(self, data: bytes) -> Request | HTTPStatus | None:
        """Gives the request once its head is whole, or the status with which to refuse it."""
        self.has_begun = True
        self._http.receive_data(data)
        if _END_OF_HEAD.split(self.unparsed, 1)[0].count(b"\n") > _MOST_LINES:
            return HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE
        try:
            head = self._http.next_event()
            if not isinstance(head, h11.Request):
                return None
            headers = Headers()
            for name, value in head.headers.raw_items():
                headers[name.decode()] = value.decode("latin-1")
        except h11.RemoteProtocolError as error:
            return HTTPStatus(error.error_status_hint)
        except InvalidHeaderValue:
            return HTTPStatus.BAD_REQUEST
        self.has_body = "Transfer-Encoding" in headers or int(headers.get("Content-Length", 0)) > 0
        return Request(head.target.decode(), headers, head.method.decode(), f"HTTP/{head.http_version.decode()}")
