import pytest

from logik_protocol import Refusal
from logik_terminal.text.durations import read_clock, read_time_control, write_bank, write_duration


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


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        *[
            ("3+2", "3+2"),
            (" 3 + 2 ", "3+2"),
            ("３＋２", "3+2"),
            ("3m+2s", "3+2"),
            ("0.5+0", "0.5+0"),
            (".5+0", "0.5+0"),
        ],
        *[("1,5+1", "1.5+1"), ("1:40+2", "1m 40s+2s"), ("1d+12h", "1d+12h")],
    ],
)
def test_banks(typed, written):
    control = read_time_control(typed)
    assert write_bank(control.bank, control.increment) == written and read_time_control(written) == control


@pytest.mark.parametrize("typed", ["3+", "+2", "3+2+1", "3+-2", "x+2", "3+0.5"])
def test_what_is_no_bank_is_refused(typed):
    with pytest.raises(Refusal, match=r"is not a time bank|whole number of seconds"):
        read_time_control(typed)
