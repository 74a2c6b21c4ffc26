import pytest

from logik_protocol import Refusal
from logik_protocol.text import clean_name, printable


@pytest.mark.parametrize("name", ["", " ", "\u3164", "a\x1b[2J", "a\rb", "a\nb", "a\u202eb", "a\x9bb", "a\0", "x" * 33])
def test_names_that_could_hide_or_drive_a_terminal_are_refused(name):
    with pytest.raises(Refusal) as refused:
        clean_name(name)
    assert refused.value.code == "bad_name"


@pytest.mark.parametrize(
    "name", ["Ada", "Жана", "李", "می\u200cخواهم", "👩\u200d💻", "[/x]", "<img onerror=x>", "O'Neil"]
)
def test_other_names_stay_as_they_are(name):
    assert clean_name(name) == printable(name) == name


def test_one_name_has_one_spelling():
    assert clean_name("\ufeff Zoe\u0308  B\r\n") == "Zoë B"


def test_control_characters_are_shown_as_a_mark():
    assert printable("a\x1b[2J\r\u202eb") == "a\ufffd[2J\ufffd\ufffdb"


def test_a_regions_flag_is_text_and_stray_tag_characters_are_not():
    wales = "\U0001f3f4\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"
    assert clean_name(f"Dai {wales}") == printable(f"Dai {wales}") == f"Dai {wales}"
    assert printable(f"Dai{wales[1:]}") == "Dai" + "\ufffd" * 6
