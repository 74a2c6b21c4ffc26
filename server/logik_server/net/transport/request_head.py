"""Finds the end of an HTTP request's head, and hides its body from the parser.

The parser in `websockets` gives up on a request that announces a body. No route reads one, and the answer to such a
request closes its connection. So the lines that announce a body are held back, the rest is parsed as usual, and the
body is thrown away.
"""

import re

_ANNOUNCES_BODY = re.compile(rb"content-length:[ \t]*(\d+)[ \t]*\r\n|transfer-encoding:[ -~\t]+\r\n", re.IGNORECASE)


class RequestHead:
    __slots__ = ("complete", "has_body", "rest", "size")

    def __init__(self) -> None:
        self.complete = False
        self.has_body = False
        self.size = 0
        self.rest = b""
        """The start of a line or, once the head is complete, what came after it."""

    def lines_to_parse(self, data: bytes) -> bytes:
        """Takes the next bytes of the request."""
        self.size += len(data)
        self.rest += data
        lines = []
        while not self.complete and (length := self.rest.find(b"\n") + 1):
            line = self.rest[:length]
            self.rest = self.rest[length:]
            if announcement := _ANNOUNCES_BODY.fullmatch(line):
                self.has_body = self.has_body or announcement[1] != b"0"
            else:
                lines.append(line)
                self.complete = line == b"\r\n"
        return b"".join(lines)
