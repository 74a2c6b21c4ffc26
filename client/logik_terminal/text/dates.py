"""Dates as people type and read them, in local time."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

from babel.dates import format_date, get_date_format, get_day_names, get_month_names

from logik_protocol.errors import Refusal
from logik_protocol.text import quoted
from logik_protocol.translation import ENGLISH, _, language, pgettext
from logik_terminal.text.spellings import anglicised, units_of_time

_DAY = timedelta(days=1)
_NAMED_DAYS = {"today": 0, "yesterday": 1}
_WEEKDAYS = "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"
_MONTHS = "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"
_SHORTEST_NAME = 3
_AGO = re.compile(r"(\d{1,4}) ?(d|days?|w|weeks?)(?: ago)?")
_TIME = re.compile(r"(.+?)(?: at | |(?<=\d)t)(\d{1,2})(?: ?h$|(?::| ?h ?)(\d\d)(?::(\d\d))?)")
_SEPARATORS = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b|\bof\b|[\s,./\-\u2010-\u2015]|(?<=\d)(?=[a-z])|(?<=[a-z])(?=\d)")
_YEAR_LAST = re.compile(r"(\d{1,2}) (\d{1,2}) (\d{4})")
_DAY_FORMATS = "%Y %m %d", "%d %b %Y", "%b %d %Y"
_MONTH_FORMATS = "%Y %m", "%b %Y"
_YEARS_BETWEEN_LEAP_DAYS = 8


class Period(NamedTuple):
    """The `end` is the first moment after it."""

    start: datetime
    end: datetime


def read_period(text: str, now: datetime) -> Period:
    """The year, month, day, minute or second that a text names. One with no year is the latest that has begun."""
    typed = " ".join(_in_english(text).split())
    today = now.replace(hour=0, minute=0, second=0, microsecond=0)
    with suppress(ValueError, OverflowError):
        period = _moment(typed, today) or _days(typed, today)
        if period and period.start.year > 1970:
            return period
    raise Refusal(
        "bad_settings",
        _("{text} is not a date. Try 2026-03-14, 14 March, 2026-03, yesterday or '7 days ago'.", text=quoted(text)),
    )


def write_day(seconds: float) -> str:
    return format_date(datetime.fromtimestamp(seconds), _short_pattern(), language())


def write_moment(seconds: float) -> str:
    return f"{write_day(seconds)} {datetime.fromtimestamp(seconds):%H:%M}"


def _in_english(text: str) -> str:
    # Months come after weekdays, so that the French "mar" is March and not Tuesday.
    spellings = {
        **_spellings(_WEEKDAYS, get_day_names),
        **_spellings(_MONTHS, get_month_names),
        **{unit: listed for unit, listed in units_of_time().items() if unit in ("d", "w")},
        "today": pgettext("spellings", "today"),
        "yesterday": pgettext("spellings", "yesterday"),
        # Translators: the words in a date that add nothing to it, as in "7 days ago" and "the 1st".
        "": pgettext("spellings", "ago, the"),
    }
    return anglicised(text, spellings)


def _spellings(names: Sequence[str], get_names: Callable[..., Mapping[int, str]]) -> dict[str, str]:
    """In English and in the player's language: the usual short form, and every beginning that no other name has."""
    found: dict[str, list[str]] = {name: [] for name in names}
    for locale in ENGLISH, language():
        whole, short = get_names("wide", locale=locale), get_names("abbreviated", locale=locale)
        for name, at in zip(names, sorted(whole), strict=True):
            others = [whole[other] for other in whole if other != at]
            starts = [whole[at][:length] for length in range(_SHORTEST_NAME, len(whole[at]) + 1)]
            found[name] += [start for start in starts if not any(other.startswith(start) for other in others)]
            found[name].append(short[at].rstrip("."))
    return {name: ",".join(spellings) for name, spellings in found.items()}


def _writes_day_first() -> bool:
    return _short_pattern().startswith("d")


def _short_pattern() -> str:
    """With the whole year, so that a date can be typed as it was shown. English readers differ on the order."""
    return "y-MM-dd" if language() == ENGLISH else re.sub("y+", "y", get_date_format("short", language()).pattern)


def _moment(typed: str, today: datetime) -> Period | None:
    found = _TIME.fullmatch(typed)
    day = _days(found[1], today) if found else None
    if not (found and day and day.end - day.start == _DAY):
        return None
    start = day.start.replace(hour=int(found[2]), minute=int(found[3] or 0), second=int(found[4] or 0))
    return Period(start, start + timedelta(seconds=1 if found[4] else 60))


def _days(typed: str, today: datetime) -> Period | None:
    if (ago := _days_ago(typed.rstrip(".,"), today)) is not None:
        return _whole_day(today - ago * _DAY)
    words = " ".join(word for word in _SEPARATORS.sub(" ", typed).split() if word not in _WEEKDAYS)
    words = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1 \2 \3", words)
    if found := _YEAR_LAST.fullmatch(words):
        first, second, year = map(int, found.groups())
        return _whole_day(_day_and_month(typed, first, second, year))
    if period := _on_calendar(words):
        return period
    years = range(today.year, today.year - _YEARS_BETWEEN_LEAP_DAYS - 1, -1)
    periods = (_on_calendar(f"{words} {year}") for year in years if words)
    return next((period for period in periods if period and period.start <= today), None)


def _days_ago(typed: str, today: datetime) -> int | None:
    if found := _AGO.fullmatch(typed):
        return int(found[1]) * (7 if found[2].startswith("w") else 1)
    if typed in _WEEKDAYS:
        return (today.weekday() - _WEEKDAYS.index(typed)) % 7
    return _NAMED_DAYS.get(typed)


def _day_and_month(typed: str, first: int, second: int, year: int) -> datetime:
    """Wherever dots are written, the day comes first. Other signs need a number above 12, or the language."""
    if "." in typed or first > 12 or first == second or (second <= 12 and _writes_day_first()):
        return datetime(year, second, first)
    if second > 12:
        return datetime(year, first, second)
    raise Refusal(
        "bad_settings",
        _(
            "{text} could be {one} or {other}. Type the one that you mean.",
            text=quoted(typed),
            one=datetime(year, second, first).date().isoformat(),
            other=datetime(year, first, second).date().isoformat(),
        ),
    )


def _on_calendar(words: str) -> Period | None:
    if start := _parsed(words, *_DAY_FORMATS):
        return _whole_day(start)
    if start := _parsed(words, *_MONTH_FORMATS):
        return Period(start, (start + 31 * _DAY).replace(day=1))
    if start := _parsed(words, "%Y"):
        return Period(start, start.replace(year=start.year + 1))
    return None


def _parsed(words: str, *formats: str) -> datetime | None:
    for format in formats:
        with suppress(ValueError):
            return datetime.strptime(words, format)
    return None


def _whole_day(start: datetime) -> Period:
    return Period(start, start + _DAY)
