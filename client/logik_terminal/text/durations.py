"""Lengths of time as people type and read them."""

import math
import re

from logik_protocol.errors import Refusal
from logik_protocol.notation import normalise
from logik_protocol.text import quoted
from logik_protocol.translation import _

_TYPED_UNITS = {"w": 7 * 86400, "d": 86400, "h": 3600, "m": 60, "s": 1}
_NEXT_SMALLER = {"h": "m", "m": "s"}
_PART = re.compile(
    r"(\d{1,9}(?:[.,]\d{1,9})?)\s*"
    r"(w(?:eeks?|ks?)?|d(?:ays?)?|h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?|$)[\s,]*(?:and\s+)?"
)
_CLOCK_FACE = re.compile(r"(?:(\d{1,4}):)?(\d{1,4}):([0-5]\d)")


def read_clock(text: str) -> int | None:
    """Seconds from `90`, `90s`, `1:30`, `5m`, `1h30` or `2 days`, and `None` from `none`."""
    typed = normalise(text)
    if typed in ("none", "off", "no"):
        return None
    if face := _CLOCK_FACE.fullmatch(typed):
        hours, minutes, seconds = face.groups("0")
        typed = f"{hours}h {minutes}m {seconds}s"

    total = 0.0
    unit_if_none = "s"
    parts = _PART.findall(typed)
    if not parts or _PART.sub("", typed):
        raise _not_a_clock(text)
    for amount, word in parts:
        unit = word[:1] or unit_if_none
        if not unit:
            raise _not_a_clock(text)
        total += float(amount.replace(",", ".")) * _TYPED_UNITS[unit]
        unit_if_none = _NEXT_SMALLER.get(unit, "")
    return round(total)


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


def _not_a_clock(text: str) -> Refusal:
    return Refusal("bad_settings", _("{text} is not a clock. Try 90s, 1:30, 5m, 2d or none.", text=quoted(text)))
