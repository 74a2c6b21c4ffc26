"""Lengths of time as people type and read them."""

import math
import re

from logik_protocol.errors import Refusal
from logik_protocol.notation import normalise
from logik_protocol.text import quoted

_UNITS = {"d": 86400, "h": 3600, "m": 60, "s": 1}
_PART = re.compile(
    r"(\d{1,9}(?:[.,]\d{1,9})?)\s*(d(?:ays?)?|h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?|$)\s*"
)


def read_clock(text: str) -> int | None:
    """Seconds from `90`, `90s`, `5m`, `1h 30m` or `2 days`, and `None` from `none`."""
    typed = normalise(text)
    if typed in ("none", "off", "no"):
        return None
    parts = _PART.findall(typed)
    if not parts or _PART.sub("", typed) or (len(parts) > 1 and not parts[-1][1]):
        raise Refusal("bad_settings", f"{quoted(text)} is not a clock. Try 90s, 5m, 2d or none.")
    return round(sum(float(number.replace(",", ".")) * _UNITS[unit[:1] or "s"] for number, unit in parts))


def write_duration(seconds: float) -> str:
    """The two largest units: `2d 3h`, `3m`, `45s`."""
    left = math.ceil(seconds)
    parts: list[str] = []
    for unit, size in _UNITS.items():
        count, left = divmod(left, size)
        if count or parts:
            parts.append(f"{count}{unit}" if count else "")
    return " ".join(parts[:2]).strip() or "0s"
