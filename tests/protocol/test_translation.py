import ast
import re
from gettext import NullTranslations
from pathlib import Path

import pytest
from babel.messages.extract import extract_from_file

from logik_protocol import VARIANTS, Refusal, check_guess, translation
from logik_protocol.translation import _, both, ngettext
from tests.generators.catalogues import MARKERS

ROOT = Path(__file__).parents[2]
SOURCES = [path for side in ("protocol", "server", "client") for path in ROOT.glob(f"{side}/logik_*/**/*.py")]
MESSAGES_OF = {
    "_": slice(0, 1),
    "ngettext": slice(0, 2),
    "pgettext": slice(1, 2),
    "N_": slice(0, 1),
    "NC_": slice(1, 2),
}
TAKES_A_MESSAGE_AT = {"Refusal": 1, "Impossible": 0, "Unreachable": 0, "fail": 0}
FOR_HOSTS = "server/logik_server/commands/", "client/logik_terminal/commands/load.py"


def calls(names):
    for path in SOURCES:
        for node in ast.walk(ast.parse(path.read_text())) if "node_modules" not in path.parts else ():
            if isinstance(node, ast.Call) and getattr(node.func, "id", None) in names:
                yield f"{path.relative_to(ROOT)}:{node.lineno}", node


def test_each_marked_message_is_a_literal_whose_placeholders_are_given():
    found = list(calls(MESSAGES_OF))
    assert len(found) > 200
    for place, call in found:
        messages = call.args[MESSAGES_OF[call.func.id]]
        assert all(isinstance(each, ast.Constant) for each in messages), place
        wanted = {name for each in messages for name in re.findall(r"\{([^{}]*)\}", each.value)}
        assert all(name.isidentifier() for name in wanted), place
        given = {each.arg for each in call.keywords}
        if call.func.id != "N_" and None not in given:
            assert given == (wanted - {"count"} if call.func.id == "ngettext" else wanted), place


def test_babel_finds_every_marked_message():
    found = {
        each
        for path in SOURCES
        for _line, message, *_rest in extract_from_file("python", path, MARKERS)
        for each in (message if isinstance(message, tuple) else [message])
    }
    marked = {each.value for _place, call in calls(MESSAGES_OF) for each in call.args[MESSAGES_OF[call.func.id]]}
    assert marked - found == set()


def test_no_error_for_players_has_unmarked_words():
    def has_words(node):
        parts = node.values if isinstance(node, ast.JoinedStr) else [node]
        return any(isinstance(each, ast.Constant) and re.search("[a-z]", each.value) for each in parts)

    messages = [(place, call.args[TAKES_A_MESSAGE_AT[call.func.id]]) for place, call in calls(TAKES_A_MESSAGE_AT)]
    unmarked = [place for place, message in messages if has_words(message) and not place.startswith(FOR_HOSTS)]
    assert len(messages) > 50 and unmarked == []


def test_values_stay_text_and_numbers_are_grouped():
    assert _("{name} wins.", name="{name.__class__}") == "{name.__class__} wins."
    assert [ngettext("{count} row", "{count} rows", count) for count in (1, 32768)] == ["1 row", "32,768 rows"]


@pytest.mark.parametrize(
    ("language", "listed"), [("en", "Ada, Bo and Cy"), ("fr", "Ada, Bo et Cy"), ("bg", "Ada, Bo и Cy")]
)
def test_names_are_listed_as_the_language_does(speak, language, listed):
    speak(language)
    assert [both([]), both(["Ada"]), both(["Ada", "Bo", "Cy"])] == ["", "Ada", listed]


def test_a_translated_refusal_keeps_its_english_key(speak):
    class Shouting(NullTranslations):
        def gettext(self, message):
            return message.upper()

    translation.use(Shouting())
    with pytest.raises(Refusal, match="A GUESS CANNOT") as caught:
        check_guess(VARIANTS["logik"], [None] * 5, 1)
    assert caught.value.key == "A guess cannot have an empty slot in this game."
