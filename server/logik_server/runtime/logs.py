"""The server's log, on standard error. Nothing that a client sent is ever written to it."""

import json
import logging
import time

from logik_server.match.state import Match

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


def note(match: Match) -> None:
    """Log that a match has opened, begun or ended. A private match is not named, since its id is its key."""
    if log.isEnabledFor(logging.DEBUG):
        name, terms = "(private)" if match.setup.private else match.setup.id, match.setup.terms
        what = (
            f"ended: {match.end.outcome}, {match.end.reason}" if match.end else "began" if match.prompt else "is open"
        )
        log.debug("Match %s (%s %s) %s", name, terms.variant, terms.mode, what)
