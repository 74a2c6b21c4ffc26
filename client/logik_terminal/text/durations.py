"""Lengths of time as people type and read them."""

import math
import re

from logik_protocol.concepts import TimeControl
from logik_protocol.errors import Refusal
from logik_protocol.text import quoted
from logik_protocol.translation import _, pgettext, short_number
from logik_terminal.text.spellings import anglicised, units_of_time

_TYPED_UNITS = {"w": 7 * 86400, "d": 86400, "h": 3600, "m": 60, "s": 1}
_NEXT_SMALLER = {"h": "m", "m": "s"}
_PART = re.compile(
    r"(\d{1,9}(?:[.,]\d{1,9})?|^\.\d{1,9})\s*"
    r"(w(?:eeks?|ks?)?|d(?:ays?)?|h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?|$)[\s,]*(?:and\s+)?"
)
_CLOCK_FACE = re.compile(r"(?:(\d{1,4}):)?(\d{1,4}):([0-5]\d)")
_HOUR = 3600


def read_time_control(text: str) -> TimeControl:
    """A clock for each move, or a bank as in chess: `3+2` is 3 minutes and 2 seconds. Units work too: `1d+12h`."""
    bank, plus, increment = _in_english(text).partition("+")
    if not plus:
        return TimeControl(read_clock(text))
    bank_seconds = _seconds(bank.strip(), "m")
    increment_seconds = _seconds(increment.strip(), "s")
    if bank_seconds is None or increment_seconds is None:
        complaint = _(
            "{text} is not a time bank. Give minutes, then the seconds that each move adds, as in 3+2 or 5+0.",
            text=quoted(text),
        )
        raise Refusal("bad_settings", complaint)
    if not increment_seconds.is_integer():
        raise Refusal("bad_settings", _("In {text}, each move must add a whole number of seconds.", text=quoted(text)))
    return TimeControl(None, round(bank_seconds), round(increment_seconds))


def read_clock(text: str) -> int | None:
    """Seconds from `90`, `90s`, `1:30`, `5m`, `1h30` or `2 days`, and `None` from `none`."""
    typed = _in_english(text)
    if typed in ("none", "off", "no"):
        return None
    seconds = _seconds(typed, "s")
    if seconds is None:
        raise Refusal(
            "bad_settings", _("{text} is not a clock. Try 90s, 1:30, 5m, 2d, 3+2 or none.", text=quoted(text))
        )
    return round(seconds)


def _in_english(text: str) -> str:
    words = {"none": pgettext("spellings", "none, off, no"), "and": pgettext("spellings", "and")}
    return anglicised(text, units_of_time() | words)


def _seconds(typed: str, unit_if_none: str) -> float | None:
    if face := _CLOCK_FACE.fullmatch(typed):
        hours, minutes, seconds = face.groups("0")
        typed = f"{hours}h {minutes}m {seconds}s"

    total = 0.0
    parts = _PART.findall(typed)
    if not parts or _PART.sub("", typed):
        return None
    for amount, word in parts:
        unit = word[:1] or unit_if_none
        if not unit:
            return None
        total += float(amount.replace(",", ".")) * _TYPED_UNITS[unit]
        unit_if_none = _NEXT_SMALLER.get(unit, "")
    return round(total, 3)


def write_bank(bank: int, increment: int) -> str:
    """As chess players do, `3+2` or `0.5+0`, and with units where that would be hard to read."""
    if bank % 15 == 0 and bank <= 3 * _HOUR and increment <= 180:
        return f"{short_number(bank / 60)}+{increment}"
    return f"{write_duration(bank)}+{write_duration(increment)}"


def write_clock_face(seconds: float) -> str:
    """`2:05`, for a clock that is seen running."""
    if seconds >= _HOUR:
        return write_duration(seconds)
    minutes, whole_seconds = divmod(math.ceil(seconds), 60)
    return f"{minutes}:{whole_seconds:02}"


def write_duration(seconds: float) -> str:
    """The largest unit and the one after it: `2d 3h`, `3m`, `45s`."""
    minutes, whole_seconds = divmod(math.ceil(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    days, hours = divmod(hours, 24)
    if days and hours:
        return _("{days}d {hours}h", days=days, hours=hours)
    if days:
        return _("{days}d", days=days)
    if hours and minutes:
        return _("{hours}h {minutes}m", hours=hours, minutes=minutes)
    if hours:
        return _("{hours}h", hours=hours)
    if minutes and whole_seconds:
        return _("{minutes}m {seconds}s", minutes=minutes, seconds=whole_seconds)
    if minutes:
        return _("{minutes}m", minutes=minutes)
    return _("{seconds}s", seconds=whole_seconds)
