"""The terminal in French and in Bulgarian."""

import json
import re
from datetime import datetime

import pytest
import typer

from logik_protocol import VARIANTS, Refusal, languages
from logik_protocol.concepts import TimeControl
from logik_protocol.notation import read_row
from logik_protocol.words import Word, read_word
from logik_terminal.commands.program import app
from logik_terminal.text.dates import read_period, write_day
from logik_terminal.text.durations import read_time_control, write_duration
from tests.support.screen import Screen
from tests.support.tour import tour

NO_LOCALE = dict.fromkeys(("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"), "")


def in_language(language):
    return NO_LOCALE | {"LANG": "C.UTF-8", "LANGUAGE": language}


def test_the_variables_choose_in_the_order_of_gettext():
    chosen = {
        "": "en",
        "LANG=bg_BG.UTF-8": "bg",
        "LANG=bg_BG LC_MESSAGES=fr_CA": "fr",
        "LANG=fr_FR LC_MESSAGES=fr_FR LC_ALL=bg_BG": "bg",
        "LC_ALL=bg_BG LANGUAGE=de:fr:bg": "fr",
        "LC_ALL=C LANGUAGE=fr": "en",
        "LANG=fr_FR LC_ALL=de_DE": "en",
    }
    assert {each: languages.of_environment(dict(re.findall(r"(\w+)=(\S+)", each))) for each in chosen} == chosen


async def test_the_flag_overrides_the_locale_and_what_is_for_hosts_and_programs_stays_english(logik):
    french = NO_LOCALE | {"LANG": "fr_FR.UTF-8"}
    cases = [
        (["rules"], 0, "32\u202f768 codes"),
        (["--lang", "bg", "rules"], 0, "на правилно място"),
        (["rules", "Mastermind,", "Advanced", "--lang=EN"], 0, "2,401 codes"),
        (["rules", "chess"], 2, "variante 'chess'"),
        (["rules", "--lang", "de"], 2, "en (English), bg (Български), fr (Français)"),
        (["serve", "--help"], 0, "Show this message and exit."),
        (["variants", "--json"], 0, '"empty": "never"'),
    ]
    programs = [await logik(*words, env=french) for words, *_ in cases]
    for program, (_, code, said) in zip(programs, cases, strict=True):
        assert await program.exit_code() == code and said in program.out + program.err
    assert list(json.loads(programs[-1].out)) == list(VARIANTS)


async def test_english_help_has_every_command_under_a_heading(logik):
    program = await logik("--help")
    assert await program.exit_code() == 0 and await program.says("(?s)Play:.*Look up:.*Organise:.*Host:")
    assert sorted(re.findall(r"(?m)^  ([a-z]+)  ", program.out)) == sorted(typer.main.get_command(app).commands)


async def test_each_player_of_a_match_reads_and_types_their_own_language(host, logik):
    play = "play", "--server", host.url, "--name"
    ada, bo = await logik(*play, "Ada", env=in_language("fr")), await logik(*play, "Bo", "--lang", "bg")
    ada.type("Ro Ja Bl Or Vi\nRe Re Re Re Re\nindice\ndire " + "x" * 201 + "\nno no no no ve\n")
    bo.type("ЧнЧнЧнЧнЗе\nжълт син син син син\nhint\nподсказка\n11111\n")
    assert [await ada.exit_code(), await bo.exit_code()] == [0, 0]
    assert await ada.says("(?s)Aucune de ces couleurs.*200 caractères.*Vous gagnez")
    assert bo.out.count("Ред 1: 1 пионка") == 2 and "12345  Чв Жъ Си Ор Ли" in bo.out and "Ada печели" in bo.out


@pytest.mark.slow
@pytest.mark.parametrize("language", languages.available())
async def test_nothing_is_cut_off_in_the_full_screen(host, cleanup, language):
    catalogue = [] if language == "en" else list(languages.catalogue_of(language))
    plain = {each.id: each.string for each in catalogue if not each.pluralizable and not each.context}
    words = {"quit": "quit"} | {each.id: each.string for each in catalogue if each.context == "typed word"}
    plurals = {each.id[-1]: each.string[-1] for each in catalogue if each.pluralizable}

    def gettext(english):
        return (plain | plurals).get(english, english)

    def check(text):
        footer = text.rpartition("\n")[2].rstrip()
        last_keys = "quit", "lobby", "close", "back", "leave the chat", "go on"
        assert "…" not in text, text
        assert not footer or footer.endswith(("╯", f"/{words['quit']}", *map(gettext, last_keys))), text
        assert not re.search("[▁-▇] ?│", text), f"a dialog needs scrolling:\n{text}"

    await tour(host, cleanup, in_language(language), gettext, check)


async def test_a_bulgarian_keyboard_types_pegs_on_a_board_and_letter_keys_in_the_lobby(cleanup):
    screen = await Screen.start(cleanup, "solo", env=in_language("bg"))
    await screen.shows("Вашите опити")
    screen.type("оранжев Си Ка чн ли ")
    await screen.shows("1> Ор  Си  Ка  Чн  Ли")
    screen.type("/resign\r")
    await screen.shows(" Да ")
    screen.type("да", "enter")
    await screen.shows("Мачът е анулиран")
    screen.type("escape")
    await screen.shows(r"\nq |  q ")
    screen.type("я")
    assert await screen.program.exit_code() == 0


@pytest.mark.parametrize("language", languages.available()[1:])
def test_line_modes_words_are_distinct_and_work_in_english_too(language, speak):
    speak(language)
    for word in Word:
        assert word.shown.isalpha() and read_word(word.shown.upper()) == read_word(word.value) == word
        with pytest.raises(Refusal):
            read_row(word.shown, VARIANTS["master-extreme"])


@pytest.mark.parametrize(
    ("language", "clocks", "days", "written"),
    [
        ("fr", "2 jours|1j et 24h|2 days", "hier|14 mars|il y a 1 jour|samedi|14/03/2026|yesterday", "14/03/2026"),
        ("bg", "2 дни|48 ч|2d", "Вчера|14 март 2026 г.|преди 1 ден|събота|14 March", "14.03.2026"),
    ],
)
def test_times_and_dates_are_read_as_they_are_written(speak, language, clocks, days, written):
    speak(language)
    assert {read_time_control(each) for each in clocks.split("|")} == {TimeControl(2 * 86400)}
    for seconds in 45, 90, 5400, 90000:
        assert read_time_control(write_duration(seconds)) == TimeControl(seconds)
    saturday, sunday = datetime(2026, 3, 14), datetime(2026, 3, 15)
    shown = write_day(saturday.timestamp())
    assert shown.startswith(written)
    assert {read_period(each, sunday) for each in [*days.split("|"), shown]} == {(saturday, sunday)}


async def test_a_bots_level_is_read_as_the_lobby_shows_it(host, logik):
    program = await logik("play", "--bot", "Moyen", "--lang", "fr", "--server", host.url)
    await program.says("(?i)bot niveau 7")
