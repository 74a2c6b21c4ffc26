"""Makes Esc count however soon the next key comes.

Textual waits after an Esc, and reads it with the key that follows as Alt and that key, or drops it. A row that was
cleared would then be played. Logik has no Alt keys, so an Esc that begins no sequence is spelt out in full for the
parser. Textual has no setting for this, and no way to give its drivers another parser.
"""

import re
from collections.abc import Iterable

from textual._xterm_parser import XTermParser
from textual.message import Message

_LONE_ESC = re.compile(r"\x1b(?![\[O])")
_ESC_IN_FULL = "\x1b[27u"
_feed = XTermParser.feed


def _feed_with_esc_in_full(parser: XTermParser, data: str) -> Iterable[Message]:
    return _feed(parser, _LONE_ESC.sub(_ESC_IN_FULL, data))


def make_esc_instant() -> None:
    XTermParser.feed = _feed_with_esc_in_full  # type: ignore[method-assign, assignment]
