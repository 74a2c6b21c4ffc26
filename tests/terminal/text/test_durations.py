import pytest

from logik_protocol import Refusal
from logik_terminal.text.durations import read_clock, write_duration


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [
        *[("90s", 90), ("90", 90), (" 5M ", 300), ("5 min", 300), ("1h30m", 5400), ("1,5h", 5400), ("2 days", 172800)],
        *[("1:30", 90), ("０：４５", 45), ("1:30:00", 5400), ("1m30", 90), ("1h30", 5400), ("1 week", 604800)],
        *[("2w", 1209600), ("1 day, 2 hours", 93600), ("1 minute and 5 seconds", 65)],
    ],
)
def test_clocks(typed, seconds):
    assert read_clock(typed) == read_clock(write_duration(seconds)) == seconds


@pytest.mark.parametrize("typed", ["", "fast", "-5", "5x", "5ms", "1d30", "1:75", "1:3", "30s 5"])
def test_what_is_no_clock_is_refused(typed):
    with pytest.raises(Refusal, match="is not a clock"):
        read_clock(typed)


def test_a_duration_is_its_largest_unit_and_the_one_after():
    written = [write_duration(seconds) for seconds in (0, 59.1, 3601, 3660, 86460, 90061)]
    assert written == ["0s", "1m", "1h", "1h 1m", "1d", "1d 1h"]
