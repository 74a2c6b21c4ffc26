import json
import re

import pytest

from logik_protocol import VARIANTS, languages, translation
from logik_protocol.colours import COLOURS
from logik_protocol.notation import read_row, write_markers
from logik_web.catalogues import TERMINAL_ONLY, catalogue_json
from tests.generators.catalogues import is_translated, marked

every_language = pytest.mark.parametrize("language", languages.available()[1:])


def forms(value):
    return [value] if isinstance(value, str) else list(value)


def identity(message):
    return message.context, message.id, TERMINAL_ONLY in message.auto_comments


def placeholders(text):
    return set(re.findall(r"\{[^{}]*\}|[{}]", text))


@every_language
def test_no_message_is_missing_or_stale(language):
    catalogue = [message for message in languages.catalogue_of(language) if message.id]
    wanted = {identity(message) for message in marked() if message.id}
    assert set(map(identity, catalogue)) == wanted, "run: python -m tests.generators.catalogues"
    assert [message.id for message in catalogue if message.fuzzy or not is_translated(message)] == []


@every_language
def test_each_translation_has_the_placeholders_of_its_message(language):
    """Only the count may be left out, and only of a singular whose English leaves it out too."""
    for message in languages.catalogue_of(language):
        if message.id:
            english = forms(message.id)
            for number, form in enumerate(forms(message.string)):
                own = placeholders(english[min(number, len(english) - 1)])
                assert own <= placeholders(form) <= own | placeholders(english[-1]), form


@every_language
def test_pegs_have_their_own_distinct_markers_which_can_be_typed_beside_the_english_ones(language, speak):
    rules, row = VARIANTS["master-extreme"], tuple(range(len(COLOURS)))
    english = write_markers(row)
    speak(language)
    own = write_markers(row)
    assert own != english and all(len(marker) == 2 and marker.isalpha() for marker in own.split())
    for typed in own, own.upper(), own.replace(" ", ""), english, " ".join(colour.name for colour in COLOURS):
        assert read_row(typed, rules) == row


def test_numbers_and_plurals_follow_the_language(speak):
    speak("fr")
    assert [translation.number(32768), translation.number(0.25, 2)] == ["32\u202f768", "0,25"]
    assert [translation.ngettext("{count} row", "{count} rows", n) for n in (0, 2)] == ["0 ligne", "2 lignes"]
    in_browser = json.loads(catalogue_json("fr"))["messages"]["{count} row"]
    assert in_browser == {"one": "{count} ligne", "other": "{count} lignes"}


def test_the_first_known_language_is_chosen_however_it_is_spelt():
    assert languages.first_available(["de_DE.UTF-8", " FR-ca", "bg"]) == "fr"
    assert languages.first_available(["bg_BG.UTF-8@euro"]) == "bg" and languages.first_available(["C", ""]) is None
