from datetime import datetime

import pytest

from logik_protocol.errors import Refusal
from logik_terminal.text.dates import read_period

SUNDAY = datetime(2026, 3, 15, 10, 30)


def test_dates_as_people_type_them():
    spellings = {
        ("2026-03-14", "2026-03-15"): "2026-03-14|2026/3/14|20260314|14.3.2026|14. 3. 2026|14/03/2026|3/14/2026"
        "|14 March 2026|March 14th, 2026|14th of mar|Mar 14| Yesterday |sat|1 day ago|1d|２０２６－０３－１４",
        ("2026-03-15", "2026-03-16"): "today|Sunday|15 March",
        ("2026-03-01", "2026-03-02"): "2w|14 days ago|01.03.2026",
        ("2025-09-16", "2025-09-17"): "16 September|Sept 16",
        ("2024-02-29", "2024-03-01"): "29 Feb",
        ("2025-12-01", "2026-01-01"): "2025-12|December|dec 2025",
        ("2025-01-01", "2026-01-01"): "2025",
        ("2026-03-14 18:30", "2026-03-14 18:31"): "2026-03-14 18:30|2026-03-14T18:30|yesterday 18:30|sat 18:30",
        ("2026-03-14 09:30", "2026-03-14 09:31"): "yesterday 9h30|yesterday 9 h 30",
        ("2026-03-14 09:00", "2026-03-14 09:01"): "yesterday 9h",
        ("2026-03-14 18:30:05", "2026-03-14 18:30:06"): "2026-03-14 18:30:05",
    }
    for period, typed in spellings.items():
        for each in typed.split("|"):
            assert read_period(each, SUNDAY) == tuple(map(datetime.fromisoformat, period)), each


def test_what_is_no_date_or_could_be_two_is_refused():
    for typed in "", "soon", "2026-02-30", "2026-13", "14", "today 25:00", "March 10:00", "0001-01-01", "9999", "3/4":
        with pytest.raises(Refusal, match="is not a date"):
            read_period(typed, SUNDAY)
    with pytest.raises(Refusal, match="could be 2026-04-03 or 2026-03-04"):
        read_period("03/04/2026", SUNDAY)


@pytest.mark.parametrize(
    ("language", "day", "spellings"),
    [
        ("en", "2025-09-14", "14 Sept|14 sept.|SEPT. 14|14Sept|14-Sept-2025|Sun, 14 Sept 2025|the 14th of Sept"),
        ("en", "2026-03-10", "tues|Tue.|Tues 10 March"),
        ("fr", "2026-02-14", "14 fév|14 févr.|14 fev 2026|sam. 14 février|14 February"),
        ("fr", "2025-09-14", "14 sep|14 Sept|le 14 sept. 2025"),
        ("fr", "2026-03-09", "lun.|lun|9 mar"),
        ("bg", "2025-09-14", "14 сеп|14 септ.|14 СЕПТ 2025 г.|14 Sept|неделя, 14 септември"),
        ("bg", "2026-03-09", "пн|пон."),
    ],
)
def test_months_and_weekdays_may_be_cut_short(speak, language, day, spellings):
    speak(language)
    for typed in spellings.split("|"):
        assert read_period(typed, SUNDAY).start == datetime.fromisoformat(day), typed


def test_a_beginning_that_two_months_have_is_refused(speak):
    speak("fr")
    with pytest.raises(Refusal):
        read_period("14 jui", SUNDAY)
