"""The server's log, on standard error. Nothing that a client sent is ever written to it."""

import json
import logging
import time

log = logging.getLogger("logik")


class _Json(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        when = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(record.created))
        fields = {"time": when, "level": record.levelname.lower(), "message": record.getMessage()}
        return json.dumps(fields | ({"error": self.formatException(record.exc_info)} if record.exc_info else {}))


def configure(*, as_json: bool, verbose: bool) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Json() if as_json else logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(handlers=[handler])
    log.setLevel(logging.DEBUG if verbose else logging.INFO)
